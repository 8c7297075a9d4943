// Files are compared with how they were last seen. A watcher only says when to look, so a change counts once, even if it
// was made while nothing was watching.
import { lstatSync, type Stats } from "node:fs";
import { dirname, join } from "node:path";
import { type Project, redact } from "@lorepin/core-store";
import { clip, ifExists, isPausedAt, pausesOf } from "@lorepin/core-store/internal";
import picomatch from "picomatch";
import type { Automation } from "../config/shapes.ts";
import { RunQueue, triggerEvent } from "../runs.ts";
import { type AutomationState, AutomationStates } from "../states.ts";
import { guessedChain } from "./chain.ts";

const MAX_LISTED_FILES = 1000;

/** A deleted file has no stamp. Nor has a file that git has begun to ignore, but that change is not reported. */
type WatchedFileChange = { path: string; stamp: string | null; at: number; isReported: boolean };

/** A glob without a slash matches a file's name in any folder. Plain text matches any path that contains it. */
export function matcher(patterns: string[]): (path: string) => boolean {
  const one = (pattern: string): ((path: string) => boolean) =>
    picomatch.scan(pattern).isGlob
      ? picomatch(pattern, { dot: true, basename: !pattern.includes("/") })
      : (path) => path.includes(pattern) || pattern === ".";
  const [wanted = [], unwanted = []] = [false, true].map((isNegated) =>
    patterns
      .filter((it) => it.startsWith("!") === isNegated)
      .map((it) => one(it.replace(/^!?(?:\.?\/)?/, ""))),
  );
  return (path) =>
    (wanted.length === 0 || wanted.some((test) => test(path))) && !unwanted.some((test) => test(path));
}

const statsOf = (path: string): Stats | undefined =>
  ifExists(() => lstatSync(path, { throwIfNoEntry: false }));

/** Uses ctime, since a moved file keeps its old mtime. For a deleted file, it uses the ctime of the folder. */
const changedAt = (path: string): number => statsOf(path)?.ctimeMs ?? changedAt(dirname(path));

function changesIn({ store, location }: Project, id: string, paths: string[]): WatchedFileChange[] {
  const sql = "SELECT path, stamp FROM automation_files WHERE automation = ?";
  const rows = store.all<{ path: string; stamp: string }>(sql, id);
  const [known, listed] = [new Map(rows.map(({ path, stamp }) => [path, stamp])), new Set(paths)];
  return [...new Set([...listed, ...known.keys()])].flatMap((path) => {
    const file = join(location.root, path);
    const stats = statsOf(file);
    const isThere = stats !== undefined && !stats.isDirectory();
    const stamp = isThere && listed.has(path) ? `${stats.size}:${stats.mtimeMs}` : null;
    return stamp === (known.get(path) ?? null)
      ? []
      : [{ path, stamp, at: changedAt(file), isReported: !isThere || stamp !== null }];
  });
}

function recordChanges(
  project: Project,
  automation: Automation,
  changes: WatchedFileChange[],
  { hasFiles, since, branch }: AutomationState & { branch: string | null },
): void {
  const { store } = project;
  for (const { path, stamp } of changes) {
    if (stamp)
      store.run("INSERT OR REPLACE INTO automation_files VALUES (?, ?, ?)", automation.id, path, stamp);
    else store.run("DELETE FROM automation_files WHERE automation = ? AND path = ?", automation.id, path);
  }
  if (!hasFiles) store.run("UPDATE automations SET has_files = 1 WHERE id = ?", automation.id);
  const pauses = pausesOf(store);
  const reported = changes.filter(
    ({ at, isReported }) => isReported && (hasFiles || at >= since) && !isPausedAt(pauses, at),
  );
  if (reported.length === 0) return;
  const files = reported.slice(0, MAX_LISTED_FILES).map(({ path }) => path);
  const event = triggerEvent("file_change", clip(redact(`Changed: ${files.join(", ")}`), 300), {
    files,
    branch,
    data: { count: String(reported.length) },
  });
  // The shortest chain counts, since one change made outside any command shows that this is no loop.
  const chains = reported.slice(0, MAX_LISTED_FILES).map(({ at }) => guessedChain(store, at));
  new RunQueue(store).queue(automation, event, Math.min(...chains));
}

/** Queues one run for all of `paths` that have changed, after the debounce. Returns when to check again. */
export function collectFiles(
  project: Project,
  automation: Automation,
  scan: { paths: string[]; debounceMs: number; skipsDebounce: boolean; branch: string | null },
): number {
  const { paths, debounceMs, skipsDebounce, branch } = scan;
  const [states, runs, { id }] = [new AutomationStates(project), new RunQueue(project.store), automation];
  return project.store.transaction(() => {
    const state = states.get(id);
    if (!state || state.paused) return Number.POSITIVE_INFINITY;
    const changes = changesIn(project, id, paths);
    const now = Date.now();
    const latest = changes.reduce(
      (most, { at }) => (at >= state.since && at <= now + 1000 ? Math.max(most, at) : most),
      0,
    );
    const settledAt = latest + debounceMs;
    if (changes.length > 0 && (runs.oldest(id, "queued") || (!skipsDebounce && settledAt > now)))
      return Math.max(settledAt, now + 1000);
    recordChanges(project, automation, changes, { ...state, branch });
    return Number.POSITIVE_INFINITY;
  });
}

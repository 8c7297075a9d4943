// Files are compared with how they were last seen. A watcher only says when to look, so a change counts once, even if it
// was made while nothing was watching.
import { lstatSync, type Stats } from "node:fs";
import { dirname, join } from "node:path";
import { type Project, redact } from "@lorepin/core-store";
import { clip, ifExists, isPausedAt, pausesOf } from "@lorepin/core-store/internal";
import picomatch from "picomatch";
import type { Automation, Monitoring, Trigger } from "../config/shapes.ts";
import { occurrence, Runs } from "../runs.ts";
import { type State, States } from "../states.ts";
import { guessedChain } from "./chain.ts";

const MAX_NAMED = 1000;

/** A file that is gone has no stamp. One that git has begun to ignore has none either, and is no news. */
type Change = { path: string; stamp: string | null; at: number; isNews: boolean };

/** A glob without a slash is for a file's name in any folder, and a text that is no glob for any path that has it. */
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

/** The time of the change itself, which a move does not carry over. A removal leaves its own on the folder. */
const changedAt = (path: string): number => statsOf(path)?.ctimeMs ?? changedAt(dirname(path));

function changesIn({ store, location }: Project, id: string, paths: string[]): Change[] {
  const rows = store.all<{ path: string; stamp: string }>(
    "SELECT path, stamp FROM automation_files WHERE automation = ?",
    id,
  );
  const [known, listed] = [new Map(rows.map(({ path, stamp }) => [path, stamp])), new Set(paths)];
  return [...new Set([...listed, ...known.keys()])].flatMap((path) => {
    const file = join(location.root, path);
    const stats = statsOf(file);
    const isThere = stats !== undefined && !stats.isDirectory();
    const stamp = isThere && listed.has(path) ? `${stats.size}:${stats.mtimeMs}` : null;
    return stamp === (known.get(path) ?? null)
      ? []
      : [{ path, stamp, at: changedAt(file), isNews: !isThere || stamp !== null }];
  });
}

function record(
  project: Project,
  automation: Automation,
  changes: Change[],
  { hasFiles, since, branch }: State & { branch: string | null },
): void {
  const { store } = project;
  for (const { path, stamp } of changes) {
    if (stamp)
      store.run("INSERT OR REPLACE INTO automation_files VALUES (?, ?, ?)", automation.id, path, stamp);
    else store.run("DELETE FROM automation_files WHERE automation = ? AND path = ?", automation.id, path);
  }
  if (!hasFiles) store.run("UPDATE automations SET has_files = 1 WHERE id = ?", automation.id);
  const pauses = pausesOf(store);
  const news = changes.filter(
    ({ at, isNews }) => isNews && (hasFiles || at >= since) && !isPausedAt(pauses, at),
  );
  if (news.length === 0) return;
  const files = news.slice(0, MAX_NAMED).map(({ path }) => path);
  const event = occurrence("file_change", clip(redact(`Changed: ${files.join(", ")}`), 300), {
    files,
    branch,
    data: { count: String(news.length) },
  });
  // One change from outside any command shows that it is no loop.
  const chains = news.slice(0, MAX_NAMED).map(({ at }) => guessedChain(store, at));
  new Runs(store).queue(automation, event, Math.min(...chains));
}

/**
 * Queues one run for all of `paths` that have changed, once they have been still for a while, or at once if `isHurried`.
 * Gives when to look again, if it had to wait.
 */
export function collectFiles(
  project: Project,
  automation: Automation,
  look: {
    trigger: Trigger<"file_change">;
    monitoring: Monitoring;
    paths: string[];
    isHurried: boolean;
    branch: string | null;
  },
): number | null {
  const { trigger, monitoring, paths, isHurried, branch } = look;
  const [states, runs, { id }] = [new States(project), new Runs(project.store), automation];
  const own = paths.filter(matcher(trigger.pattern ?? monitoring.watch_paths));
  return project.store.transaction(() => {
    const state = states.get(id);
    if (!state || state.paused) return null;
    const changes = changesIn(project, id, own);
    const now = Date.now();
    const latest = changes.reduce(
      (most, { at }) => (at >= state.since && at <= now + 1000 ? Math.max(most, at) : most),
      0,
    );
    const stillAt = latest + trigger.debounce_seconds * 1000;
    if (changes.length > 0 && (runs.open(id, "queued") || (!isHurried && stillAt > now)))
      return Math.max(stillAt, now + 1000);
    record(project, automation, changes, { ...state, branch });
    return null;
  });
}

// Files are compared with how they were last seen. A watcher only says when to look, so a change counts once, even if it
// was made while nothing was watching.
import { lstatSync } from "node:fs";
import { join } from "node:path";
import { clip, ifExists, type Project, redact } from "@lorepin/core-store";
import picomatch from "picomatch";
import type { Automation, Monitoring, Trigger } from "../config/shapes.ts";
import { occurrence, Runs } from "../runs.ts";
import { type State, States } from "../states.ts";
import { guessedChain } from "./chain.ts";

const MAX_NAMED = 1000;

/** Both null for a file that is gone. */
type Change = { path: string; stamp: string | null; at: number | null };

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

function changesIn({ store, location }: Project, id: string, paths: string[]): Change[] {
  const rows = store.all<{ path: string; stamp: string }>(
    "SELECT path, stamp FROM automation_files WHERE automation = ?",
    id,
  );
  const known = new Map(rows.map(({ path, stamp }) => [path, stamp]));
  return [...new Set([...paths, ...known.keys()])].flatMap((path) => {
    const stats = ifExists(() => lstatSync(join(location.root, path), { throwIfNoEntry: false }));
    const stamp = stats && !stats.isDirectory() ? `${stats.size}:${stats.mtimeMs}` : null;
    // The time of the change itself, which a move or an unpacked archive does not carry over.
    return stamp === (known.get(path) ?? null)
      ? []
      : [{ path, stamp, at: stamp ? (stats?.ctimeMs ?? null) : null }];
  });
}

function record(
  project: Project,
  automation: Automation,
  changes: Change[],
  { hasFiles, lookedAt }: State,
): void {
  const { store } = project;
  for (const { path, stamp } of changes) {
    if (stamp)
      store.run("INSERT OR REPLACE INTO automation_files VALUES (?, ?, ?)", automation.id, path, stamp);
    else store.run("DELETE FROM automation_files WHERE automation = ? AND path = ?", automation.id, path);
  }
  if (!hasFiles) store.run("UPDATE automations SET has_files = 1 WHERE id = ?", automation.id);
  const news = changes.filter(({ at }) => hasFiles || (at ?? 0) >= lookedAt);
  if (news.length === 0) return;
  const files = news.slice(0, MAX_NAMED).map(({ path }) => path);
  const event = occurrence("file_change", clip(redact(`Changed: ${files.join(", ")}`), 300), {
    files,
    data: { count: String(news.length) },
  });
  // One change from outside any command shows that it is no loop.
  const chains = news.slice(0, MAX_NAMED).flatMap(({ at }) => (at === null ? [] : guessedChain(store, at)));
  new Runs(store).queue(automation, event, chains.length > 0 ? Math.min(...chains) : 0);
}

/**
 * Queues one run for all of `paths` that have changed, once they have been still for a while, or at once if `isHurried`.
 * Gives when to look again, if it had to wait.
 */
export function collectFiles(
  project: Project,
  automation: Automation,
  look: { trigger: Trigger<"file_change">; monitoring: Monitoring; paths: string[]; isHurried: boolean },
): number | null {
  const { trigger, monitoring, paths, isHurried } = look;
  const [states, runs, { id }] = [new States(project), new Runs(project.store), automation];
  const own = paths.filter(matcher(trigger.pattern ?? monitoring.watch_paths));
  return project.store.transaction(() => {
    const state = states.get(id);
    if (!state || state.paused) return null;
    const changes = changesIn(project, id, own);
    const now = Date.now();
    const latest = changes.reduce(
      (most, { at }) => (at && at >= state.lookedAt && at <= now + 1000 ? Math.max(most, at) : most),
      0,
    );
    const stillAt = latest + trigger.debounce_seconds * 1000;
    if (changes.length > 0 && (runs.open(id, "queued") || (!isHurried && stillAt > now)))
      return Math.max(stillAt, now + 1000);
    record(project, automation, changes, state);
    return null;
  });
}

// Finds a checkout's source TODOs. After the first scan it reads only the files that had some, and those that git says have changed.
import { join } from "node:path";
import type { Git, Project } from "@lorepin/core-store";
import { DAY_MS, fileStamp, listFiles, oneLine, plural } from "@lorepin/core-store/internal";
import { pathsChangedSince } from "../history.ts";
import { gitSchema } from "../schema.ts";
import { isCoveredBy, type WorkingState, workingState } from "../working-state.ts";
import { type SourceScan, scanSourceTodos } from "./source-todos.ts";

/** More paths than this are not given to git as arguments. */
const MAX_PATHSPECS = 100;
/** Git does not report every change, such as one by `git-crypt unlock`, and a new version may find more comments. */
const FULL_SCAN_EVERY_MS = 7 * DAY_MS;

/** What a checkout was like at a scan. */
interface CheckoutMarks {
  head: string;
  /** The stamps of a sparse checkout's settings, which add and remove files without git reporting a change. */
  sparse: string;
  /** The files and folders that differed from `head`. */
  dirty: string[];
}

interface LastScan extends CheckoutMarks {
  /** When every file was last read. */
  fullScanAt: number;
  /** The files that had comments or were skipped. */
  found: string[];
}

/** The files to read: those that had source TODOs and have not changed since, and those that may have changed. */
interface ScanPlan {
  fullScanAt: number;
  unchanged: string[];
  changed: string[];
}

/** Returns `undefined` if every file must be read. */
async function planAfter(git: Git, last: LastScan, now: CheckoutMarks): Promise<ScanPlan | undefined> {
  const { fullScanAt, found } = last;
  const isRecent = Math.abs(Date.now() - fullScanAt) < FULL_SCAN_EVERY_MS;
  if (!isRecent || last.sparse !== now.sparse) return undefined;
  const committed = last.head === now.head ? [] : await pathsChangedSince(git, last.head, now.head);
  if (!committed) return undefined;
  const paths = [...new Set([...last.dirty, ...now.dirty, ...committed])];
  const hasChanged = isCoveredBy(paths);
  // Git lists them again, since a changed path may be a folder, or ignored by now.
  const listed = paths.length > 0 ? await listFiles(git, paths.length > MAX_PATHSPECS ? [] : paths) : [];
  const unchanged = found.filter((path) => !hasChanged(path));
  return { fullScanAt, unchanged, changed: listed.filter(hasChanged) };
}

async function scan(project: Project, { head, changes }: WorkingState): Promise<SourceScan> {
  const { store, location, git } = project;
  if (head === null) return scanSourceTodos(location.root, await listFiles(git));
  store.use(gitSchema);
  const sql = "SELECT scan FROM todo_scans WHERE worktree = ?";
  const stored = store.get<{ scan: string }>(sql, location.worktree)?.scan;
  const sparse = ["info/sparse-checkout", "config.worktree"]
    .map((it) => fileStamp(join(location.gitDir, it)))
    .join();
  const now = { head, sparse, dirty: changes.map(({ path }) => path) };
  const plan = stored ? await planAfter(git, JSON.parse(stored), now) : undefined;
  const { fullScanAt, unchanged, changed } = plan ?? {
    fullScanAt: Date.now(),
    unchanged: [],
    changed: await listFiles(git),
  };
  const result = scanSourceTodos(location.root, [...unchanged, ...changed].sort());
  // An unchanged file stays on the list even if it had no comment just now, since a checkout may have been under way.
  const found = [
    ...new Set([...unchanged, ...result.todos.map(({ path }) => path), ...result.skipped]),
  ].sort();
  const latest = JSON.stringify({ ...now, fullScanAt, found } satisfies LastScan);
  if (latest !== stored && !store.isReadOnly)
    store.run("INSERT OR REPLACE INTO todo_scans VALUES (?, ?)", location.worktree, latest);
  return result;
}

/**
 * Returns the source TODOs of every file that is neither ignored nor excluded. `warn` is told of skipped files. Pass
 * the checkout's `state` if you have it, since git looks at every file to find it.
 */
export async function findSourceTodos(
  project: Project,
  warn: (text: string) => void,
  state?: WorkingState,
): Promise<SourceScan> {
  const all = await scan(project, state ?? (await workingState(project.git)));
  const isShown = (path: string): boolean => !project.exclusions?.(path);
  const [todos, skipped] = [all.todos.filter(({ path }) => isShown(path)), all.skipped.filter(isShown)];
  if (skipped[0])
    warn(
      `${plural(skipped.length, "file")} too large or unreadable, such as ${oneLine(skipped[0])}, may hold more source TODOs.`,
    );
  return { todos, skipped };
}

// Finds a checkout's source TODOs. After the first scan it reads only the files that had some, and those that git says have changed.
import { join } from "node:path";
import type { Project } from "@lorepin/core-store";
import { fileStamp, listFiles, oneLine, plural } from "@lorepin/core-store/internal";
import { pathsChangedSince } from "../history.ts";
import { gitSchema } from "../schema.ts";
import { type WorkingState, workingState } from "../working-state.ts";
import { type SourceScan, scanSourceTodos } from "./source-todos.ts";

/** More paths than this are not given to git as arguments. */
const MAX_PATHSPECS = 100;

interface LastScan {
  head: string;
  /** The stamps of a sparse checkout's settings, which add and remove files without git reporting a change. */
  sparse: string;
  /** The files that had comments or were skipped. */
  found: string[];
  /** The files and folders that differed from `head`. */
  dirty: string[];
}

/** The files that may have source TODOs now. */
async function candidates(
  { git }: Project,
  now: Omit<LastScan, "found">,
  last?: LastScan,
): Promise<string[]> {
  if (!last || last.sparse !== now.sparse) return listFiles(git);
  const committed = last.head === now.head ? [] : await pathsChangedSince(git, last.head, now.head);
  if (!committed) return listFiles(git);
  const changed = new Set([...last.dirty, ...now.dirty, ...committed]);
  if (changed.size === 0) return last.found;
  const folders = [...changed].filter((path) => path.endsWith("/"));
  const hasChanged = (path: string): boolean =>
    changed.has(path) || folders.some((it) => path.startsWith(it));
  // Git lists them again, since a changed path may be a folder, or ignored by now.
  const listed = await listFiles(git, changed.size > MAX_PATHSPECS ? [] : [...changed]);
  return [...last.found.filter((path) => !hasChanged(path)), ...listed.filter(hasChanged)].sort();
}

async function scan(project: Project, { head, changes }: WorkingState): Promise<SourceScan> {
  const { store, location, git } = project;
  if (head === null) return scanSourceTodos(location.root, await listFiles(git));
  store.use(gitSchema);
  const stored = store.get<{ scan: string }>(
    "SELECT scan FROM todo_scans WHERE worktree = ?",
    location.worktree,
  );
  const sparse = ["info/sparse-checkout", "config.worktree"]
    .map((it) => fileStamp(join(location.gitDir, it)))
    .join();
  const now = { head, sparse, dirty: changes.map(({ path }) => path) };
  const result = scanSourceTodos(
    location.root,
    await candidates(project, now, stored && JSON.parse(stored.scan)),
  );
  const found = [...new Set([...result.todos.map(({ path }) => path), ...result.skipped])].sort();
  const latest = JSON.stringify({ ...now, found } satisfies LastScan);
  if (latest !== stored?.scan && !store.isReadOnly)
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

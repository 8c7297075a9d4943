// Finds the commits that changed one or two functions, from git's diffs and the outlines on both sides of them.
import { outlineSource } from "@lorepin/summarizer";
import { roleOf } from "@lorepin/summarizer/internal";
import type { Folder } from "@lorepin/testkit";

const MAX_FUNCTIONS = 2;

export interface FunctionPlace {
  path: string;
  name: string;
  start: number;
  end: number;
}

export interface FunctionTask {
  subject: string;
  /** The changed functions, where they are in the checkout. Overloads share a name, and each is listed. */
  functions: FunctionPlace[];
}

/** A file's functions and methods at a commit. A nested function counts as a part of the one around it. */
async function functionsAt(repo: Folder, commit: string, path: string): Promise<FunctionPlace[]> {
  const { status, stdout } = repo.run("git", ["show", `${commit}:${path}`]);
  // A file that was added later is not in that commit.
  if (status !== 0) return [];
  const all = (await outlineSource(path, stdout)).symbols.filter(({ kind }) =>
    /^(?:function|method|constructor)$/.test(kind),
  );
  return all
    .filter(
      (it) => !all.some(({ start, end, depth }) => depth < it.depth && start <= it.start && it.end <= end),
    )
    .map(({ owner, name, start, end }) => ({ path, name: owner ? `${owner}.${name}` : name, start, end }));
}

/** The names of the functions that were in a file before a commit, and in which it removed or added a line. */
async function changedIn(repo: Folder, commit: string, path: string): Promise<Set<string>> {
  const diff = repo.git("--literal-pathspecs", "diff", "--unified=0", `${commit}^`, commit, "--", path);
  const [before, after] = [
    await functionsAt(repo, `${commit}^`, path),
    await functionsAt(repo, commit, path),
  ];
  const touched = (functions: FunctionPlace[], first = "", count = "1"): string[] =>
    functions
      .filter(
        ({ start, end }) => count !== "0" && Number(first) <= end && start < Number(first) + Number(count),
      )
      .map(({ name }) => name);
  const names = [...diff.matchAll(/^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/gm)].flatMap((hunk) => [
    ...touched(before, hunk[1], hunk[2]),
    ...touched(after, hunk[3], hunk[4]),
  ]);
  return new Set(names.filter((name) => before.some((it) => it.name === name)));
}

async function changedFunctions(repo: Folder, commit: string, base: string): Promise<FunctionPlace[]> {
  const paths = repo.git("diff", "--name-only", "-z", "--diff-filter=M", `${commit}^`, commit).split("\0");
  const functions: FunctionPlace[] = [];
  let count = 0;
  for (const path of paths.filter((it) => roleOf(it) === "source")) {
    const names = await changedIn(repo, commit, path);
    count += names.size;
    if (count > MAX_FUNCTIONS) return [];
    if (names.size > 0)
      functions.push(...(await functionsAt(repo, base, path)).filter(({ name }) => names.has(name)));
  }
  return functions;
}

/** Every commit from `base` to `tip` that changed one or two functions of the source, of which `base` has one. */
export async function functionTasks(repo: Folder, base: string, tip: string): Promise<FunctionTask[]> {
  const log = repo.git(
    "log",
    "--reverse",
    "--min-parents=1",
    "--no-merges",
    "--format=%H %s",
    `${base}..${tip}`,
  );
  const tasks: FunctionTask[] = [];
  for (const [, commit = "", subject = ""] of log.matchAll(/^(\w+) (.+)$/gm)) {
    const functions = await changedFunctions(repo, commit, base);
    if (functions.length > 0) tasks.push({ subject, functions });
  }
  return tasks;
}

// Chooses the commits, refs and objects that an agent's own repository gets.

import type { Git } from "@lorepin/core-store";
import { decodeText, isAgentBranch } from "@lorepin/core-store/internal";
import type { AgentWorktree } from "./agent-worktree.ts";
import type { ClosedFiles } from "./closed-files.ts";
import { listPaths } from "./plumbing.ts";

/** The limit on commits from the run's base. The same limit applies again to all branches and tags together. */
const MAX_COMMITS = 1000;
/** The limit for an earlier version of a file. The versions in the worktree have none. */
const MAX_OLD_BYTES = 2 ** 20;
/** How much of the earlier versions is searched for credentials, newest first. The rest is withheld unread. */
const MAX_SEARCHED_BYTES = 16 * 2 ** 20;

export interface SelectedHistory {
  /** Each is an object's id, a space and the ref's name. */
  refs: string[];
  /** Commits whose parents are left out. */
  shallow: string[];
  objects: string[];
  withheldBlobs: string[];
}

interface HistoryBlob {
  id: string;
  size: number;
  path: string;
}

const linesOf = (output: string): string[] => output.split("\n").filter(Boolean);
export const asLines = (items: string[]): string => items.map((item) => `${item}\n`).join("");

async function recentCommits(git: Git, base: string): Promise<{ commits: string[]; shallow: string[] }> {
  const walk = (...tips: string[]): Promise<string> =>
    git(["rev-list", "--boundary", `--max-count=${MAX_COMMITS}`, ...tips, "--"]);
  const listed = linesOf(
    (await walk(base)) + (await walk("--exclude=dispatch-*", "--branches", "--remotes", "--tags")),
  );
  const inner = new Set(listed.filter((line) => !line.startsWith("-")));
  const shallow = new Set(
    listed.flatMap((line) => (line.startsWith("-") ? line.slice(1) : [])).filter((id) => !inner.has(id)),
  );
  return { commits: [...inner, ...shallow], shallow: [...shallow] };
}

async function refsTo(git: Git, commits: Set<string>): Promise<string[]> {
  const format = "--format=%(objectname) %(refname) %(*objectname)";
  const listed = await git(["for-each-ref", format, "refs/heads", "refs/tags", "refs/remotes"]);
  return linesOf(listed).flatMap((line) => {
    const [id = "", name = "", peeled] = line.split(" ");
    const isWanted = commits.has(peeled || id) && !isAgentBranch(name.replace("refs/heads/", ""));
    return isWanted ? `${id} ${name}` : [];
  });
}

/** The withheld paths, and the names that those files had before. Only exact renames can be found without reading blobs. */
async function withFormerNames(git: Git, commits: string[], withheld: string[]): Promise<Set<string>> {
  const names = new Set(withheld);
  if (names.size === 0) return names;
  const options = ["--stdin", "-r", "-z", "-M100%", "--diff-filter=R", "--name-status", "--no-commit-id"];
  const renames = await git(["diff-tree", ...options], { input: asLines(commits) });
  for (const [, from = "", to = ""] of renames.matchAll(/R\d+\0([^\0]+)\0([^\0]+)\0/g))
    if (names.has(to)) names.add(from);
  return names;
}

async function closedByText(git: Git, blobs: HistoryBlob[], closed: ClosedFiles): Promise<HistoryBlob[]> {
  let total = 0;
  const searched = blobs.filter(({ size }) => {
    total += size;
    return total <= MAX_SEARCHED_BYTES;
  });
  const input = asLines(searched.map(({ id }) => id));
  const output = input && (await git(["cat-file", "--batch"], { input, encoding: "latin1" }));
  let end = -1;
  const found = searched.filter(({ path, size }) => {
    const start = output.indexOf("\n", end + 1) + 1;
    end = start + size;
    const text = decodeText(Buffer.from(output.slice(start, end), "latin1"));
    return !text.slice(0, 8000).includes("\0") && closed.isClosedByText(path, text);
  });
  return [...found, ...blobs.slice(searched.length)];
}

export async function selectHistory(worktree: AgentWorktree, closed: ClosedFiles): Promise<SelectedHistory> {
  const git: Git = (args, call) => worktree.git(["--no-replace-objects", ...args], call);
  const { commits, shallow } = await recentCommits(git, worktree.base);
  const refs = await refsTo(git, new Set(commits));
  // A check's index has the agent's changes, which are in none of those commits.
  const tips = [
    (await git(["write-tree", "--missing-ok"])).trim(),
    ...commits,
    ...refs.map((it) => it.replace(/ .*/, "")),
  ];
  const walk = ["rev-list", "--objects", "--no-walk", "--missing=allow-any", "--stdin"];
  const format = "--batch-check=%(objectname) %(objecttype) %(objectsize) %(rest)";
  const described = await git(["cat-file", format], { input: await git(walk, { input: asLines(tips) }) });
  const all = [...described.matchAll(/(\w+) (\w+) (\d+) ([^\n]*)\n/g)];
  const index = (await listPaths(git, "-t", "--stage")).map(
    (entry) => entry.match(/^(\S) \d+ (\w+) \d\t(.*)/s) ?? [],
  );
  const checkedOut = new Set(index.flatMap(([, tag, id]) => (tag === "H" ? id : [])));
  const names = await withFormerNames(git, commits, worktree.withheld);
  // Git lists a blob under only one of its paths, so the withheld files are also known by their ids.
  const withheld = new Set(
    index.flatMap(([, , id = "", path = ""]) => (names.has(path) && !checkedOut.has(id) ? id : [])),
  );
  const toSearch: HistoryBlob[] = [];
  for (const [, id = "", type, size, path = ""] of all) {
    if (type !== "blob" || checkedOut.has(id) || withheld.has(id)) continue;
    if (Number(size) > MAX_OLD_BYTES || names.has(path) || closed.isClosedByPath(path)) withheld.add(id);
    else if (closed.dependsOnText(path)) toSearch.push({ id, size: Number(size), path });
  }
  for (const { id } of await closedByText(git, toSearch, closed)) withheld.add(id);
  const objects = all.flatMap(([, id = ""]) => (withheld.has(id) ? [] : id));
  return { refs, shallow, objects, withheldBlobs: [...withheld] };
}

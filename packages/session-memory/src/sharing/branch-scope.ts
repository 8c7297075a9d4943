// What belongs to the branch that is being shared: which moments, which edits from before it was cut, and which files.
import { allClientsExclusions } from "@lorepin/clients/internal";
import type { Exclusions, Project } from "@lorepin/core-store";
import { listFiles } from "@lorepin/core-store/internal";
import { listCommits } from "@lorepin/git-tracker";
import { branchOrigin, branchTimeline, gitLog, reusedAt, TRUNKS, tipAt } from "@lorepin/git-tracker/internal";
import { type WorkScope, workScopes } from "../brief/lineage.ts";
import type { EditedFile } from "../handoff/handoff.ts";
import { fileStatus } from "../sessions/checkout-state.ts";
import { sharedFileOf } from "../shared/file.ts";
import { isTrunkRef, listBranchRefs } from "../shared/history.ts";

export interface BranchScope {
  branch: string;
  isTrunk: boolean;
  /** The refs of all trunks. */
  trunks: string[];
  /** Where its conversations may be stored. */
  stored: WorkScope[];
  /** When it was cut from another branch, and at which commit. Without a known cut they are 0 and null. */
  cutAt: number;
  base: string | null;
  /** The files that git has or would add. */
  files: Set<string>;
  exclusions: Exclusions;
  /** Whether a name, at a moment, meant this branch. */
  isOwn(branch: string | null, at: number): boolean;
  wasCheckedOut(at: number): boolean;
  /** Whether what was done then may be this branch's, although it is recorded on another or on none. */
  mayCarry(branch: string | null, at: number): boolean;
  /** Whether one of such edits is in the files, and was not committed when the branch was cut. */
  carries(edits: EditedFile[]): Promise<boolean>;
  isShareable(path: string, isDeleted?: boolean): boolean;
}

/** The timeline gives its first branch for any earlier moment, of which the reflog knows nothing. */
async function reflogStart({ git }: Project): Promise<number> {
  const options = ["--walk-reflogs", "--date=unix"];
  const log = await gitLog(git, { fields: { name: "%gd" }, revisions: ["HEAD"], options, limit: 10_000 });
  return Number(log.at(-1)?.name.match(/\{(\d+)\}/)?.[1] ?? Number.POSITIVE_INFINITY) * 1000;
}

export async function branchScope(project: Project, branch: string): Promise<BranchScope> {
  const { store, git, location } = project;
  const stored = workScopes(project, branch);
  const names = stored.flatMap((it) => (it.branch && it.descent !== "cut" ? it.branch : []));
  const since = new Map<string | null, number>(names.map((name) => [name, reusedAt(store, name) ?? 0]));
  const origin = branchOrigin(store, names.at(-1) ?? branch);
  const cut = origin?.parent ? origin : undefined;
  // Git records whole seconds.
  const cutAt = cut ? cut.at + 1000 : 0;
  const base = cut ? await tipAt(project, branch, cut.reused ? cutAt : cut.at) : null;
  const [listed, branchAt, knownFrom, differing, untracked] = await Promise.all([
    listFiles(git),
    branchTimeline(git, location),
    reflogStart(project),
    base ? git(["diff", "--name-only", "--no-renames", "-z", base, "--"]) : "",
    base ? git(["ls-files", "-z", "--others", "--exclude-standard"]) : "",
  ]);
  const [files, changed] = [new Set(listed), new Set((differing + untracked).split("\0"))];
  const exclusions = allClientsExclusions(project);
  const isOwn = (name: string | null, at: number): boolean =>
    at >= (since.get(name) ?? Number.POSITIVE_INFINITY);
  const wasCheckedOut = (at: number): boolean => at >= knownFrom && isOwn(branchAt(at), at);

  async function isCarried(edit: EditedFile): Promise<boolean> {
    const { path, at, marks } = edit;
    if (at < cutAt && !changed.has(path)) return false;
    const status = fileStatus(location.root, edit, { at: Math.max(at, cutAt), files: [] });
    // Of an edit without marks, only a file that has not been written since is evidence.
    if (status === "edit-gone" || (status === "touched" && marks.length === 0)) return false;
    const [last] = await listCommits(git, { from: base ? [base] : [], paths: [path], limit: 1 });
    return !last || Math.max(...last.times) < at;
  }

  return {
    branch,
    isTrunk: TRUNKS.includes(branch),
    trunks: (await listBranchRefs(git)).filter(isTrunkRef),
    stored,
    cutAt,
    base,
    files,
    exclusions,
    isOwn,
    wasCheckedOut,
    mayCarry: (name, at) => at < cutAt || (name === null && wasCheckedOut(at)),
    async carries(edits) {
      for (const edit of edits) if (await isCarried(edit)) return true;
      return false;
    },
    isShareable: (path, isDeleted = false) =>
      (isDeleted || files.has(path)) && path !== sharedFileOf(branch) && !exclusions(path),
  };
}

import type { Git } from "@lorepin/core-store";
import { TRUNKS } from "./branches.ts";
import { branchOf, isLocal, listRefs } from "./refs.ts";

/** A local branch and its last commit. */
export interface BranchTip {
  name: string;
  sha: string;
  /** When that was committed, to the second. */
  at: number;
  isTrunk: boolean;
  /** A trunk, here or on a remote, has all of its commits. A trunk itself is never merged. */
  isMerged: boolean;
}

/** Lists the local branches, with at most two calls of git however many there are. */
export async function branchTips(git: Git): Promise<BranchTip[]> {
  const refs = await listRefs(git, ["refname", "objectname", "committerdate:unix"]);
  const isTrunk = (ref: string): boolean => TRUNKS.includes(branchOf(ref));
  const local = refs.filter(([ref = ""]) => isLocal(ref));
  const trunks = refs.flatMap(([ref = ""]) => (isTrunk(ref) ? `--merged=${ref}` : []));
  const hasOthers = trunks.length > 0 && local.some(([ref = ""]) => !isTrunk(ref));
  const merged = hasOthers ? await git(["for-each-ref", "--format=%(refname)", ...trunks, "refs/heads"]) : "";
  const mergedRefs = new Set(merged.split("\n"));
  return local.map(([ref = "", sha = "", seconds]) => ({
    name: branchOf(ref),
    sha,
    at: Number(seconds) * 1000,
    isTrunk: isTrunk(ref),
    isMerged: !isTrunk(ref) && mergedRefs.has(ref),
  }));
}

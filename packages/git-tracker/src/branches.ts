import type { Git } from "@lorepin/core-store";
import { isLocal, listRefs, type RefTips } from "./refs.ts";

/** A local branch, and how far it is ahead of and behind its base. */
export interface BranchState {
  name: string;
  /** The time of its last commit, in ISO 8601. */
  at: string;
  /** What it is compared with: its upstream, or else the trunk. Null if there is neither. */
  base: string | null;
  ahead: number;
  behind: number;
  upstream: "tracked" | "gone" | "none";
}

const FIELDS = [
  "HEAD",
  "refname:lstrip=2",
  "committerdate:unix",
  "upstream",
  "refname",
  "symref",
  "objectname",
];
/** The names of the branches that others are merged into. */
export const TRUNKS = ["main", "master", "trunk", "develop"];

const shortName = (ref: string): string => ref.replace(/^refs\/(?:heads|remotes)\//, "");

async function distance(
  git: Git,
  tips: RefTips,
  ref: string,
  base: string | undefined,
): Promise<Pick<BranchState, "base" | "ahead" | "behind">> {
  if (base === undefined || base === ref) return { base: null, ahead: 0, behind: 0 };
  if (tips.get(ref) === tips.get(base)) return { base: shortName(base), ahead: 0, behind: 0 };
  const counts = await git(["rev-list", "--left-right", "--count", `${ref}...${base}`, "--"]);
  const [ahead = 0, behind = 0] = counts.trim().split(/\s+/).map(Number);
  return { base: shortName(base), ahead, behind };
}

/** Lists the current branch, then those with the latest commits. `limit` matters, since each one costs a history walk. */
export async function listBranches(
  git: Git,
  limit: number,
): Promise<{ branches: BranchState[]; total: number }> {
  const refs = (await listRefs(git, FIELDS, "--sort=-committerdate")).map((fields) => {
    const [head, name = "", seconds, upstream = "", ref = "", target = "", sha = ""] = fields;
    return { isCurrent: head === "*", name, seconds: Number(seconds), upstream, ref, target, sha };
  });
  const known = new Map(refs.map(({ ref, sha }) => [ref, sha]));
  const remoteDefault = refs
    .find(({ name }) => name === "origin/HEAD")
    ?.target.replace("refs/remotes/origin/", "");
  const trunk = [remoteDefault ?? [], TRUNKS]
    .flat()
    .map((name) => `refs/heads/${name}`)
    .find((ref) => known.has(ref));
  const local = refs.filter(({ ref }) => isLocal(ref));
  const shown = local.toSorted((a, b) => Number(b.isCurrent) - Number(a.isCurrent)).slice(0, limit);
  const branches = shown.map(
    async ({ name, seconds, upstream, ref }): Promise<BranchState> => ({
      name,
      at: new Date(seconds * 1000).toISOString(),
      ...(await distance(git, known, ref, known.has(upstream) ? upstream : trunk)),
      upstream: known.has(upstream) ? "tracked" : upstream ? "gone" : "none",
    }),
  );
  return { branches: await Promise.all(branches), total: local.length };
}

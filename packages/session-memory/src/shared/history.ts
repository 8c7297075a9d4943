// What git says of a shared hand-off: who committed it, and what has happened since.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Git, Project } from "@lorepin/core-store";
import { ifExists } from "@lorepin/core-store/internal";
import { type Commit, listCommits } from "@lorepin/git-tracker";
import {
  branchOf,
  gitLog,
  hidePausedSubjects,
  listRefs,
  MAX_COMPARED_COMMITS,
  pathsChangedSince,
  refsFingerprint,
  TRUNKS,
} from "@lorepin/git-tracker/internal";
import { cachedAnswer, stampsOf } from "../sessions/answer-cache.ts";
import type { SharedHeader } from "./parse.ts";

const MAX_PATHS = 200;

export interface SharedHistory {
  /** The commit that added this version. It is null if there is none yet, or a shallow clone lacks it. */
  committed: { author: string; at: number } | null;
  /** The authors of later commits to the file. */
  editors: string[];
  /** A trunk has that commit, so the work is merged, or was that of an earlier branch of the same name. */
  isMerged: boolean;
  /** Whether HEAD reaches the commit at which it was shared. "unknown" is for a shallow clone. */
  base: "reached" | "rewritten" | "unknown";
  /** Newest first, without the commit that added it. */
  commits: Commit[];
  /** The first of the files that have changed since, and how many there are. */
  changed: string[];
  changedCount: number;
  /** Files that had uncommitted edits then, and that no commit has changed since. */
  neverCommitted: string[];
}

export const listBranchRefs = async (git: Git): Promise<string[]> =>
  (await listRefs(git, ["refname"])).flat();

export const isTrunkRef = (ref: string): boolean => TRUNKS.includes(branchOf(ref));

/** The date in the header finds the commit that added this version, even after a rebase or an edit by hand. */
async function addingCommit(git: Git, file: string, { shared }: SharedHeader): Promise<Commit | undefined> {
  const options = shared ? [`-S${shared}`, "--no-textconv"] : ["--diff-filter=A"];
  const query = { fields: { sha: "%H" }, revisions: ["HEAD"], options, paths: [file], limit: 1 };
  const from = (await gitLog(git, query)).map(({ sha }) => sha);
  return (await listCommits(git, { from, limit: 1 }))[0];
}

export async function askGit(
  project: Project,
  branch: string,
  file: string,
  header: SharedHeader,
): Promise<SharedHistory> {
  const { git, location } = project;
  const log = (from: string[], not: string[], limit: number, paths?: string[]): Promise<Commit[]> =>
    listCommits(git, { from, not, limit, paths });
  const named = header.commit ? [header.commit] : [];
  const [found, [base], [lost], refs] = await Promise.all([
    addingCommit(git, file, header),
    log(named, [], 1),
    log(named, ["HEAD"], 1),
    listBranchRefs(git),
  ]);
  // The oldest commits of a shallow clone seem to add every file.
  const cutOff = ifExists(() => readFileSync(join(location.commonDir, "shallow"), "utf8")) ?? "";
  const added = found && !cutOff.includes(found.sha) ? found : undefined;
  const isReached = base !== undefined && !lost;
  const start = isReached ? base : found;
  const changedSince = async (commit?: Commit): Promise<string[]> =>
    ((commit && (await pathsChangedSince(git, commit.sha))) ?? []).filter((path) => path !== file);
  const [commits, edits, unmerged, sinceBase, sinceAdded] = await Promise.all([
    start ? log(["HEAD"], [start.sha], MAX_COMPARED_COMMITS + 1) : [],
    found ? log(["HEAD"], [found.sha], 10, [file]) : [],
    found && log([found.sha], refs.filter(isTrunkRef), 1),
    changedSince(base ?? found),
    changedSince(found),
  ]);
  // Edits that were committed along with the hand-off are the work that it describes, and no change since.
  const changed = sinceBase.filter((it) => !header.uncommitted.includes(it) || sinceAdded.includes(it));
  const later = commits.filter(({ sha }) => sha !== found?.sha).slice(0, MAX_COMPARED_COMMITS);
  return {
    committed: added ? { author: added.author, at: Math.max(...added.times) } : null,
    editors: [...new Set(edits.map(({ author }) => author))],
    isMerged: unmerged?.length === 0 && !TRUNKS.includes(branch),
    base: isReached ? "reached" : !header.commit || (cutOff && !base) ? "unknown" : "rewritten",
    commits: hidePausedSubjects(project, later),
    changed: changed.slice(0, MAX_PATHS),
    changedCount: changed.length,
    neverCommitted: base ? header.uncommitted.filter((it) => !sinceBase.includes(it)) : [],
  };
}

/** Git is asked again only after the file or a ref has changed. */
export async function sharedHistory(
  project: Project,
  branch: string,
  file: string,
  header: SharedHeader,
): Promise<SharedHistory> {
  const { root, commonDir, worktree } = project.location;
  const key = { name: `shared ${worktree}`, question: `${file} ${refsFingerprint(commonDir)}` };
  const cached = await cachedAnswer(project.store, key, async () => ({
    stamps: stampsOf([join(root, file), join(commonDir, "shallow")]),
    answer: await askGit(project, branch, file, header),
  }));
  return cached.answer;
}

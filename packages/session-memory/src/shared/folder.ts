// The shared hand-offs of all branches in a checkout: which can be deleted, and which hold what is being forgotten.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { type ForgetTarget, isLorepinError, type Project } from "@lorepin/core-store";
import {
  DAY_MS,
  HANDOFF_FOLDER,
  ifExists,
  listWorktrees,
  nameBranch,
  oneLine,
} from "@lorepin/core-store/internal";
import { listCommits } from "@lorepin/git-tracker";
import { branchOf, TRUNKS } from "@lorepin/git-tracker/internal";
import { readSharedText, sharedFileOf } from "./file.ts";
import { isTrunkRef, listBranchRefs } from "./history.ts";
import { sharingEvents } from "./own-copy.ts";

/** Git is asked about each file, so `status` looks at no more than these. */
const MAX_CHECKED = 20;
const STALE_AFTER_MS = 14 * DAY_MS;
/** Counted in letters and digits. They stand for the 12 and 40 characters by which `forget` knows a quotation. */
const SHORTEST_TEXT = 10;
const PIECE = 32;

/** A shared hand-off that is of no more use. */
export interface FinishedHandoff {
  file: string;
  /** Its branch was merged into a trunk, or exists neither here nor on a remote. A trunk's own file grows stale. */
  reason: "merged" | "gone" | "stale";
}

const sharedFilesIn = (root: string): string[] =>
  (ifExists(() => readdirSync(join(root, HANDOFF_FOLDER))) ?? [])
    .filter((name) => /^(?!readme\.md)[a-z0-9_-]+\.md$/.test(name))
    .map((name) => `${HANDOFF_FOLDER}/${name}`);

/** A clone made with `--single-branch` or `--depth` fetches one branch, and cannot know of the others. */
async function fetchesAllBranches({ git }: Project): Promise<boolean> {
  const settings = await git(["config", "--get-regexp", "^remote\\..*\\.fetch$"], { accept: [1] });
  const remotes = Map.groupBy(settings.split("\n").filter(Boolean), (it) => it.split(" ")[0]);
  return [...remotes.values()].every((specs) => specs.some((it) => / \+?refs\/(?:heads\/)?\*:/.test(it)));
}

/** A trunk that has the file has the branch's work, whether it came by a merge, a squash or a rebase. */
async function reasonToDelete(project: Project, file: string, refs: string[]): Promise<FinishedHandoff[]> {
  const { git } = project;
  if (TRUNKS.map(sharedFileOf).includes(file)) {
    const [last] = await listCommits(git, { from: ["HEAD"], paths: [file], limit: 1 });
    const isOld = last && Math.max(...last.times) < Date.now() - STALE_AFTER_MS;
    return isOld && (await git(["status", "--porcelain", "--", file])) === ""
      ? [{ file, reason: "stale" }]
      : [];
  }
  const trunks = refs.filter(isTrunkRef);
  const own = refs.filter((ref) => sharedFileOf(branchOf(ref)) === file);
  const [[onTrunk], [onBranch]] = await Promise.all([
    listCommits(git, { from: trunks, paths: [file], limit: 1 }),
    listCommits(git, { from: own, not: trunks, paths: [file], limit: 1 }),
  ]);
  if (!onTrunk)
    return own.length === 0 && (await fetchesAllBranches(project)) ? [{ file, reason: "gone" }] : [];
  // The branch may have gone on, and been handed over again.
  const isSharedAgain = onBranch && Math.max(...onBranch.times) > Math.max(...onTrunk.times);
  return isSharedAgain ? [] : [{ file, reason: "merged" }];
}

/** Lists the hand-offs in this checkout that can be deleted. That of a side branch is needed while it is checked out. */
export async function finishedHandoffs(project: Project, branch: string | null): Promise<FinishedHandoff[]> {
  const inUse = branch === null || TRUNKS.includes(branch) ? undefined : sharedFileOf(branch);
  const files = sharedFilesIn(project.location.root).filter((file) => file !== inUse);
  const refs = files.length > 0 ? await listBranchRefs(project.git) : [];
  const found = await Promise.all(files.slice(0, MAX_CHECKED).map((it) => reasonToDelete(project, it, refs)));
  return found.flat();
}

/** Markdown's signs and line breaks do not count. */
const lettersOf = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");

function quotes(root: string, file: string, words: string): boolean {
  const size = Math.min(PIECE, words.length);
  try {
    const text = lettersOf(readSharedText(root, file));
    const pieces = new Set(Array.from({ length: text.length }, (_, at) => text.slice(at, at + size)));
    return Array.from({ length: words.length - size + 1 }).some((_, at) =>
      pieces.has(words.slice(at, at + size)),
    );
  } catch (error) {
    // Lorepin cannot have written a file that it refuses to read, and `status` reports those.
    if (isLorepinError(error)) return false;
    throw error;
  }
}

/** `forget` does not change a shared hand-off, which is the team's and may be edited. It says where one has the words. */
export function sharedCopiesOf(project: Project, { kind, id, text }: ForgetTarget): string[] {
  const history = "if it was committed, git's history has it too";
  const from = sharingEvents(project).find(({ data }) => data.conversations?.split(" ").includes(id));
  if (kind === "session" && from)
    return [
      `It was shared in ${from.data.file}, on ${nameBranch(from.branch)}. Delete that file; ${history}.`,
    ];
  const words = lettersOf(text);
  return (words.length < SHORTEST_TEXT ? [] : listWorktrees(project.location)).flatMap(({ root }) =>
    sharedFilesIn(root)
      .filter((file) => quotes(root, file, words))
      .map((file) => (root === project.location.root ? file : oneLine(join(root, file))))
      .map((file) => `The shared hand-off ${file} still has those words. Edit or delete it; ${history}.`),
  );
}

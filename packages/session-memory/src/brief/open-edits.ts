// Finds the edits of earlier conversations that are still uncommitted or stashed.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { hasAnyMark } from "@lorepin/clients/internal";
import type { Git, Location, Project } from "@lorepin/core-store";
import { digest, listWorktrees } from "@lorepin/core-store/internal";
import { workingState } from "@lorepin/git-tracker";
import { type ChangedLines, stashedLines, uncommittedLines } from "@lorepin/git-tracker/internal";
import { type EditedFile, projectFiles } from "../handoff/handoff.ts";
import { cachedAnswer, stampsOf, type Watched } from "../sessions/answer-cache.ts";
import { type EditedFileStatus, fileStatus } from "../sessions/checkout-state.ts";
import type { StoredHandoff } from "../sessions/handoffs.ts";

/** More paths than this may not fit on a command line, so git is then asked about the whole checkout. */
const MAX_NAMED_PATHS = 150;

/** The files in which a hand-off's edits have reached no commit, the latest edit first. */
export interface OpenEdits {
  uncommitted: string[];
  stashed: string[];
}

interface Edit {
  stored: StoredHandoff;
  file: EditedFile;
}

export const workKey = ({ handoff }: StoredHandoff): string => `${handoff.sessionId} ${handoff.branch ?? ""}`;
export const worktreeOf = ({ handoff, worktree }: StoredHandoff): string => handoff.worktree ?? worktree;

export const editStatus = (root: string, { stored: { handoff, checkout }, file }: Edit): EditedFileStatus =>
  fileStatus(root, file, checkout ?? { at: handoff.actedAt, files: [] });

function pathspecOf(edits: Edit[]): string[] {
  const paths = [...new Set(edits.map(({ file }) => file.path))];
  return paths.length > MAX_NAMED_PATHS ? ["."] : paths;
}

/** A mark starts with the length of its line. */
const lengthOf = (marks: string[]): number => marks.reduce((sum, mark) => sum + Number.parseInt(mark, 10), 0);

/**
 * Whether a diff adds at least half of an edit's marked text, since later work may write a short line again by chance. A
 * line that is also removed was committed, and has only been moved or indented since.
 */
function addsEdit(changes: ChangedLines[], { path, marks }: EditedFile): boolean {
  const addedBy = ({ added, removed }: ChangedLines): string[] =>
    marks.filter((mark) => hasAnyMark(added, [mark]) && !hasAnyMark(removed, [mark]));
  return (
    marks.length > 0 && changes.some((it) => it.path === path && lengthOf(addedBy(it)) * 2 >= lengthOf(marks))
  );
}

/** A file that differs from HEAD counts if it is as the conversation left it, or if the difference has its lines. */
async function uncommittedEdits(
  git: Git,
  root: string,
  edits: Edit[],
): Promise<{ own: Edit[]; dirty: Edit[] }> {
  const { changes } = await workingState(git, pathspecOf(edits));
  const kinds = new Map(changes.map(({ path, kind }) => [path, kind]));
  const dirty = edits.filter(({ file }) => kinds.has(file.path));
  const { own = [], unsure = [] } = Object.groupBy(dirty, (edit) => {
    const status = editStatus(root, edit);
    if (status === "edit-gone" || status === "undone") return "gone";
    const isNew = ["untracked", "added"].includes(kinds.get(edit.file.path) ?? "");
    return isNew || (status === "as-left" && !edit.file.isReverted) ? "own" : "unsure";
  });
  const lines = unsure.length > 0 ? await uncommittedLines(git, pathspecOf(unsure)) : [];
  return { dirty, own: [...own, ...unsure.filter(({ file }) => addsEdit(lines, file))] };
}

async function stashedEdits(git: Git, { root, commonDir }: Location, edits: Edit[]): Promise<Edit[]> {
  // Most repositories have no stash, which shows without starting git.
  if (!["logs/refs/stash", "reftable"].some((it) => existsSync(join(commonDir, it)))) return [];
  const lines = await stashedLines(git, pathspecOf(edits));
  return edits.filter(
    (edit) => addsEdit(lines, edit.file) && ["edit-gone", "undone"].includes(editStatus(root, edit)),
  );
}

/** The files that git writes when a checkout's status or the stashes may change. */
const gitFilesOf = ({ root, gitDir, commonDir }: Location): string[] => [
  join(root, ".gitignore"),
  ...["index", "HEAD", "logs/HEAD", "reftable/tables.list"].map((it) => join(gitDir, it)),
  ...["logs/refs/stash", "info/exclude"].map((it) => join(commonDir, it)),
];

async function askGit(
  project: Project,
  checkout: Location,
  edits: Edit[],
  isGone: boolean,
): Promise<Watched<[string, OpenEdits][]>> {
  const { root } = checkout;
  const git: Git = (args, options) => project.git(["-C", root, ...args], options);
  const gitStamps = stampsOf(gitFilesOf(checkout));
  const fileStamps = stampsOf([...new Set(edits.map(({ file }) => join(root, file.path)))]);
  const [{ own, dirty }, stashed] = await Promise.all([
    isGone ? { own: [], dirty: [] } : uncommittedEdits(git, root, edits),
    stashedEdits(git, checkout, edits),
  ]);
  const answer = [...Map.groupBy([...own, ...stashed], ({ stored }) => workKey(stored))].map(
    ([key, open]): [string, OpenEdits] => {
      const pathsIn = (list: Edit[]): string[] =>
        open
          .filter((it) => list.includes(it))
          .sort((a, b) => b.file.at - a.file.at)
          .map(({ file }) => file.path);
      return [key, { uncommitted: pathsIn(own), stashed: pathsIn(stashed) }];
    },
  );
  // A clean file that changes later holds someone else's edit, so it need not be watched.
  const watched = new Set([...dirty, ...stashed].map(({ file }) => join(root, file.path)));
  return { answer, stamps: [...gitStamps, ...fileStamps.filter(([file]) => watched.has(file))] };
}

/** Returns the open edits by `workKey`. It takes one `git status` for each worktree in which something has changed. */
export async function findOpenEdits(
  project: Project,
  work: StoredHandoff[],
): Promise<Watched<Map<string, OpenEdits>>> {
  const { store, location } = project;
  const checkouts = listWorktrees(location);
  const edits = work.flatMap((stored) => projectFiles(stored.handoff).map((file) => ({ stored, file })));
  const byCheckout = Map.groupBy(edits, ({ stored }) =>
    checkouts.find((it) => it.worktree === worktreeOf(stored)),
  );
  const found = await Promise.all(
    Array.from(byCheckout, ([checkout, own]) => {
      // Of a worktree that was removed, only stashes can be left.
      const name = checkout ? `edits in ${checkout.worktree}` : `stashes for ${location.worktree}`;
      const asked = own.map(({ stored, file }) => [workKey(stored), stored.checkout?.at, file]);
      const question = digest(JSON.stringify([checkout?.root, asked]));
      return cachedAnswer(store, { name, question }, () =>
        askGit(project, checkout ?? location, own, !checkout),
      );
    }),
  );
  return {
    answer: new Map(found.flatMap(({ answer }) => answer)),
    stamps: found.flatMap(({ stamps }) => stamps),
  };
}

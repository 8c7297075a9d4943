// Finds the edits of earlier conversations that are still uncommitted or stashed.
import { join } from "node:path";
import type { Git, Location, Project } from "@lorepin/core-store";
import { digest, fileStamp, listWorktrees } from "@lorepin/core-store/internal";
import { projectFiles } from "../handoff/handoff.ts";
import { cachedAnswer, stampsOf, type Watched } from "../sessions/answer-cache.ts";
import type { StoredHandoff } from "../sessions/handoffs.ts";
import { type Edit, workKey, worktreeOf } from "./edits.ts";
import { stashedEdits } from "./open-stashes.ts";
import { uncommittedEdits } from "./open-uncommitted.ts";

/** The files in which a hand-off's edits have reached no commit, the latest edit first. */
export interface OpenEdits {
  uncommitted: string[];
  stashed: string[];
}

export interface WorkEdits extends OpenEdits {
  /** The new names of the uncommitted files that have been renamed. */
  renamed?: [from: string, to: string][];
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
  isCheckoutGone: boolean,
): Promise<Watched<[string, WorkEdits][]>> {
  const { root } = checkout;
  const git: Git = (args, options) => project.git(["-C", root, ...args], options);
  const gitStamps = stampsOf(gitFilesOf(checkout));
  const fileStamps = new Map(stampsOf([...new Set(edits.map(({ file }) => join(root, file.path)))]));
  const [{ own, dirty }, stashed] = await Promise.all([
    isCheckoutGone ? { own: [], dirty: [] } : uncommittedEdits(git, root, edits),
    stashedEdits(git, checkout, edits),
  ]);
  const answer = [...Map.groupBy([...own, ...stashed], ({ stored }) => workKey(stored))].map(
    ([key, open]): [string, WorkEdits] => {
      const pathsIn = (list: Edit[]): string[] => [
        ...new Set(
          open
            .filter((it) => list.includes(it))
            .sort((a, b) => b.file.at - a.file.at)
            .map(({ file }) => file.path),
        ),
      ];
      const renamed = open.flatMap(({ formerPath, file }): [string, string][] =>
        formerPath ? [[formerPath, file.path]] : [],
      );
      return [key, { uncommitted: pathsIn(own), stashed: pathsIn(stashed), renamed }];
    },
  );
  // A clean file that changes later holds someone else's edit, so it need not be watched.
  const watched = new Set([...dirty, ...stashed].map(({ file }) => join(root, file.path)));
  // The new name of a renamed file is known only now.
  const stamps = [...watched].map((file): [string, string] => [
    file,
    fileStamps.get(file) ?? fileStamp(file),
  ]);
  return { answer, stamps: [...gitStamps, ...stamps] };
}

/** Returns the open edits by `workKey`. It takes one `git status` for each worktree in which something has changed. */
export async function findOpenEdits(
  project: Project,
  work: StoredHandoff[],
): Promise<Watched<Map<string, WorkEdits>>> {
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

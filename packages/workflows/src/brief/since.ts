// A hand-off checked against the repository as it is now.
import type { Git, Project } from "@lorepin/core-store";
import {
  type Commit,
  listCommits,
  pathsChangedSince,
  tipAt,
  trackedTip,
  workingState,
} from "@lorepin/git-tracker";
import { fileStatus, type Handoff, projectFiles, type StoredHandoff } from "@lorepin/session-memory";

export const MAX_COMMITS = 50;

export interface Since {
  /** Commits that the conversation did not make, newest first. */
  commits: Commit[];
  /** What those commits changed, besides the hand-off's own files. */
  otherFiles: string[];
  /** Of the hand-off's own files. */
  uncommitted: string[];
  changed: string[];
  editsGone: string[];
  /** By hash, the conversation's commits that HEAD no longer reaches: their new hash, or null if they are gone. */
  rewritten: Record<string, string | null>;
}

async function movesSince(
  git: Git,
  base: string | undefined,
): Promise<{ commits: Commit[]; paths: string[] }> {
  if (!base) return { commits: [], paths: [] };
  const [commits, paths] = await Promise.all([
    listCommits(git, { from: ["HEAD"], not: [base], limit: MAX_COMMITS }),
    pathsChangedSince(git, base),
  ]);
  return paths ? { commits, paths } : { commits: [], paths: [] };
}

async function unreachable(git: Git, { commits }: Handoff): Promise<string[]> {
  const own = commits.flatMap(({ sha }) => sha ?? []);
  const lost = await listCommits(git, { from: own, not: ["HEAD"], limit: 200 });
  return own.filter((sha) => lost.some((commit) => commit.sha.startsWith(sha)));
}

/**
 * Git is asked about the hand-off's own paths only, and about history only if HEAD has moved: a full status of
 * a large repository would cost more than all the rest of the start hook.
 */
export async function checkHandoff(
  project: Project,
  stored: StoredHandoff,
  now: { branch: string | null; isTracked: boolean },
): Promise<Since> {
  const { git, store, location } = project;
  const { handoff, checkout = { at: handoff.actedAt, head: null, files: [] } } = stored;
  const files = projectFiles(handoff);
  const head = now.isTracked && now.branch ? trackedTip(store, now.branch) : undefined;
  const history = async (): ReturnType<typeof movesSince> => {
    // A branch that is gone took its reflog along, but HEAD's still tells.
    const base =
      checkout.head ??
      (await tipAt(project, handoff.branch, handoff.actedAt)) ??
      (await tipAt(project, null, handoff.actedAt));
    return movesSince(git, base === head ? undefined : base);
  };
  const [moves, lost, state] = await Promise.all([
    history(),
    unreachable(git, handoff),
    files.length > 0
      ? workingState(
          git,
          files.map(({ path }) => path),
        )
      : undefined,
  ]);

  const uncommitted = state?.changes.map(({ path }) => path) ?? [];
  const statuses = files.map((file) => ({
    path: file.path,
    status: fileStatus(location.root, file, checkout),
  }));
  const differs = (path: string): boolean => uncommitted.includes(path) || moves.paths.includes(path);
  // A rebase or an amend gives the conversation's commit a new hash, and leaves its subject.
  const copyOf = (own: Handoff["commits"][number]): Commit | undefined =>
    moves.commits.findLast(({ sha, subject }) =>
      own.sha && !lost.includes(own.sha) ? sha.startsWith(own.sha) : subject === own.subject,
    );
  const copies = handoff.commits.map(copyOf);
  return {
    commits: moves.commits.filter((commit) => !copies.includes(commit)),
    otherFiles: moves.paths.filter((path) => !files.some((file) => file.path === path)),
    uncommitted,
    changed: statuses
      .filter(({ path, status }) => status === "changed" || (status === "touched" && differs(path)))
      .map(({ path }) => path),
    editsGone: statuses.filter(({ status }) => status === "edit-gone").map(({ path }) => path),
    rewritten: Object.fromEntries(
      handoff.commits.flatMap(({ sha }, index) =>
        sha && lost.includes(sha) ? [[sha, copies[index]?.sha ?? null]] : [],
      ),
    ),
  };
}

// Finds the commit that changed or removed the code that a note was written for.
import { redact } from "@lorepin/core-store";
import { type Anchor, type AnchorLocation, isFolder } from "../note.ts";
import { type GitBlob, MISSING_FINGERPRINT, type WorktreeCode } from "./code.ts";
import {
  blobsOf,
  type CommitDiff,
  commitsSince,
  commitsTouching,
  isAncestor,
  pathsBetween,
  since,
} from "./history.ts";

/** How many commits' files are fetched from git at once. */
const BATCH = 8;

export interface BlamedCommit {
  sha: string;
  subject: string;
}

/** Null if the code that the note was written for is not in this branch's history, as far as this clone has it. */
export type ChangeCause = BlamedCommit | "uncommitted" | null;

const toBlamedCommit = ({ sha, subject }: CommitDiff): BlamedCommit => ({ sha, subject: redact(subject) });

async function fingerprintsIn(
  code: WorktreeCode,
  blobs: GitBlob[],
  symbol: Anchor["symbol"],
): Promise<string[]> {
  const fingerprints: string[] = [];
  for (const version of await code.stored(blobs))
    fingerprints.push((await code.fingerprintIn(version, symbol))?.print ?? "");
  return fingerprints.filter(Boolean);
}

/** The commits that may have changed an anchor's code. Starting git takes longer than reading, so files come in batches. */
async function* commitsWithBlobs(
  code: WorktreeCode,
  { base, path }: Anchor,
  now: AnchorLocation,
): AsyncGenerator<CommitDiff> {
  for await (const commits of commitsSince(code, base, await pathsBetween(code, since(base), path, now.path)))
    for (const [index, commit] of commits.entries()) {
      if (index % BATCH === 0) await code.stored(blobsOf(commits.slice(index, index + BATCH)));
      yield commit;
    }
}

/**
 * Finds the newest commit before which `matches` is true and after which it is false (`exact`), or else the oldest
 * commit that changed the code at all (`first`).
 */
async function findChangingCommit(
  code: WorktreeCode,
  commits: AsyncIterable<CommitDiff>,
  symbol: Anchor["symbol"],
  matches: (fingerprints: string[]) => boolean,
): Promise<{ exact?: CommitDiff; first?: CommitDiff; isPartial?: boolean }> {
  let first: CommitDiff | undefined;
  for await (const commit of commits) {
    // A partial clone lacks old versions, so it cannot tell whether they had the code.
    if ((await code.stored(blobsOf([commit]))).includes(undefined)) return { isPartial: true };
    const before = await fingerprintsIn(code, commit.before, symbol);
    const after = await fingerprintsIn(code, commit.after, symbol);
    // A merge that took the code as one side had it has changed nothing.
    const isTaken =
      after.length > 0 ? after.every((it) => before.includes(it)) : before.length < commit.parents;
    if (commit.parents > 1 && isTaken) continue;
    if (matches(before) && !matches(after)) return { exact: commit };
    if (before.join() !== after.join()) first = commit;
  }
  return { first };
}

async function blameFolder(code: WorktreeCode, path: string): Promise<ChangeCause> {
  if (await code.git(["--literal-pathspecs", "ls-tree", "HEAD", "--", path])) return "uncommitted";
  const [last] = await commitsTouching(code, ["HEAD"], [path], 1);
  return last ? toBlamedCommit(last) : null;
}

/** Whether `commit` is an ancestor of HEAD, and none of these paths has changed since. */
export async function isUntouchedSince(
  code: WorktreeCode,
  commit: string,
  paths: string[],
): Promise<boolean> {
  if (!(await isAncestor(code, commit))) return false;
  const changed = await code.git(["diff-tree", "-r", "-z", "--name-only", commit, "HEAD", "--"]);
  return !changed.split("\0").some((it) => paths.some((path) => it.startsWith(path)));
}

export async function blame(code: WorktreeCode, anchor: Anchor, now: AnchorLocation): Promise<ChangeCause> {
  const { base, path, symbol, print } = anchor;
  if (print === MISSING_FINGERPRINT) return null;
  const head = await code.head();
  if (head === null || head === base) return "uncommitted";
  if (isFolder(anchor)) return blameFolder(code, path);
  // If the code is gone, blame the commit that removed it, and not an earlier edit.
  const matches = (fingerprints: string[]): boolean =>
    now.print ? fingerprints.includes(print) : fingerprints.length > 0;
  const atHead = [...new Set([path, now.path])].map((it) => ({ path: it, object: `${head}:${it}` }));
  const commits = commitsWithBlobs(code, anchor, now);
  if (matches(await fingerprintsIn(code, atHead, symbol))) return "uncommitted";
  const { exact, first, isPartial } = await findChangingCommit(code, commits, symbol, matches);
  if (exact) return toBlamedCommit(exact);
  if (isPartial || base === null || !(await isAncestor(code, base))) return null;
  // The noted code was never committed as it was.
  return first ? toBlamedCommit(first) : "uncommitted";
}

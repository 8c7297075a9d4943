// Telling whether two stores belong to one repository. Projects that began from one starter share their first commit,
// and a folder may be used for one project after another, so neither of those alone decides it.
import { statSync } from "node:fs";
import type { Git } from "../git/git.ts";
import { type Location, mainCheckout } from "../git/locate.ts";
import { digest } from "../util/digest.ts";

/** What all clones of a repository have in common. */
export interface RepositoryIdentity {
  /** The oldest of HEAD's first parents. A shallow clone has another. */
  firstCommit: string | null;
  /** A digest of the address of the remote `origin`, since the address may hold a token. */
  origin: string | null;
}

/** One clone, as it was when it was last seen. */
export interface Clone extends RepositoryIdentity {
  /** Its main checkout. */
  root: string;
  dataDir: string;
  /** When its `.git` folder was made, or 0 if that is not known. */
  createdAt: number;
}

export type CloneRelation = "same" | "unsure" | "different";

/** Hashes the SSH and HTTPS addresses of a repository alike. Snapshots hold these values, so they must not change. */
function addressDigest(address: string): string {
  const plain = address
    .replace(/^\w+:\/\/([^/]*?)(?::\d+)?\//, "$1/")
    .replace(/\.git\/?$|\/\.?$/, "")
    .replace(/^[^/]*@/, "")
    .replace(":", "/");
  // Hosts take a name in any case, and file systems may not.
  return digest(plain.startsWith("/") ? plain : plain.toLowerCase());
}

/** When a folder was created, or 0 if the file system does not say. */
export const folderCreatedAt = (folder: string): number => Math.floor(statSync(folder).birthtimeMs);

export const clonePathsOf = (location: Location): Omit<Clone, keyof RepositoryIdentity> => ({
  root: mainCheckout(location).root,
  dataDir: location.dataDir,
  createdAt: folderCreatedAt(location.commonDir),
});

/** Identifies a clone. Pass `firstCommit` if it is known, since finding it walks the whole history. */
export async function describeClone(
  location: Location,
  git: Git,
  firstCommit?: string | null,
): Promise<Clone> {
  const [address, first] = await Promise.all([
    git(["config", "remote.origin.url"], { accept: [1] }),
    firstCommit ?? git(["rev-list", "--first-parent", "--max-parents=0", "--ignore-missing", "HEAD", "--"]),
  ]);
  const origin = address.trim() ? addressDigest(address.trim()) : null;
  return { ...clonePathsOf(location), firstCommit: first.trim() || null, origin };
}

/** Whether two repositories are known to be different projects. */
export function areDifferentRepositories(a: RepositoryIdentity, b: RepositoryIdentity): boolean {
  if (a.origin && b.origin) return a.origin !== b.origin;
  return a.firstCommit !== null && b.firstCommit !== null && a.firstCommit !== b.firstCommit;
}

/** A digest of a clone's origin. One that has none is named by its folder, as it is in the clones made from it. */
export const repositoryName = ({ origin, root }: Clone): string => origin ?? addressDigest(root);

/** Whether two clones are of the same repository. */
export function relationOf(earlier: Clone, now: Clone): CloneRelation {
  const isInPlace = earlier.dataDir === now.dataDir;
  if (isInPlace && earlier.createdAt > 0 && earlier.createdAt === now.createdAt) return "same";
  // An origin has many spellings, such as an alias in the SSH config, and repositories are renamed.
  const isOtherSpelling =
    isInPlace && earlier.firstCommit !== null && earlier.firstCommit === now.firstCommit;
  if (areDifferentRepositories(earlier, now)) return isOtherSpelling ? "unsure" : "different";
  if (earlier.origin && now.origin) return "same";
  if (earlier.firstCommit === null || now.firstCommit === null)
    return isInPlace && earlier.firstCommit === null ? "unsure" : "different";
  return repositoryName(earlier) === repositoryName(now) ? "same" : "unsure";
}

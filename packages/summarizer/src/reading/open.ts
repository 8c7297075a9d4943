// Opens a path that a user or an agent named. All access checks for such paths are made here.
import { statSync } from "node:fs";
import { dirname, posix, resolve } from "node:path";
import { LorepinError, locate, type Project, refusal } from "@lorepin/core-store";
import {
  exclusionError,
  findPath,
  ifExists,
  isIgnoredIn,
  isSecretFile,
  listFiles,
  oneLine,
  realPath,
  refuseIfExcluded,
  worktreePath,
} from "@lorepin/core-store/internal";
import { readSource, type SourceFile } from "../indexing/sources.ts";

import { isTypoOf } from "./typos.ts";

const MAX_BYTES = 32 * 1024 * 1024;
const DEFAULT_HINT = "Open it with another tool if you must.";

type Worktree = Pick<Project, "location" | "git" | "exclusions">;

export type ReadTarget = { source: SourceFile } | { folder: string };

const refuse = (given: string, problem: string, hint = DEFAULT_HINT): LorepinError =>
  refusal(`${oneLine(given)} ${problem}.`, hint);

async function notFound({ git, exclusions }: Worktree, given: string, path: string): Promise<LorepinError> {
  if (path && (await git(["--literal-pathspecs", "ls-files", "-t", "--", path])).startsWith("S "))
    return refuse(
      given,
      "is left out of this sparse checkout",
      "Add its folder with `git sparse-checkout add`.",
    );
  const stem = (path: string): string =>
    posix
      .basename(path)
      .replace(/(?<=.)\..*/, "")
      .normalize()
      .toLowerCase();
  const wanted = stem(given.replaceAll("\\", "/"));
  const files = (await listFiles(git)).filter((path) => path !== given);
  const same = files.filter((path) => stem(path) === wanted);
  const near = [...new Set([...same, ...files.filter((path) => isTypoOf(wanted, stem(path)))])]
    .filter((path) => !exclusions?.(path))
    .slice(0, 5);
  const hint =
    near.length > 0
      ? `Did you mean ${near.map(oneLine).join(", ")}?`
      : "Check the path, or search for the file.";
  return new LorepinError("NOT_FOUND", `There is no file ${oneLine(given)}.`, { hint });
}

/** Reads a file that has passed the checks on its path. */
export function sourceAt(root: string, path: string, given: string): SourceFile {
  const source = readSource(root, path, MAX_BYTES);
  if (typeof source !== "string") return source;
  const problems: Record<string, string> = {
    secret: "may hold keys or passwords",
    binary: "is not text",
    large: "is over 32 MB",
    unreadable: "cannot be read with your permissions",
  };
  throw refuse(given, problems[source] ?? "is not a regular file");
}

/** Serves only what git would list in this worktree, and no secret or excluded file. */
export async function openTarget(worktree: Worktree, given: string, folders: string[]): Promise<ReadTarget> {
  const {
    location: { root },
    git,
  } = worktree;
  const found = findPath(given, folders);
  const file = given.includes("\0") ? root : realPath(found ?? resolve(root, given));
  const path = worktreePath(root, file);
  // Check this first, so that the error does not reveal whether a file outside the worktree exists.
  if (path === undefined)
    throw refuse(given, "is outside this worktree, or in .git", `Name a file below ${root}.`);
  const stats = found && ifExists(() => statSync(file));
  if (!given.includes("\0")) refuseIfExcluded(worktree, found ?? file, given);
  if (!found || !stats) throw await notFound(worktree, given, path);
  const owner = locate(stats.isDirectory() ? file : dirname(file))?.root;
  if (owner !== root)
    throw refuse(given, "belongs to another repository or worktree", `Run Lorepin in ${owner}.`);
  if (path !== "" && (await isIgnoredIn(worktree.location, git, path)))
    throw refuse(given, "is ignored by git");
  if (stats.isDirectory()) {
    // A rule such as `private/` only matches a path that is marked as a folder.
    const exclusion = worktree.exclusions?.(`${file}/`);
    if (exclusion) throw exclusionError(given, exclusion);
    return { folder: path };
  }
  // A link called `.env` holds the same secrets as a file of that name.
  if (file !== found && isSecretFile(found) && !isSecretFile(path))
    throw refuse(given, "may hold keys or passwords");
  return { source: sourceAt(root, path, given) };
}

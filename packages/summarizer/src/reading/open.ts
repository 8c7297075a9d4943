// The one gate between a path that someone names and a file's text.
import { existsSync, statSync } from "node:fs";
import { dirname, posix, resolve } from "node:path";
import {
  ifExists,
  isSecretFile,
  LorepinError,
  locate,
  oneLine,
  type Project,
  realPath,
  refusal,
  worktreePath,
} from "@lorepin/core-store";
import { exclusionError, refuseIfExcluded } from "@lorepin/core-store/exclusions";
import { isIgnored, listFiles } from "@lorepin/core-store/files";
import { readSource, type Source } from "../indexing/sources.ts";

import { isSlipFor } from "./slips.ts";

const MAX_BYTES = 32 * 1024 * 1024;
const OWN_TOOLS = "Open it with another tool if you must.";

type Worktree = Pick<Project, "location" | "git" | "exclusions">;

export type Target = { source: Source } | { folder: string };

const refuse = (given: string, problem: string, hint = OWN_TOOLS): LorepinError =>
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
      .toLowerCase();
  const wanted = stem(given.replaceAll("\\", "/"));
  const files = (await listFiles(git)).filter((path) => path !== given);
  const same = files.filter((path) => stem(path) === wanted);
  const near = [...new Set([...same, ...files.filter((path) => isSlipFor(wanted, stem(path)))])]
    .filter((path) => !exclusions?.(path))
    .slice(0, 5);
  const hint =
    near.length > 0
      ? `Did you mean ${near.map(oneLine).join(", ")}?`
      : "Check the path, or search for the file.";
  return new LorepinError("NOT_FOUND", `There is no file ${oneLine(given)}.`, { hint });
}

/** The first of the folders that has it decides what a relative path means. */
export function findFile(given: string, folders: string[]): string | undefined {
  return given.includes("\0") ? undefined : folders.map((folder) => resolve(folder, given)).find(existsSync);
}

function sourceAt(root: string, path: string, given: string): Source {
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
export async function openTarget(worktree: Worktree, given: string, folders: string[]): Promise<Target> {
  const {
    location: { root },
    git,
  } = worktree;
  const found = findFile(given, folders);
  const file = given.includes("\0") ? root : realPath(found ?? resolve(root, given));
  const path = worktreePath(root, file);
  // Before asking whether it exists, which would tell of what is outside.
  if (path === undefined)
    throw refuse(given, "is outside this worktree, or in .git", `Name a file below ${root}.`);
  const stats = found && ifExists(() => statSync(file));
  if (!given.includes("\0")) refuseIfExcluded(worktree, found ?? file, given);
  if (!found || !stats) throw await notFound(worktree, given, path);
  const owner = locate(stats.isDirectory() ? file : dirname(file))?.root;
  if (owner !== root)
    throw refuse(given, "belongs to another repository or worktree", `Run Lorepin in ${owner}.`);
  if (path !== "" && (await isIgnored(git, path))) throw refuse(given, "is ignored by git");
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

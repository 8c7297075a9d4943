// File tools run outside the sandbox, so every path is checked by its real location as well as by its name.

import { lstatSync } from "node:fs";
import { relative, resolve } from "node:path";
import { type LorepinError, refusal } from "@lorepin/core-store";
import {
  ifExists,
  isIgnored,
  isSecretFile,
  isWithin,
  realPath,
  worktreePath,
} from "@lorepin/core-store/internal";
import { isSample } from "../isolation/closed-files.ts";
import type { ToolContext } from "./tool.ts";

const STAY_INSIDE = "Give a path inside the repository, from its root.";

export const secretError = (given: string): LorepinError =>
  refusal(`${given} may hold secrets, and is closed to agents.`, "Do the task without it.");

export interface ResolvedPath {
  real: string;
  /** The path from the root. It is `undefined` for a path in an installed dependency. */
  local: string | undefined;
}

/** Throws if the agent may not use the path. The path need not exist yet. */
function locatePath({ root, dependencies, closed }: ToolContext, given: string): ResolvedPath {
  const named = resolve(root, given);
  const real = realPath(named);
  // A link to nothing has no real path, and a write would follow it.
  if (ifExists(() => lstatSync(real))?.isSymbolicLink())
    throw refusal(`${given} is a link that leads nowhere.`, STAY_INSIDE);
  const local = worktreePath(root, real);
  const isInstalled = dependencies.some(
    (it) =>
      worktreePath(it.real, real) !== undefined ||
      (local !== undefined && isWithin(resolve(root, it.path), real)),
  );
  if (local === undefined && !isInstalled)
    throw refusal(`${given} leads out of the repository or into .git.`, STAY_INSIDE);
  if ([named, real].some((path) => isSecretFile(relative(root, path)) && !isSample(path)))
    throw secretError(given);
  const slash = ifExists(() => lstatSync(real))?.isDirectory() ? "/" : "";
  for (const path of [named, real].filter((it) => it !== root)) {
    const exclusion = closed.exclusion((worktreePath(root, path) ?? path) + slash);
    if (exclusion) throw refusal(`${given} ${exclusion.reason}.`, "Do the task without it.");
  }
  return { real, local: isInstalled ? undefined : local };
}

export async function resolveForReading(context: ToolContext, given: string): Promise<ResolvedPath> {
  const target = locatePath(context, given);
  // What the user keeps out of git is often private. A worktree has only what the agent made itself.
  if (!context.isOwn && target.local && (await isIgnored(context.git, target.local)))
    throw refusal(`Git ignores ${given}, so it is closed to agents.`, "Do the task without it.");
  return target;
}

export function resolveForWriting(context: ToolContext, given: string): string {
  const { real, local } = locatePath(context, given);
  if (local === undefined)
    throw refusal(
      `${given} is in an installed dependency, which is read-only.`,
      "Change the project's own code.",
    );
  if (ifExists(() => lstatSync(real))?.isFile() === false)
    throw refusal(`${given} is not a file.`, "Give a file's path.");
  return real;
}

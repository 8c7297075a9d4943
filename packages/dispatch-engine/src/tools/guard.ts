// File tools run outside the sandbox. So every path is judged by where it really leads, as well as by its name.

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
import type { Workplace } from "./tool.ts";

const STAY_INSIDE = "Give a path inside the repository, from its root.";

export const secretError = (given: string): LorepinError =>
  refusal(`${given} may hold secrets, and is closed to agents.`, "Do the task without it.");

export interface Target {
  real: string;
  /** From the root, unless it is in an installed dependency. */
  local: string | undefined;
}

/** Also for a path that does not exist yet. */
function locatePath({ root, dependencies, closed }: Workplace, given: string): Target {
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

export async function forReading(place: Workplace, given: string): Promise<Target> {
  const target = locatePath(place, given);
  // What the user keeps out of git is often private. A worktree has only what the agent made itself.
  if (!place.isOwn && target.local && (await isIgnored(place.git, target.local)))
    throw refusal(`Git ignores ${given}, so it is closed to agents.`, "Do the task without it.");
  return target;
}

export function forWriting(place: Workplace, given: string): string {
  const { real, local } = locatePath(place, given);
  if (local === undefined)
    throw refusal(
      `${given} is in an installed dependency, which is read-only.`,
      "Change the project's own code.",
    );
  if (ifExists(() => lstatSync(real))?.isFile() === false)
    throw refusal(`${given} is not a file.`, "Give a file's path.");
  return real;
}

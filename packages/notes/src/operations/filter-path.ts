import { resolve } from "node:path";
import { type Context, LorepinError, type Project } from "@lorepin/core-store";
import { findPath, oneLine, realPath, worktreePath } from "@lorepin/core-store/internal";

/** Turns a path that the user gave as a filter into one relative to the root. The file need not exist any more. */
export function resolveFilterPath({ cwd }: Context, { location: { root } }: Project, given: string): string {
  const file = !given.includes("\0") && (findPath(given, [cwd, root]) ?? resolve(root, given));
  const path = file && worktreePath(root, realPath(file));
  if (path) return path;
  throw new LorepinError("USAGE", `${oneLine(given)} is not a file or a folder inside this worktree.`, {
    hint: `Name one below ${root}.`,
  });
}

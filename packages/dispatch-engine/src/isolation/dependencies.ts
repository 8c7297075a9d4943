// A new worktree has no installed dependencies, so it gets links to the checkout's.
import { existsSync, lstatSync, mkdirSync, readdirSync, statSync, symlinkSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import type { Git } from "@lorepin/core-store";
import { isWithin, realPath } from "@lorepin/core-store/internal";
import { existingRealPaths } from "./paths.ts";
import { listPaths } from "./plumbing.ts";

export interface InstalledDependency {
  /** From the root, such as "packages/web/node_modules". */
  path: string;
  real: string;
}

/** Tools create these cache folders as they run, so the worktree needs its own. */
const CACHES = /^\.(?:cache|vite|vite-temp|vitest|tmp)$/;

export const isVirtualenv = (folder: string): boolean => existsSync(join(folder, "pyvenv.cfg"));

export async function findDependencies(git: Git, checkout: string): Promise<InstalledDependency[]> {
  return (await listPaths(git, "--others", "--directory")).flatMap((entry) => {
    const path = entry.replace(/\/$/, "");
    const isInstalled = basename(path) === "node_modules" || isVirtualenv(join(checkout, path));
    const [real] = isInstalled ? existingRealPaths([join(checkout, path)]) : [];
    return real && statSync(real).isDirectory() && !isWithin(real, checkout) ? [{ path, real }] : [];
  });
}

/**
 * Links each package on its own, and not the whole folder. That way a monorepo's own packages lead to the worktree's
 * code, which is what its tests must run, and tools can write their caches there.
 */
export function linkDependencies(
  dependencies: InstalledDependency[],
  checkout: string,
  worktree: string,
): void {
  const targetOf = (real: string): string =>
    isWithin(checkout, real) && !dependencies.some((it) => isWithin(it.real, real))
      ? join(worktree, relative(checkout, real))
      : real;
  const mirror = (from: string, to: string): void => {
    mkdirSync(to);
    for (const name of readdirSync(from).filter((it) => !CACHES.test(it))) {
      const [real] = existingRealPaths([join(from, name)]);
      if (!real) continue;
      if (/^(?:@|\.bin$)/.test(name) && lstatSync(join(from, name)).isDirectory())
        mirror(real, join(to, name));
      else symlinkSync(targetOf(real), join(to, name));
    }
  };
  for (const { path, real } of dependencies) {
    const target = join(worktree, path);
    // The commit may lack that folder, or have a link in its place.
    const hasRoom = existsSync(dirname(target)) && realPath(target) === target && !existsSync(target);
    if (hasRoom) mirror(real, target);
  }
}

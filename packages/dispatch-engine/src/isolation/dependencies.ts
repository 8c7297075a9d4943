// A new worktree has no installed dependencies. It borrows the checkout's.
import { existsSync, lstatSync, mkdirSync, readdirSync, statSync, symlinkSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import type { Git } from "@lorepin/core-store";
import { isWithin, realPath } from "@lorepin/core-store/internal";
import { existing } from "./paths.ts";
import { listPaths } from "./plumbing.ts";

export interface Dependency {
  /** From the root, such as "packages/web/node_modules". */
  path: string;
  real: string;
}

/** Tools make these as they run, so the worktree needs its own. */
const CACHES = /^\.(?:cache|vite|vite-temp|vitest|tmp)$/;

export const isVirtualenv = (folder: string): boolean => existsSync(join(folder, "pyvenv.cfg"));

export async function findDependencies(git: Git, checkout: string): Promise<Dependency[]> {
  return (await listPaths(git, "--others", "--directory")).flatMap((entry) => {
    const path = entry.replace(/\/$/, "");
    const isInstalled = basename(path) === "node_modules" || isVirtualenv(join(checkout, path));
    const [real] = isInstalled ? existing([join(checkout, path)]) : [];
    return real && statSync(real).isDirectory() && !isWithin(real, checkout) ? [{ path, real }] : [];
  });
}

/**
 * A folder of links, one for each package, and not one link to the whole. So a workspace's own packages can lead to the
 * worktree's code, which is what its tests must run, and a tool can keep its cache there.
 */
export function linkDependencies(dependencies: Dependency[], checkout: string, worktree: string): void {
  const targetOf = (real: string): string =>
    isWithin(checkout, real) && !dependencies.some((it) => isWithin(it.real, real))
      ? join(worktree, relative(checkout, real))
      : real;
  const mirror = (from: string, to: string): void => {
    mkdirSync(to);
    for (const name of readdirSync(from).filter((it) => !CACHES.test(it))) {
      const [real] = existing([join(from, name)]);
      if (!real) continue;
      if (/^(?:@|\.bin$)/.test(name) && lstatSync(join(from, name)).isDirectory())
        mirror(real, join(to, name));
      else symlinkSync(targetOf(real), join(to, name));
    }
  };
  for (const { path, real } of dependencies) {
    const place = join(worktree, path);
    // The commit may lack that folder, or have a link in its place.
    const hasRoom = existsSync(dirname(place)) && realPath(place) === place && !existsSync(place);
    if (hasRoom) mirror(real, place);
  }
}

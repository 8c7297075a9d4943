// A parent folder is in no repository, and holds some. The top of a bare clone with worktrees is one too.
import { readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { ifReachable } from "../errors.ts";
import { existingPath } from "../files/paths.ts";
import { type Env, homeFolder } from "../files/user-folders.ts";
import { isWithin } from "../system/paths.ts";
import {
  bareRepositoryAt,
  checkoutAt,
  isInitialized,
  type Location,
  linkedWorktrees,
  locate,
} from "./locate.ts";

/** Folders that hold no project of the user's. */
export const SKIPPED_FOLDERS = /^(?:\..*|node_modules|vendor|target|venv|__pycache__|Library|AppData)$/;

/** How many levels down, and at how many folders in all, a search looks. */
export interface SearchLimits {
  depth: number;
  folders: number;
  /** The names of the folders to leave out, in place of the usual ones. */
  skipped?: RegExp;
}

/** A hook runs in folders of any size, and can spend about a millisecond on this. */
const HOOK_LIMITS: SearchLimits = { depth: 2, folders: 200 };

function subfolders(folder: string, skipped = SKIPPED_FOLDERS): string[] {
  const entries = ifReachable(() => readdirSync(folder, { withFileTypes: true })) ?? [];
  return entries.flatMap((it) => (it.isDirectory() && !skipped.test(it.name) ? join(folder, it.name) : []));
}

/** The checkouts below a real path, nearest first. A bare clone's worktrees count wherever they are. */
export function checkoutsIn(folder: string, limits = HOOK_LIMITS): Location[] {
  const bare = bareRepositoryAt(folder);
  const found = bare ? linkedWorktrees(bare) : [];
  let [level, left] = [bare === folder ? [] : [folder], limits.folders];
  for (let depth = 0; depth < limits.depth; depth++) {
    const below: string[] = [];
    for (const parent of level)
      for (const path of left > 0 ? subfolders(parent, limits.skipped).slice(0, left) : []) {
        left--;
        const checkout = ifReachable(() => checkoutAt(path));
        if (!checkout) below.push(path);
        else if (!found.some(({ root }) => root === checkout.root)) found.push(checkout);
      }
    level = below;
  }
  return found;
}

/** Whether a folder is in no repository. Dotfiles in the home folder count as one only if Lorepin is set up there. */
export function isPlainFolder(folder: string, env: Env): boolean {
  const around = locate(folder);
  return !around || (!isInitialized(around) && around.root === locate(homeFolder(env))?.root);
}

/** Whether a real path is the top of a disk, the home folder, or a folder that holds it. */
export function holdsHome(folder: string, env: Env): boolean {
  const home = ifReachable(() => existingPath(homeFolder(env)));
  return dirname(folder) === folder || (home !== undefined && isWithin(folder, home));
}

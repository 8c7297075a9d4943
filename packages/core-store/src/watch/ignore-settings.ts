// What git ignores, and what it marks as generated, also depends on files outside the working tree.
import { readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { ifReachable } from "../errors.ts";
import type { Env } from "../files/user-folders.ts";
import type { Git } from "../git/git.ts";
import type { Location } from "../git/locate.ts";

const NAMES_FILE = /^(?:core\.(?:excludes|attributes)file|include(?:if\..*)?\.path)$/;

/** Lists git's config files and its files of patterns, with those that do not exist yet. */
export async function settingsFiles(
  { root, gitDir, commonDir }: Location,
  git: Git,
  env: Env,
): Promise<string[]> {
  const home = env.HOME ?? "";
  const userFolder = join(env.XDG_CONFIG_HOME || join(home, ".config"), "git");
  const files = new Set([
    ...["config", "info/exclude", "info/attributes"].map((name) => join(commonDir, name)),
    ...["config", "ignore", "attributes"].map((name) => join(userFolder, name)),
    join(gitDir, "config.worktree"),
    env.GIT_CONFIG_GLOBAL ?? join(home, ".gitconfig"),
    env.GIT_CONFIG_SYSTEM ?? "/etc/gitconfig",
  ]);
  const config = await git(["config", "--list", "--show-origin", "-z"]);
  for (const [, origin = "", key = "", value = ""] of config.matchAll(/([^\0]*)\0([^\0\n]*)\n?([^\0]*)\0/g)) {
    const file = resolve(root, origin.replace(/^file:/, ""));
    if (origin.startsWith("file:")) files.add(file);
    if (!NAMES_FILE.test(key)) continue;
    files.add(
      resolve(
        key.startsWith("core.") ? root : dirname(file),
        value.replace(/^~(?=\/)/, () => home),
      ),
    );
    // Such an include depends on the branch that is checked out.
    if (key.startsWith("includeif.onbranch:")) files.add(join(gitDir, "HEAD"));
  }
  return [...files];
}

/** The files' contents as one text. They are small, and their times would miss two writes in one clock tick. */
export const readSettings = (files: string[]): string =>
  files.map((file) => ifReachable(() => readFileSync(file, "latin1"))).join("\0");

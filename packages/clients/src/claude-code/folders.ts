import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Env } from "@lorepin/core-store";
import { homeFolder, ifExists, ifReachable } from "@lorepin/core-store/internal";

/** Claude Code cuts longer folder names at this length and adds a hash. */
const SLUG_LENGTH = 200;

export const claudeConfigFolder = (env: Env): string =>
  env.CLAUDE_CONFIG_DIR || join(homeFolder(env), ".claude");

/** Claude Code writes its current folder to a file named after its process. */
export function claudeCurrentFolder(env: Env, pid: number): string | undefined {
  const session =
    env.CLAUDE_CODE_SESSION_ID &&
    ifReachable(() => readFileSync(join(claudeConfigFolder(env), "sessions", `${pid}.json`), "utf8"));
  const quoted = session?.match(/"cwd": ?("(?:[^"\\]|\\.)*")/)?.[1];
  return quoted && JSON.parse(quoted);
}

const slugOf = (path: string): string =>
  path
    .normalize("NFC")
    .replace(/[^A-Za-z0-9]/g, "-")
    .slice(0, SLUG_LENGTH);

function projectFolders(env: Env, isWanted: (name: string) => boolean): string[] {
  const projects = join(claudeConfigFolder(env), "projects");
  return (ifExists(() => readdirSync(projects)) ?? []).filter(isWanted).map((name) => join(projects, name));
}

/** A folder's name cannot be turned back into a path, so these are only candidates: each transcript names its own. */
export const claudeTranscriptFolders = (env: Env, roots: string[]): string[] =>
  projectFolders(env, (name) => roots.some((root) => `${name}-`.startsWith(slugOf(`${root}/`))));

export function claudeMemoryFolders(env: Env, roots: string[]): string[] {
  const slugs = roots.map(slugOf);
  const isOurs = (name: string): boolean =>
    slugs.some((slug) => name === slug || (slug.length === SLUG_LENGTH && name.startsWith(slug)));
  return projectFolders(env, isOurs).map((folder) => join(folder, "memory"));
}

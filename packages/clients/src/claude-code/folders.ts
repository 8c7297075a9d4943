import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import type { Env } from "@lorepin/core-store";
import { homeFolder, ifReachable, ignoresCase } from "@lorepin/core-store/internal";
import { filesIn, withAncestors } from "../transcripts/folders.ts";
import { namesIn } from "../transcripts/watched.ts";

/** Claude Code cuts longer folder names at this length and adds a hash. */
const SLUG_LENGTH = 200;

export const claudeConfigFolder = (env: Env): string =>
  env.CLAUDE_CONFIG_DIR || join(homeFolder(env), ".claude");

/** Claude Code writes its current folder to a file named after its process. It announces no change of its roots. */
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
  return namesIn(projects)
    .filter(isWanted)
    .map((name) => join(projects, name));
}

/** A folder is named after the path as it was typed, and macOS and Windows take that in any case. */
const lowerSlugOf = (path: string): string => slugOf(path).toLowerCase();

/** A folder's name cannot be turned back into a path, so these are only candidates: each transcript names its own. */
export function findClaudeTranscripts(env: Env, roots: string[]): string[] {
  const prefixes = roots.map((root) => lowerSlugOf(join(root, "/")));
  const above = new Set(roots.flatMap(withAncestors).map(lowerSlugOf));
  const isCandidate = (slug: string): boolean =>
    above.has(slug) || prefixes.some((it) => slug.startsWith(it));
  return projectFolders(env, (name) => isCandidate(name.toLowerCase())).flatMap((it) =>
    filesIn(it, /\.jsonl$/),
  );
}

/** The folders at or below `folder` that have this slug, such as `a-b` and `a/b`. */
function foldersWithSlug(folder: string, slug: string): string[] {
  if (lowerSlugOf(folder) === slug) return [folder];
  if (!slug.startsWith(lowerSlugOf(join(folder, "/")))) return [];
  const entries = ifReachable(() => readdirSync(folder, { withFileTypes: true })) ?? [];
  return entries.flatMap((it) => (it.isDirectory() ? foldersWithSlug(join(folder, it.name), slug) : []));
}

/**
 * Returns the path that the checkout at `root` had when a conversation began in `cwd`, if its transcript has since been
 * filed under that checkout. That is how users keep their conversations when they move a folder.
 */
export function formerClaudeRoot(transcript: string, cwd: string, root: string): string | undefined {
  const name = basename(dirname(transcript)).slice(0, SLUG_LENGTH);
  if (name === slugOf(cwd)) return undefined;
  return withAncestors(cwd).find((former) => {
    const now = join(root, relative(former, cwd));
    if (name.toLowerCase() !== lowerSlugOf(now) || !existsSync(now)) return false;
    // The transcript may as well have been filed under another folder with the same slug.
    return foldersWithSlug(withAncestors(now).at(-1) as string, lowerSlugOf(now)).every((it) => it === now);
  });
}

export function claudeMemoryFolders(env: Env, roots: string[]): string[] {
  // These files do not name their folder, so another case only counts where it is the same folder.
  const isOurs = (name: string): boolean =>
    roots.some((root) => {
      const slug = name.slice(0, SLUG_LENGTH);
      return slug === slugOf(root) || (slug.toLowerCase() === lowerSlugOf(root) && ignoresCase(root));
    });
  return projectFolders(env, isOurs).map((folder) => join(folder, "memory"));
}

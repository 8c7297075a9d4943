// Which files get the block.

import { lstatSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { INSTRUCTION_FILES } from "@lorepin/clients/internal";
import { decodeText, ifExists, realPath } from "@lorepin/core-store/internal";
import { hasMarkers } from "./block.ts";

/** The files that agents load by themselves and teams share, in the order that they are chosen. */
const SHARED = ["CLAUDE.md", ".claude/CLAUDE.md", "AGENTS.md"];
/** Other agents' files, for a project that has none of those. */
const OTHERS = ["GEMINI.md", "QWEN.md", ".github/copilot-instructions.md", ".cursorrules"];
/** This one is not committed, and gets the block only if the user names it. */
const PERSONAL = "CLAUDE.local.md";
const IMPORTS_AGENTS = /(?<!\S)@(?:\.\.?\/)?AGENTS\.md(?!\S)/m;

/** Reads a file, or returns "" if it is missing, too large or no plain file. `openInstructionFile` reports that. */
export function peek(root: string, name: string): string {
  const stats = ifExists(() => statSync(join(root, name)));
  return stats?.isFile() && stats.size < 4 * 1024 * 1024 ? decodeText(readFileSync(join(root, name))) : "";
}

const isThere = (root: string, name: string): boolean =>
  ifExists(() => lstatSync(join(root, name))) !== undefined;

/** The instruction files that exist, each once however many links lead to it. */
export function instructionFiles(root: string, configured?: string): string[] {
  const names = [...(configured ? [configured] : []), ...SHARED, PERSONAL, ...OTHERS].filter((name) =>
    isThere(root, name),
  );
  return [...Map.groupBy(names, (name) => realPath(join(root, name))).values()].map(
    ([name]) => name as string,
  );
}

/** The instruction files that have Lorepin's markers. */
export const filesWithBlock = (root: string, configured?: string): string[] =>
  instructionFiles(root, configured).filter((name) => hasMarkers(peek(root, name)));

/**
 * Chooses the block's main file: the one that has it, or else the one that the project uses. AGENTS.md is chosen if
 * there is none, or if CLAUDE.md imports it, since most agents read it.
 */
export function chooseTarget(root: string, configured?: string): string {
  if (configured) return configured.replaceAll("\\", "/").replace(/^\.\//, "");
  const existing = [...SHARED, ...OTHERS].filter((name) => isThere(root, name));
  const marked = existing.find((name) => SHARED.includes(name) && hasMarkers(peek(root, name)));
  const [first] = existing;
  if (marked || !first) return marked ?? "AGENTS.md";
  return existing.includes("AGENTS.md") && IMPORTS_AGENTS.test(peek(root, first)) ? "AGENTS.md" : first;
}

/** The files in the worktree's root that a client loads by itself. Those in `planned` count as existing. */
export function filesReadBy(root: string, client: string, planned: string[] = []): string[] {
  const { always = [], otherwise, followsImports } = INSTRUCTION_FILES[client] ?? {};
  const exists = (name: string): boolean => planned.includes(name) || isThere(root, name);
  const own = always.filter(exists);
  if (own.length === 0) return otherwise && exists(otherwise) ? [otherwise] : [];
  return followsImports && own.some((name) => IMPORTS_AGENTS.test(peek(root, name)))
    ? [...own, "AGENTS.md"]
    : own;
}

/**
 * The files whose block is kept up to date, the main one first. Unless the user has named a file, these are all the
 * shared files that have a block, and one more for each of `clients` that would load none of them.
 */
export function blockFiles(root: string, configured: string | undefined, clients: string[] = []): string[] {
  const target = chooseTarget(root, configured);
  if (configured) return [target];
  const real = (name: string): string => realPath(join(root, name));
  const files = [target];
  const isListed = (name: string): boolean => files.some((it) => real(it) === real(name));
  files.push(...filesWithBlock(root).filter((name) => name !== PERSONAL && !isListed(name)));
  for (const client of clients) {
    const loaded = filesReadBy(root, client, files);
    if (loaded.some(isListed)) continue;
    const { always, otherwise } = INSTRUCTION_FILES[client] ?? {};
    // A new file is AGENTS.md wherever that is read, so that one serves most clients.
    const fresh = otherwise === "AGENTS.md" && loaded.length === 0 ? otherwise : always?.[0];
    files.push(loaded.find((name) => name !== PERSONAL) ?? fresh ?? target);
  }
  return [...new Set(files)];
}

/** The files with a block that is not among those kept up to date. */
export function leftoverFiles(root: string, kept: string[]): string[] {
  const reals = kept.map((name) => realPath(join(root, name)));
  return filesWithBlock(root).filter((name) => !reals.includes(realPath(join(root, name))));
}

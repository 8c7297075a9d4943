// Which file gets the block.

import { lstatSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { decodeText, ifExists, realPath } from "@lorepin/core-store/internal";
import { hasMarkers } from "./block.ts";

/** The files that agents load by themselves and teams share, in the order that they are chosen. */
const SHARED = ["CLAUDE.md", ".claude/CLAUDE.md", "AGENTS.md"];
/** Other agents' files, for a project that has none of those. */
const OTHERS = ["GEMINI.md", ".github/copilot-instructions.md", ".cursorrules"];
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
  const names = [...(configured ? [configured] : []), ...SHARED, "CLAUDE.local.md", ...OTHERS].filter(
    (name) => isThere(root, name),
  );
  return [...Map.groupBy(names, (name) => realPath(join(root, name))).values()].map(
    ([name]) => name as string,
  );
}

/** The instruction files that have Lorepin's markers. */
export const filesWithBlock = (root: string, configured?: string): string[] =>
  instructionFiles(root, configured).filter((name) => hasMarkers(peek(root, name)));

/**
 * Chooses the file that has the block, or else the one that the project uses. If CLAUDE.md imports AGENTS.md, that is
 * chosen, since more agents read it. CLAUDE.md is only created if there is no AGENTS.md, which it would disable.
 */
export function chooseTarget(root: string, configured?: string): string {
  if (configured) return configured.replaceAll("\\", "/").replace(/^\.\//, "");
  const existing = [...SHARED, ...OTHERS].filter((name) => isThere(root, name));
  const marked = existing.find((name) => SHARED.includes(name) && hasMarkers(peek(root, name)));
  const [first] = existing;
  if (marked || !first) return marked ?? "CLAUDE.md";
  return existing.includes("AGENTS.md") && IMPORTS_AGENTS.test(peek(root, first)) ? "AGENTS.md" : first;
}

const CLAUDE_FILES = ["CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md"];
/** The files that the other clients load with their default settings. */
const READ_BY: Record<string, string[]> = {
  codex: ["AGENTS.md"],
  cursor: ["AGENTS.md"],
  gemini: ["GEMINI.md"],
  vscode: [".github/copilot-instructions.md"],
};

/** The files in the worktree's root that a client is known to load by itself. */
export function filesReadBy(root: string, client: string): string[] {
  if (client !== "claude-code") return READ_BY[client] ?? [];
  const own = CLAUDE_FILES.filter((name) => isThere(root, name));
  const readsAgents = own.length === 0 || own.some((name) => IMPORTS_AGENTS.test(peek(root, name)));
  return readsAgents ? [...own, "AGENTS.md"] : own;
}

// While a command runs, Claude Code's sandbox puts a placeholder at each of these paths that is missing, so that the
// command cannot create it.

import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { agentGitDir } from "./agent-repository.ts";
import type { AgentWorktree } from "./agent-worktree.ts";

const IN_CLAUDE_FOLDER = [
  ...["agents", "commands", "hooks", "output-styles", "routines", "skills", "workflows"],
  ...["launch.json", "loop.md", "scheduled_tasks.json", "settings.json", "settings.local.json"],
];

export const PLACEHOLDERS = [
  ...[".bash_profile", ".bashrc", ".profile", ".zprofile", ".zshrc"],
  ...[".gitconfig", ".gitmodules", ".idea", ".mcp.json", ".ripgreprc", ".vscode"],
  ...IN_CLAUDE_FOLDER.map((name) => `.claude/${name}`),
];

/** Keeps them out of the agent's `git status`. This has no effect on the run's diff. */
export function ignorePlaceholders(worktree: AgentWorktree): void {
  const rules = PLACEHOLDERS.map((path) => `\n/${path}`).join("");
  appendFileSync(join(agentGitDir(worktree), "info", "exclude"), `${rules}\n`);
}

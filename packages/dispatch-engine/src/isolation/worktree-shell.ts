// The sandboxed shell of one worktree.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { LorepinError } from "@lorepin/core-store";
import { clip, homeFolder, oneLine } from "@lorepin/core-store/internal";
import type { DispatchSettings } from "../settings.ts";
import { agentGitDir, buildAgentRepository } from "./agent-repository.ts";
import type { AgentWorktree } from "./agent-worktree.ts";
import type { ClosedFiles } from "./closed-files.ts";
import { policyFor, type SandboxPolicy } from "./policy.ts";
import { type SandboxShell, shellFor } from "./shell.ts";

/** Lists the worktree, reads a file in it, writes one in TMPDIR, and has git read the history and the index. */
const PROBE =
  '{ ls && cat .git && : > "$TMPDIR/probe" && rm "$TMPDIR/probe" && git log -1 && git ls-files; } > /dev/null';

/** `what` names the work that failed, such as "read its worktree". */
export async function requireSuccess(shell: SandboxShell, command: string, what: string): Promise<void> {
  const { passed, ending, output } = await shell({ text: command, seconds: 60 });
  if (passed) return;
  throw new LorepinError(
    "NO_SANDBOX",
    `A command in the sandbox cannot ${what} (${clip(oneLine(output) || ending, 300)}).`,
    { hint: "If git or a file that it needs is in a hidden folder, add that folder to dispatch.readable." },
  );
}

/** Makes the repository that commands see, and returns what they may reach. Call it before the agent has had a turn. */
export async function prepareSandbox(
  worktree: AgentWorktree,
  settings: DispatchSettings,
  closed: ClosedFiles,
): Promise<SandboxPolicy> {
  await buildAgentRepository(worktree, closed);
  const extra = settings.readable?.split(":") ?? [];
  const readable = extra.map((path) => path.replace(/^~/, () => homeFolder(worktree.checkout.env)));
  return policyFor(worktree, readable);
}

/**
 * Points the worktree's `.git` at the agent's repository until disposal. Setting GIT_DIR cannot replace this swap, since
 * it would also redirect the repositories that a project's tests create.
 */
export function linkAgentRepository(worktree: AgentWorktree): Disposable {
  const link = join(worktree.root, ".git");
  const original = readFileSync(link);
  writeFileSync(link, `gitdir: ${agentGitDir(worktree)}\n`);
  return { [Symbol.dispose]: () => writeFileSync(link, original) };
}

/** Throws `NO_SANDBOX` if commands there could not do their work. Call it before the agent has had a turn. */
export async function openShell(
  worktree: AgentWorktree,
  settings: DispatchSettings,
  closed: ClosedFiles,
): Promise<SandboxShell> {
  const policy = await prepareSandbox(worktree, settings, closed);
  const confined = shellFor(policy, worktree.root, worktree.checkout.env);
  // Between commands the worktree belongs to the user's repository, where `search` has its index.
  const shell: SandboxShell = async (command) => {
    using _ = linkAgentRepository(worktree);
    return await confined(command);
  };
  await requireSuccess(shell, PROBE, "use its worktree and git");
  return shell;
}

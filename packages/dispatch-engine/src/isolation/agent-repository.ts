// The read-only repository that git sees in the sandbox. The user's own stays hidden: its objects hold every closed file,
// stash and staged secret, and git cannot open it without its config, which may hold a token.
import { appendFileSync, copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Git } from "@lorepin/core-store";
import { ifExists } from "@lorepin/core-store/internal";
import { type AgentWorktree, restartingGit } from "./agent-worktree.ts";
import type { ClosedFiles } from "./closed-files.ts";
import { asLines, selectHistory } from "./history.ts";

const PLACEHOLDER = "[Lorepin withholds this version of the file from agents.]\n";

/** Without these settings, git would report the files that were checked out under them as modified. */
const SHARED_SETTINGS = String.raw`^core\.(autocrlf|eol|filemode|symlinks)$`;

export const agentGitDir = ({ root }: AgentWorktree): string => join(dirname(root), "git");

async function copySettings(worktree: AgentWorktree, own: Git): Promise<void> {
  const gitDir = agentGitDir(worktree);
  const settings = await worktree.git(["config", "--get-regexp", SHARED_SETTINGS], { accept: [1] });
  for (const [, key = "", value = "true"] of settings.matchAll(/^(\S+)(?: (.*))?$/gm))
    await own(["config", key, value]);
  mkdirSync(join(gitDir, "info"));
  for (const name of ["shallow", "info/exclude", "info/attributes"]) {
    const bytes = ifExists(() => readFileSync(join(worktree.checkout.location.commonDir, name)));
    if (bytes) writeFileSync(join(gitDir, name), bytes);
  }
}

export async function buildAgentRepository(worktree: AgentWorktree, closed: ClosedFiles): Promise<void> {
  const { root, base, env, checkout } = worktree;
  const gitDir = agentGitDir(worktree);
  const formats = { GIT_DEFAULT_REF_FORMAT: "files", GIT_DEFAULT_HASH: base.length > 40 ? "sha256" : "sha1" };
  const own: Git = (args, call) =>
    restartingGit(root, env)(args, { ...call, env: { ...formats, GIT_DIR: gitDir } });
  await own(["init", "--quiet", "--template="]);
  await own(["config", "core.bare", "false"]);
  await copySettings(worktree, own);
  const { refs, shallow, objects, withheldBlobs } = await selectHistory(worktree, closed);
  const alternates = join(gitDir, "objects", "info", "alternates");
  writeFileSync(alternates, `${join(checkout.location.commonDir, "objects")}\n`);
  // The pack is deleted within the hour, so no time is spent on finding deltas or on compression.
  const fast = ["--window=0", "--compression=0"];
  await own(["pack-objects", "--quiet", ...fast, join(gitDir, "objects", "pack", "pack")], {
    input: asLines(objects),
  });
  rmSync(alternates);
  const placeholder = (await own(["hash-object", "-w", "--stdin"], { input: PLACEHOLDER })).trim();
  // Git shows the placeholder for a blob that is missing, so `git log --patch` still works.
  const replacements = withheldBlobs.map((id) => `${placeholder} refs/replace/${id}`);
  writeFileSync(join(gitDir, "packed-refs"), asLines([...refs, ...replacements]));
  if (shallow.length > 0) appendFileSync(join(gitDir, "shallow"), asLines(shallow));
  const branch = (await worktree.git(["symbolic-ref", "--quiet", "HEAD"], { accept: [1] })).trim();
  if (branch) await own(["update-ref", branch, base]);
  writeFileSync(join(gitDir, "HEAD"), `${branch ? `ref: ${branch}` : base}\n`);
  copyFileSync(join(worktree.gitDir, "index"), join(gitDir, "index"));
}

// What becomes of a run's changes.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { LorepinError, type Project, toLorepinError } from "@lorepin/core-store";
import type { Queue } from "./queue/queue.ts";
import type { Run } from "./queue/task.ts";
import type { Changes } from "./run/report.ts";

/** Plumbing, so that the user's settings for diffs make no difference. */
const DIFF = ["-c", "core.quotePath=false", "diff-tree", "-r", "--patch", "--find-renames"];

const pathspecs = (files: Changes["files"]): string[] => files.map(({ path }) => `:(literal)${path}`);

const isMostlyText = (text: string): boolean =>
  text.replace(/[^\ufffd\p{Cc}]+|\s+/gu, "").length < text.length / 20;

/** One NUL byte makes git call a file binary, and must not hide source from its reviewer. */
export async function diffOf({ git }: Project, { base, commit, files }: Changes): Promise<string> {
  const binary = files.filter(({ added }) => added === null);
  const whole = await git([...DIFF, base, commit]);
  if (binary.length === 0) return whole;
  const asText = (await git([...DIFF, "--text", base, commit, "--", ...pathspecs(binary)])).split(
    /^(?=diff --git )/m,
  );
  return whole + asText.filter((part) => isMostlyText(part.slice(part.indexOf("\n@@")))).join("");
}

/** Into the working tree, all or nothing. Nothing is staged or committed. */
export async function applyChanges(
  { git }: Project,
  { base, commit, branch, files }: Changes,
): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "lorepin-"));
  const patch = join(folder, "changes.patch");
  try {
    await git([...DIFF, "--binary", `--output=${patch}`, base, commit]);
    await git(["apply", "--whitespace=nowarn", patch]).catch(async (cause) => {
      // They may be there already, as after a cherry-pick.
      if ((await git(["diff", "--name-only", commit, "--", ...pathspecs(files)])) === "") return;
      throw new LorepinError(
        "REFUSED",
        `The changes do not fit the files as they are now: ${toLorepinError(cause).message}`,
        {
          hint: `Nothing was changed; commit or stash your own work and run \`git cherry-pick ${branch}\`, or retry the task.`,
          cause,
        },
      );
    });
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** A branch that the user has moved or checked out is theirs, and stays. Gives whether it is gone. */
export async function deleteBranch({ git }: Project, { branch, commit }: Changes): Promise<boolean> {
  const ref = `refs/heads/${branch}`;
  const found = (await git(["for-each-ref", "--format=%(objectname) %(worktreepath)", ref])).trim();
  if (found === commit) await git(["update-ref", "-d", ref, commit]);
  return found === commit || found === "";
}

/** Ends the review of all of a task's runs, of which one may have been applied. Gives the branches that stay. */
export async function closeReview(
  project: Project,
  queue: Queue,
  id: string,
  applied?: Run,
): Promise<string[]> {
  const open = queue.runs(id).filter((run) => run.review === "open");
  for (const run of open) queue.setReview(run.id, run.id === applied?.id ? "applied" : "discarded");
  const kept: string[] = [];
  for (const { changes } of open)
    if (changes?.branch && !(await deleteBranch(project, changes))) kept.push(changes.branch);
  return kept;
}

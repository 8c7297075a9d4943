import { isLorepinError, LorepinError, type Project, refusal } from "@lorepin/core-store";
import { currentBranch, oneLine } from "@lorepin/core-store/internal";
import { trackedRemoteTips } from "../track.ts";
import { describeCommit, headOf, requireNoConflict } from "./run.ts";

async function requireBranch(project: Project, verb: string): Promise<string> {
  const branch = await currentBranch(project.location, project.git);
  if (branch !== null && (await headOf(project))) return branch;
  throw refusal(
    `There is no branch with a commit to ${verb} here.`,
    branch === null ? "Check out a branch, or finish the rebase, first." : "Make a commit first.",
  );
}

/** Chooses among the configured remotes. A URL is refused, so that an agent cannot send the code just anywhere. */
export async function chooseRemote(
  { git }: Project,
  named: string | undefined,
  usual?: string,
): Promise<string> {
  const remotes = (await git(["remote"])).split("\n").filter(Boolean);
  const wanted = named === undefined ? [usual, "origin", remotes.length === 1 && remotes[0]] : [named];
  const remote = wanted.find((name) => name && remotes.includes(name));
  if (remote) return remote;
  const problem =
    named === undefined ? "There is no remote to use" : `There is no remote called ${oneLine(named)}`;
  throw new LorepinError("NOT_FOUND", `${problem}.`, {
    hint: remotes.length > 0 ? `Name one of ${remotes.join(", ")}.` : "Add one with `git remote add`.",
  });
}

async function remoteSettingsOf(
  { git }: Project,
  branch: string,
): Promise<Record<"pushRemote" | "pushRef" | "remote" | "ref", string>> {
  const format = "--format=%(push:remotename)%00%(push)%00%(upstream:remotename)%00%(upstream:remoteref)";
  const output = await git(["for-each-ref", format, `refs/heads/${branch}`]);
  const [pushRemote = "", pushRef = "", remote = "", ref = ""] = output.trim().split("\0");
  return { pushRemote, pushRef, remote, ref };
}

/** Adds a next step to a rejected push. Git's own hints are dropped from errors, and without one an agent would force. */
function explainRejection(error: unknown, target: string, isForced = false): unknown {
  if (!isLorepinError(error) || !error.message.includes("[rejected]")) return error;
  const hint = isForced
    ? "Pull them first; force only replaces what you have seen."
    : "Pull first, or force the push if you rewrote those commits yourself.";
  const problem = `The push was rejected, since ${target} has commits that this branch lacks.`;
  return new LorepinError("REFUSED", problem, { hint, cause: error });
}

/** Counts the commits that no remote has. Returns 0 if there is no remote. Call `trackGit` first. */
export async function countUnpushed({ git, store }: Project, head: string | null): Promise<number> {
  const tips = trackedRemoteTips(store);
  if (head === null || tips.includes(head) || (tips.length === 0 && (await git(["remote"])) === "")) return 0;
  return Number(await git(["rev-list", "--count", "--ignore-missing", "HEAD", "--not", "--remotes", "--"]));
}

/** Whether a refspec covers the branch, and gives it another name there. */
function leadsElsewhere(refspec: string, branch: string): boolean {
  const [from = "", to] = refspec.replace(/^\+/, "").replaceAll("refs/heads/", "").split(":");
  const isCovered = from === "HEAD" || from === branch || (from.includes("*") && !from.startsWith("refs/"));
  return isCovered && to !== undefined && to !== from && to !== branch;
}

/** Pushes the current branch and no other, whatever `push.default` says. */
export async function pushBranch(
  project: Project,
  options: { remote?: string; force?: boolean } = {},
): Promise<string> {
  const branch = await requireBranch(project, "push");
  const settings = await remoteSettingsOf(project, branch);
  const remote = await chooseRemote(project, options.remote, settings.pushRemote);
  const prefix = `refs/remotes/${remote}/`;
  // A push refspec may redirect the branch, as for Gerrit, where pushing to the branch itself would bypass the review.
  const refspecs = await project.git(["config", "--get-all", `remote.${remote}.push`], { accept: [1] });
  const refspec = refspecs.split("\n").find((it) => leadsElsewhere(it, branch));
  if (refspec && !settings.pushRef.startsWith(prefix))
    throw refusal(
      `Your git config sends pushes to ${remote} elsewhere (${oneLine(refspec)}).`,
      "Push with git itself.",
    );
  const target = settings.pushRef.startsWith(prefix) ? settings.pushRef.slice(prefix.length) : branch;
  const output = await project
    .git([
      "push",
      "--porcelain",
      // A lease alone protects nothing once an editor has fetched in the background.
      ...(options.force ? ["--force-with-lease", "--force-if-includes"] : []),
      ...(settings.ref ? [] : ["--set-upstream"]),
      "--",
      remote,
      `refs/heads/${branch}:refs/heads/${target}`,
    ])
    .catch((error) => {
      throw explainRejection(error, `${remote}/${target}`, options.force);
    });
  if (!/^[ +*]\t/m.test(output)) return `${remote}/${target} is up to date.`;
  return `${/^\+\t/m.test(output) ? "Force-pushed" : "Pushed"} ${describeCommit(await headOf(project))} to ${remote}/${target}.`;
}

/** Whether the config says how to pull. If it does not, git refuses to pull into a branch that has diverged. */
async function hasPullSetting({ git }: Project, branch: string): Promise<boolean> {
  const names = (await git(["config", "--list", "--name-only"])).split("\n");
  return ["pull.rebase", "pull.ff", `branch.${branch}.rebase`].some((name) => names.includes(name));
}

export async function pull(project: Project, options: { remote?: string; rebase: boolean }): Promise<string> {
  const branch = await requireBranch(project, "pull into");
  const [before, settings] = [await headOf(project), await remoteSettingsOf(project, branch)];
  const isUpstream = settings.ref !== "" && (options.remote ?? settings.remote) === settings.remote;
  const source = isUpstream
    ? []
    : ["--", await chooseRemote(project, options.remote), `refs/heads/${branch}`];
  const way = options.rebase ? ["--rebase"] : (await hasPullSetting(project, branch)) ? [] : ["--no-rebase"];
  await project.git(["pull", "--quiet", "--no-edit", ...way, ...source]);
  await requireNoConflict(project, "pull");
  const after = await headOf(project);
  return after === before
    ? `${branch} is up to date.`
    : `Pulled; ${branch} went from ${describeCommit(before)} to ${describeCommit(after)}.`;
}

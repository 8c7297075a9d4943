import { LorepinError, oneLine, type Project } from "@lorepin/core-store";
import { headOf, short } from "./run.ts";

async function requireBranch(project: Project, verb: string): Promise<string> {
  const branch = await project.branch();
  if (branch !== null && (await headOf(project))) return branch;
  throw new LorepinError("REFUSED", `There is no branch with a commit to ${verb} here.`, {
    hint: branch === null ? "Check out a branch first." : "Make a commit first.",
  });
}

/** Only a remote that the user has set up, and never an address: an agent must not send the code just anywhere. */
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

async function settingsOf(
  { git }: Project,
  branch: string,
): Promise<Record<"pushRemote" | "pushRef" | "remote" | "ref", string>> {
  const format = "--format=%(push:remotename)%00%(push)%00%(upstream:remotename)%00%(upstream:remoteref)";
  const [pushRemote = "", pushRef = "", remote = "", ref = ""] = (
    await git(["for-each-ref", format, `refs/heads/${branch}`])
  )
    .trim()
    .split("\0");
  return { pushRemote, pushRef, remote, ref };
}

/** Pushes the current branch and no other, whatever `push.default` says. */
export async function push(
  project: Project,
  options: { remote?: string; force?: boolean } = {},
): Promise<string> {
  const branch = await requireBranch(project, "push");
  const settings = await settingsOf(project, branch);
  const remote = await chooseRemote(project, options.remote, settings.pushRemote);
  const prefix = `refs/remotes/${remote}/`;
  const target = settings.pushRef.startsWith(prefix) ? settings.pushRef.slice(prefix.length) : branch;
  const output = await project.git([
    "push",
    "--porcelain",
    // A lease alone is void once an editor has fetched in the background.
    ...(options.force ? ["--force-with-lease", "--force-if-includes"] : []),
    ...(settings.ref ? [] : ["--set-upstream"]),
    "--",
    remote,
    `refs/heads/${branch}:refs/heads/${target}`,
  ]);
  if (!/^[ +*]\t/m.test(output)) return `${remote}/${target} is up to date.`;
  return `${/^\+\t/m.test(output) ? "Force-pushed" : "Pushed"} ${short(await headOf(project))} to ${remote}/${target}.`;
}

export async function pull(project: Project, options: { remote?: string; rebase: boolean }): Promise<string> {
  const branch = await requireBranch(project, "pull into");
  const [before, settings] = [await headOf(project), await settingsOf(project, branch)];
  const isUpstream = settings.ref !== "" && (options.remote ?? settings.remote) === settings.remote;
  const source = isUpstream
    ? []
    : ["--", await chooseRemote(project, options.remote), `refs/heads/${branch}`];
  await project.git(["pull", "--quiet", "--no-edit", ...(options.rebase ? ["--rebase"] : []), ...source]);
  const after = await headOf(project);
  return after === before
    ? `${branch} is up to date.`
    : `Pulled; ${branch} went from ${short(before)} to ${short(after)}.`;
}

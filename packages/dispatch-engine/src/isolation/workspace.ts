// An agent's worktree. Git runs there outside the sandbox, so it must never start anything that the agent can have written.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { createGit, type Env, type Git, isSecretFile, type Location } from "@lorepin/core-store";
import { type Dependency, findDependencies, linkDependencies } from "./dependencies.ts";

export interface Workspace {
  root: string;
  /** For temporary files. It is no part of the diff. */
  scratch: string;
  gitDir: string;
  /** The commit that it starts from. */
  base: string;
  dependencies: Dependency[];
  /** With git's hooks and monitor off. */
  env: Env;
  git: Git;
}

/** Adds settings for git to an environment, after any that it has. */
function withGitConfig(env: Env, settings: [key: string, value: string][]): Env {
  const count = Number(env.GIT_CONFIG_COUNT) || 0;
  const added = settings.flatMap(([key, value], index) => [
    [`GIT_CONFIG_KEY_${count + index}`, key],
    [`GIT_CONFIG_VALUE_${count + index}`, value],
  ]);
  return { ...env, ...Object.fromEntries(added), GIT_CONFIG_COUNT: String(count + settings.length) };
}

export const withoutHooks = (env: Env): Env =>
  withGitConfig(env, [
    ["core.hooksPath", "/dev/null"],
    ["core.fsmonitor", "false"],
  ]);

/** A filter may be a script in the repository. Run from the checkout, it is the user's copy and not the agent's. */
async function filtersFromCheckout(git: Git, checkout: string, env: Env): Promise<Env> {
  const found = await git(["config", "-z", "--get-regexp", String.raw`^filter\..*\.(clean|process)$`], {
    accept: [1],
  });
  const filters = found.split("\0").map((entry) => entry.split(/\n(.*)/s));
  const moved = filters.flatMap(([key = "", command]): [string, string][] =>
    command ? [[key, `cd "$LOREPIN_CHECKOUT" || exit 1; ${command}`]] : [],
  );
  return withGitConfig({ ...env, LOREPIN_CHECKOUT: checkout }, moved);
}

/** A secret file that is not also source, a sample or a test's: those a project needs in order to run. */
export const isKeyFile = (path: string): boolean =>
  isSecretFile(path) &&
  !/(?:^|[/._-])(?:examples?|samples?|template|tests?|testdata|fixtures?|mocks?|spec)(?:[/._-]|$)/i.test(
    path,
  ) &&
  !/\.(?:[cm]?[jt]sx?|py|rb|go|rs|java|kt|cs|php|c|cc|cpp|h|md)$/.test(path);

/** Fills a worktree that git has just made, without its key files and with the checkout's dependencies. */
export async function furnish(
  own: Location,
  checkout: Location,
  base: string,
  scratch: string,
  given: Env,
): Promise<Workspace> {
  const { root, gitDir } = own;
  const quiet = withoutHooks(given);
  const checkoutGit = createGit(checkout.root, { env: quiet });
  await createGit(root, { env: quiet })(["read-tree", "--reset", "-u", "--no-recurse-submodules", base]);
  const env = await filtersFromCheckout(checkoutGit, checkout.root, quiet);
  const plain = createGit(root, { env });
  // Named outright, whatever becomes of the `.git` file there.
  const git: Git = (args, call) => plain([`--git-dir=${gitDir}`, `--work-tree=${root}`, ...args], call);
  const keys = (await git(["ls-files", "-z"])).split("\0").filter(isKeyFile);
  if (keys.length > 0)
    await git(["update-index", "--skip-worktree", "-z", "--stdin"], { input: `${keys.join("\0")}\0` });
  for (const path of keys) rmSync(join(root, path), { force: true, recursive: true });
  const dependencies = await findDependencies(checkoutGit, checkout.root);
  linkDependencies(dependencies, checkout.root, root);
  return { root, scratch, gitDir, base, dependencies, env, git };
}

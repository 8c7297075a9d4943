// An agent's worktree. Git runs there outside the sandbox, so it must never start anything that the agent can have written.
import { chmodSync, lstatSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import {
  createGit,
  type Env,
  type Git,
  ifExists,
  isSecretFile,
  type Location,
  type Project,
} from "@lorepin/core-store";
import { type Dependency, findDependencies, linkDependencies } from "./dependencies.ts";

const GIT_MS = 600_000;

export interface Workspace {
  root: string;
  /** For temporary files. It is no part of the diff. */
  scratch: string;
  gitDir: string;
  /** The commit that it starts from. */
  base: string;
  dependencies: Dependency[];
  /** Committed key files, which are not there. */
  withheld: string[];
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
    ["core.safecrlf", "false"],
  ]);

/** Ctrl+C reaches git too. The runner goes on to keep the agent's work, so a git that was ended by it is started again. */
export function steadyGit(cwd: string, env: Env): Git {
  const run: Git = (args, call) => createGit(cwd, { env, signal: AbortSignal.timeout(GIT_MS) })(args, call);
  return (args, call) =>
    run(args, call).catch((error) => {
      if (/^SIG(?:INT|HUP|TERM)$/.test(error.cause?.signal)) return run(args, call);
      throw error;
    });
}

/** A filter may be a script in the repository. Run from the checkout, it is the user's copy and not the agent's. */
async function filtersFromCheckout(git: Git, checkout: string, env: Env): Promise<Env> {
  const found = await git(
    ["config", "-z", "--get-regexp", String.raw`^filter\..*\.(clean|smudge|process)$`],
    {
      accept: [1],
    },
  );
  const filters = found.split("\0").map((entry) => entry.split(/\n(.*)/s));
  const moved = filters.flatMap(([key = "", command]): [string, string][] =>
    command ? [[key, `cd "$LOREPIN_CHECKOUT" || exit 1; ${command}`]] : [],
  );
  return withGitConfig({ ...env, LOREPIN_CHECKOUT: checkout }, moved);
}

/** Of a secret file's name, what marks it as one to copy and fill in. */
export const isSample = (path: string): boolean => /[._-](?:example|sample|template)(?:\.\w+)?$/i.test(path);

/** A secret file that is not also source, a sample or a test's: those a project needs in order to run. */
const isKeyFile = (path: string): boolean =>
  isSecretFile(path) &&
  !isSample(path) &&
  !/(?:^|[/._-])(?:examples?|tests?|testdata|fixtures?|mocks?|spec)(?:[/._-]|$)/i.test(path) &&
  !/\.(?:[cm]?[jt]sx?|py|rb|go|rs|java|kt|cs|php|c|cc|cpp|h|md)$/.test(path);

/** Git is told that they are not checked out, so it does not take them for deleted. */
async function withholdKeys(git: Git, root: string, base: string): Promise<string[]> {
  const committed = new Set(
    (await git(["ls-tree", "-r", "-z", "--name-only", base])).split("\0").filter(isKeyFile),
  );
  const keys = (await git(["ls-files", "-z"])).split("\0").filter((path) => committed.has(path));
  if (keys.length > 0)
    await git(["update-index", "--skip-worktree", "-z", "--stdin"], { input: `${keys.join("\0")}\0` });
  for (const path of keys) rmSync(join(root, path), { force: true, recursive: true });
  return keys;
}

/** Fills a worktree that git has just made with the files of `content`, and the checkout's dependencies. */
export async function furnish(
  { root, gitDir }: Location,
  { location: checkout, env: given }: Pick<Project, "location" | "env">,
  { base, content = base, scratch }: { base: string; content?: string; scratch: string },
): Promise<Workspace> {
  const quiet = withoutHooks(given);
  const checkoutGit = steadyGit(checkout.root, quiet);
  const env = await filtersFromCheckout(checkoutGit, checkout.root, quiet);
  // The folders are named outright, whatever becomes of the `.git` file there.
  const git: Git = (args, call) =>
    steadyGit(root, env)([`--git-dir=${gitDir}`, `--work-tree=${root}`, ...args], call);
  await git(["read-tree", "--reset", "-u", "--no-recurse-submodules", content]);
  const withheld = await withholdKeys(git, root, base);
  const dependencies = await findDependencies(checkoutGit, checkout.root);
  linkDependencies(dependencies, checkout.root, root);
  return { root, scratch, gitDir, base, dependencies, withheld, env, git };
}

/** Git would wait for ever on a named pipe, and cannot read or remove what its owner has locked. Links are not followed. */
export function disarm(folder: string): void {
  if (!ifExists(() => lstatSync(folder))?.isDirectory()) return;
  chmodSync(folder, 0o700);
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    if (entry.isDirectory()) disarm(join(folder, entry.name));
    else if (entry.isFIFO()) rmSync(join(folder, entry.name), { force: true });
  }
}

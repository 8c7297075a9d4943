// What a command in the sandbox can see. Everything is hidden but the system, the toolchains and the agent's own work,
// since a list of the places where people keep keys would never be complete.
import { existsSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, relative } from "node:path";
import type { Env } from "@lorepin/core-store";
import { homeFolder, isWithin, userConfigFolder, userDataFolder } from "@lorepin/core-store/internal";
import { agentGitDir } from "./agent-repository.ts";
import type { AgentWorktree } from "./agent-worktree.ts";
import { existingRealPaths } from "./paths.ts";
import { pythonSetup } from "./python.ts";
import { programFolders, TOOLCHAIN_VARIABLES, toolchains } from "./toolchains.ts";

/** All paths are real paths. If a path is under both `hidden` and `readable`, the more specific entry wins. */
export interface SandboxPolicy {
  hidden: string[];
  readable: string[];
  /** These can be read too. */
  writable: string[];
  /** Exceptions inside the writable paths. */
  readOnly: string[];
  env: Record<string, string>;
}

const SYSTEM =
  /^(?:s?bin|lib(?:32|64|x32)?|usr|etc|opt|nix|snap|proc|dev|sys|System|Library|Applications|private)$/;

const PRIVATE_IN_SYSTEM = [
  ...["shadow", "shadow-", "gshadow", "gshadow-", "environment", "ssh", "ssl/private"].map(
    (name) => `/etc/${name}`,
  ),
  ...["/private/tmp", "/private/var/folders", "/private/var/root", "/Library/Keychains"],
];

const PASSED_ON = ["LANG", "LC_ALL", "TZ", ...TOOLCHAIN_VARIABLES];

const UNATTENDED = {
  CI: "1",
  TERM: "dumb",
  NO_COLOR: "1",
  GIT_OPTIONAL_LOCKS: "0",
  PYTHONDONTWRITEBYTECODE: "1",
  // These would try to install before they run anything.
  UV_NO_SYNC: "1",
  pnpm_config_verify_deps_before_run: "false",
};

function hiddenPaths(env: Env, more: string[]): string[] {
  const tops = readdirSync("/", { withFileTypes: true }).filter(
    (it) => !it.isSymbolicLink() && !SYSTEM.test(it.name),
  );
  const own = [homeFolder(env), userConfigFolder(env), userDataFolder(env), tmpdir(), ...more];
  return existingRealPaths([...tops.map(({ name }) => `/${name}`), ...PRIVATE_IN_SYSTEM, ...own]).filter(
    (it) => it !== "/",
  );
}

/** Tools look for their own files under HOME, so the sandbox's home gets links to those that it may read. */
function linkIntoHome(scratch: string, home: string, readable: string[]): void {
  for (const path of readable.filter((it) => it !== home && isWithin(home, it))) {
    const link = join(scratch, relative(home, path));
    if (existsSync(link)) continue;
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(path, link);
  }
}

/** The policy for a command that only tests whether the sandbox starts. */
export function barePolicy(env: Env): SandboxPolicy {
  const hidden = hiddenPaths(env, []);
  const readable = toolchains(env, programFolders(env), (path) => hidden.some((it) => isWithin(it, path)));
  return { hidden, readable, writable: [], readOnly: [], env: {} };
}

/** `extra` lists more readable paths, from the user's config. This writes into the agent's folders, so call it before the agent runs. */
export function policyFor(worktree: AgentWorktree, extra: string[]): SandboxPolicy {
  const { location: checkout, env } = worktree.checkout;
  const { root, scratch, dependencies } = worktree;
  const [home = homeFolder(env)] = existingRealPaths([homeFolder(env)]);
  const hidden = hiddenPaths(env, [checkout.root, checkout.commonDir]);
  const inWorktree = (path: string): string =>
    isWithin(checkout.root, path) ? join(root, relative(checkout.root, path)) : path;
  const python = pythonSetup(dependencies, checkout.root, env);
  const programs = programFolders(env);
  const isExposable = (path: string): boolean =>
    hidden.some((it) => isWithin(it, path)) &&
    !hidden.some((it) => isWithin(path, it)) &&
    !isWithin(checkout.root, path);
  const tools = [
    ...toolchains(env, [...programs, ...python.programs], isExposable),
    ...existingRealPaths(extra),
  ];
  const [ownHome, temporary] = [join(scratch, "home"), join(scratch, "tmp")];
  for (const folder of [ownHome, temporary]) mkdirSync(folder, { recursive: true });
  linkIntoHome(ownHome, home, tools);
  const pythonBin = python.environment ? [join(python.environment, "bin")] : [];
  const path = [...pythonBin, join(root, "node_modules", ".bin"), ...programs.map(inWorktree)];
  return {
    hidden,
    readable: [...tools, ...dependencies.map(({ real }) => real), agentGitDir(worktree)],
    writable: [root, scratch],
    readOnly: [join(root, ".git")],
    env: {
      ...Object.fromEntries(PASSED_ON.flatMap((name) => (env[name] ? [[name, env[name]]] : []))),
      ...UNATTENDED,
      ...(python.environment && { VIRTUAL_ENV: python.environment }),
      ...(python.sources.length > 0 && { PYTHONPATH: python.sources.map(inWorktree).join(delimiter) }),
      HOME: ownHome,
      TMPDIR: temporary,
      PATH: [...new Set(path)].join(delimiter),
    },
  };
}

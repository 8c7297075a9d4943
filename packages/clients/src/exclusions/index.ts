// The files that a client keeps from its agent, which Lorepin keeps from it too.
import { dirname, isAbsolute, join, relative } from "node:path";
import { type Env, isWithin, type Location, locate, mainCheckout, realPath } from "@lorepin/core-store";
import type { Exclusions } from "@lorepin/core-store/exclusions";
import { claudeFolders } from "../caller.ts";
import { claudeSettings } from "./claude-settings.ts";
import { ignoreFile } from "./ignore-files.ts";
import { type Matcher, type RuleSource, toMatchPath } from "./rules.ts";

export { clientOfMcpName, clientsInEnv } from "./identify.ts";

const SOURCES = new Map<string, RuleSource>([
  ["claude-code", claudeSettings],
  ["cursor", ignoreFile(".cursorignore")],
  ["gemini", ignoreFile(".geminiignore")],
]);

export interface Agent {
  env: Env;
  /** The ids of the clients that it may be. With none, or one whose rules are not known, every client's rules apply. */
  clients?: string[];
  /** Where it works, if that is not the checkout's root. */
  folders?: string[];
}

function sourcesFor(clients: string[] = []): RuleSource[] {
  const own = clients.flatMap((id) => SOURCES.get(id) ?? []);
  return own.length > 0 && own.length === clients.length ? [...new Set(own)] : [...SOURCES.values()];
}

/**
 * The rules for one checkout. Those of the folders that the client was started in hold for every path. Those of any
 * other folder hold for the paths below it, since a client does not always say where it was started.
 */
function checkoutExclusions(root: string, starts: string[], { env, clients }: Agent): Exclusions {
  const sources = sourcesFor(clients);
  const startRules = [...new Set([root, ...starts])].flatMap((folder) =>
    sources.flatMap((it) => [...it.inFolder(folder, env), ...(it.inherited?.(folder, env, root) ?? [])]),
  );
  const byFolder = new Map<string, Matcher[]>([[".", startRules]]);
  const rulesBelow = (folder: string): Matcher[] => {
    const rules = byFolder.get(folder) ?? [
      ...rulesBelow(dirname(folder)),
      ...sources.flatMap((it) => it.inFolder(join(root, folder), env)),
    ];
    byFolder.set(folder, rules);
    return rules;
  };
  return (path) => {
    const rules = isAbsolute(path) ? startRules : rulesBelow(dirname(path));
    if (rules.length === 0) return undefined;
    const file = toMatchPath(isAbsolute(path) ? path : `${root}/${path}`) + (path.endsWith("/") ? "/" : "");
    for (const match of rules) {
      const exclusion = match(file);
      if (exclusion) return exclusion;
    }
    return undefined;
  };
}

/**
 * A linked worktree holds the same files as the main checkout, and often lacks its untracked settings. So a path is
 * judged in this checkout, in the main one and in the agent's own.
 */
function loadExclusions(location: Location, agent: Agent): Exclusions[] {
  const starts = [...claudeFolders(agent.env), ...(agent.folders ?? [])].map(realPath).map((folder) => {
    const checkout = locate(folder);
    return { folder, root: checkout?.commonDir === location.commonDir ? checkout.root : undefined };
  });
  const roots = [location.root, mainCheckout(location).root, ...starts.flatMap(({ root }) => root ?? [])];
  return [...new Set(roots)].map((root) => {
    const folders = starts.map((it) => (it.root ? join(root, relative(it.root, it.folder)) : it.folder));
    return checkoutExclusions(root, folders, agent);
  });
}

/** Reads nothing until it is first asked, and each file of rules only once, so make a new one for each task. */
export function exclusionsFor(location: Location, agent: Agent): Exclusions {
  let checkouts: Exclusions[] | undefined;
  return (given) => {
    checkouts ??= loadExclusions(location, agent);
    const isInside = isAbsolute(given) && isWithin(location.root, given);
    const path = isInside
      ? toMatchPath(given).slice(toMatchPath(location.root).length + 1) + (given.endsWith("/") ? "/" : "")
      : given;
    for (const exclusions of checkouts) {
      const exclusion = exclusions(path);
      if (exclusion) return exclusion;
    }
    return undefined;
  };
}

/** For a surface that knows its folder. Outside a repository no file is served, and there is nothing to exclude. */
export function exclusionsAt(cwd: string, agent: Agent): Exclusions | undefined {
  const location = locate(cwd);
  return location && exclusionsFor(location, { ...agent, folders: [cwd, ...(agent.folders ?? [])] });
}

/** For the client whose hook is running. */
export const hookExclusions = (
  location: Location,
  env: Env,
  { client, cwd, roots }: { client: string; cwd: string; roots: string[] },
): Exclusions =>
  exclusionsFor(location, { env, clients: [client], folders: [cwd, ...roots].filter(Boolean) });

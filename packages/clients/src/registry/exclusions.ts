// Lorepin hides from an agent the files that its client hides from it.

import { dirname, isAbsolute, join, relative } from "node:path";
import { type Env, type Exclusions, type Location, locate, type Project } from "@lorepin/core-store";
import { mainCheckout, pathWithin, realPath } from "@lorepin/core-store/internal";
import { type ExclusionSource, type Matcher, toMatchPath } from "../exclusions/rules.ts";
import { EXCLUSION_SOURCES } from "./list.ts";

/** The agent that exclusions are loaded for. */
export interface AgentContext {
  env: Env;
  /** The clients that may be running the agent. With none, or one with unknown rules, all clients' rules apply. */
  clients?: string[];
  /** Where the agent works, if that is not the checkout's root. */
  folders?: string[];
}

function firstMatch(matchers: Matcher[], path: string): ReturnType<Matcher> {
  for (const match of matchers) {
    const exclusion = match(path);
    if (exclusion) return exclusion;
  }
  return undefined;
}

function sourcesFor(clients: string[] = []): ExclusionSource[] {
  const own = clients.flatMap((id) => EXCLUSION_SOURCES.filter((it) => it.id === id));
  return own.length > 0 && own.length === clients.length ? [...new Set(own)] : EXCLUSION_SOURCES;
}

/**
 * The rules for one checkout. Those of the folders that the client was started in hold for every path. Those of any
 * other folder hold for the paths below it, since a client does not always say where it was started.
 */
function checkoutExclusions(root: string, starts: string[], { env, clients }: AgentContext): Exclusions {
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
    return firstMatch(rules, file);
  };
}

const startFolders = ({ env, folders = [] }: AgentContext): string[] =>
  [...EXCLUSION_SOURCES.flatMap((it) => it.startFolders?.(env) ?? []), ...folders].map(realPath);

/**
 * A linked worktree holds the same files as the main checkout, and often lacks its untracked settings. So a path is
 * judged in this checkout, in the main one and in the agent's own.
 */
function loadExclusions(location: Location, agent: AgentContext): Exclusions[] {
  const starts = startFolders(agent).map((folder) => {
    const checkout = locate(folder);
    return { folder, root: checkout?.commonDir === location.commonDir ? checkout.root : undefined };
  });
  const roots = [location.root, mainCheckout(location).root, ...starts.flatMap(({ root }) => root ?? [])];
  return [...new Set(roots)].map((root) => {
    const folders = starts.map((it) => (it.root ? join(root, relative(it.root, it.folder)) : it.folder));
    return checkoutExclusions(root, folders, agent);
  });
}

/** An agent's exclusions. Each file of rules is read lazily and only once, so call this again for each task. */
export function exclusionsFor(location: Location, agent: AgentContext): Exclusions {
  let checkouts: Exclusions[] | undefined;
  return (given) => {
    checkouts ??= loadExclusions(location, agent);
    const local = isAbsolute(given) ? pathWithin(location.root, given)?.normalize() : undefined;
    const path = local === undefined ? given : local + (given.endsWith("/") && local ? "/" : "");
    return firstMatch(checkouts, path);
  };
}

/** The exclusions of an agent working in `cwd`. It has some outside a repository too, from where it can reach projects. */
export function exclusionsAt(cwd: string, agent: AgentContext): Exclusions {
  const [location, folders] = [locate(cwd), [cwd, ...(agent.folders ?? [])]];
  if (location) return exclusionsFor(location, { ...agent, folders });
  let inFolder: Exclusions | undefined;
  return (path) => {
    inFolder ??= checkoutExclusions(realPath(cwd), startFolders({ ...agent, folders }), agent);
    return inFolder(path);
  };
}

/** The exclusions of the client whose hook is running. */
export const hookExclusions = (
  location: Location,
  env: Env,
  { client, cwd, roots }: { client: string; cwd: string; roots: string[] },
): Exclusions =>
  exclusionsFor(location, { env, clients: [client], folders: [cwd, ...roots].filter(Boolean) });

/** For what is stored for every agent to read, whoever stores it. */
export const allClientsExclusions = ({ location, env }: Project): Exclusions =>
  exclusionsFor(location, { env });

// Runs a search in each of the user's projects, and merges the hits.

import { isAbsolute } from "node:path";
import { exclusionsFor } from "@lorepin/clients/internal";
import {
  type Context,
  type Exclusions,
  explain,
  type Location,
  locate,
  openProject,
  refusal,
  requireLocation,
  Store,
} from "@lorepin/core-store";
import {
  catchUp,
  contextIn,
  currentPause,
  describePause,
  isInitialized,
  oneLine,
  schemasOf,
  withoutExcludedComments,
} from "@lorepin/core-store/internal";
import { knownProjects, readProfile } from "@lorepin/project-state";
import { queryTerms, termsIn } from "../terms.ts";
import type { RecallHit } from "./hits.ts";

type ProjectSearch = (there: Context) => Promise<RecallHit[]>;

/** Opening a project migrates its store, after which an older Lorepin that is still in use there could not read it. */
function refuseIfOlder({ features }: Context, { storeFile }: Location): void {
  using store = Store.open(storeFile);
  if (store.isBehind(schemasOf(features)))
    throw refusal("Its store is from an older Lorepin.", "Run `lorepin status` there to upgrade it.");
}

async function searchProject(there: Context, search: ProjectSearch): Promise<RecallHit[]> {
  await catchUp(there, "conversations");
  const project = { name: readProfile(there.project()).name, root: there.project().location.root };
  return (await search(there)).map((hit) => ({ ...hit, project }));
}

/** An agent is held to the rules that it came with, and to the other project's own, for all clients. */
function exclusionsIn(location: Location, { env, exclusions: callers }: Context): Exclusions | undefined {
  if (!callers) return undefined;
  const own = exclusionsFor(location, { env });
  return (path) => own(path) ?? callers(isAbsolute(path) ? path : `${location.root}/${path}`);
}

async function searchOther(context: Context, root: string, search: ProjectSearch): Promise<RecallHit[]> {
  const { env, features, warn } = context;
  const location = requireLocation(root);
  if (isInitialized(location)) refuseIfOlder(context, location);
  using opened = openProject(location, { env, features });
  const pause = currentPause(opened.store);
  if (pause) throw refusal(`Lorepin has been ${describePause(pause)}.`, "Name it with -C to search it.");
  opened.store.allowThrowawayWrites();
  const exclusions = exclusionsIn(location, context);
  const there = contextIn({ ...context, exclusions }, { ...opened, exclusions });
  const hits = await searchProject({ ...there, warn: (text) => warn(`${oneLine(root)}: ${text}`) }, search);
  return withoutExcludedComments(hits, exclusions);
}

/**
 * Scores from different indexes cannot be compared. So hits go by how many of the query's words they have, and then by
 * their place in their own project. Without a query the newest come first.
 */
function merge(lists: RecallHit[][], query: string): RecallHit[] {
  const wanted = new Set(queryTerms(query));
  const matchOf = ({ id, text }: RecallHit): number =>
    id === query ? wanted.size + 1 : new Set(termsIn(text).filter((term) => wanted.has(term))).size;
  return lists
    .flatMap((hits) => hits.map((hit, place) => ({ hit, place: query ? place : 0, match: matchOf(hit) })))
    .sort((a, b) => b.match - a.match || a.place - b.place || b.hit.at.localeCompare(a.hit.at))
    .map(({ hit }) => hit);
}

/** Returns the hits of all projects, best first. A project that cannot be searched is skipped with a warning. */
export async function searchAllProjects(
  context: Context,
  query: string,
  search: ProjectSearch,
): Promise<RecallHit[]> {
  const lists: RecallHit[][] = [];
  const skip = (root: string, reason: string): void => context.warn(`Skipped ${oneLine(root)}. ${reason}`);
  const attempt = (root: string, hits: Promise<RecallHit[]>): Promise<unknown> =>
    hits.then(
      (found) => lists.push(found),
      (error) => skip(root, explain(error)),
    );
  const here = locate(context.cwd);
  if (here && isInitialized(here)) await attempt(here.root, searchProject(context, search));
  for (const { root, missing } of knownProjects(context.env)) {
    if (missing) skip(root, "It is missing. `lorepin projects --prune` drops it from the list.");
    else if (!here || locate(root)?.dataDir !== here.dataDir)
      await attempt(root, searchOther(context, root, search));
  }
  return merge(lists, query);
}

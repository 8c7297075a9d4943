// Asks the clients for the transcripts that may be this project's.

import { dirname } from "node:path";
import { CLIENTS, type Client } from "@lorepin/clients";
import { transcriptsBeside, watching } from "@lorepin/clients/internal";
import type { Location, Project } from "@lorepin/core-store";
import {
  bareCloneFolder,
  DAY_MS,
  hashText,
  ignoreFileErrors,
  listWorktrees,
} from "@lorepin/core-store/internal";
import { cachedAnswer } from "../sessions/answer-cache.ts";
import { sessionsSchema } from "../sessions/schema.ts";

/** A hook looks this far back in the places where a client keeps all projects' conversations together. */
const HOOK_LOOKS_BACK_MS = 7 * DAY_MS;
/** The names of the variables that move a client's files end like this. */
const NAMES_A_PLACE = /(?:HOME|_DIR|_DB|APPDATA|USERPROFILE)$/;

const rootsOf = ({ location }: Project, worktrees: Location[]): string[] =>
  [...worktrees.map(({ root }) => root), bareCloneFolder(location) ?? []].flat();

/** A client whose files cannot be read is logged, and does not keep the others from being read. */
async function askEach(
  { location }: Project,
  ask: (client: Client) => string[] | Promise<string[]>,
): Promise<string[]> {
  const found = await Promise.all(CLIENTS.map((client) => ignoreFileErrors(location, () => ask(client))));
  return found.flatMap((paths) => paths ?? []);
}

/** Returns all transcripts that may be of the project's worktrees. */
export function findTranscripts(project: Project): Promise<string[]> {
  const roots = rootsOf(project, listWorktrees(project.location));
  return askEach(project, (client) => client.findTranscripts(project.env, roots));
}

/**
 * For a start hook: the recent transcripts of this worktree. Another client is asked again only if its files have
 * changed, or on a new day. `own` is the hook's client, whose files always have, and the transcript that it named.
 */
export async function findRecentTranscripts(
  project: Project,
  own: { client: string; transcript?: string },
): Promise<string[]> {
  const { env, store, location } = project;
  const [roots, since] = [rootsOf(project, [location]), Date.now() - HOOK_LOOKS_BACK_MS];
  const places = Object.keys(env).flatMap((name) => (NAMES_A_PLACE.test(name) ? env[name] : []));
  const question = JSON.stringify([roots, Math.floor(since / DAY_MS), hashText(places.join())]);
  store.use(sessionsSchema);
  const paths = await askEach(project, async (client) => {
    const search = (): string[] => client.findTranscripts(env, roots, since);
    if (client.id === own.client) return search();
    const name = `transcripts ${client.id} ${location.worktree}`;
    return (await cachedAnswer(store, { name, question }, async () => watching(search))).answer;
  });
  // The client may keep its transcripts in a folder that Lorepin cannot work out.
  const { transcript } = own;
  if (!transcript || paths.some((it) => dirname(it) === dirname(transcript))) return paths;
  return [...transcriptsBeside(transcript), ...paths];
}

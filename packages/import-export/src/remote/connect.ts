// Finds the key and the project for a sync.
import type { Context } from "@lorepin/core-store";
import { loadTables } from "../merge-staged.ts";
import { chooseProject } from "./choose-project.ts";
import type { Exchange } from "./exchange.ts";
import type { GitRemote } from "./git-remote.ts";
import { findOrMakeKey } from "./key.ts";
import { receive } from "./receive.ts";
import { type LogRef, matchProjects, projectPrefix, tagsOf } from "./refs.ts";
import { readState, updateState } from "./state.ts";
import { sentTables, stopTracking, trackUnsent } from "./unsent.ts";

/** Takes all of a project's memory along, and deletes its refs, where nothing would ever be forgotten again. */
async function leaveProject(former: Exchange, logs: LogRef[]): Promise<void> {
  await receive(former, logs, false);
  const read = Object.entries(readState(former.store).logs);
  await former.remote.delete(new Map(read.map(([name, { commit }]) => [former.prefix + name, commit])));
}

/** If the remote, the key or the project is another than last time, the store starts from nothing. */
export async function connect(
  context: Context,
  remote: GitRemote,
  all: LogRef[],
  given?: string,
): Promise<Exchange> {
  const { store, env, features } = context.project();
  const key = await findOrMakeKey(env);
  const logs = all.filter(({ keyId }) => keyId === key.id);
  if (logs.length < all.length)
    context.warn("The remote also holds memory that another key encrypts, which is left alone.");
  const [state, tags] = [readState(store), await tagsOf(context.project(), key)];
  const tables = sentTables(await loadTables(features));
  const exchangeIn = (id: string): Exchange => ({
    context,
    store,
    remote,
    key,
    tags,
    tables,
    prefix: projectPrefix(key.id, id),
  });

  const isKnown = state.url === remote.url && state.keyId === key.id;
  const former = isKnown ? logs.filter((it) => it.project === state.project) : [];
  // Where all of the project's refs are gone, another clone of the repository may have joined it to another.
  const joined = former.length === 0 && Object.keys(state.logs).length > 0 && matchProjects(logs, tags).same;
  const project =
    isKnown && !given ? joined || state.project : await chooseProject(context, { logs, tags, key, given });
  const isMove = project !== state.project && given !== "new" && former.length > 0;
  if (isMove && former.every(({ repository }) => repository === tags.repository))
    await leaveProject(exchangeIn(state.project), former);

  store.transaction(() => {
    if (!isKnown || project !== state.project) {
      stopTracking(store);
      remote.dropCache();
      updateState(store, { url: remote.url, keyId: key.id, project, logs: {}, replaced: {}, syncedAt: null });
    }
    trackUnsent(store, tables);
  });
  return exchangeIn(project);
}

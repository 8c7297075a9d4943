// One exchange with the remote: list its refs, merge what is new, send what it lacks, and delete what was replaced.
import { type Context, isLorepinError, LorepinError, loadSettings } from "@lorepin/core-store";
import {
  catchUp,
  lock,
  projectId,
  purge,
  requireAllFeatures,
  saveWithheld,
  toLorepinError,
} from "@lorepin/core-store/internal";
import { type ImportCounts, loadTables } from "../merge-staged.ts";
import { hasChanges } from "../report.ts";
import { remoteSettings } from "../settings.ts";
import { latestWork, noteArrivals } from "./arrivals.ts";
import { chooseProject } from "./choose-project.ts";
import type { Exchange } from "./exchange.ts";
import { GitRemote } from "./git-remote.ts";
import { findKey, findOrMakeKey } from "./key.ts";
import { syncLockFile } from "./paths.ts";
import { addCounts, receive } from "./receive.ts";
import { type LogRef, parseRefs, projectPrefix, requireRightKey, tagsOf } from "./refs.ts";
import { deleteReplaced, type Sent, send } from "./send.ts";
import { readState, updateState } from "./state.ts";
import { sentTables, stopTracking, trackUnsent } from "./unsent.ts";

/** How often a sync starts again because the remote changed while it ran. */
const MAX_ROUNDS = 5;
const WAIT_MS = 10 * 60_000;

export interface SyncOptions {
  repair?: boolean;
  /** The id of the remote's project that this clone belongs to, or "new". */
  project?: string;
}

export interface SyncResult {
  url: string;
  /** The project's id on the remote. */
  project: string;
  received: ImportCounts;
  sent: Sent;
  /** The remote held no memory before. */
  isFirst: boolean;
}

export async function requireUrl({ env }: Context): Promise<string> {
  const { url } = await loadSettings(remoteSettings, undefined, env);
  if (url) return url;
  throw new LorepinError("NOT_FOUND", "No remote is named.", { hint: "Run `lorepin remote add <git url>`." });
}

/** Waits until no other sync of the project is running. */
export async function lockForSync({ project, ui }: Context): Promise<Disposable> {
  const file = syncLockFile(project().location);
  const atOnce = await lock(file, 0);
  if (!atOnce) ui.step("Waiting for another sync of this project");
  const held = atOnce ?? (await lock(file, Date.now() + WAIT_MS));
  if (held) return held;
  throw new LorepinError("STORE_BUSY", "Another sync of this project is still running.", {
    hint: "Try again later.",
  });
}

/** Finds the key and the project. If either, or the remote, is another than last time, the store starts from nothing. */
async function connect(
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
  const isKnown = state.url === remote.url && state.keyId === key.id;
  const project =
    isKnown && !given ? state.project : await chooseProject(context, { logs, tags, key, given });
  // A clone that joins another project takes along all that its former one has from it alone.
  const former =
    isKnown && project !== state.project ? logs.filter((it) => it.project === state.project) : [];
  if (former.length > 0 && former.every(({ name }) => state.logs[name]?.writer === projectId(store)))
    await remote.delete(new Map(former.map(({ ref, commit }) => [ref, commit])));
  const tables = sentTables(await loadTables(features));
  store.transaction(() => {
    if (!isKnown || project !== state.project) {
      stopTracking(store);
      remote.dropCache();
      updateState(store, { url: remote.url, keyId: key.id, project, logs: {}, replaced: {}, syncedAt: null });
    }
    trackUnsent(store, tables);
  });
  return { context, store, remote, key, tags, tables, prefix: projectPrefix(key.id, project) };
}

/** Takes what was forgotten off the disk. A sync that was killed before this leaves it to the next. */
async function purgeIfDue({ context, store }: Exchange): Promise<void> {
  if (!readState(store).needsPurge) return;
  await purge(context);
  saveWithheld(context.project());
  updateState(store, { needsPurge: false });
}

async function exchangeWith(
  context: Context,
  url: string,
  { repair = false, project }: SyncOptions,
): Promise<SyncResult> {
  const { store, location, env, features } = context.project();
  requireAllFeatures(store, features);
  const remote = new GitRemote(url, location, env);
  context.ui.step("Asking the remote");
  let all = parseRefs(await remote.list());
  requireRightKey(all, await findKey(env));
  const isFirst = all.length === 0;
  const exchange = await connect(context, remote, all, project);
  const ofProject = (refs: LogRef[]): LogRef[] => refs.filter(({ ref }) => ref.startsWith(exchange.prefix));
  const [received, total]: [ImportCounts, Sent] = [{}, { items: 0, bytes: 0, isRewrite: false }];
  for (let round = 1; ; round++) {
    let failure: unknown;
    try {
      context.ui.step("Receiving");
      const workBefore = latestWork(store);
      const counts = await receive(exchange, ofProject(all), repair && !total.isRewrite);
      addCounts(received, counts);
      await purgeIfDue(exchange);
      // Hand-offs are made from what came now, so that the next hook does not have to.
      if (hasChanges({ counts })) await catchUp(context, "conversations");
      noteArrivals(store, workBefore);
      context.ui.step("Sending");
      const sent = await send(exchange);
      total.items += sent?.items ?? 0;
      total.bytes += sent?.bytes ?? 0;
      total.isRewrite ||= sent?.isRewrite ?? false;
      if (sent && (await deleteReplaced(exchange)) && !sent.isRewrite) remote.dropCache();
      if (sent) return { url, project: readState(store).project, received, sent: total, isFirst };
    } catch (error) {
      if (!isLorepinError(error, "UNREACHABLE")) throw error;
      failure = error;
    }
    // Git refuses to change a ref that another machine has changed meanwhile. That is the only failure worth a new round.
    const before = JSON.stringify(ofProject(all));
    all = parseRefs(await remote.list());
    if (failure && (round >= MAX_ROUNDS || before === JSON.stringify(ofProject(all)))) throw failure;
  }
}

/** Syncs the project, and records how that ended for `status` and `doctor`. The caller holds the lock. */
export async function syncProject(
  context: Context,
  url: string,
  options: SyncOptions = {},
): Promise<SyncResult> {
  const { store } = context.project();
  try {
    await catchUp(context, "conversations");
    const result = await exchangeWith(context, url, options);
    updateState(store, { syncedAt: Date.now(), failure: null, isDeclined: false });
    return result;
  } catch (error) {
    const { message, hint } = toLorepinError(error);
    updateState(store, { failure: { at: Date.now(), message, hint } });
    throw error;
  }
}

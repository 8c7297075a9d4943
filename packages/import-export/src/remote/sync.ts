// One exchange with the remote: list its refs, merge what is new, send what it lacks, and delete what was replaced.
import { hostname } from "node:os";
import { type Context, isLorepinError, LorepinError, loadSettings } from "@lorepin/core-store";
import {
  CLOCK_SLACK_MS,
  catchUp,
  lock,
  plural,
  purge,
  requireAllFeatures,
  saveWithheld,
  toLorepinError,
} from "@lorepin/core-store/internal";
import { noteUncommitted } from "@lorepin/session-memory/internal";
import type { ImportCounts } from "../merge-staged.ts";
import { hasChanges } from "../report.ts";
import { remoteSettings } from "../settings.ts";
import { latestWork, noteArrivals } from "./arrivals.ts";
import { connect } from "./connect.ts";
import type { Exchange } from "./exchange.ts";
import { GitRemote } from "./git-remote.ts";
import { findKey } from "./key.ts";
import { syncLockFile } from "./paths.ts";
import { addCounts, receive } from "./receive.ts";
import { type LogRef, parseRefs, requireRightKey } from "./refs.ts";
import { deleteReplaced, type Sent, send } from "./send.ts";
import { readState, updateState } from "./state.ts";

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
  /** Something that another machine has forgotten was erased here. */
  hasErased: boolean;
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

/** Takes what was forgotten off the disk. A sync that was killed before this leaves it to the next. */
async function purgeIfDue({ context, store }: Exchange): Promise<boolean> {
  if (!readState(store).needsPurge) return false;
  await purge(context);
  saveWithheld(context.project());
  updateState(store, { needsPurge: false });
  return true;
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
  let hasErased = false;
  for (let round = 1; ; round++) {
    let failure: unknown;
    try {
      context.ui.step("Receiving");
      const workBefore = latestWork(store);
      const counts = await receive(exchange, ofProject(all), repair && !total.isRewrite);
      addCounts(received, counts);
      hasErased = (await purgeIfDue(exchange)) || hasErased;
      // Hand-offs are made from what came now, so that the next hook does not have to.
      if (hasChanges({ counts })) await catchUp(context, "conversations");
      noteArrivals(store, workBefore);
      await noteUncommitted(context.project(), hostname());
      context.ui.step("Sending");
      const sent = await send(exchange);
      total.items += sent?.items ?? 0;
      total.bytes += sent?.bytes ?? 0;
      total.isRewrite ||= sent?.isRewrite ?? false;
      if (sent && (await deleteReplaced(exchange)) && !sent.isRewrite) remote.dropCache();
      if (sent) return { url, project: readState(store).project, received, hasErased, sent: total, isFirst };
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
    const lead = Math.max(...Object.values(readState(store).clocks)) - Date.now();
    if (lead > CLOCK_SLACK_MS)
      context.warn(
        `Another machine's clock is at least ${plural(Math.floor(lead / 60_000), "minute")} ahead of this one's. Until the wrong one is set, its work counts as the later.`,
      );
    updateState(store, { syncedAt: Date.now(), failure: null, isDeclined: false });
    return result;
  } catch (error) {
    const { message, hint } = toLorepinError(error);
    updateState(store, { failure: { url, at: Date.now(), message, hint } });
    throw error;
  }
}

// The session hooks of a conversation that began in a folder that holds several repositories.

import { hookOutput } from "@lorepin/clients";
import { explain, isLorepinError, type Location, loadSettings } from "@lorepin/core-store";
import { currentPause, listWorktrees, loadWithheld, recordError } from "@lorepin/core-store/internal";
import { SessionRegistry } from "@lorepin/session-memory";
import {
  briefSettings,
  buildParentBrief,
  discoverSession,
  findRecentTranscripts,
  readNewWork,
} from "@lorepin/session-memory/internal";
import { openForHook } from "./call.ts";
import type { ParentFolder } from "./location.ts";
import {
  briefOptionsFor,
  claim,
  runSessionHook,
  type SessionHookCall,
  transcriptOfEvent,
} from "./session.ts";

export type ParentHookCall = Omit<SessionHookCall, "location"> & ParentFolder;

/** The checkout in which the conversation has changed this project, if it has. */
async function changedCheckout(call: SessionHookCall): Promise<Location | undefined> {
  const { event, location, readUntil, signal } = call;
  using project = openForHook(call, { signal, busyTimeoutMs: 500 });
  const registry = new SessionRegistry(project.store);
  const transcript = transcriptOfEvent(call);
  if (!registry.get(event.sessionId) && transcript) {
    await loadWithheld(project);
    if (currentPause(project.store)) return undefined;
    await discoverSession(project, event.sessionId, transcript, readUntil);
  }
  const session = registry.get(event.sessionId);
  return session && (listWorktrees(location).find((it) => it.worktree === session.worktree) ?? location);
}

/** Runs the usual hook in each project that the conversation has changed. The others learn nothing of it. */
async function recordInChanged(call: ParentHookCall): Promise<void> {
  for (const location of new Map(call.checkouts.map((it) => [it.commonDir, it])).values()) {
    // A project that is left out here reads the conversation at its next catch-up.
    if (call.signal.aborted) return;
    try {
      const changed = await changedCheckout({ ...call, location });
      if (changed) await runSessionHook({ ...call, location: changed });
    } catch (error) {
      recordError(location, call.event.type, error);
    }
  }
}

/** One project's store stands for all in telling a hook that is installed twice. */
function isDuplicate(call: SessionHookCall): boolean {
  using project = openForHook(call);
  return !claim(project, call.event);
}

/** Runs a session hook in a parent folder, and returns its output. */
export async function runParentHook(call: ParentHookCall): Promise<string> {
  const { event, env, folder, checkouts, readUntil, signal } = call;
  if (event.type !== "start") return recordInChanged(call).then(() => "");
  let warning: string | undefined;
  const onError = (location: Location, error: unknown): undefined => {
    if (!isLorepinError(error, "STORE_BUSY")) warning ??= `Lorepin: ${explain(error)}`;
    recordError(location, event.type, error);
  };
  const [first] = checkouts;
  let { maxCharacters } = briefSettings.defaults;
  try {
    if (isDuplicate({ ...call, location: first })) return "";
    ({ maxCharacters } = await loadSettings(briefSettings, undefined, env));
  } catch (error) {
    onError(first, error);
  }
  let isFirst = true;
  const context = await buildParentBrief({
    folder,
    checkouts,
    budget: maxCharacters,
    onError,
    async open(location) {
      if (!isFirst && Date.now() > readUntil) return undefined;
      isFirst = false;
      const { hookExclusions } = await import("./exclusions.ts");
      const opened = openForHook({ ...call, location }, { signal, busyTimeoutMs: 500 });
      const project = { ...opened, exclusions: hookExclusions(location, env, { ...event, roots: [folder] }) };
      const onOwnError = (error: unknown): undefined => onError(location, error);
      const transcripts = await findRecentTranscripts(project, { client: event.client });
      const isComplete = await readNewWork(project, { quick: { transcripts, deadline: readUntil } }).catch(
        onOwnError,
      );
      return { project, options: briefOptionsFor(project, { ...call, event }, isComplete, onOwnError) };
    },
  });
  return hookOutput(event, { context, warning });
}

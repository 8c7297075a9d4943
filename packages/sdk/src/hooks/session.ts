// The hooks for a conversation's start, turns and end. This is the hot path: nothing here may import zod.

import { resolve } from "node:path";
import { listensToEvents } from "@lorepin/automations/internal";
import { type HookEvent, hookOutput } from "@lorepin/clients";
import { clientName, clientOf, clientPid } from "@lorepin/clients/internal";
import { explain, type Installation, isLorepinError, loadSettings, type Project } from "@lorepin/core-store";
import {
  clip,
  currentPause,
  loadWithheld,
  oneLine,
  recordError,
  startInBackground,
} from "@lorepin/core-store/internal";
import { snapshotFromHook, startBackgroundSync } from "@lorepin/import-export/internal";
import { llmSettings } from "@lorepin/llm/internal";
import { type Brief, HandoffStore, SessionRegistry } from "@lorepin/session-memory";
import {
  type BriefOptions,
  type BriefReason,
  briefSettings,
  buildBrief,
  claimHookEvent,
  findRecentTranscripts,
  goalOf,
  InjectionLog,
  prepareBrief,
  readNewWork,
  releasePrompt,
  workKeys,
} from "@lorepin/session-memory/internal";
import { type HookCall, openForHook } from "./call.ts";

const BUSY_TIMEOUT_MS = 1000;
/** Checking pinned notes may go on for this long after `readUntil`. */
const NOTES_MS = 500;
/** After `/clear` the old conversation's end and the new one's start come one right after the other. */
const CLEAR_WITHIN_MS = 60_000;

/** A conversation's start, end, or end of a turn. */
export interface SessionHookCall extends HookCall<HookEvent> {
  /** Transcripts are read until this moment, which leaves time for the brief. */
  readUntil: number;
  /** Kills git processes when their time is up. */
  signal: AbortSignal;
  installation?: Installation;
}

function sessionMessage({ store }: Project, event: HookEvent): string {
  if (event.type === "start") return event.source === "resume" ? "resumed" : "started";
  const [own] = new HandoffStore(store).ofSession(event.sessionId);
  const goal = own && goalOf(own.handoff);
  return goal ? `ended: ${clip(oneLine(goal.text), 160)}` : "ended";
}

async function logSession(project: Project, { event }: SessionHookCall): Promise<void> {
  const { client } = event;
  project.events.append({
    type: `session_${event.type}`,
    message: `${clientName(client)} ${sessionMessage(project, event)}`,
    branch: await project.branch(),
    source: "hook",
    data: { client, session: event.sessionId, ...(event.type === "start" && { source: event.source }) },
  });
}

/** The transcript of the conversation whose hook is running, if Lorepin can read it. */
export function transcriptOfEvent({ event, env }: SessionHookCall): string | undefined {
  const client = clientOf(event.client);
  if (client?.transcriptOf) return client.transcriptOf(env, event.sessionId);
  return client && event.transcript ? resolve(event.transcript) : undefined;
}

async function recordSession(project: Project, call: SessionHookCall): Promise<boolean> {
  const { event, location, readUntil } = call;
  const { client } = event;
  const registry = new SessionRegistry(project.store);
  const pid = clientPid(client, call.env);
  const session = { id: event.sessionId, client, worktree: location.worktree, root: location.root, pid };
  const path = transcriptOfEvent(call);
  await loadWithheld(project);
  const isPaused = currentPause(project.store) !== undefined;
  if (!isPaused) registry.add(session, path ? { path } : undefined, Date.now());
  if (event.type === "end") registry.end(session.id, event.reason);
  if (isPaused) return true;

  const isOpening = event.type === "start" && event.source !== "compact";
  // Look for other clients' transcripts too: their hooks may never have run, as Codex's do not until they are trusted.
  const transcripts = isOpening ? await findRecentTranscripts(project, { client, transcript: path }) : [];
  const quick = { transcripts, deadline: readUntil };
  const isComplete = await readNewWork(project, { quick, live: isOpening ? undefined : session.id });

  if (isOpening || event.type === "end") await logSession(project, call);
  return isComplete;
}

const timeLimitOf = ({
  readUntil,
  signal,
}: Pick<SessionHookCall, "readUntil" | "signal">): BriefOptions["timeLimit"] => ({
  deadline: readUntil + NOTES_MS,
  signal: () => signal,
});

/** Starts a `lorepin` command in this project that outlives the hook. */
const startInProject = (call: SessionHookCall, ...args: string[]): Promise<void> =>
  startInBackground(call, [...args, "-C", call.location.root]);

/** Prepares the next brief. A model is too slow for a hook, so a background process asks for its summary. */
async function afterEnd(project: Project, call: SessionHookCall): Promise<void> {
  if (currentPause(project.store)) return;
  new InjectionLog(project.store).prune();
  const needsSummary = await prepareBrief(project, timeLimitOf(call));
  if (needsSummary && (await loadSettings(llmSettings, undefined, call.env)).provider)
    await startInProject(call, "handoff");
}

function briefReasonOf(
  { store, location }: Project,
  { client, sessionId, source }: HookEvent & { type: "start" },
): BriefReason {
  if (source === "resume" && clientOf(client)?.losesBriefOnResume) return { kind: "start" };
  if (source === "compact" || source === "resume") return { kind: source, sessionId };
  const cleared =
    source === "clear" &&
    new SessionRegistry(store).justCleared(location.worktree, Date.now() - CLEAR_WITHIN_MS);
  return cleared ? { kind: "clear", sessionId: cleared } : { kind: "start" };
}

/** How a start hook has a project's brief built. */
export const briefOptionsFor = (
  project: Project,
  {
    event,
    readUntil,
    signal,
  }: Pick<SessionHookCall, "readUntil" | "signal"> & { event: HookEvent & { type: "start" } },
  isComplete: boolean | undefined,
  onCheckError: BriefOptions["onCheckError"],
): Omit<BriefOptions, "budget"> => ({
  occasion: briefReasonOf(project, event),
  folder: event.cwd,
  client: event.client,
  isBehind: !isComplete,
  onCheckError,
  timeLimit: timeLimitOf({ readUntil, signal }),
});

function recordBrief(
  { store }: Project,
  { sessionId: session, source }: HookEvent & { type: "start" },
  brief?: Brief,
): void {
  if (currentPause(store) || !new SessionRegistry(store).get(session)) return;
  const injections = new InjectionLog(store);
  if (source === "compact") injections.resetDelivered(session);
  if (!brief?.text) return;
  const recipient = { session, agent: "" };
  injections.deliver(recipient, [{ reason: "brief", subject: source, keys: [], text: brief.text }]);
  if (brief.handoff) injections.markDelivered(recipient, Object.values(workKeys(brief.handoff)));
}

/** Returns false for a duplicate: a client runs the hook once each for user settings, project settings and a plugin. */
export function claim({ store }: Project, event: HookEvent): boolean {
  const what = event.type === "start" ? `start ${event.source}` : event.type;
  if (event.type !== "start" || event.source === "compact") releasePrompt(store, event.sessionId);
  return claimHookEvent(store, event.sessionId, what) || event.type === "turn-end";
}

/** Runs a session hook and returns its output. A failed step is logged, and the brief is still made from the store. */
export async function runSessionHook(call: SessionHookCall): Promise<string> {
  const { event, location, env, signal } = call;
  let warning: string | undefined;
  let opened: Project | undefined;
  const onError = (error: unknown): undefined => {
    // A busy store is temporary, so the user is not warned of it.
    if (!isLorepinError(error, "STORE_BUSY")) warning ??= `Lorepin: ${explain(error)}`;
    // Otherwise each later step would wait for the lock again.
    else opened?.store.stopWaiting();
    recordError(location, event.type, error);
  };
  const attempt = <T>(step: () => T | Promise<T>): Promise<T | undefined> =>
    Promise.resolve().then(step).catch(onError);

  using project = await attempt(() => openForHook(call, { signal, busyTimeoutMs: BUSY_TIMEOUT_MS }));
  opened = project;
  if (project && (await attempt(() => claim(project, event))) === false) return "";
  const isComplete = project && (await attempt(() => recordSession(project, call)));
  if (project && event.type === "end") {
    if (isComplete) await attempt(() => afterEnd(project, call));
    const snapshot = () => snapshotFromHook(project, isComplete === true);
    await attempt(async () => (await snapshot()) || startInProject(call, "snapshot", "--daily"));
  }
  if (project && (event.type === "start" || event.type === "end"))
    await attempt(async () => (await listensToEvents(project)) && startInProject(call, "automation", "fire"));
  if (project && event.type === "end") await attempt(() => startBackgroundSync(project, call.installation));
  if (event.type !== "start") return "";
  if (!project) return hookOutput(event, { warning });
  const config = (await attempt(() => loadSettings(briefSettings, location, env))) ?? briefSettings.defaults;
  const brief = await attempt(async () => {
    const { hookExclusions } = await import("./exclusions.ts");
    const forAgent = { ...project, exclusions: hookExclusions(location, env, event) };
    const options = briefOptionsFor(project, { ...call, event }, isComplete, onError);
    return buildBrief(forAgent, { ...options, budget: config.maxCharacters });
  });
  await attempt(() => recordBrief(project, event, brief));
  if (event.source !== "compact") await attempt(() => startBackgroundSync(project, call.installation));
  return hookOutput(event, { context: brief?.text, warning });
}

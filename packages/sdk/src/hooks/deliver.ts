// What every hook that gives cues does, at any moment. This is the hot path: nothing here may import zod.

import { hookOutput } from "@lorepin/clients";
import { type CueEvent, hookExclusions, showsWarnings } from "@lorepin/clients/internal";
import { type ExtensionPoint, type Installation, loadSettings, type Store } from "@lorepin/core-store";
import { clip, currentPause, hashText, isForgotten, type TimeLimit } from "@lorepin/core-store/internal";
import { cuesSettings } from "@lorepin/notes/internal";
import {
  type Cue,
  type CueSource,
  claimPrompt,
  InjectionLog,
  type Moment,
} from "@lorepin/session-memory/internal";
import { type HookCall, openForHook } from "./call.ts";

/** Claude Code and Cursor give the model only a file's path in place of a longer text. */
const MAX_CHARACTERS = 10_000;
/** A source may go on for this long after its time limit, to let git end. Then the hook answers without it. */
const GRACE_MS = 1000;

/** A hook that gives cues. `onError` receives each error that does not prevent an answer. */
export interface CueCall<Event extends CueEvent = CueEvent> extends HookCall<Event> {
  timeLimit: TimeLimit;
  installation?: Installation;
  onError(error: unknown): void;
}

/** The sources of an extension point. Each feature's are loaded apart, so that one which cannot be loaded fails alone. */
export const sourcesAt = <Details>(
  point: ExtensionPoint<CueSource<Details>>,
  { features }: CueCall,
  details: Details,
): CueSource[] =>
  features
    .filter(({ extensions }) => extensions)
    .map((feature) => async (moment) => {
      const own = await point.loadAll([feature]);
      return (await Promise.all(own.map((source) => source({ ...moment, ...details })))).flat();
    });

/** Runs the sources side by side. One that fails or is late is logged, and the others still count. */
async function collect(sources: CueSource[], moment: Moment): Promise<Cue[]> {
  const { promise: late, reject } = Promise.withResolvers<never>();
  const giveUp = (): void => reject(new Error("a source of cues did not answer in time"));
  using _timer = setTimeout(giveUp, moment.timeLimit.deadline + GRACE_MS - Date.now());
  const results = await Promise.allSettled(sources.map((source) => Promise.race([source(moment), late])));
  for (const result of results) if (result.status === "rejected") moment.onError(result.reason);
  return results.flatMap((it) => (it.status === "fulfilled" ? it.value : []));
}

/** Records the cues that are new, fit into one answer and can reach their reader. The others can come at a later moment. */
function record(store: Store, event: CueEvent, cues: Cue[]): Cue[] {
  // A second copy of the hook would tell the next best matches.
  if (event.type === "prompt" && !claimPrompt(store, event.session, event.prompt)) return [];
  const log = new InjectionLog(store);
  let room = MAX_CHARACTERS;
  return cues.flatMap((cue) => {
    const text = clip(`Lorepin: ${cue.text}`, MAX_CHARACTERS);
    if (text.length > room || (cue.isForUser && !showsWarnings(event.client))) return [];
    const keys = cue.keys.length > 0 ? cue.keys : [`text ${hashText(text)}`];
    const delivered = log.deliver(event, [{ ...cue, keys, text }]);
    if (delivered.length > 0) room -= text.length + 1;
    return delivered;
  });
}

/** Asks the sources, and returns the hook's output: those of their cues that the agent, or the user, has not had. */
export async function deliverCues(
  call: CueCall,
  sources: CueSource[],
  signal?: AbortSignal,
): Promise<string> {
  const { event, location, env, installation, timeLimit, onError } = call;
  const { session, agent } = event;
  const isEnabled = async (): Promise<boolean> => (await loadSettings(cuesSettings, location, env)).enabled;
  // After a tool the sources also record what it did, so they always run, and the config is only read for a cue.
  const isAfterTool = event.type === "tool";
  if (!isAfterTool && !(await isEnabled())) return "";
  using opened = openForHook(call, { busyTimeoutMs: 500, signal });
  const { store } = opened;
  // Each delivered cue must be recorded, and nothing is recorded during a pause or for a forgotten conversation.
  if (currentPause(store) || isForgotten(store, "session", session)) return "";
  const project = { ...opened, exclusions: hookExclusions(location, env, event) };
  const cues = await collect(sources, { project, session, agent, installation, timeLimit, onError });
  if (cues.length === 0 || (isAfterTool && !(await isEnabled()))) return "";
  const delivered = store.transaction(() => record(store, event, cues));
  const textFor = (isUser: boolean): string | undefined =>
    delivered.flatMap(({ text, isForUser = false }) => (isForUser === isUser ? text : [])).join("\n") ||
    undefined;
  return hookOutput(event, { context: textFor(false), warning: textFor(true) });
}

import { parseHookEvent } from "@lorepin/clients";
import { STANDARD_FEATURES } from "@lorepin/sdk";
import { hookLocation, runCues, runReadGuard, runSessionHook } from "@lorepin/sdk/internal";
import { ClaudeTranscript, type Folder, type Json, toldBy } from "@lorepin/testkit";

/** Tests share two cores, and none of them is about how long a hook may take. */
const TIME_MS = 60_000;

/** Runs a hook of the source on a client's input, and returns its output. An error in a cue is thrown. */
export async function runHookFrom({ env }: Folder, client: string, input: string): Promise<string> {
  const event = parseHookEvent(input, client);
  const location = event && hookLocation(event, client, env);
  if (!event || !location) return "";
  const call = { location, env, features: STANDARD_FEATURES };
  const deadline = Date.now() + TIME_MS;
  if (event.type === "file") return runReadGuard({ ...call, event });
  if (event.type !== "tool")
    return runSessionHook({ ...call, event, readUntil: deadline, signal: new AbortController().signal });
  const onError = (error: unknown): never => {
    throw error;
  };
  return runCues({ ...call, event, timeLimit: { deadline }, onError });
}

/** A Claude Code conversation whose hooks run the source, in the test's own process. */
export class Conversation extends ClaudeTranscript {
  /** Returns the hook's output. */
  hook(event: string, fields: Json = {}): Promise<string> {
    return runHookFrom(this.folder, "claude-code", this.payload(event, fields));
  }

  /** Fires SessionStart, and returns what the model would be told. */
  async start(source = "startup"): Promise<string> {
    return toldBy(await this.hook("SessionStart", { source }));
  }

  /** Fires the hook after a tool, and returns what the model would be told. */
  async cue(fields: Json, event = "PostToolUse"): Promise<string> {
    return toldBy(await this.hook(event, fields));
  }

  async end(reason = "other"): Promise<this> {
    await this.hook("SessionEnd", { reason });
    return this;
  }
}

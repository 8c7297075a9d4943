import { parseHookEvent } from "@lorepin/clients";
import type { Feature } from "@lorepin/core-store";
import { STANDARD_FEATURES } from "@lorepin/sdk";
import {
  hookLocation,
  hookParentFolder,
  runCues,
  runParentHook,
  runPromptCues,
  runReadGuard,
  runSessionHook,
} from "@lorepin/sdk/internal";
import { ClaudeTranscript, type Folder, type Json, toldBy } from "@lorepin/testkit";

/** Tests share two cores, and none of them is about how long a hook may take. */
const TIME_MS = 60_000;

/** Runs a hook of the source on a client's input, and returns its output. An error in a cue is thrown. */
export async function runHookFrom(
  { env }: Folder,
  client: string,
  input: string,
  features: readonly Feature[] = STANDARD_FEATURES,
): Promise<string> {
  const event = parseHookEvent(input, client);
  if (!event) return "";
  const location = hookLocation(event, client, env);
  const deadline = Date.now() + TIME_MS;
  const common = { env, features };
  if ("sessionId" in event) {
    const timed = { ...common, event, readUntil: deadline, signal: new AbortController().signal };
    if (location) return runSessionHook({ ...timed, location });
    const parent = hookParentFolder(event, env);
    return parent ? runParentHook({ ...timed, ...parent }) : "";
  }
  if (!location) return "";
  const onError = (error: unknown): never => {
    throw error;
  };
  const call = { ...common, location, timeLimit: { deadline }, onError };
  if (event.type === "prompt") return runPromptCues({ ...call, event });
  if (event.type !== "file") return runCues({ ...call, event });
  return (await runReadGuard({ ...call, event })) || runCues({ ...call, event: event.planned });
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

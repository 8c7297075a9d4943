// The entry that clients run at each event, in every folder. Outside a project it leaves before loading anything
// else, and whatever happens it exits with 0, in time.

import { writeFileSync } from "node:fs";
import { parseHookEvent } from "@lorepin/clients";
import { DEFAULT_HOOK_CLIENT, PROBE_SESSION } from "@lorepin/clients/internal";
import { hookLocation, hookParentFolder } from "@lorepin/sdk/internal";
import { readInput } from "./input.ts";
import { sibling, withHookBundle } from "./sibling.ts";

const named = process.argv[2] ?? DEFAULT_HOOK_CLIENT;
let event: ReturnType<typeof parseHookEvent>;

const isProbe = (): boolean => event?.type === "start" && event.sessionId === PROBE_SESSION;

function report(error: unknown): void {
  // `doctor` reads it from stderr.
  if (isProbe()) throw error;
  const location = hookLocation(event, named, process.env);
  if (location) sibling("hook-in-project").recordError(location, event?.type ?? "input", error);
}

// This writes to the descriptor directly: a brief fits any pipe, and setting up `process.stdout` takes longer than writing it.
const print = (output: string): void => void (output && writeFileSync(1, output));

async function main(): Promise<void> {
  const parsed = parseHookEvent(await readInput(), named);
  event = parsed;
  // Lorepin itself started this client, to call a model. Handling its end would ask for another summary, in a loop.
  if (!parsed || process.env.LOREPIN_MODEL_CALL) return;
  if (parsed.type === "start" && isProbe()) return print(sibling("hook-in-project").answerProbe(parsed));
  const location = hookLocation(parsed, named, process.env);
  const { type } = parsed;
  if ("sessionId" in parsed) {
    const place = location ?? hookParentFolder(parsed, process.env);
    if (place) await withHookBundle("hook-in-project", type, (it) => it.handle(parsed, place).then(print));
    return;
  }
  if (!location) return;
  if (parsed.type === "prompt")
    return withHookBundle("hook-at-prompt", type, (it) => it.handle(parsed, location, report).then(print));
  const refusal = parsed.type === "file" && (await sibling("read-guard").handle(parsed, location));
  if (refusal) return print(refusal);
  const cue = parsed.type === "file" ? parsed.planned : parsed;
  return withHookBundle("cues", cue.type, (it) => it.handle(cue, location, report).then(print));
}

// Exit explicitly, since a leftover child process of git could hold a pipe open.
main()
  .catch(report)
  .catch(console.error)
  .finally(() => process.exit(0));

// The entry that clients run at each event, in every folder. Outside a project it leaves before loading anything
// else, and whatever happens it exits with 0, in time.

import { writeFileSync } from "node:fs";
import { parseHookEvent } from "@lorepin/clients";
import { DEFAULT_HOOK_CLIENT, PROBE_SESSION } from "@lorepin/clients/internal";
import { hookLocation, hookParentFolder } from "@lorepin/sdk/internal";
import { readInput } from "./input.ts";
import { sibling } from "./sibling.ts";

const named = process.argv[2] ?? DEFAULT_HOOK_CLIENT;
let event: ReturnType<typeof parseHookEvent>;

const isProbe = (): boolean => event?.type === "start" && event.sessionId === PROBE_SESSION;

function report(error: unknown): void {
  // `doctor` reads it from stderr.
  if (isProbe()) throw error;
  const location = hookLocation(event, named, process.env);
  if (location) sibling("hook-in-project").recordError(location, event?.type ?? "input", error);
}

async function main(): Promise<string> {
  event = parseHookEvent(await readInput(), named);
  // Lorepin itself started this client, to call a model. Handling its end would ask for another summary, in a loop.
  if (process.env.LOREPIN_MODEL_CALL) return "";
  if (event?.type === "start" && isProbe()) return sibling("hook-in-project").answerProbe(event);
  if (!event) return "";
  const location = hookLocation(event, named, process.env);
  if ("sessionId" in event) {
    const place = location ?? hookParentFolder(event, process.env);
    return place ? sibling("hook-in-project").handle(event, place) : "";
  }
  if (!location) return "";
  if (event.type === "prompt") return sibling("hook-at-prompt").handle(event, location, report);
  const refusal = event.type === "file" && (await sibling("read-guard").handle(event, location));
  return refusal || sibling("cues").handle(event.type === "file" ? event.planned : event, location, report);
}

// Exit explicitly, since a leftover child process of git could hold a pipe open.
main()
  // Write to the descriptor directly: a brief fits any pipe, and setting up `process.stdout` takes longer than writing it.
  .then((output) => output && writeFileSync(1, output))
  .catch(report)
  .catch(console.error)
  .finally(() => process.exit(0));

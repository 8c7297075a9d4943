// The half of the hook that is loaded only inside a project.

import { writeFileSync } from "node:fs";
import { type HookEvent, hookOutput } from "@lorepin/clients";
import { type Location, Store } from "@lorepin/core-store";
import { recordError, schemasOf } from "@lorepin/core-store/internal";
import { STANDARD_FEATURES } from "@lorepin/sdk";
import { runHook } from "@lorepin/sdk/internal";
import { installation } from "./installation.ts";
import { tuneV8 } from "./v8-flags.ts";

// From the start of the process. Each leaves time for what comes after it.
const READ_TRANSCRIPTS_MS = 1300;
const GIT_MS = 2200;

export { recordError };

export async function handle(event: HookEvent, location: Location): Promise<void> {
  tuneV8();
  const startedAt = Date.now() - process.uptime() * 1000;
  const git = new AbortController();
  const timer = setTimeout(() => git.abort(), startedAt + GIT_MS - Date.now());
  const readUntil = startedAt + READ_TRANSCRIPTS_MS;
  const output = await runHook({
    event,
    location,
    env: process.env,
    readUntil,
    signal: git.signal,
    features: STANDARD_FEATURES,
    installation,
  });
  clearTimeout(timer);
  // Ends any git process that a failed step left running.
  git.abort();
  // Straight to the descriptor: a brief fits any pipe, and setting up `process.stdout` takes longer than writing it.
  if (output) writeFileSync(1, output);
}

/** Shows that this Node can load the hook and make its tables. */
export function answerProbe(event: HookEvent): void {
  Store.temporary().use(...schemasOf(STANDARD_FEATURES));
  writeFileSync(1, hookOutput(event, { context: "Ready." }));
}

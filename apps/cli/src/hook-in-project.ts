// The half of the hook that is loaded only inside a project, or in a folder that holds some.

import { type HookEvent, hookOutput } from "@lorepin/clients";
import { type Location, Store } from "@lorepin/core-store";
import { recordError, schemasOf } from "@lorepin/core-store/internal";
import { STANDARD_FEATURES } from "@lorepin/sdk";
import { type ParentFolder, runParentHook, runSessionHook } from "@lorepin/sdk/internal";
import { installation } from "./installation.ts";
import { tuneV8 } from "./v8-flags.ts";

// These deadlines count from the start of the process, and each leaves time for the steps after it.
const READ_TRANSCRIPTS_MS = 1300;
const GIT_MS = 2200;

export { recordError };

export async function handle(event: HookEvent, place: Location | ParentFolder): Promise<string> {
  tuneV8();
  const startedAt = Date.now() - process.uptime() * 1000;
  const git = new AbortController();
  const timer = setTimeout(() => git.abort(), startedAt + GIT_MS - Date.now());
  const call = {
    event,
    env: process.env,
    readUntil: startedAt + READ_TRANSCRIPTS_MS,
    signal: git.signal,
    features: STANDARD_FEATURES,
    installation,
  };
  const output = await ("checkouts" in place
    ? runParentHook({ ...call, ...place })
    : runSessionHook({ ...call, location: place }));
  clearTimeout(timer);
  // Ends any git process that a failed step left running.
  git.abort();
  return output;
}

/** Answers `doctor`'s test event, to show that this Node can load the hook and create the tables. */
export function answerProbe(event: HookEvent): string {
  Store.temporary().use(...schemasOf(STANDARD_FEATURES));
  return hookOutput(event, { context: "Ready." });
}

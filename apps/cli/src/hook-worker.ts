// The bundle of the MCP server's thread for hooks. It runs the same code as the command hooks, with stores that stay open.

import { parentPort } from "node:worker_threads";
import { type HookEvent, hookOutput } from "@lorepin/clients";
import type { CueEvent } from "@lorepin/clients/internal";
import type { Location } from "@lorepin/core-store";
import { keepConnectionsOpen, recordError } from "@lorepin/core-store/internal";
import { handle as handleOther } from "./cues.ts";
import { handle as handlePrompt } from "./hook-at-prompt.ts";

/** Long enough for an agent's next step. A store that is closed has no log beside it, and is simpler to copy or move. */
const IDLE_MS = 15_000;
/** A hook that has waited this long for others could not answer in time, and its cues would count as told. */
const MAX_WAIT_MS = 1500;

export interface HookJob {
  id: number;
  sentAt: number;
  /** A probe is `doctor`'s test event. */
  hook: { event: CueEvent; location: Location } | { probe: HookEvent };
}

export interface HookResult {
  id: number;
  output: string;
}

async function answer({ sentAt, hook }: HookJob): Promise<string> {
  if ("probe" in hook) return hookOutput(hook.probe, { context: "Ready." });
  const { event, location } = hook;
  const onError = (error: unknown): void => recordError(location, event.type, error);
  try {
    if (Date.now() - sentAt > MAX_WAIT_MS)
      throw new Error("the hook was skipped, since others took too long");
    return await (event.type === "prompt"
      ? handlePrompt(event, location, onError)
      : handleOther(event, location, onError));
  } catch (error) {
    onError(error);
    return "";
  }
}

keepConnectionsOpen(IDLE_MS);
parentPort?.on("message", async (job: HookJob) =>
  parentPort?.postMessage({ id: job.id, output: await answer(job) } satisfies HookResult),
);

// The bundle of the hook after a tool.

import type { ToolEvent } from "@lorepin/clients/internal";
import type { Location } from "@lorepin/core-store";
import { STANDARD_FEATURES } from "@lorepin/sdk";
import { runCues } from "@lorepin/sdk/internal";
import { tuneV8 } from "./v8-flags.ts";

const PARSE_MS = 1200;
const GIT_MS = 1500;

export async function handle(
  event: ToolEvent,
  location: Location,
  onError: (error: unknown) => void,
): Promise<string> {
  tuneV8();
  const timeLimit = { deadline: Date.now() + PARSE_MS, signal: () => AbortSignal.timeout(GIT_MS) };
  return runCues({ event, location, env: process.env, features: STANDARD_FEATURES, timeLimit, onError });
}

// The bundle of the hook after a tool.
import { writeFileSync } from "node:fs";
import type { ToolEvent } from "@lorepin/clients/hook-dialect";
import type { Location } from "@lorepin/core-store";
import { runCues } from "@lorepin/workflows/cues";

const PARSE_MS = 1200;
const GIT_MS = 1500;

export async function handle(
  event: ToolEvent,
  location: Location,
  onFault: (error: unknown) => void,
): Promise<void> {
  const hurry = { deadline: Date.now() + PARSE_MS, signal: (): AbortSignal => AbortSignal.timeout(GIT_MS) };
  const output = await runCues({ event, location, env: process.env, hurry, onFault });
  if (output) writeFileSync(1, output);
}

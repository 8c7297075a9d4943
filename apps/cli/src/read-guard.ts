// The bundle of the hook before a Read or a Write, which holds the parser that no other hook needs.

import { writeFileSync } from "node:fs";
import type { FileEvent } from "@lorepin/clients/internal";
import type { Location } from "@lorepin/core-store";
import { STANDARD_FEATURES } from "@lorepin/sdk";
import { runReadGuard } from "@lorepin/sdk/internal";
import { tuneV8 } from "./v8-flags.ts";

export async function handle(event: FileEvent, location: Location): Promise<void> {
  tuneV8();
  const output = await runReadGuard({ event, location, env: process.env, features: STANDARD_FEATURES });
  if (output) writeFileSync(1, output);
}

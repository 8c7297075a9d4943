// The bundle of the hook before a Read or a Write, which holds the parser that no other hook needs.

import type { FileEvent } from "@lorepin/clients/internal";
import type { Location } from "@lorepin/core-store";
import { STANDARD_FEATURES } from "@lorepin/sdk";
import { runReadGuard } from "@lorepin/sdk/internal";
import { tuneV8 } from "./v8-flags.ts";

export async function handle(event: FileEvent, location: Location): Promise<string> {
  tuneV8();
  return runReadGuard({ event, location, env: process.env, features: STANDARD_FEATURES });
}

// The bundle of the hook before a Read or a Write, which holds the parser that no other hook needs.
import { writeFileSync } from "node:fs";
import type { FileEvent } from "@lorepin/clients/hook-dialect";
import type { Location } from "@lorepin/core-store";
import { runReadGuard } from "@lorepin/workflows/read-guard";

export async function handle(event: FileEvent, location: Location): Promise<void> {
  const output = await runReadGuard(event, location, process.env);
  if (output) writeFileSync(1, output);
}

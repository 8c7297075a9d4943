// The hook before a Read or a Write. Whatever goes wrong here, the call passes.

import { resolve } from "node:path";
import { declineOutput, type FileEvent, hookExclusions } from "@lorepin/clients/internal";
import { currentPause } from "@lorepin/core-store/internal";
import { guardFile } from "@lorepin/summarizer/internal";
import type { HookCall } from "./call.ts";
import { openForHook } from "./call.ts";

/** Returns the hook's output. */
export async function runReadGuard(call: HookCall<FileEvent>): Promise<string> {
  const { event, location, env } = call;
  using project = openForHook(call);
  // The guard has to note what it declined, and during a pause nothing is noted.
  if (currentPause(project.store)) return "";
  const exclusions = hookExclusions(location, env, event);
  const reason = await guardFile(
    { ...project, exclusions },
    { ...event, file: resolve(event.cwd, event.file) },
  );
  return reason ? declineOutput(reason) : "";
}

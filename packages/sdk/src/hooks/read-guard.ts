import { resolve } from "node:path";
import { declineOutput, type FileEvent, hookExclusions } from "@lorepin/clients/internal";
import { currentPause } from "@lorepin/core-store/internal";
import { guardFile } from "@lorepin/summarizer/internal";
import { type HookCall, openForHook } from "./call.ts";

/** Runs the hook before a Read or a Write, and returns its output. If this throws, the tool call goes ahead. */
export async function runReadGuard(call: HookCall<FileEvent>): Promise<string> {
  const { event, location, env } = call;
  using project = openForHook(call);
  // The guard must record what it declined, and nothing is recorded during a pause.
  if (currentPause(project.store)) return "";
  const exclusions = hookExclusions(location, env, event);
  const reason = await guardFile(
    { ...project, exclusions },
    { ...event, file: resolve(event.cwd, event.file) },
  );
  return reason ? declineOutput(reason) : "";
}

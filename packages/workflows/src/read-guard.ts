// The hook before a Read or a Write. Whatever goes wrong here, the call passes.
import { resolve } from "node:path";
import { hookExclusions } from "@lorepin/clients/exclusions";
import { declineOutput, type FileEvent } from "@lorepin/clients/hook-dialect";
import { currentPause, type Env, type Location, openProject } from "@lorepin/core-store";
import { guardFile } from "@lorepin/summarizer/guard";
import { SCHEMAS } from "./schemas.ts";

export async function runReadGuard(event: FileEvent, location: Location, env: Env): Promise<string> {
  using project = openProject(location, { env, schemas: SCHEMAS, busyTimeoutMs: 500 });
  // The guard has to note what it declined, and during a pause nothing is noted.
  if (currentPause(project.store)) return "";
  const exclusions = hookExclusions(location, env, event);
  const reason = await guardFile(
    { ...project, exclusions },
    { ...event, file: resolve(event.cwd, event.file) },
  );
  return reason ? declineOutput(reason) : "";
}

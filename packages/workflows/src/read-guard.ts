// The hook before a Read. Whatever goes wrong here, the Read passes.
import { resolve } from "node:path";
import { declineOutput, type ReadEvent } from "@lorepin/clients/hook-dialect";
import { currentPause, type Env, type Location, openProject } from "@lorepin/core-store";
import { guardRead } from "@lorepin/summarizer/guard";
import { SCHEMAS } from "./schemas.ts";

export async function runReadGuard(event: ReadEvent, location: Location, env: Env): Promise<string> {
  const project = openProject(location, { env, schemas: SCHEMAS, busyTimeoutMs: 500 });
  try {
    // The guard has to note what it declined, and during a pause nothing is noted.
    if (currentPause(project.store)) return "";
    const reason = await guardRead(project, event.reader, resolve(event.cwd, event.file));
    return reason ? declineOutput(reason) : "";
  } finally {
    project.store.close();
  }
}

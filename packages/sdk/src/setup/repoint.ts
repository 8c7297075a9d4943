import type { Env, Installation } from "@lorepin/core-store";
import { readStartScript, scriptFor } from "./start-script.ts";

/** Every command calls this, so the code that may change the start script is only loaded if that names another Lorepin. */
export async function repointStartScript(installation: Installation, env: Env): Promise<void> {
  const script = readStartScript(env);
  if (script === undefined || script === scriptFor(installation)) return;
  (await import("./write-start-script.ts")).repointIfOutdated(installation, env);
}

import type { Env } from "@lorepin/core-store";

/** Whether a hook runs under `claude -p`, whose prompt comes from a script. The transcript only says so later. */
export const isScriptedRun = (env: Env): boolean => env.CLAUDE_CODE_ENTRYPOINT === "sdk-cli";

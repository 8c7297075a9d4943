import type { Env } from "@lorepin/core-store";
import { homeFolder, programCall } from "@lorepin/core-store/internal";
import { asText, type JsonObject } from "../json.ts";

/** Earlier releases ignore the whole of a settings file that has an `mcp_tool` hook. */
const SERVED_HOOKS_SINCE = "2.1.118";
const TIMEOUT_MS = 10_000;

function versionOnPath(env: Env): string | undefined {
  const { spawnSync } = process.getBuiltinModule("node:child_process");
  const options = {
    env,
    cwd: homeFolder(env),
    timeout: TIMEOUT_MS,
    windowsHide: true,
    encoding: "utf8",
  } as const;
  return spawnSync(...programCall("claude", ["--version"], env), options).stdout?.match(
    /^\d+\.\d+\.\d+/,
  )?.[0];
}

/**
 * Says why this machine's Claude Code cannot have its hooks served, if it is too old. `state` is its `.claude.json`. With
 * no version to go by it counts as new, since the desktop app and the editor extensions keep their own copy up to date.
 */
export function tooOldToServe(env: Env, state: JsonObject): string | undefined {
  const version = versionOnPath(env) ?? asText(state.lastReleaseNotesSeen);
  if (!version || version.localeCompare(SERVED_HOOKS_SINCE, "en", { numeric: true }) >= 0) return undefined;
  return `Claude Code ${version} is older than ${SERVED_HOOKS_SINCE}`;
}

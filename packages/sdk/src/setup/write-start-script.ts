import { existsSync } from "node:fs";
import type { Env, Installation } from "@lorepin/core-store";
import { isOlderVersion, unquoteWord } from "@lorepin/core-store/internal";
import { writeFileSync } from "atomically";
import { isStartScriptCurrent, readStartScript, scriptFor, startScriptFile } from "./start-script.ts";

export function writeStartScript(installation: Installation, env: Env): void {
  if (!isStartScriptCurrent(installation, env))
    writeFileSync(startScriptFile(env), scriptFor(installation), { mode: 0o755 });
}

/** Repoints the start script here if its installation is gone, or is older and so could not open a migrated store. */
export function repointIfOutdated(installation: Installation, env: Env): void {
  const [, version, ...files] = readStartScript(env)?.match(/^# Lorepin (\S+).*\nnode=(.*)\ncli=(.*)/m) ?? [];
  // A copy in the npx cache is temporary, so the script is never pointed at one.
  if (!version || installation.cli.includes("_npx")) return;
  const isGone = files.some((file) => !existsSync(unquoteWord(file)));
  const isOlder = isOlderVersion(version, installation.version);
  if (isGone || isOlder) writeStartScript(installation, env);
}

// Clients' settings name one small script that holds the paths of Node and Lorepin, so that either can move.

import { readFileSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import type { LaunchPaths } from "@lorepin/clients/internal";
import type { Env, Installation } from "@lorepin/core-store";
import { ifExists, quoteWord, userDataFolder } from "@lorepin/core-store/internal";

export const startScriptFile = (env: Env): string => join(userDataFolder(env), "start");

export const scriptFor = ({ node, cli, hook, version }: Installation): string => `#!/bin/sh
# Lorepin ${version} wrote this, and your coding agents start it. \`lorepin install\` writes it anew.
node=${quoteWord(node, "linux")}
cli=${quoteWord(cli, "linux")}
case $1 in
  ${basename(hook)}) script=${quoteWord(hook, "linux")} word=hook ;;
  *) script=$cli word= ;;
esac
shift
[ -x "$node" ] && [ -f "$script" ] && exec "$node" "$script" "$@"
[ -f "$cli" ] && exec node "$cli" $word "$@"
exec lorepin $word "$@"
`;

/** Windows has no such scripts, and its settings name the files themselves. */
const HAS_START_SCRIPT = process.platform !== "win32";

export const launchFor = (installation: Installation, env: Env): LaunchPaths =>
  HAS_START_SCRIPT
    ? { node: startScriptFile(env), cli: basename(installation.cli), hook: basename(installation.hook) }
    : installation;

export const readStartScript = (env: Env): string | undefined =>
  ifExists(() => readFileSync(startScriptFile(env), "utf8"));

export const isStartScriptCurrent = (installation: Installation, env: Env): boolean =>
  !HAS_START_SCRIPT || readStartScript(env) === scriptFor(installation);

export const removeStartScript = (env: Env): void => rmSync(startScriptFile(env), { force: true });

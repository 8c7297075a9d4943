// Clients' settings name one small script, which knows where Node and Lorepin are now. So neither moving breaks a hook.

import { existsSync, readFileSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { type LaunchPaths, shellWord, unquoteShellWord } from "@lorepin/clients/internal";
import type { Env, Installation } from "@lorepin/core-store";
import { ifExists, isOlderVersion, userDataFolder } from "@lorepin/core-store/internal";
import { writeFileSync } from "atomically";

const starterFile = (env: Env): string => join(userDataFolder(env), "start");

const scriptFor = ({ node, cli, hook, version }: Installation): string => `#!/bin/sh
# Lorepin ${version} wrote this, and your coding agents start it. \`lorepin install\` writes it anew.
node=${shellWord(node)}
cli=${shellWord(cli)}
case $1 in
  ${basename(hook)}) script=${shellWord(hook)} word=hook ;;
  *) script=$cli word= ;;
esac
shift
[ -x "$node" ] && [ -f "$script" ] && exec "$node" "$script" "$@"
[ -f "$cli" ] && exec node "$cli" $word "$@"
exec lorepin $word "$@"
`;

/** Windows has no such scripts, and its settings name the files themselves. */
const HAS_STARTER = process.platform !== "win32";

export const launchFor = (installation: Installation, env: Env): LaunchPaths =>
  HAS_STARTER
    ? { node: starterFile(env), cli: basename(installation.cli), hook: basename(installation.hook) }
    : installation;

const starterText = (env: Env): string | undefined => ifExists(() => readFileSync(starterFile(env), "utf8"));

export const startsCopy = (installation: Installation, env: Env): boolean =>
  !HAS_STARTER || starterText(env) === scriptFor(installation);

export function writeStarter(installation: Installation, env: Env): void {
  if (!startsCopy(installation, env))
    writeFileSync(starterFile(env), scriptFor(installation), { mode: 0o755 });
}

export const removeStarter = (env: Env): void => rmSync(starterFile(env), { force: true });

/** If the copy that it starts is gone, or is older: a newer one may migrate a store, which that could then not open. */
export function followUpgrade(installation: Installation, env: Env): void {
  const [, version, ...files] = starterText(env)?.match(/^# Lorepin (\S+).*\nnode=(.*)\ncli=(.*)/m) ?? [];
  // What npx fetched does not last.
  if (!version || installation.cli.includes("_npx")) return;
  const isGone = files.some((file) => !existsSync(unquoteShellWord(file)));
  const isOlder = isOlderVersion(version, installation.version);
  if (isGone || isOlder) writeStarter(installation, env);
}

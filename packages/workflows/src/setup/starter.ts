// Clients' settings name one small script, which knows where Node and Lorepin are now. So neither moving breaks a hook.
import { existsSync, readFileSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { type Launch, shellWord, unquote } from "@lorepin/clients";
import { type Env, ifExists, userDataFolder } from "@lorepin/core-store";
import { writeFileSync } from "atomically";

/** This very copy of Lorepin. */
export type Copy = Launch & { version: string };

const starterFile = (env: Env): string => join(userDataFolder(env), "start");

const scriptFor = ({ node, cli, hook, version }: Copy): string => `#!/bin/sh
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

export const launchFor = (copy: Copy, env: Env): Launch =>
  HAS_STARTER ? { node: starterFile(env), cli: basename(copy.cli), hook: basename(copy.hook) } : copy;

const starterText = (env: Env): string | undefined => ifExists(() => readFileSync(starterFile(env), "utf8"));

export const startsCopy = (copy: Copy, env: Env): boolean =>
  !HAS_STARTER || starterText(env) === scriptFor(copy);

export function writeStarter(copy: Copy, env: Env): void {
  if (!startsCopy(copy, env)) writeFileSync(starterFile(env), scriptFor(copy), { mode: 0o755 });
}

export const removeStarter = (env: Env): void => rmSync(starterFile(env), { force: true });

/** A release comes after its prereleases. */
const sortable = (version: string): string =>
  version.includes("-") ? version.replace("-", ".0.") : `${version}.1`;

/** If the copy that it starts is gone, or is older: a newer one may migrate a store, which that could then not open. */
export function followUpgrade(copy: Copy, env: Env): void {
  const [, version, ...files] = starterText(env)?.match(/^# Lorepin (\S+).*\nnode=(.*)\ncli=(.*)/m) ?? [];
  // What npx fetched does not last.
  if (!version || copy.cli.includes("_npx")) return;
  const isGone = files.some((file) => !existsSync(unquote(file)));
  const isOlder =
    version !== copy.version &&
    sortable(version).localeCompare(sortable(copy.version), "en", { numeric: true }) < 0;
  if (isGone || isOlder) writeStarter(copy, env);
}

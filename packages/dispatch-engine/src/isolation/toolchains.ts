// Compilers and interpreters are often installed among the user's own files, which a sandbox hides.
import { statSync } from "node:fs";
import { basename, delimiter, dirname, join } from "node:path";
import type { Env } from "@lorepin/core-store";
import { homeFolder, isWithin } from "@lorepin/core-store/internal";
import { entriesIn, existingRealPaths } from "./paths.ts";

/** Only the folders that hold code are listed, since `.cargo` and `.m2` themselves hold tokens. */
const IN_HOME = [
  ...[".nvm/versions", ".volta/tools", ".bun/bin", ".deno/bin", ".cache/node/corepack", ".local/share/pnpm"],
  ...[".pyenv", ".local/share/uv/python", ".local/share/uv/tools", ".rbenv", ".sdkman/candidates"],
  ...[".rustup", ".cargo/registry", "go/pkg/mod", ".m2/repository"],
  ...[".asdf/installs", ".asdf/plugins", ".tool-versions", ".local/share/mise/installs"],
];

/** Variables that name a toolchain's folder. They are passed on to the sandbox. */
export const TOOLCHAIN_VARIABLES = [
  "JAVA_HOME",
  "GOROOT",
  "RUSTUP_HOME",
  "PYENV_ROOT",
  "VIRTUAL_ENV",
  "CONDA_PREFIX",
];

const BESIDE_BIN = ["lib", "lib64", "libexec", "include", "pyvenv.cfg"];

/** The folders on the PATH, as real paths. A relative one is left out: it would mean the agent's own folder. */
export const programFolders = (env: Env): string[] =>
  existingRealPaths((env.PATH ?? "").split(delimiter)).filter((path) => statSync(path).isDirectory());

function linkedFrom(folder: string): string[] {
  const links = entriesIn(folder).filter((entry) => entry.isSymbolicLink());
  return existingRealPaths(links.map(({ name }) => join(folder, name)));
}

/** Returns the hidden folders that the programs need: their own, those beside them, and the targets of their links. */
export function toolchains(env: Env, programs: string[], isHidden: (path: string) => boolean): string[] {
  const home = homeFolder(env);
  const linked = programs.flatMap(linkedFrom).filter((path) => isHidden(path) && statSync(path).isFile());
  const bins = [...programs, ...linked.map(dirname).filter((folder) => basename(folder) === "bin")];
  const prefixes = bins.filter((bin) => basename(bin) === "bin").map(dirname);
  const found = existingRealPaths([
    ...bins,
    // A program that is part of a package needs the packages around it.
    ...linked.map((path) => path.replace(/(\/node_modules)\/.*/s, "$1")),
    // The `lib` beside ~/bin is the user's own.
    ...prefixes
      .filter((it) => !existingRealPaths([home]).includes(it))
      .flatMap((it) => BESIDE_BIN.map((name) => join(it, name))),
    ...IN_HOME.map((path) => join(home, path)),
    ...TOOLCHAIN_VARIABLES.map((name) => env[name]),
  ]).filter(isHidden);
  return found.filter((path) => !found.some((other) => other !== path && isWithin(other, path)));
}

// How each system names, finds and starts a program.

import { readFileSync, statSync } from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import { ifReachable, refusal } from "../errors.ts";
import type { System } from "./paths.ts";

type Env = Readonly<NodeJS.ProcessEnv>;

const ENDINGS = [".exe", ".cmd", ".bat"];
const ENDING = /\.(?:exe|cmd|bat)$/i;

/** The name that a program is known by, without its folder and without the ending that it has on Windows. */
export function programName(word: string): string {
  const name = word.slice(word.lastIndexOf("/") + 1);
  return name.match(/^(.*)\.(?:exe|cmd|bat|ps1)$/i)?.[1]?.toLowerCase() ?? name;
}

/** Windows ignores the case of a variable's name, which a copy of its environment does not. */
function variable(env: Env, name: string, system: System): string | undefined {
  if (system !== "win32") return env[name];
  return env[name] ?? Object.entries(env).find(([key]) => key.toUpperCase() === name)?.[1];
}

/** The folders on the PATH. */
export const searchPath = (env: Env, system: System = process.platform): string[] =>
  (variable(env, "PATH", system) ?? "")
    .split(system === "win32" ? ";" : ":")
    .flatMap((folder) => (system === "win32" ? folder.replaceAll('"', "") : folder) || []);

const isFile = (path: string): boolean =>
  ifReachable(() => statSync(path, { throwIfNoEntry: false }))?.isFile() === true;

/** The file that starts a program, by its name on the PATH or by its path. */
export function findProgram(
  program: string,
  env: Env,
  system: System = process.platform,
): string | undefined {
  const endings = system === "win32" && !ENDING.test(program) ? ENDINGS : [""];
  const places = isAbsolute(program) ? [program] : searchPath(env, system).map((it) => join(it, program));
  return places.flatMap((place) => endings.map((ending) => place + ending)).find(isFile);
}

/** What starts a program that is no batch file. Given only a name, Windows would first look in the repository. */
export const executable = (name: string, env: Env, system: System = process.platform): string =>
  (system === "win32" && findProgram(`${name}.exe`, env, system)) || name;

/** What to give to `spawn` or `execFile`. */
export type ProgramCall = [file: string, args: string[]];

/** How the batch files of npm, pnpm and Yarn name the file that they start, from their own folder. */
const SHIM_TARGET = /%~?dp0%?\\((?:\.\.|[^"%\r\n]*node_modules)\\[^"%\r\n]+)"(?: +%\*|(?<=-cli\.js"))/g;
/** What cmd takes for text wherever it stands. */
const PLAIN_FOR_CMD = /^[\p{L}\p{N} _.:\\/=@+~'-]*$/u;

function batchCall(file: string, args: string[], env: Env): ProgramCall {
  const [, named] = [...readFileSync(file, "utf8").matchAll(SHIM_TARGET)].at(-1) ?? [];
  const target = named ? join(dirname(file), ...named.split("\\")) : "";
  if (isFile(target) && ENDING.test(target)) return programCall(target, args, env, "win32");
  if (isFile(target) && /\.[cm]?js$/i.test(target)) {
    const node = [join(dirname(file), "node.exe"), findProgram("node.exe", env, "win32") ?? ""].find(isFile);
    return [node ?? process.execPath, [target, ...args]];
  }
  if (!/[&^%!]/.test(file) && args.every((it) => PLAIN_FOR_CMD.test(it)))
    return [variable(env, "COMSPEC", "win32") ?? "cmd.exe", ["/d", "/c", "call", file, ...args]];
  throw refusal(
    `${file} is a batch file, which would read its arguments as commands.`,
    "Put the program that it starts on the PATH before it.",
  );
}

/**
 * How to start a program so that its arguments stay text. On Windows, npm installs a batch file, which only cmd can
 * run, and cmd cannot pass on every text. So the file that the batch file would start is started in its place.
 */
export function programCall(
  program: string,
  args: string[],
  env: Env,
  system: System = process.platform,
): ProgramCall {
  const file = system === "win32" ? findProgram(program, env, system) : undefined;
  return file && !/\.exe$/i.test(file) ? batchCall(file, args, env) : [file ?? program, args];
}

/** Git for Windows puts only git on the PATH, and has its bash in a folder nearby. */
function gitBash(env: Env): string | undefined {
  const git = findProgram("git.exe", env, "win32");
  const nearby = git ? ["..", "../.."].map((up) => join(dirname(git), up, "bin", "bash.exe")) : [];
  return [env.CLAUDE_CODE_GIT_BASH_PATH ?? "", ...nearby].find(isFile);
}

/** How a client runs a command line. On Windows that is with PowerShell, unless it prefers Git Bash and finds it. */
export function lineCall(
  line: string,
  { env, prefersBash = false }: { env: Env; prefersBash?: boolean },
  system: System = process.platform,
): ProgramCall {
  const posixShell = system === "win32" ? prefersBash && gitBash(env) : "sh";
  if (posixShell) return [posixShell, ["-c", line]];
  const powershell = findProgram("pwsh.exe", env, system) ?? executable("powershell", env, system);
  return [powershell, ["-NoProfile", "-NonInteractive", "-Command", line]];
}

// Finds a client's program, and asks it short questions.

import { execFile } from "node:child_process";
import { accessSync, constants, statSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Env, refusal } from "@lorepin/core-store";
import { clip, homeFolder, ifReachable, isLoopback, oneLine } from "@lorepin/core-store/internal";
import { programFolders } from "../isolation/toolchains.ts";

const ANSWER_MS = 60_000;

/** What a client needs to find its login in a keychain, and to reach its provider through a company's network. */
const PASSED_ON =
  /^(?:USER|LOGNAME|LANG|LC_ALL|TZ|DBUS_SESSION_BUS_ADDRESS|XDG_RUNTIME_DIR|(?:https?|all|no)_proxy|SSL_CERT_(?:FILE|DIR)|NODE_EXTRA_CA_CERTS|DO_NOT_TRACK)$/i;

export interface ClientSpec {
  title: string;
  command: string;
  /** An older one may skip a setting that it does not know, and so run with a wider sandbox. */
  oldestVersion: string;
  /** The client's own variables that are passed on. None of them may choose who is billed. */
  variables: RegExp;
}

export interface ClientProgram {
  title: string;
  path: string;
  env: Env;
}

export function findProgram(name: string, env: Env): string | undefined {
  const isProgram = (path: string): boolean => {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  };
  return programFolders(env)
    .map((folder) => join(folder, name))
    .find((path) => ifReachable(() => isProgram(path)));
}

/** Keeps requests to a loopback address away from the user's proxy. */
export function withoutProxyFor(url: string | undefined, env: Env): Env {
  const address = URL.parse(url ?? "");
  if (!address || !isLoopback(address)) return env;
  const hosts = [env.no_proxy || env.NO_PROXY, address.hostname].filter(Boolean).join(",");
  return { ...env, no_proxy: hosts, NO_PROXY: hosts };
}

export const excerpt = (output: string): string => clip(oneLine(output), 300);

/** Runs the program to its end. By default that is in the root folder, where no project's settings apply. */
export function ask(
  { path, env }: ClientProgram,
  args: string[],
  cwd = "/",
): Promise<{ passed: boolean; stdout: string; output: string }> {
  const options = { cwd, env, timeout: ANSWER_MS, killSignal: "SIGKILL" } as const;
  return new Promise((resolve) => {
    execFile(path, args, options, (error, stdout, stderr) =>
      resolve({ passed: !error, stdout, output: stdout + stderr || (error?.message ?? "") }),
    ).stdin?.end();
  });
}

/** Throws unless the client is installed and recent enough. Its environment is built from nothing, so it holds no API key. */
export async function openProgram(spec: ClientSpec, env: Env): Promise<ClientProgram> {
  const { title, command, oldestVersion, variables } = spec;
  if (process.platform !== "linux" && process.platform !== "darwin")
    throw refusal(`${title} can run tasks only on Linux and macOS.`, "On Windows, run Lorepin in WSL 2.");
  const path = findProgram(command, env);
  if (!path)
    throw refusal(
      `${title} is not installed: there is no \`${command}\` on the PATH.`,
      "Install it, and sign in.",
    );
  const kept = Object.entries(env).filter(([name]) => PASSED_ON.test(name) || variables.test(name));
  const own = {
    HOME: homeFolder(env),
    // The client starts programs outside its sandbox, so this must hold no folder that the agent can write.
    PATH: programFolders(env).join(delimiter),
    // A managed policy may run hooks in spite of the client's switches. Ours do nothing when they see this.
    LOREPIN_MODEL_CALL: "1",
  };
  const program = { title, path, env: { ...Object.fromEntries(kept), ...own } };
  const { stdout, output } = await ask(program, ["--version"]);
  const version = stdout.match(/\d+\.\d+\.\d+/)?.[0];
  if (!version)
    throw refusal(
      `\`${command} --version\` gave no version (${excerpt(output)}).`,
      `Install ${title} again.`,
    );
  if (version.localeCompare(oldestVersion, "en", { numeric: true }) < 0)
    throw refusal(
      `${title} ${version} is too old to run tasks, which need ${oldestVersion} or later.`,
      `Run \`${command} update\`.`,
    );
  return program;
}

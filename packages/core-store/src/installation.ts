import type { ChildProcess, SpawnOptions } from "node:child_process";
import type { Env } from "./files/user-folders.ts";
import { programCall } from "./system/programs.ts";

/** The copy of the `lorepin` command that is running. Its paths are absolute. */
export interface Installation {
  version: string;
  node: string;
  /** The file that starts the command line. */
  cli: string;
  /** The file that starts a hook. */
  hook: string;
}

/**
 * Starts the `lorepin` command in a process group of its own, so that it can outlast this process and Ctrl+C does not
 * reach it twice. Without an installation, it starts the one on the PATH.
 */
export function startLorepin(
  installation: Installation | undefined,
  args: string[],
  options: Pick<SpawnOptions, "cwd" | "env" | "stdio">,
): Promise<ChildProcess> {
  // It is loaded here, since most hooks start no process.
  const { spawn } = process.getBuiltinModule("node:child_process");
  const [program, words] = installation
    ? [installation.node, [installation.cli, ...args]]
    : programCall("lorepin", args, options.env ?? process.env);
  const child = spawn(program, words, { ...options, detached: true, windowsHide: true });
  return new Promise((resolve, reject) => child.once("spawn", () => resolve(child)).once("error", reject));
}

/** Starts a command that nobody waits for or watches. It gets no pipe, which a client would wait for. */
export async function startInBackground(
  { installation, env }: { installation?: Installation; env: Env },
  args: string[],
  cwd?: string,
): Promise<void> {
  const options = { cwd, env: { ...env, LOREPIN_BACKGROUND: "1" }, stdio: "ignore" } as const;
  (await startLorepin(installation, args, options)).unref();
}

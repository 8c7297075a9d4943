// A thread that keeps the built command line loaded. Starting it takes most of the time of a short command.

import { createRequire } from "node:module";
import { PassThrough, Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { runAsWorker } from "synckit";

export interface Ran {
  status: number | null;
  stdout: string;
  stderr: string;
}

/** Files are dated by a clock that lags up to this much, and what a test writes next must count as later. */
const TICK_MS = 11;

const { main } = createRequire(import.meta.url)("../../../apps/cli/dist/lorepin.cjs");

export async function runResident(args: string[], cwd: string, env: Record<string, string>): Promise<Ran> {
  const [stdout, stderr] = [new PassThrough(), new PassThrough()];
  const caller = {
    argv: ["node", "lorepin", ...args],
    env,
    cwd: () => cwd,
    stdin: Readable.from([]),
    stdout,
    stderr,
    exitCode: 0,
  };
  await setTimeout(1);
  await main(caller);
  await setTimeout(TICK_MS);
  return { status: caller.exitCode, stdout: await text(stdout.end()), stderr: await text(stderr.end()) };
}

runAsWorker(runResident);

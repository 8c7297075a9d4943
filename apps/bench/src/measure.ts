import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { CLI, Folder } from "@lorepin/testkit";
import { report } from "./report.ts";

const ROUNDS = 41;
const WARM_UP_ROUNDS = 3;

/** Does something once, and gives the milliseconds it took. */
export type Trial = () => number | Promise<number>;

/** Times a Node process from spawn to exit. `check` makes sure that the real work was timed. */
export function processTrial(
  folder: Folder,
  args: string[],
  input = "",
  check = (_output: string) => true,
): Trial {
  return () => {
    const start = performance.now();
    const { status, stdout, stderr } = folder.run(process.execPath, args, { input });
    const elapsed = performance.now() - start;
    if (status !== 0 || !check(stdout))
      throw new Error(`Unexpected result of ${args.join(" ")}: ${stdout}${stderr}`);
    return elapsed;
  };
}

/** Times the MCP server from spawn to its answer to `tools/list`. */
export function toolsListTrial(folder: Folder): Trial {
  const line = (message: object): string => `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`;
  const params = {
    protocolVersion: "2025-11-25",
    capabilities: {},
    clientInfo: { name: "bench", version: "1" },
  };
  return async () => {
    const start = performance.now();
    const server = spawn(process.execPath, [CLI, "mcp"], { cwd: folder.path, env: folder.env });
    const closed = once(server, "close");
    const answers = createInterface({ input: server.stdout })[Symbol.asyncIterator]();
    server.stdin.write(line({ id: 1, method: "initialize", params }));
    await answers.next();
    server.stdin.write(line({ method: "notifications/initialized" }) + line({ id: 2, method: "tools/list" }));
    const { value } = await answers.next();
    const elapsed = performance.now() - start;
    server.stdin.end();
    await closed;
    if (!String(value).includes('"context"')) throw new Error(`Unexpected tools/list: ${value}`);
    return elapsed;
  };
}

export const median = (values: number[]): number =>
  values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;

/** Each run of a trial comes right after one of `bare` and is divided by it, so that a slow moment falls on both. */
async function timesBare(
  bare: Trial,
  trials: Trial[],
): Promise<{ ratio: number; ms: number; bareMs: number }[]> {
  const runs = trials.map((): { bareMs: number; ms: number }[] => []);
  for (let round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
    for (const [index, trial] of trials.entries()) {
      const run = { bareMs: await bare(), ms: await trial() };
      if (round >= 0) runs[index]?.push(run);
    }
  }
  return runs.map((own) => ({
    ratio: median(own.map(({ ms, bareMs }) => ms / bareMs)),
    ms: median(own.map(({ ms }) => ms)),
    bareMs: median(own.map(({ bareMs }) => bareMs)),
  }));
}

type Case = [name: string, atMost: number | undefined, trial: Trial];

/** Reports each case as a multiple of a baseline. */
export async function compareWith(baseline: { name: string; trial: Trial }, cases: Case[]): Promise<void> {
  const results = await timesBare(
    baseline.trial,
    cases.map(([, , trial]) => trial),
  );
  for (const [index, [name, atMost]] of cases.entries()) {
    const { ratio = Number.NaN, ms = 0, bareMs = 0 } = results[index] ?? {};
    report({
      name,
      value: ratio,
      unit: "x",
      atMost,
      detail: `${ms.toFixed(1)} ms, beside ${bareMs.toFixed(1)} ms for ${baseline.name}`,
    });
  }
}

/** Reports each case as a multiple of `node -e 0`. */
export const compare = (folder: Folder, cases: Case[]): Promise<void> =>
  compareWith({ name: "node -e 0", trial: processTrial(folder, ["-e", "0"]) }, cases);

/** The user and system seconds of a Node process, with those of its threads and of what it starts. */
export function cpuSeconds(folder: Folder, args: string[]): number {
  const script = 'TIMEFORMAT="%3U %3S"; time "$@" >/dev/null';
  const { status, stderr } = folder.run("bash", ["-c", script, "bash", process.execPath, ...args]);
  if (status !== 0) throw new Error(`${args.join(" ")} failed: ${stderr}`);
  const [user = "", system = ""] = stderr.trim().split(/\s+/).slice(-2);
  return Number(user) + Number(system);
}

/** Not `maxRSS`, which Linux starts at what the parent held. */
const PROBE = `if (require("node:worker_threads").isMainThread) process.on("exit", () =>
  console.error(require("node:fs").readFileSync("/proc/self/status", "utf8").match(/VmHWM:\\s*(\\d+)/)[1]));`;

/** Runs Node, and gives its output with the most memory that it held, in megabytes. */
export function peakMemory(
  folder: Folder,
  args: string[],
  input?: string,
): { output: string; megabytes: number; seconds: number } {
  const probe = new Folder(folder.env.HOME ?? "", {}).write("probe.cjs", PROBE);
  const start = performance.now();
  const options = { cwd: folder.path, env: folder.env, input, encoding: "utf8", maxBuffer: 2 ** 28 } as const;
  const { status, stdout, stderr } = spawnSync(process.execPath, ["--require", probe, ...args], options);
  if (status !== 0) throw new Error(`${args.join(" ")} failed: ${stderr}`);
  return {
    output: stdout,
    megabytes: (Number(stderr.trim().split("\n").at(-1)) * 1024) / 1e6,
    seconds: (performance.now() - start) / 1000,
  };
}

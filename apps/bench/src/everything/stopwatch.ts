// Times named calls, each against a `node -e 0` that ran just before it, so that a slow moment falls on both.
import { execFile } from "node:child_process";
import type { Folder } from "@lorepin/testkit";
import { median } from "../measure.ts";

interface Times {
  wall: number;
  /** User and system time of a process and its children. A call to a running server has none of its own. */
  cpu?: number;
}

/** Runs a program that must succeed. The shell's `time` is exact to a millisecond, and leaves out the shell's own start. */
function timeProcess(folder: Folder, command: string[], input = ""): Promise<Times & { output: string }> {
  const args = ["-c", 'TIMEFORMAT="%3R %3U %3S"; time "$@"', "bash", ...command];
  const options = { cwd: folder.path, env: folder.env, maxBuffer: 2 ** 28 };
  return new Promise((resolve, reject) => {
    const child = execFile("bash", args, options, (error, output, stderr) => {
      if (error) return reject(new Error(`${command.join(" ")} failed: ${output}${stderr}`));
      const [wall = 0, user = 0, system = 0] = stderr.trim().split(/\s+/).slice(-3).map(Number);
      resolve({ output, wall: wall * 1000, cpu: (user + system) * 1000 });
    });
    child.stdin?.end(input);
  });
}

export class Stopwatch {
  readonly #folder: Folder;
  readonly #ratios = new Map<string, Times[]>();
  /** Calls are not counted while caches are still being filled. */
  isWarm = false;

  constructor(folder: Folder) {
    this.#folder = folder;
  }

  async process(name: string, command: string[], input?: string): Promise<string> {
    const bare = await this.#bare();
    const { output, wall, cpu = 0 } = await timeProcess(this.#folder, command, input);
    this.#add(name, { wall: wall / bare.wall, cpu: cpu / (bare.cpu ?? 0) });
    return output;
  }

  async call<Result>(name: string, call: () => Promise<Result>): Promise<Result> {
    const [bare, start] = [await this.#bare(), performance.now()];
    const result = await call();
    this.#add(name, { wall: (performance.now() - start) / bare.wall });
    return result;
  }

  /** The median ratios of each name. */
  results(): Map<string, Times> {
    const medians = (runs: Times[]): Times => ({
      wall: median(runs.map(({ wall }) => wall)),
      cpu: runs[0]?.cpu === undefined ? undefined : median(runs.map(({ cpu = 0 }) => cpu)),
    });
    return new Map(Array.from(this.#ratios, ([name, runs]) => [name, medians(runs)]));
  }

  #bare(): Promise<Times> {
    return timeProcess(this.#folder, [process.execPath, "-e", "0"]);
  }

  #add(name: string, ratios: Times): void {
    if (this.isWarm) this.#ratios.set(name, [...(this.#ratios.get(name) ?? []), ratios]);
  }
}

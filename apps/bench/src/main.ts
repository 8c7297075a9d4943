// Speed as a multiple of `node -e 0` in the same run, and memory. Exits with 1 if a target is missed.
import { CLI, ClaudeSession, type Folder, HOOK, Sandbox } from "@lorepin/testkit";
import { busyProject, hugeTranscript } from "./fixtures.ts";
import { peakMemory, processTrial, type Trial, timesBare, toolsListTrial } from "./measure.ts";

const TRANSCRIPT_BYTES = 600e6;

function report(
  name: string,
  figure: number,
  target: number | undefined,
  unit: string,
  detail: string,
): void {
  const isMissed = target !== undefined && !(figure <= target);
  const verdict =
    target === undefined ? "no target" : `at most ${target}${unit}: ${isMissed ? "MISSED" : "ok"}`;
  const value = figure.toFixed(unit === "x" ? 2 : 0) + unit;
  console.log(`${name.padEnd(40)}${value.padStart(7)}  ${verdict.padEnd(24)}${detail}`);
  if (isMissed) process.exitCode = 1;
}

async function speed(): Promise<void> {
  using box = new Sandbox();
  console.error("Making projects of 50,000 and 2,000 files, each with 100 conversations and 100,000 events.");
  const [project, usual] = [busyProject(box, 50_000), busyProject(box, 2000)];
  const command = (folder: Folder, args: string[], expected: string): Trial =>
    processTrial(folder, [CLI, ...args], "", (output) => output.includes(expected));
  const elsewhere = box.repo("other").at("a/b");
  elsewhere.write("file", "");
  const start = new ClaudeSession(project).payload("SessionStart", { source: "startup" });
  const isWhole = (output: string): boolean =>
    output.includes("Add notes") && !output.includes("not caught up");
  const outside = (event: string): Trial =>
    processTrial(
      elsewhere,
      [HOOK, "claude-code"],
      new ClaudeSession(elsewhere).payload(event),
      (output) => output === "",
    );
  const startHook = processTrial(project, [HOOK, "claude-code"], start, isWhole);
  let commits = 0;
  const afterCommit: Trial = () => {
    project.git("commit", "--amend", "--message", `Add notes, take ${++commits}`);
    return startHook();
  };
  const compare = async (
    cases: [name: string, target: number | undefined, trial: Trial][],
  ): Promise<void> => {
    const results = await timesBare(
      processTrial(project, ["-e", "0"]),
      cases.map(([, , trial]) => trial),
    );
    for (const [index, [name, target]] of cases.entries()) {
      const { ratio = Number.NaN, ms = 0, bareMs = 0 } = results[index] ?? {};
      report(name, ratio, target, "x", `${ms.toFixed(1)} ms, beside ${bareMs.toFixed(1)} ms for node -e 0`);
    }
  };
  await compare([
    ["Start hook, nothing to catch up", 2.5, startHook],
    ["SessionStart hook outside a project", 1.3, outside("SessionStart")],
    ["Stop hook outside a project", 1.3, outside("Stop")],
    ["SessionEnd hook outside a project", 1.3, outside("SessionEnd")],
    ["MCP server, start to tools/list", 4, toolsListTrial(project)],
  ]);
  await compare([
    ["todo add", 4, command(project, ["todo", "add", "One more"], "Added")],
    ["status, 2,000 files", 6, command(usual, ["status"], "second batch")],
    ["status, 50,000 files", undefined, command(project, ["status"], "second batch")],
  ]);
  // On its own, since each commit leaves the disk busy for whatever is timed next.
  await compare([["Start hook, after an outside commit", undefined, afterCommit]]);
}

function memory(): void {
  using box = new Sandbox();
  console.error("Writing a 600 MB transcript.");
  const repo = box.repo();
  const file = hugeTranscript(repo, TRANSCRIPT_BYTES);
  const bare = peakMemory(box, ["-e", "0"]).megabytes;
  const runs = {
    "600 MB transcript, handoff --transcript": ["handoff", "--transcript", file],
    "600 MB transcript, init": ["init", "--no-install", "-C", repo.path],
  };
  for (const [name, args] of Object.entries(runs)) {
    const { output, megabytes, seconds } = peakMemory(box, [CLI, ...args]);
    const told = args[0] === "init" ? repo.lorepin("brief") : output;
    if (!told.includes("the last of the modules"))
      throw new Error(`The transcript was not read to its end: ${told}`);
    report(
      name,
      megabytes,
      200,
      " MB",
      `${(megabytes / bare).toFixed(1)}x bare Node, ${seconds.toFixed(1)} s`,
    );
  }
}

const [only] = process.argv.slice(2);
if (only !== "memory") await speed();
if (only !== "speed") memory();

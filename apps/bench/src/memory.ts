import { CLI, Sandbox } from "@lorepin/testkit";
import { hugeTranscript } from "./fixtures.ts";
import { peakMemory } from "./measure.ts";
import { report } from "./report.ts";

const TRANSCRIPT_BYTES = 600e6;

export function memory(): void {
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
    const detail = `${(megabytes / bare).toFixed(1)}x bare Node, ${seconds.toFixed(1)} s`;
    report({ name, value: megabytes, unit: " MB", digits: 0, atMost: 200, detail });
  }
}

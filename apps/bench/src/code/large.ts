// The code tools on spring-framework: the running server against `rg -nw`, and the command line against `node -e 0`.
import { createHash } from "node:crypto";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { requireLocation } from "@lorepin/core-store";
import { withCodeMap } from "@lorepin/summarizer";
import { CLI, type Folder, Sandbox } from "@lorepin/testkit";
import { median, processTrial } from "../measure.ts";
import { report } from "../report.ts";
import { type RunningServer, startServer } from "./large-server.ts";

const SAMPLES = 40;
/** The index reads a file again until it is this old. */
const SETTLE_MS = 2100;

/** A source file, and one of the names that it defines. */
interface Sample {
  path: string;
  name: string;
}

interface Question {
  label: string;
  tool: string;
  input(sample: Sample): Record<string, string>;
  /** What the answer must hold. */
  expected: keyof Sample;
}

const QUESTIONS: Question[] = [
  { label: "refs", tool: "refs", input: ({ name }) => ({ name }), expected: "name" },
  { label: "search for a name", tool: "search", input: ({ name }) => ({ query: name }), expected: "name" },
  { label: "read a file", tool: "read", input: ({ path }) => ({ file: path }), expected: "path" },
  {
    label: "read a symbol",
    tool: "read",
    input: ({ path, name }) => ({ file: `${path}#${name}` }),
    expected: "name",
  },
];

function shuffled<T>(items: T[], seed: string, keyOf: (item: T) => string): T[] {
  const keyed = items.map((item) => ({
    item,
    key: createHash("sha256")
      .update(seed + keyOf(item))
      .digest("hex"),
  }));
  return keyed.sort((a, b) => (a.key < b.key ? -1 : 1)).map(({ item }) => item);
}

/** Every Java file outside the tests is as likely, and so is each of its symbols. No file or name comes twice. */
const samplesOf = (repo: Folder, seed: string): Promise<Sample[]> =>
  withCodeMap(requireLocation(repo.path), { env: repo.env }, ({ files, db }) => {
    const sources = files.filter(({ path }) => /\/src\/main\/java\/.*\.java$/.test(path));
    const byName = new Map<string, Sample>();
    for (const { path, content } of shuffled(sources, seed, (it) => it.path)) {
      const name = shuffled(db.outline(content)?.symbols ?? [], seed + path, (it) => it.name)[0]?.name;
      if (name && !byName.has(name)) byName.set(name, { path, name });
    }
    return [...byName.values()];
  });

async function timed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Each time is divided by that of the baseline just before it, so that a slow moment falls on both. */
function reportRatios(
  name: string,
  runs: { ms: number; baseMs: number }[],
  base: string,
  atMost?: number,
): void {
  const ratios = runs.map(({ ms, baseMs }) => ms / baseMs).sort((a, b) => a - b);
  const tail = `90th percentile ${ratios[Math.floor(ratios.length * 0.9)]?.toFixed(2)}x, slowest ${ratios.at(-1)?.toFixed(2)}x`;
  const [ms, baseMs] = [median(runs.map((it) => it.ms)), median(runs.map((it) => it.baseMs))];
  const detail = `${ms.toFixed(1)} ms, beside ${baseMs.toFixed(1)} ms for ${base}; ${tail}`;
  report({ name, value: median(ratios), unit: "x", atMost, detail });
}

let edits = 0;

/** Adds a class to the file, and returns its name. */
function edit(repo: Folder, path: string): string {
  const name = `AddedByEdit${++edits}`;
  repo.write(path, `${repo.read(path)}\nclass ${name} {}\n`);
  return name;
}

async function ask(
  server: RunningServer,
  { tool, input, expected }: Question,
  sample: Sample,
): Promise<string> {
  const answer = await server.call(tool, input(sample));
  if (!answer.includes(sample[expected]))
    throw new Error(`Unexpected answer about ${sample.name}: ${answer}`);
  return answer;
}

async function onServer(repo: Folder, samples: Sample[]): Promise<void> {
  await using server = await startServer(repo);
  // This also warms the server up.
  for (const [index, { path }] of samples.splice(0, 5 * QUESTIONS.length).entries()) {
    const [name, question] = [edit(repo, path), QUESTIONS[index % QUESTIONS.length] as Question];
    const answer = await ask(server, question, { path, name });
    if (!answer.includes(name) || !answer.includes(path)) throw new Error(`An edit was not seen: ${answer}`);
  }
  for (const question of QUESTIONS) {
    for (const isEdited of [false, true]) {
      const runs = [];
      for (const sample of samples.splice(0, SAMPLES)) {
        const baseMs = await timed(() => {
          if (repo.run("rg", ["-nw", sample.name, "."]).status !== 0)
            throw new Error("rg is missing, or found nothing.");
        });
        if (isEdited) edit(repo, sample.path);
        runs.push({ baseMs, ms: await timed(() => ask(server, question, sample)) });
      }
      reportRatios(`Server: ${question.label}${isEdited ? ", after an edit" : ""}`, runs, "rg -nw", 0.5);
    }
  }
  report({ name: "Server: memory", value: server.megabytes(), unit: " MB", digits: 0 });
}

async function onCommandLine(repo: Folder, samples: Sample[]): Promise<void> {
  const bare = processTrial(repo, ["-e", "0"]);
  for (const isEdited of [false, true]) {
    await sleep(SETTLE_MS);
    for (const { label, tool, input, expected } of QUESTIONS) {
      const runs = [];
      for (const sample of samples.splice(0, isEdited ? SAMPLES / 4 : SAMPLES)) {
        const args = [CLI, tool, ...Object.values(input(sample))];
        const command = processTrial(repo, args, "", (answer) => answer.includes(sample[expected]));
        const baseMs = await bare();
        if (isEdited) edit(repo, sample.path);
        runs.push({ baseMs, ms: await command() });
      }
      reportRatios(
        `Command: ${label}${isEdited ? ", after an edit" : ""}`,
        runs,
        "node -e 0",
        isEdited ? undefined : 8,
      );
    }
  }
}

/** `folder` holds a clone called spring-framework, which is not changed. */
export async function large(folder: string, { seed = "1" }: { seed?: string } = {}): Promise<void> {
  using box = new Sandbox();
  box.git("clone", "--quiet", "--shared", join(folder, "spring-framework"), "spring");
  const repo = box.at("spring");
  // A project in use has a store, and rules on what its agents may read.
  repo.write(
    ".claude/settings.json",
    JSON.stringify({ permissions: { deny: ["Read(./.env)", "Read(**/*.key)"] } }),
  );
  repo.lorepin("init", "--no-install", "--no-instructions");
  repo.lorepin("index");
  const samples = await samplesOf(repo, seed);
  await onServer(repo, samples);
  await onCommandLine(repo, samples);
}

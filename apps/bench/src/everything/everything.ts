// Every command, hook, default tool and API call, on real repositories, as multiples of `node -e 0`.
import { globSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { CLI, Sandbox, startHookServer, startScriptedModel, startServer } from "@lorepin/testkit";
import { report } from "../report.ts";
import { hooks, tools } from "./agents.ts";
import { asCommand, OPERATIONS, throughApi } from "./interfaces.ts";
import { occasional } from "./occasional.ts";
import { everyday, NOT_TIMED } from "./operations.ts";
import { type BenchProject, makeProject } from "./project.ts";
import { Stopwatch } from "./stopwatch.ts";

const LARGE_FILES = 5000;
const START_HOOK = "Hook SessionStart";

/** Repeats the steps after a first round that fills the caches, and reports each name, the slowest first. */
async function section(
  title: string,
  { repo }: BenchProject,
  { rounds, atMost }: { rounds: number; atMost?(name: string): number | undefined },
  steps: (watch: Stopwatch, round: number) => Promise<void>,
): Promise<void> {
  const watch = new Stopwatch(repo);
  for (let round = 0; round <= rounds; round++) {
    watch.isWarm = round > 0;
    await steps(watch, round);
  }
  console.log(`\n${title}`);
  const rows = Array.from(watch.results(), ([name, { wall, cpu }]) => ({
    name,
    value: Math.max(wall, cpu ?? 0),
    detail: cpu === undefined ? "" : `${wall.toFixed(2)}x by the clock, ${cpu.toFixed(2)}x in CPU time`,
  }));
  for (const row of rows.sort((a, b) => b.value - a.value))
    report({ ...row, unit: "x", atMost: atMost?.(row.name) });
}

function requireAll(what: string, all: Iterable<string>, timed: string[]): void {
  const missing = [...all].filter((name) => !timed.includes(name));
  if (missing.length > 0) throw new Error(`These ${what} are not timed: ${missing.join(", ")}.`);
}

async function inRepository(source: string): Promise<void> {
  using box = new Sandbox();
  let written = 0;
  await using model = await startScriptedModel([], ({ messages }) =>
    messages.length > 1
      ? "Done."
      : { tool: "write_file", input: { path: `part-${++written}.txt`, content: "new\n" } },
  );
  Object.assign(box.env, { ANTHROPIC_API_KEY: "dummy", ANTHROPIC_BASE_URL: model.url });
  const project = await makeProject(box, source);
  const { repo } = project;
  const files = repo.git("ls-files").split("\n").length;
  const name = `${basename(source)} (${files.toLocaleString("en")} files)`;
  const seen = new Set<string>();

  const limit = { rounds: 9, atMost: () => (files > LARGE_FILES ? 10 : 4) };
  await section(`Everyday commands in ${name}`, project, limit, async (watch, round) => {
    await everyday(asCommand(watch, seen), project, round);
    await watch.process("--help", [process.execPath, CLI, "--help"]);
  });

  await using server = await startHookServer(repo);
  const hookLimit = { rounds: 21, atMost: (it: string) => (it === START_HOOK ? 2 : undefined) };
  await section(`Hooks in ${name}`, project, hookLimit, (watch) => hooks(watch, project, server));
  const listed = ((await server.request("tools/list")).tools as { name: string }[]).map((it) => it.name);
  await section(`Tools in ${name}`, project, { rounds: 9 }, async (watch) =>
    requireAll("tools", listed, [...(await tools(watch, project, server)), "hook"]),
  );

  await section(`Other commands in ${name}`, project, { rounds: 3 }, (watch, round) =>
    occasional(asCommand(watch, seen), project, round),
  );
  requireAll("operations", OPERATIONS.keys(), [...seen, ...Object.values(NOT_TIMED).flat()]);

  await using dashboard = await startServer(repo, "dashboard", "--no-open");
  await section(`The API in ${name}`, project, { rounds: 3 }, async (watch, round) => {
    const run = await throughApi(watch, repo, dashboard);
    for (const steps of [everyday, occasional]) await steps(run, project, 20 + round);
  });
}

/** `folder` holds clones, which are not changed. */
export async function everything(folder: string, { only }: { only?: string }): Promise<void> {
  for (const name of only?.split(",") ?? globSync("*/.git", { cwd: folder }).map(dirname))
    await inRepository(join(folder, name));
}

// Runs what is due in the project at hand, and then the agents that this has queued. Have cron start it each morning,
// with ANTHROPIC_API_KEY set, in a project whose .lorepin/config.json is the file beside this and is trusted.
// With --now it does not wait for the night.
import { runOperation } from "@lorepin/core-store";
import { catalog, SCHEMAS } from "@lorepin/workflows/catalog";

// Only the commands that connect a client or share telemetry start this copy again.
const commands = catalog({ node: process.execPath, cli: "", hook: "", version: "" });

async function run(group: string, name: string, input: object = {}): Promise<void> {
  const entry = commands[group];
  const load = typeof entry === "object" ? entry.commands[name] : undefined;
  if (!load) throw new Error(`There is no command ${group} ${name}.`);
  const { text, warnings, failed } = await runOperation(await load(), input, {
    cwd: process.cwd(),
    env: process.env,
    schemas: SCHEMAS,
  });
  console.log([text, ...warnings].join("\n"));
  if (failed) process.exitCode = 1;
}

if (process.argv.includes("--now")) await run("automation", "run", { id: "nightly-review" });
else await run("automation", "fire");
await run("dispatch", "run", { all: true, source: "automation" });

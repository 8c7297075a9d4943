// Runs the automations that are due in the project at hand, and then the agents that they have queued. Have cron start
// it each morning, with ANTHROPIC_API_KEY set, in a project whose .lorepin/config.json is the file beside this, trusted.
import { collect, drain, readSetup, trustIn } from "@lorepin/automations";
import { openProject, requireLocation, runOperation } from "@lorepin/core-store";
import { handlers, SCHEMAS } from "@lorepin/workflows/automations";
import { catalog } from "@lorepin/workflows/catalog";

const host = { cwd: process.cwd(), env: process.env, schemas: SCHEMAS };
const project = openProject(requireLocation(host.cwd), host);
const setup = readSetup(project.location, host.env);
const since = trustIn(setup, project.location, host.env);
if (since instanceof Error) throw since;

const { due, faults } = await collect({ project, setup, since });
for (const automation of due)
  await drain({ project, setup, handlers, signal: AbortSignal.timeout(60_000) }, automation);
project.store.close();

// The paths are only for commands that start Lorepin again, as sharing telemetry does.
const { dispatch } = catalog({ node: process.execPath, cli: "", hook: "", version: "" });
const run = typeof dispatch === "object" && (await dispatch.commands.run?.());
if (!run) throw new Error("The catalog has no `dispatch run`.");
const { text, warnings, failed } = await runOperation(run, { all: true, source: "automation" }, host);
console.log([text, ...warnings, ...faults].join("\n"));
process.exitCode = failed || faults.length > 0 ? 1 : 0;

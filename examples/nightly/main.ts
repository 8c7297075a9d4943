// Runs the automations that are due in the project at hand, and then the agents that they have queued. Have cron start
// it each morning, with ANTHROPIC_API_KEY set, in a project whose .lorepin/config.json is the file beside this, trusted.
import { collect, drain, readSetup, trustIn } from "@lorepin/automations";
import { openLorepin } from "@lorepin/sdk";

const lorepin = await openLorepin({ cwd: process.cwd() });
const project = lorepin.openProject();
const setup = readSetup(project.location, project.env);
const since = trustIn(setup, project.location, project.env);
if (since instanceof Error) throw since;

const { due, errors } = await collect({ project, setup, since });
for (const automation of due)
  await drain({ project, setup, signal: AbortSignal.timeout(60_000) }, automation);
project.store.close();

const { text, warnings, failed } = await lorepin.run("dispatch run", { all: true, source: "automation" });
console.log([text, ...warnings, ...errors].join("\n"));
process.exitCode = failed || errors.length > 0 ? 1 : 0;

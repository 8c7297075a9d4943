// Has an agent review yesterday's work, on a machine without Lorepin's daemon. Copy the config.json beside this file to
// your project's .lorepin folder, and run `lorepin trust`. Then have cron start this there, with ANTHROPIC_API_KEY set.
import { openLorepin } from "@lorepin/sdk";

const lorepin = await openLorepin({ cwd: process.cwd() });

// The automation only queues the task.
const queued = await lorepin.run("automation run", { id: "nightly-review" });
const done = await lorepin.run("dispatch run", { all: true, source: "automation" });

for (const { text, warnings } of [queued, done]) console.log([text, ...warnings].join("\n"));
process.exitCode = queued.failed || done.failed ? 1 : 0;

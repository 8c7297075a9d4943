// Without an API key, `dispatch run` offers the user's own coding agents.

import { isLorepinError } from "@lorepin/core-store";
import type { ConnectedClient } from "../clients/client.ts";
import type { Task } from "../queue/task.ts";
import type { DispatchEngine } from "../run/engine.ts";
import { CLIENTS, type ClientName } from "../settings.ts";

function lacksKey(engine: DispatchEngine, task: Task): boolean {
  try {
    const plan = engine.plan(task, {});
    if (plan.runner === "api" && !plan.agent.runner && !plan.obstacle) engine.chat(plan);
    return false;
  } catch (error) {
    // Any other error comes up again when the task is run.
    return isLorepinError(error, "MODEL_FAILED");
  }
}

async function readyClients(engine: DispatchEngine): Promise<[ClientName, ConnectedClient][]> {
  const results = await Promise.allSettled(CLIENTS.map((name) => engine.client(name)));
  return CLIENTS.flatMap((name, index) =>
    results[index]?.status === "fulfilled" ? [[name, results[index].value]] : [],
  );
}

/** A yes holds for this command, and for the agents that name no runner. `--yes` does not choose between two clients. */
export async function offerClients(engine: DispatchEngine, tasks: Task[]): Promise<void> {
  if (!tasks.some((task) => lacksKey(engine, task))) return;
  const { ui } = engine.context;
  const ready = await readyClients(engine);
  for (const [name, { description }] of ready) {
    const question = `There is no API key. Run with ${description}?`;
    if (!(await ui.confirm(question, false, { isRisky: true, isGuess: ready.length > 1 }))) continue;
    engine.defaultRunner = name;
    return ui.aside(`\`lorepin config set dispatch.runner ${name}\` makes that the default.`);
  }
  for (const [name, { description }] of ready)
    ui.aside(`Add \`--runner ${name}\` to run with ${description}.`);
}

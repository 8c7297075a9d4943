// What shared telemetry is told of dispatched runs.
import { spawn } from "node:child_process";
import { once } from "node:events";
import type { Launch } from "@lorepin/clients";
import {
  type Context,
  explain,
  isInitialized,
  locate,
  type Operation,
  type Project,
} from "@lorepin/core-store";
import { Protocols, Queue, type Task } from "@lorepin/dispatch-engine";
import { ifSharing, randomId } from "@lorepin/telemetry";
import { sharingOperations } from "@lorepin/telemetry/sharing";
import { MAX_COUNT, type Observation, observation } from "@lorepin/telemetry/wire";

const SAMPLE = 3;

const bounded = (count: number): number => Math.min(MAX_COUNT, Math.round(count));

/** Field by field, so that nothing which is added to a run is ever shared by accident. */
function observe({ store }: Project, { type, run }: Task): Observation[] {
  if (!run?.turns || !run.format || run.format === "auto") return [];
  const protocols = run.protocols.map((id) => new Protocols(store).find(id).text).join("");
  const { outcome, model } = observation.shape;
  return [
    {
      id: randomId(),
      taskType: type,
      outcome: outcome.options.find((it) => it === run.outcome) ?? "other",
      model: model.options.find((it) => run.model?.includes(`-${it}-`)) ?? "other",
      format: run.format,
      turns: run.turns,
      inputTokens: bounded(run.tokens.input),
      outputTokens: bounded(run.tokens.output),
      cacheReadTokens: bounded(run.tokens.cacheRead),
      cacheWriteTokens: bounded(run.tokens.cacheWrite),
      protocolTokens: Math.ceil(protocols.length / 4),
      latencyMs: bounded(run.phases.model ?? 0),
    },
  ];
}

function latestRuns({ cwd, project }: Context): Observation[] {
  const location = locate(cwd);
  if (!location || !isInitialized(location)) return [];
  const tasks = new Queue(project()).list({ limit: 1000 });
  return tasks
    .filter(({ run }) => run?.endedAt)
    .slice(0, SAMPLE)
    .flatMap((task) => observe(project(), task));
}

export const { status, enable, disable, preview, sync } = sharingOperations(latestRuns);

/** A process of its own does the sending, so that a slow collector holds nobody up. */
async function share(context: Context, tasks: Task[], { node, cli }: Launch): Promise<void> {
  const isDue = await ifSharing(context.env, (outbox) => {
    outbox.add(tasks.flatMap((task) => observe(context.project(), task)));
    return outbox.isDue();
  });
  if (!isDue) return;
  const options = { env: context.env, detached: true, stdio: "ignore", windowsHide: true } as const;
  const child = spawn(node, [cli, "telemetry", "sync", "--daily"], options);
  child.unref();
  await once(child, "spawn");
}

/** Wraps `dispatch run`. */
export const sharingRuns = (operation: Operation, launch: Launch): Operation => ({
  ...operation,
  async run(context, input) {
    const output = (await operation.run(context, input)) as Task[] | Task | null;
    const tasks = input.dryRun ? [] : [output ?? []].flat();
    if (tasks.length > 0)
      await share(context, tasks, launch).catch((error) =>
        context.warn(`Nothing was shared: ${explain(error)}`),
      );
    return output;
  },
});

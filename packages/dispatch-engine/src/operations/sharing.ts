// Turns dispatched runs into observations for shared telemetry.

import { type Context, defineOperation, explain, locate, type Project } from "@lorepin/core-store";
import { ago, isInitialized, startInBackground } from "@lorepin/core-store/internal";
import {
  batchBody,
  ifSharing,
  MAX_COUNT,
  nextBatch,
  type Observation,
  type ObservationBatch,
  observation,
  randomSharingId,
} from "@lorepin/telemetry/internal";
import * as z from "zod";
import { Protocols } from "../protocols/registry.ts";
import { Queue } from "../queue/queue.ts";
import type { Task } from "../queue/task.ts";

const SAMPLE = 3;

const bounded = (count: number): number => Math.min(MAX_COUNT, Math.round(count));

/** The fields are copied one by one, so that a field which is later added to runs is never shared by accident. */
function observe({ store }: Project, { type, run }: Task): Observation[] {
  // A client adds a prompt of its own, so its figures say nothing about Lorepin's formats.
  if (!run?.turns || run.client || !run.format || run.format === "auto") return [];
  const protocols = run.protocols.map((id) => new Protocols(store).find(id).text).join("");
  const { outcome, model } = observation.shape;
  return [
    {
      id: randomSharingId(),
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

const NO_ID = "0".repeat(32);

const MADE_UP: Observation = {
  id: NO_ID,
  taskType: "refactor",
  outcome: "done",
  model: "sonnet",
  format: "natural_language",
  turns: 0,
  inputTokens: 0,
  outputTokens: 0,
  cacheReadTokens: 0,
  cacheWriteTokens: 0,
  protocolTokens: 0,
  latencyMs: 0,
};

export const preview = defineOperation({
  name: "telemetry preview",
  summary: "Print exactly what would be sent next",
  effect: "read",
  input: z.object({}),
  async run(context): Promise<ObservationBatch> {
    const kept = await ifSharing(context.env, (outbox) => ({
      next: nextBatch(outbox),
      sent: outbox.read("sent"),
    }));
    if (kept?.next) return kept.next;
    if (kept?.sent) {
      context.warn(`Nothing waits. This was sent ${ago(kept.sent.at)}.`);
      return kept.sent.value;
    }
    const own = latestRuns(context).map((it) => ({ ...it, id: NO_ID }));
    const sample = own.length > 0 ? "your latest runs" : "a run";
    context.warn(
      `${kept ? "Nothing waits" : "Sharing is off, so nothing is sent"}. This is how ${sample} would look, with random ids for the zeros.`,
    );
    return { version: 1, installation: NO_ID, observations: own.length > 0 ? own : [MADE_UP] };
  },
  render: (batch) => batchBody(batch).trimEnd(),
});

/** Queues ended runs for sharing, if that is on. A background process sends them, so a slow collector delays nobody. */
export async function shareRuns(context: Context, tasks: Task[]): Promise<void> {
  if (tasks.length === 0) return;
  try {
    const isDue = await ifSharing(context.env, (outbox) => {
      outbox.add(tasks.flatMap((task) => observe(context.project(), task)));
      return outbox.isDue();
    });
    if (isDue) await startInBackground(context, ["telemetry", "sync", "--daily"]);
  } catch (error) {
    context.warn(`Nothing was shared: ${explain(error)}`);
  }
}

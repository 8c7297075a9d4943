import {
  type Context,
  clip,
  defineOperation,
  LorepinError,
  nameBranch,
  oneLine,
  plural,
  printable,
  refusal,
  visible,
} from "@lorepin/core-store";
import * as z from "zod";
import { attemptField, taskId } from "../fields.ts";
import { Leases } from "../queue/leases.ts";
import type { Queue } from "../queue/queue.ts";
import type { Run, Task } from "../queue/task.ts";
import { type Step, stepsOf } from "../queue/transcript.ts";
import { applyChanges, closeReview, diffOf } from "../review.ts";
import type { Changes } from "../run/report.ts";
import { leftOutRows, taskRows } from "./render.ts";

const STOPPING_MS = 10_000;

type Choice = { id: string; attempt?: number };

function choose(
  context: Context,
  { id, attempt }: Choice,
): { queue: Queue; task: Task; runs: Run[]; run: Run | null } {
  const { queue } = Leases.upToDate(context.project());
  const task = queue.find(id);
  const runs = queue.runs(task.id);
  const run = attempt ? runs.find((it) => it.attempt === attempt) : task.run;
  if (run !== undefined) return { queue, task, runs, run };
  throw new LorepinError("NOT_FOUND", `Task ${task.id} has had ${plural(runs.length, "run")}.`, {
    hint: "Leave out the attempt.",
  });
}

function changesOf({ id }: Task, run: Run | null, runs: Run[]): Changes {
  if (run?.changes && run.review === "open") return run.changes;
  if (
    run?.outcome === "cancelled" &&
    !run.changes &&
    Date.now() - Date.parse(run.endedAt ?? "") < STOPPING_MS
  )
    throw refusal(`Task ${id} has no changes yet, and may still be stopping.`, "Try again in a moment.");
  const other = runs.findLast(({ review }) => review === "open");
  const problem = run?.review
    ? `The changes of task ${id} were ${run.review} already.`
    : `Task ${id} has no changes to review.`;
  throw new LorepinError("NOT_FOUND", problem, {
    hint: other
      ? `Run ${other.attempt} has some: add --attempt ${other.attempt}.`
      : `\`lorepin dispatch show ${id}\` tells how it stands.`,
  });
}

const stepText = ({ kind, tool, text }: Step): string =>
  printable(`── ${kind === "text" ? "agent" : kind}${tool ? ` ${tool}` : ""}\n${text.trimEnd()}`);

const keptLine = (kept: string[]): string =>
  kept.length > 0 ? `\nBranch ${kept.join(", ")} stays, since it has been changed or is checked out.` : "";

export const show = defineOperation({
  name: "dispatch show",
  summary: "Show a task, its result and what it cost",
  effect: "read",
  input: z.object({
    id: taskId,
    attempt: attemptField,
    transcript: z.boolean().default(false).describe("Also all that the agent was told, said and did"),
  }),
  positional: ["id"],
  run(context, input) {
    const { task, runs, run } = choose(context, input);
    const transcript = input.transcript && run ? stepsOf(context.project().store, run.id) : undefined;
    return { ...task, run, runs, transcript };
  },
  render: ({ transcript = [], runs, ...task }) =>
    [
      taskRows({ ...task, run: runs.at(-1) ?? null }, task.run, runs).join("\n"),
      ...transcript.map(stepText),
    ].join("\n\n"),
});

export const diff = defineOperation({
  name: "dispatch diff",
  summary: "Show what a task's agent changed",
  effect: "read",
  input: z.object({ id: taskId, attempt: attemptField }),
  positional: ["id"],
  async run(context, input) {
    const { task, run, runs } = choose(context, input);
    const changes = changesOf(task, run, runs);
    for (const line of leftOutRows(run?.leftOut ?? [])) context.warn(line);
    return { id: task.id, ...changes, diff: await diffOf(context.project(), changes) };
  },
  render: ({ diff }) => visible(diff).replace(/\n$/, ""),
});

export const apply = defineOperation({
  name: "dispatch apply",
  summary: "Put a task's changes into your working tree, without committing them",
  effect: "write",
  input: z.object({
    id: taskId,
    attempt: attemptField,
    force: z.boolean().default(false).describe("Even though the run did not succeed, or files were left out"),
  }),
  positional: ["id"],
  async run(context, input) {
    const { queue, task, run, runs } = choose(context, input);
    const changes = changesOf(queue.idle(task.id), run, runs);
    if (run?.outcome !== "done" && !input.force) {
      throw refusal(
        `That run did not succeed${run?.reason ? `: ${run.reason}` : "."}`,
        "Add --force to apply its changes all the same.",
      );
    }
    if (run?.leftOut.length && !input.force)
      throw refusal(
        `The diff lacks some of the agent's work: ${clip(oneLine(run.leftOut.join(", ")), 300)}.`,
        "Add --force to apply the rest.",
      );
    const here = await context.project().branch();
    if (here !== task.branch)
      context.warn(`It was queued on ${nameBranch(task.branch)}, and this is ${nameBranch(here)}.`);
    await applyChanges(context.project(), changes);
    const keptBranches = await closeReview(context.project(), queue, task.id, run as Run);
    return { ...queue.announce("applied", task.id), files: changes.files, keptBranches };
  },
  render: ({ id, files, keptBranches }) =>
    `Applied task ${id}: ${plural(files.length, "file")} changed, and nothing staged or committed.${keptLine(keptBranches)}`,
});

export const discard = defineOperation({
  name: "dispatch discard",
  summary: "Throw a task's changes away, with their branch",
  effect: "write",
  input: z.object({ id: taskId }),
  positional: ["id"],
  async run(context, input) {
    const { queue, task, runs } = choose(context, input);
    const { commit } = changesOf(task, runs.findLast(({ review }) => review === "open") ?? task.run, runs);
    const keptBranches = await closeReview(context.project(), queue, task.id);
    return { ...queue.find(task.id), commit, keptBranches };
  },
  render: ({ id, commit, keptBranches }) =>
    `Discarded the changes of task ${id} (they were commit ${commit.slice(0, 12)}).${keptLine(keptBranches)}`,
});

export const remove = defineOperation({
  name: "dispatch remove",
  summary: "Delete a task and its transcripts",
  effect: "write",
  worksPaused: true,
  input: z.object({ id: taskId }),
  positional: ["id"],
  run(context, input) {
    const { queue, task, runs } = choose(context, input);
    if (runs.some(({ review }) => review === "open"))
      throw refusal(`Task ${task.id} has changes to review.`, "Apply or discard them first.");
    queue.remove(task.id);
    return task;
  },
  render: ({ id }) => `Removed task ${id}.`,
});

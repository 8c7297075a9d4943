import { type Context, defineOperation, LorepinError, refusal } from "@lorepin/core-store";
import { clip, nameBranch, oneLine, plural, printable, showInvisible } from "@lorepin/core-store/internal";
import * as z from "zod";
import { attemptField, taskId } from "../fields.ts";
import { resolveRevision } from "../isolation/plumbing.ts";
import { Leases } from "../queue/leases.ts";
import type { Queue } from "../queue/queue.ts";
import type { RunChanges } from "../queue/report.ts";
import type { Task, TaskRun } from "../queue/task.ts";
import { type RunStep, stepsOf, withoutExcludedFiles } from "../queue/transcript.ts";
import { applyChanges } from "../review/apply.ts";
import { closeReview, reopenReview } from "../review/close.ts";
import { diffOf } from "../review/diff.ts";
import { hasLanded } from "../review/landed.ts";
import { recoverRuns } from "../run/recovery.ts";
import { leftOutText, rows, taskRows } from "./render.ts";

const STOPPING_MS = 10_000;

async function findRun(
  context: Context,
  { id, attempt }: { id: string; attempt?: number },
): Promise<{ queue: Queue; task: Task; runs: TaskRun[]; run: TaskRun | null }> {
  await recoverRuns(context);
  const { queue } = Leases.upToDate(context.project());
  const task = queue.find(id);
  const runs = queue.runs(task.id);
  const run = attempt ? runs.find((it) => it.attempt === attempt) : task.run;
  if (run !== undefined) return { queue, task, runs, run };
  throw new LorepinError("NOT_FOUND", `Task ${task.id} has had ${plural(runs.length, "run")}.`, {
    hint: "Leave out the attempt.",
  });
}

function changesOf({ id }: Task, run: TaskRun | null, runs: TaskRun[]): RunChanges {
  if (run?.changes && run.review === "open") return run.changes;
  const hasJustEnded = Date.now() - Date.parse(run?.endedAt ?? "") < STOPPING_MS;
  if (run?.outcome === "cancelled" && !run.changes && hasJustEnded)
    throw refusal(`Task ${id} has no changes yet, and may still be stopping.`, "Try again in a moment.");
  const other = runs.findLast(({ review }) => review === "open");
  const problem = run?.review
    ? `The changes of task ${id} were ${run.review} already.`
    : `Task ${id} has no changes to review.`;
  throw new LorepinError("NOT_FOUND", problem, {
    hint: other
      ? `Run ${other.attempt} has some: add --attempt ${other.attempt}.`
      : `\`lorepin dispatch show ${id}\` shows its status.`,
  });
}

/** A run's commit stays in the clone that ran it, and git prunes it some weeks after its branch is deleted. */
async function requireCommit({ project }: Context, task: Task, { commit }: RunChanges): Promise<void> {
  if (await resolveRevision(project().git, `${commit}^{commit}`)) return;
  throw new LorepinError("NOT_FOUND", `Those changes of task ${task.id} are not in this clone.`, {
    hint: `Review them in the clone that ran it${task.machine === null ? "" : `, on ${oneLine(task.machine)}`}, or run the task again here.`,
  });
}

const stepText = ({ kind, tool, text }: RunStep): string =>
  printable(`── ${kind === "text" ? "agent" : kind}${tool ? ` ${tool}` : ""}\n${text.trimEnd()}`);

const keptLine = (kept: string[]): string =>
  kept.length > 0 ? `\nBranch ${kept.join(", ")} stays, since it has been changed or is checked out.` : "";

const openLine = ({ id, attemptsToReview: open }: Task): string =>
  open.length > 0
    ? `\nStill to review: run ${open.join(", ")}. \`lorepin dispatch diff ${id} --attempt ${open[0]}\` shows one, and \`discard\` drops them.`
    : "";

/** If the checkout is not on the task's branch, returns the question to ask and the `onto` that answers yes. */
async function otherBranch(context: Context, task: Task): Promise<{ onto: string; question: string } | null> {
  const here = await context.project().branch();
  if (here === task.branch) return null;
  const question = `Task ${task.id} was queued on ${nameBranch(task.branch)}. Apply it to ${nameBranch(here)}?`;
  return { onto: here ?? "HEAD", question };
}

async function confirmBranch(context: Context, task: Task, onto: string | undefined): Promise<void> {
  const here = await context.project().branch();
  if (onto !== undefined && onto !== (here ?? "HEAD"))
    throw refusal(
      `The checkout is on ${nameBranch(here)}, not on ${nameBranch(onto)}.`,
      "Switch to it first.",
    );
  const other = onto === undefined && (await otherBranch(context, task));
  if (other && !(await context.ui.confirm(other.question, false, { isRisky: true })))
    throw refusal(
      `Nothing was applied: the task was queued on ${nameBranch(task.branch)}, and this is ${nameBranch(here)}.`,
      "Switch back, or add --yes to apply it here.",
    );
}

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
  async run(context, input) {
    const { task, runs, run } = await findRun(context, input);
    const steps = input.transcript && run ? stepsOf(context.project().store, run.id) : undefined;
    const transcript = steps && withoutExcludedFiles(steps, context.exclusions);
    return { ...task, run, runs, transcript, otherBranch: await otherBranch(context, task) };
  },
  render: ({ transcript = [], runs, ...task }) =>
    [
      taskRows({ ...task, run: runs.at(-1) ?? null }, task.run, runs).join("\n"),
      ...transcript.map(stepText),
    ].join("\n\n"),
});

export const diff = defineOperation({
  name: "dispatch diff",
  summary: "Show the changes that an agent made for a task",
  effect: "read",
  input: z.object({ id: taskId, attempt: attemptField }),
  positional: ["id"],
  async run(context, input) {
    const { task, run, runs } = await findRun(context, input);
    const changes = changesOf(task, run, runs);
    await requireCommit(context, task, changes);
    for (const line of rows({ "Left out": leftOutText(run?.leftOut ?? []) })) context.warn(line);
    const hidden = changes.files.flatMap(({ path }) => (context.exclusions?.(path) ? path : []));
    if (hidden.length > 0)
      context.warn(`Excluded from agents, and not shown: ${clip(oneLine(hidden.join(", ")), 300)}.`);
    return { id: task.id, ...changes, diff: await diffOf(context.project(), changes, hidden) };
  },
  render: ({ diff }) => showInvisible(diff).replace(/\n$/, ""),
});

export const apply = defineOperation({
  name: "dispatch apply",
  summary: "Merge a task's changes into your working tree, without committing them",
  effect: "write",
  input: z.object({
    id: taskId,
    attempt: attemptField,
    force: z.boolean().default(false).describe("Apply it even if the run failed, or files were left out"),
    onto: z
      .string()
      .min(1)
      .optional()
      .describe("Apply it without asking if this branch is checked out, and refuse if not"),
  }),
  positional: ["id"],
  async run(context, input) {
    const { queue, task, run, runs } = await findRun(context, input);
    const changes = changesOf(queue.findUnlessRunning(task.id), run, runs);
    await requireCommit(context, task, changes);
    if (run?.outcome !== "done" && !input.force)
      throw new LorepinError(
        "NEEDS_FORCE",
        `That run did not succeed${run?.reason ? `: ${run.reason}` : "."}`,
        {
          hint: "Add --force to apply its changes all the same.",
        },
      );
    if (run?.leftOut.length && !input.force)
      throw new LorepinError(
        "NEEDS_FORCE",
        `The diff lacks some of the agent's work: ${clip(oneLine(run.leftOut.join(", ")), 300)}.`,
        { hint: "Add --force to apply the rest." },
      );
    await confirmBranch(context, task, input.onto);
    const written = await applyChanges(context.project(), changes);
    const keptBranches = await closeReview(context.project(), queue, run as TaskRun, "applied");
    return { ...queue.logEvent("applied", task.id), files: changes.files, written, keptBranches };
  },
  render: ({ written, keptBranches, ...task }) =>
    (written.length > 0
      ? `Applied task ${task.id}: ${plural(written.length, "file")} changed, and nothing staged or committed.`
      : `The changes of task ${task.id} have reached your branch or files already, so they count as applied.`) +
    keptLine(keptBranches) +
    openLine(task),
});

export const discard = defineOperation({
  name: "dispatch discard",
  summary: "Throw away a task's changes and its branch",
  effect: "write",
  input: z.object({ id: taskId, attempt: attemptField.describe("Only this run; all if not given") }),
  positional: ["id"],
  async run(context, input) {
    const { queue, task, run, runs } = await findRun(context, input);
    const project = context.project();
    const open = runs.filter((it) => it.review === "open" && (!input.attempt || it.id === run?.id));
    const { commit } = changesOf(task, open.at(-1) ?? run, runs);
    const closed: { attempt: number; commit: string; review: "applied" | "discarded" }[] = [];
    const keptBranches: string[] = [];
    for (const it of open) {
      const changes = changesOf(task, it, runs);
      const review = (await hasLanded(project, changes, task.branch)) ? "applied" : "discarded";
      keptBranches.push(...(await closeReview(project, queue, it, review)));
      if (review === "applied") queue.logEvent("applied", task.id);
      closed.push({ attempt: it.attempt, commit: changes.commit, review });
    }
    return { ...queue.find(task.id), commit, closed, keptBranches };
  },
  render({ closed, keptBranches, ...task }) {
    const lines = closed.map(({ attempt, commit, review }) => {
      const which = `task ${task.id}${task.run?.attempt === 1 ? "" : `, run ${attempt}`}`;
      return review === "applied"
        ? `The changes of ${which} are in your branch or files already. They stay there, and count as applied.`
        : `Discarded the changes of ${which} (they were commit ${commit.slice(0, 12)}).`;
    });
    return lines.join("\n") + keptLine(keptBranches) + openLine(task);
  },
});

export const restore = defineOperation({
  name: "dispatch restore",
  summary: "Bring discarded changes back for review",
  effect: "write",
  input: z.object({
    id: taskId,
    attempt: attemptField.describe("Which run; the latest discarded one if not given"),
  }),
  positional: ["id"],
  async run(context, input) {
    const { queue, task, run: chosen, runs } = await findRun(context, input);
    const run = input.attempt ? chosen : runs.findLast(({ review }) => review === "discarded");
    if (run?.review !== "discarded" || !run.changes)
      throw new LorepinError("NOT_FOUND", `Task ${task.id} has no such discarded changes.`, {
        hint: `\`lorepin dispatch show ${task.id}\` shows its runs.`,
      });
    await requireCommit(context, task, run.changes);
    await reopenReview(context.project(), queue, run.id, run.changes);
    return { ...queue.find(task.id), attempt: run.attempt };
  },
  render: ({ id, attempt }) => `The changes of task ${id}, run ${attempt}, wait for a review again.`,
});

export const remove = defineOperation({
  name: "dispatch remove",
  summary: "Delete a task and its transcripts",
  effect: "write",
  worksPaused: true,
  input: z.object({ id: taskId }),
  positional: ["id"],
  async run(context, input) {
    const { queue, task, runs } = await findRun(context, input);
    if (runs.some(({ review }) => review === "open"))
      throw refusal(`Task ${task.id} has changes to review.`, "Apply or discard them first.");
    queue.remove(task.id);
    return task;
  },
  render: ({ id }) => `Removed task ${id}.`,
});

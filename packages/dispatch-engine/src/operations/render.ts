// Tasks and runs as text. All that is in them was written by a model or by someone else.

import {
  ago,
  clip,
  clipMiddle,
  dollars,
  formatCount,
  formatDuration,
  nameBranch,
  oneLine,
  plural,
  printable,
  shortSha,
} from "@lorepin/core-store/internal";
import type { Agent } from "../agents.ts";
import { describeEarlierRuns, describeEnding } from "../queue/ending.ts";
import type { Task, TaskRun } from "../queue/task.ts";
import { type Changes, type Clarity, promptTokens } from "../run/report.ts";

const MAX_FILES = 30;

export const shortId = (id: string): string => id.slice(0, 12);

/** A label, and text that hangs beside it. Empty without text. */
export function row(label: string, text: string | null | undefined | false): string[] {
  return text
    ? [
        label.padEnd(10) +
          printable(text)
            .trimEnd()
            .replace(/\n(?=.)/g, `\n${" ".repeat(10)}`),
      ]
    : [];
}

export function taskLine(task: Task): string {
  const { id, status, title, priority, agent, run } = task;
  const marks = [
    priority !== "medium" && priority,
    status === "running" && `by ${run?.holder}`,
    ...(run && status !== "running" ? describeEnding(run) : []),
    ...describeEarlierRuns(task),
    run?.costUsd && dollars(run.costUsd),
  ].filter(Boolean);
  return oneLine(`${id} ${status} ${clip(title, 100)} (${[agent, ...marks].join(", ")})`).replace(
    /^(\S+) (\S+) /,
    (_all, own, state) => `${own}  ${state.padEnd(9)}  `,
  );
}

export const limitsLine = (model: string, { turns, seconds, usd }: Agent["limits"]): string =>
  `${model}; at most ${plural(turns, "turn")}, ${seconds} s and ${dollars(usd)}`;

export const leftOutRows = (leftOut: string[]): string[] =>
  row("Left out", clip(leftOut.map(oneLine).join("\n"), 1000));

function fileLines({ files }: Changes): string {
  const lines = files
    .slice(0, MAX_FILES)
    .map(
      ({ path, added, removed }) =>
        `${oneLine(path)}  ${added === null ? "binary" : `+${added} -${removed}`}`,
    );
  return [...lines, ...(files.length > MAX_FILES ? [`and ${files.length - MAX_FILES} more`] : [])].join("\n");
}

function costLine({ model, turns, tokens, costUsd }: TaskRun): string | null {
  const cache = `${formatCount(tokens.cacheRead)} read from the cache, ${formatCount(tokens.cacheWrite)} written to it`;
  const used = `${formatCount(promptTokens(tokens))} tokens in (${cache}), ${formatCount(tokens.output)} out`;
  return (
    model &&
    `${costUsd === null ? "Unknown" : dollars(costUsd)} for ${plural(turns, "turn")} of ${model}\n${used}`
  );
}

const CLARITY: Record<Clarity["outcome"], string> = {
  tidied: "The tidied task was sent.",
  both: "The original was sent too.",
  skipped: "The task passed through as it was.",
};

export function runRows(run: TaskRun, size: number): string[] {
  const { reason, answer, check, changes, leftOut, clarity, phases } = run;
  const checked = check && `${check.passed ? "Passed" : `Failed (${check.ending})`}: ${check.command}`;
  const output = check && !check.passed && check.output.trim() && clipMiddle(check.output.trim(), size);
  return [
    ...row("Ended", reason),
    ...row("Answer", clipMiddle(answer, size)),
    ...row("Check", [checked, output].filter(Boolean).join("\n")),
    ...row("Changes", changes && fileLines(changes)),
    ...leftOutRows(leftOut),
    ...row("Kept in", run.keptIn),
    ...row("Clarity", clarity && [CLARITY[clarity.outcome], clarity.reason].filter(Boolean).join(" ")),
    ...row("Cost", costLine(run)),
    ...row(
      "Time",
      Object.entries(phases)
        .map(([phase, ms]) => `${phase} ${formatDuration(ms)}`)
        .join(", "),
    ),
  ];
}

export function nextStep({ id, status, run }: Task): string[] {
  const review = `\`lorepin dispatch diff ${id}\` shows branch ${run?.changes?.branch}; then \`apply\` or \`discard\` it.`;
  const retry = status === "failed" && `\`lorepin dispatch retry ${id}\` queues it again.`;
  const queued = status === "pending" && run && "It is still queued.";
  return row("Next", [run?.review === "open" && review, retry, queued].filter(Boolean).join("\n"));
}

function runLine(run: TaskRun): string {
  const ending = (run.reason ?? run.outcome ?? "running").replace(/\.$/, "");
  return `${run.attempt}: ${[ending, ...describeEnding({ ...run, outcome: null })].join(", ")}`;
}

export function taskRows(task: Task, run: TaskRun | null, runs: TaskRun[]): string[] {
  const others = runs.filter(({ id }) => id !== run?.id).map(runLine);
  const how = [run?.base && `from ${shortSha(run.base)}`, run?.format && `as ${run.format}`].filter(Boolean);
  return [
    taskLine(task),
    ...row(
      "Queued",
      `${ago(task.createdAt)} by the ${task.source}, on ${nameBranch(task.branch)}; type ${task.type}`,
    ),
    ...row("Body", task.body),
    ...row("Data", task.data),
    ...row("Check", !run?.check && task.check && `Not run: ${task.check}`),
    ...row("Run", run && [run.attempt, `begun ${ago(run.startedAt)} by ${run.holder}`, ...how].join(", ")),
    ...row("Protocols", run?.protocols.map(shortId).join(", ")),
    ...(run ? runRows(run, 10_000) : []),
    ...row("Others", others.join("\n")),
    ...nextStep(task),
  ];
}

/** What was done to a task, in place of its status. */
export const saying =
  (verb: string) =>
  (task: Parameters<typeof taskLine>[0]): string =>
    `${verb} ${taskLine(task).replace(new RegExp(` +${task.status} +`), "  ")}`;

// Renders tasks and runs as text. Their contents come from a model or from other people, so they are made safe to print.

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
import type { AgentConfig } from "../agents.ts";
import { describeEarlierRuns, describeEnding } from "../queue/ending.ts";
import { type ClarityResult, promptTokens, type RunChanges } from "../queue/report.ts";
import type { Task, TaskRun } from "../queue/task.ts";

const MAX_FILES = 30;
const LABEL_WIDTH = 10;

export const shortId = (id: string): string => id.slice(0, 12);

/** Returns a row for each label that has a text. A text's later lines are indented to start under its first. */
export function rows(texts: Record<string, string | null | undefined | false>): string[] {
  const indent = (text: string): string => text.trimEnd().replace(/\n(?=.)/g, `\n${" ".repeat(LABEL_WIDTH)}`);
  return Object.entries(texts).flatMap(([label, text]) =>
    text ? label.padEnd(LABEL_WIDTH) + indent(printable(text)) : [],
  );
}

export function taskLine(task: Task): string {
  const { id, status, title, priority, agent, machine, run } = task;
  const marks = [
    priority !== "medium" && priority,
    machine === null ? status === "running" && `by ${run?.holder}` : `in another clone on ${machine}`,
    ...(run && status !== "running" ? describeEnding(run) : []),
    ...describeEarlierRuns(task),
    run?.costUsd && dollars(run.costUsd),
  ].filter(Boolean);
  return oneLine(`${id} ${status} ${clip(title, 100)} (${[agent, ...marks].join(", ")})`).replace(
    /^(\S+) (\S+) /,
    (_all, own, state) => `${own}  ${state.padEnd(9)}  `,
  );
}

export const limitsLine = (model: string, { turns, seconds, usd }: AgentConfig["limits"]): string =>
  `${model}; at most ${plural(turns, "turn")}, ${seconds} s and ${dollars(usd)}`;

export const leftOutText = (leftOut: string[]): string => clip(leftOut.map(oneLine).join("\n"), 1000);

function fileLines({ files }: RunChanges): string {
  const counts = ({ added, removed }: RunChanges["files"][number]): string =>
    added === null ? "binary" : `+${added} -${removed}`;
  const lines = files.slice(0, MAX_FILES).map((file) => `${oneLine(file.path)}  ${counts(file)}`);
  return [...lines, ...(files.length > MAX_FILES ? [`and ${files.length - MAX_FILES} more`] : [])].join("\n");
}

function costLine({ client, model, turns, tokens, costUsd }: TaskRun): string | null {
  const cache = `${formatCount(tokens.cacheRead)} read from the cache, ${formatCount(tokens.cacheWrite)} written to it`;
  const used = `${formatCount(promptTokens(tokens))} tokens in (${cache}), ${formatCount(tokens.output)} out`;
  const cost = costUsd === null ? "Unknown" : `${dollars(costUsd)}${client ? " at API prices" : ""}`;
  return model && `${cost} for ${plural(turns, "turn")} of ${model}\n${used}`;
}

const CLARITY: Record<ClarityResult["outcome"], string> = {
  tidied: "The tidied task was sent.",
  both: "The original was sent too.",
  skipped: "The task passed through as it was.",
};

export function runRows(run: TaskRun, size: number): string[] {
  const { reason, answer, check, changes, leftOut, clarity, phases } = run;
  const checked = check && `${check.passed ? "Passed" : `Failed (${check.ending})`}: ${check.command}`;
  const output = check && !check.passed && check.output.trim() && clipMiddle(check.output.trim(), size);
  const times = Object.entries(phases).map(([phase, ms]) => `${phase} ${formatDuration(ms)}`);
  return rows({
    Ended: reason,
    Answer: clipMiddle(answer, size),
    Check: [checked, output].filter(Boolean).join("\n"),
    Changes: changes && fileLines(changes),
    "Left out": leftOutText(leftOut),
    "Kept in": run.keptIn,
    Clarity: clarity && [CLARITY[clarity.outcome], clarity.reason].filter(Boolean).join(" "),
    Runner: run.client,
    Cost: costLine(run),
    Time: times.join(", "),
  });
}

export function nextStep({ id, status, run }: Task): string[] {
  const review = `\`lorepin dispatch diff ${id}\` shows branch ${run?.changes?.branch}; then \`apply\` or \`discard\` it.`;
  const retry = status === "failed" && `\`lorepin dispatch retry ${id}\` queues it again.`;
  const queued = status === "pending" && run && "It is still queued.";
  return rows({ Next: [run?.review === "open" && review, retry, queued].filter(Boolean).join("\n") });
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
    ...rows({
      Queued: `${ago(task.createdAt)} by the ${task.source}, on ${nameBranch(task.branch)}; type ${task.type}`,
      Body: task.body,
      Data: task.data,
      Check: !run?.check && task.check && `Not run: ${task.check}`,
      Run: run && [run.attempt, `begun ${ago(run.startedAt)} by ${run.holder}`, ...how].join(", "),
      Protocols: run?.protocols.map(shortId).join(", "),
    }),
    ...(run ? runRows(run, 10_000) : []),
    ...rows({ Others: others.join("\n") }),
    ...nextStep(task),
  ];
}

/** Returns a task's line with a verb, such as "Queued", in place of its status. */
export const taskLineWithVerb = (verb: string, task: Task): string =>
  `${verb} ${taskLine(task).replace(new RegExp(` +${task.status} +`), "  ")}`;

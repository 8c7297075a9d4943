// The formats in which a task is written for a model. Each includes the whole title, body and data.

import { encode } from "@toon-format/toon";
import { parseLosslessly } from "../json-text.ts";
import type { TaskSpec, TaskType } from "../queue/task.ts";
import type { Format } from "../settings.ts";

export type TaskContent = Pick<TaskSpec, "title" | "body" | "data" | "type">;
export type NamedFormat = Exclude<Format, "auto">;

const BY_TYPE: Partial<Record<TaskType, NamedFormat>> = {
  test_gen: "typed_pseudocode",
  refactor: "typed_pseudocode",
  code_gen: "typed_pseudocode",
  pipeline: "dsl",
  analysis: "toon",
  retrieval: "toon",
};

export const chooseFormat = (format: Format, type: TaskType): NamedFormat =>
  format === "auto" ? (BY_TYPE[type] ?? "natural_language") : format;

/** The fence has more backticks than any run in the text, so that nothing in the text ends the block. */
function fenced(text: string, language = ""): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}${language}\n${text}\n${fence}`;
}

const labelled = (label: string, text: string | null, language?: string): string[] =>
  text ? [`${label}\n${fenced(text, language)}`] : [];

/** Data that cannot be converted without loss is appended as JSON. */
function asToon({ type, title, body, data }: TaskContent): string[] {
  const parsed = data === null ? undefined : parseLosslessly(data);
  const isWhole = parsed !== undefined;
  const task = { type, title, ...(body && { body }), ...(isWhole && { data: parsed }) };
  return [fenced(encode(task), "toon"), ...labelled("data:", isWhole ? null : data, "json")];
}

const WRITERS: Record<NamedFormat, (task: TaskContent) => string[]> = {
  natural_language: ({ title, body, data }) => [
    `${title}${body && `\n\n${body}`}`,
    ...labelled("\nData:", data, "json"),
  ],
  typed_pseudocode: ({ type, title, body, data }) => [
    `task ${type}(goal: Text, details?: Text, input?: Json) -> {`,
    '  result: Text, files_modified: Path[], next_action: "done" | "needs_review" | "blocked", summary: Text',
    "}",
    `goal = ${title}`,
    ...labelled("details =", body),
    ...labelled("input =", data, "json"),
  ],
  dsl: ({ title, body, data }) => [
    "Plan this as steps, then carry them out.",
    "step := READ source | TRANSFORM rule | WRITE target | CALL tool | BRANCH condition step step",
    `GOAL ${title}`,
    ...labelled("SPEC", body),
    ...labelled("INPUT", data, "json"),
  ],
  toon: asToon,
  codeact: ({ title, body, data }) => [
    "Act through code: do each stage as one script for the bash tool, and read its output before the next.",
    `Goal: ${title}`,
    ...labelled("Details:", body),
    ...labelled("Input:", data, "json"),
  ],
};

export const writeTask = (task: TaskContent, format: NamedFormat): string => WRITERS[format](task).join("\n");

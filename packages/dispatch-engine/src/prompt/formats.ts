// Ways to put a task to a model. Each holds the title, the body and the data whole.

import { encode } from "@toon-format/toon";
import { parsedWhole } from "../json-text.ts";
import type { Assignment, TaskType } from "../queue/task.ts";
import type { Format } from "../settings.ts";

export type Wording = Pick<Assignment, "title" | "body" | "data" | "type">;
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

/** With more backticks than the text has, so that nothing in it ends the block. */
function fenced(text: string, language = ""): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}${language}\n${text}\n${fence}`;
}

const labelled = (label: string, text: string | null, language?: string): string[] =>
  text ? [`${label}\n${fenced(text, language)}`] : [];

/** Data that cannot be converted without loss follows as it is. */
function asToon({ type, title, body, data }: Wording): string[] {
  const parsed = data === null ? undefined : parsedWhole(data);
  const isWhole = parsed !== undefined;
  const task = { type, title, ...(body && { body }), ...(isWhole && { data: parsed }) };
  return [fenced(encode(task), "toon"), ...labelled("data:", isWhole ? null : data, "json")];
}

const WRITERS: Record<NamedFormat, (task: Wording) => string[]> = {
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

export const writeTask = (task: Wording, format: NamedFormat): string => WRITERS[format](task).join("\n");

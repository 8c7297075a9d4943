// What an editor's extension and Lorepin's process say to each other.
import type { KnownProject } from "@lorepin/core-store";
import type { Answers } from "../dashboard/answers.ts";
import type { Overview } from "./operations.ts";

export type { ShownNote } from "./operations.ts";
export type { Overview };

export interface EditorAnswers extends Pick<Answers, "pulse" | "search" | "recall"> {
  overview: Overview;
  /** For each of the symbols that were asked about, in their order. */
  lines: ([first: number, last: number] | null)[];
  projects: KnownProject[];
  dashboard: { url: string };
}

export type Request = { id: number } & (
  | { name: string; cwd: string; input: object }
  | { isConfirmed: boolean }
);

export interface Done<Data = unknown> {
  data: Data;
  text: string;
  failed: boolean;
  warnings: string[];
}

export type Reply = { id: number } & ({ done: Done } | { question: string } | { error: string });

// What an editor's extension and Lorepin's process say to each other.
import type { KnownProject } from "@lorepin/core-store";
import type { spansOf } from "@lorepin/summarizer/prints";
import type { Answers } from "../dashboard/answers.ts";
import type { Overview } from "./operations.ts";

export type { ShownNote } from "./operations.ts";
export type { Overview };

export interface EditorAnswers extends Pick<Answers, "pulse" | "search" | "recall"> {
  overview: Overview;
  symbols: Awaited<ReturnType<typeof spansOf>>;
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

import type * as z from "zod";
import { LorepinError } from "./errors.ts";
import { openProject, type Project, requireLocation } from "./project.ts";
import type { Schema } from "./store.ts";
import type { Env } from "./user-folders.ts";

/** How an operation reaches a person while it runs. */
export interface Ui {
  /** Shows text ahead of the result, such as a plan before the question about it. */
  show(text: string): void;
  /** Gives `unattended` when there is nobody to ask. */
  confirm(question: string, unattended: boolean): Promise<boolean>;
  /** Runs `work`, which reports how far it is as a number from 0 to 1. */
  progress<T>(label: string, work: (report: (fraction: number) => void) => Promise<T>): Promise<T>;
}

export const unattendedUi: Ui = {
  show: () => undefined,
  confirm: async (_question, unattended) => unattended,
  progress: (_label, work) => work(() => undefined),
};

/** What a surface supplies. */
export interface Host {
  cwd: string;
  env: Env;
  ui?: Ui;
  schemas?: Schema[];
}

export interface Context {
  cwd: string;
  env: Env;
  ui: Ui;
  /** The project at `cwd`, opened at the first call and closed when the operation ends. */
  project(options?: { temporary?: boolean }): Project;
}

/** One use-case, defined once. The command line and MCP build their commands, schemas and help from it. */
export interface Operation<Input extends z.ZodObject = z.ZodObject, Output = unknown> {
  name: string;
  /** One line of help, for people. */
  summary: string;
  /** Whether it changes anything of the user's. Catching up with git and transcripts counts as reading. */
  effect: "read" | "write";
  input: Input;
  /** The fields that a command line takes as arguments, in order; the rest are options. */
  positional?: readonly string[];
  /** Present if agents may call it. The description says when to. */
  tool?: { name: string; description: string; alwaysLoad?: boolean; withhold?: readonly string[] };
  /** Gives plain data, which `--json` prints as it is. */
  run(context: Context, input: z.output<Input>): Output | Promise<Output>;
  /** Short text, for people and models alike. */
  render(output: Output, input: z.output<Input>): string;
  /** Whether a result, though complete, means failure. */
  failed?(output: Output): boolean;
}

export function defineOperation<Input extends z.ZodObject, Output>(
  operation: Operation<Input, Output>,
): Operation<Input, Output> {
  return operation;
}

export interface Outcome<Output> {
  data: Output;
  text: string;
  failed: boolean;
}

function parseInput<Input extends z.ZodObject>(operation: Operation<Input>, raw: unknown): z.output<Input> {
  const parsed = operation.input.safeParse(raw);
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map(({ path, message }) => `${path.join(".")}: ${message}`);
  throw new LorepinError("USAGE", `Invalid ${problems.join("; ")}.`, {
    hint: `See \`lorepin ${operation.name} --help\`.`,
  });
}

/** The one way that every surface runs an operation: check the input, run, render, close. */
export async function runOperation<Input extends z.ZodObject, Output>(
  operation: Operation<Input, Output>,
  raw: unknown,
  { cwd, env, ui = unattendedUi, schemas }: Host,
): Promise<Outcome<Output>> {
  const input = parseInput(operation, raw);
  let opened: Project | undefined;
  const project: Context["project"] = (options) => {
    opened ??= openProject(requireLocation(cwd), { env, schemas, ...options });
    return opened;
  };
  try {
    const data = await operation.run({ cwd, env, ui, project }, input);
    return { data, text: operation.render(data, input), failed: operation.failed?.(data) ?? false };
  } finally {
    opened?.store.close();
  }
}

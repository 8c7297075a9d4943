import type * as z from "zod";
import { LorepinError } from "./errors.ts";
import { type Exclusions, withExclusions, withoutExcludedComments } from "./exclusions.ts";
import { openProject, type Project, requireLocation } from "./project.ts";
import { redactionNotice, stringsIn } from "./secrets/notice.ts";
import { refuseIfPaused } from "./state/pauses.ts";
import type { Schema } from "./store.ts";
import { storeReadOnly } from "./store-errors.ts";
import { clip } from "./text.ts";
import { plainStyle, type Style, type Ui, unattendedUi } from "./ui.ts";
import type { Env } from "./user-folders.ts";

/** What a surface supplies. */
export interface Host {
  cwd: string;
  env: Env;
  ui?: Ui;
  style?: Style;
  schemas?: Schema[];
  /** Set when an agent asks: what it may not be shown of the checkout at `cwd`. */
  exclusions?: Exclusions;
}

export interface Context {
  cwd: string;
  env: Env;
  ui: Ui;
  style: Style;
  /** Set when an agent asks, and missing for a person. */
  exclusions?: Exclusions;
  /** The project at `cwd`, opened with the options of the first call and closed when the operation ends. */
  project(options?: { temporary?: boolean }): Project;
  /** Tells of something that went wrong on the side, without undoing the result. It may yet make a failure of it. */
  warn(text: string, options?: { isFailure: boolean }): void;
  /** Reports text of the caller's that came neither in the input nor through a pipe, so that they hear if it is redacted. */
  received?(text: string): void;
}

/** How agents know an operation. The description says when to call it. */
export interface Tool {
  name: string;
  description: string;
  alwaysLoad?: boolean;
  /** Fields of the input that agents do not get. */
  withhold?: readonly string[];
  /** It can replace or delete, and not only add. */
  isDestructive?: boolean;
  /** It can reach other machines. */
  isOpenWorld?: boolean;
}

/** One use-case, defined once. The command line and MCP build their commands, schemas and help from it. */
export interface Operation<Input extends z.ZodObject = z.ZodObject, Output = unknown> {
  /** A command, or a group and a command, such as "todo add". */
  name: string;
  /** One line of help, for people. */
  summary: string;
  /** Whether it changes anything of the user's. Catching up with git and transcripts counts as reading. */
  effect: "read" | "write";
  /** Whether one that can write only reads with this input, as a dry run does. */
  onlyReads?(input: z.output<Input>): boolean;
  /** It may write during a pause, when other writes are refused. */
  worksPaused?: true;
  input: Input;
  /**
   * The fields that a command line takes as arguments, in order; the rest are options. A last one that ends in
   * "..." takes all the words that are left, so that it needs no quotes.
   */
  positional?: readonly string[];
  /** One-letter options, by field. */
  letters?: Readonly<Record<string, string>>;
  /** Present if agents may call it. */
  tool?: Tool;
  /** Gives plain data, which `--json` prints as it is. */
  run(context: Context, input: z.output<Input>): Output | Promise<Output>;
  /** Short text, for people and models alike. */
  render(output: Output, input: z.output<Input>, style: Style): string;
  /** Whether a result, though complete, means failure. */
  failed?(output: Output, input: z.output<Input>): boolean;
}

export function defineOperation<Input extends z.ZodObject, Output>(
  operation: Operation<Input, Output>,
): Operation<Input, Output> {
  return operation;
}

export interface Result<Output = unknown> {
  data: Output;
  text: string;
  failed: boolean;
}

export interface Outcome<Output> extends Result<Output> {
  warnings: string[];
}

export function usageError(command: string, problem: string): LorepinError {
  return new LorepinError("USAGE", problem, { hint: `See \`lorepin ${command} --help\`.` });
}

const UNITS: Record<string, string> = { string: " characters", array: " items" };

function inPlainWords(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.input === undefined) return "it is missing";
  if (issue.code === "invalid_value") return `choose from ${issue.values.join(", ")}`;
  if (issue.code === "too_big") return `the most is ${issue.maximum}${UNITS[issue.origin] ?? ""}`;
  if (issue.code !== "too_small") return undefined;
  if (issue.origin in UNITS && issue.minimum === 1) return "it is empty";
  return `${issue.inclusive ? "the least is" : "it must be over"} ${issue.minimum}${UNITS[issue.origin] ?? ""}`;
}

/** For the fields that have no lower limit of their own, and so that a million faults are not each told. */
const isHuge = (value: unknown): boolean =>
  typeof value === "string" ? value.length > 2 ** 20 : Array.isArray(value) && value.length > 10_000;

function parseInput<Input extends z.ZodObject>(operation: Operation<Input>, raw: unknown): z.output<Input> {
  const huge = Object.entries(raw ?? {}).find(([, value]) => isHuge(value));
  if (huge)
    throw usageError(operation.name, `Invalid ${clip(huge[0], 40)}: the most is 1 MB, or a list of 10,000.`);
  const parsed = operation.input.safeParse(raw, { error: inPlainWords });
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map(
    ({ path, message }) => `${path.filter((it) => typeof it === "string").join(".")}: ${message}`,
  );
  throw usageError(operation.name, `Invalid ${problems.join("; ")}.`);
}

/** Checks the input, runs and renders, in a context that is open already. A tool made of several commands uses it. */
export async function perform<Input extends z.ZodObject, Output>(
  operation: Operation<Input, Output>,
  raw: unknown,
  context: Context,
): Promise<Result<Output>> {
  const input = parseInput(operation, raw);
  const writes = operation.effect === "write" && !operation.onlyReads?.(input);
  const project: Context["project"] = (options) => {
    const opened = context.project(options);
    // On a read-only store, what a reading operation catches up with lasts for that operation only.
    if (!writes) opened.store.allowThrowawayWrites();
    else if (opened.store.isReadOnly) throw storeReadOnly(opened.store.file);
    else if (!operation.worksPaused) refuseIfPaused(opened.store);
    return opened;
  };
  const given = new Set(stringsIn(input));
  const received = (text: string): string => {
    given.add(text);
    return text;
  };
  const ui: Ui = { ...context.ui, piped: (isHurried) => context.ui.piped(isHurried).then(received) };
  const result = await operation.run({ ...context, project, ui, received }, input);
  const data = withoutExcludedComments(result, context.exclusions);
  const failed = operation.failed?.(data, input) ?? false;
  // Whatever is written is redacted, so this one place tells the writer, on every surface.
  for (const text of writes && !failed ? given : []) {
    const notice = redactionNotice(text, data);
    if (notice) context.warn(notice);
  }
  return { data, text: operation.render(data, input, context.style), failed };
}

/** The one way that every surface runs an operation. */
export async function runOperation<Input extends z.ZodObject, Output>(
  operation: Operation<Input, Output>,
  raw: unknown,
  { cwd, env, ui = unattendedUi, style = plainStyle, schemas, exclusions }: Host,
): Promise<Outcome<Output>> {
  let opened: Project | undefined;
  const project: Context["project"] = (options) => {
    opened ??= openProject(requireLocation(cwd), { env, schemas, ...options });
    return opened;
  };
  const warnings: string[] = [];
  let hasFailed = false;
  const warn: Context["warn"] = (text, options) => {
    // A tool and the command behind it notice the same things.
    if (!warnings.includes(text)) warnings.push(text);
    hasFailed ||= options?.isFailure === true;
  };
  try {
    const context = withExclusions({ cwd, env, ui, style, project, warn }, exclusions);
    const result = await perform(operation, raw, context);
    return { ...result, failed: result.failed || hasFailed, warnings };
  } catch (error) {
    // What went wrong on the side may be what explains the failure.
    for (const warning of warnings) ui.aside(warning);
    throw error;
  } finally {
    opened?.store.close();
  }
}

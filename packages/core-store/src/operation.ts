import type * as z from "zod";
import type { Context, Host, Operation, Project } from "./contracts.ts";
import { type ErrorCode, LorepinError } from "./errors.ts";
import { withoutExcludedComments } from "./exclusions.ts";
import { afterChange, catchUp } from "./features.ts";
import { isInitialized } from "./git/locate.ts";
import { refuseIfPaused } from "./pauses.ts";
import { openProject, requireLocation } from "./project.ts";
import { redactionNotice, stringsIn } from "./secrets/redaction-notice.ts";
import { storeReadOnly } from "./store/store-errors.ts";
import { clip, printable } from "./text.ts";
import { plainStyle, type Ui, unattendedUi } from "./ui/ui.ts";

/** Checks an operation's definition, and infers the types of its input and output. */
export function defineOperation<Input extends z.ZodObject, Output>(
  operation: Operation<Input, Output>,
): Operation<Input, Output> {
  return operation;
}

/** What running an operation returns: its data, its text, whether it failed, and its warnings. */
export interface Outcome<Output> {
  data: Output;
  text: string;
  failed: boolean;
  /** Set if it failed because of an error that it caught, as a tool does. */
  errorCode?: ErrorCode;
  /** Set if a write had nothing to do. The text then says why. */
  isUnchanged?: true;
  warnings: string[];
  /** The call that takes the change back, if it has one. `todo undo` and `notes undo` are in the `views` feature. */
  undo?: [name: string, input: object];
}

/** The outcome of an operation that runs inside another. Its warnings go to the context that they share. */
export type NestedOutcome<Output = unknown> = Omit<Outcome<Output>, "warnings">;

/** Makes a `USAGE` error that points to the command's help. */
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

/** A limit for the fields that have none of their own. It also keeps a million errors from being listed. */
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

/** Runs an operation in a context that is open already: checks the input, catches up, runs, refreshes and renders. */
export async function runInContext<Input extends z.ZodObject, Output>(
  operation: Operation<Input, Output>,
  raw: unknown,
  context: Context,
): Promise<NestedOutcome<Output>> {
  const input = parseInput(operation, raw);
  const writes = operation.effect === "write" && !operation.onlyReads?.(input);
  const project: Context["project"] = (options) => {
    const temporary = operation.worksWithoutInit?.(input) && !isInitialized(requireLocation(context.cwd));
    const opened = context.project({ temporary, ...options });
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
  const ui: Ui = { ...context.ui, piped: (onlyIfReady) => context.ui.piped(onlyIfReady).then(received) };
  let idleReason: string | undefined;
  const nothingToDo = (reason: string): void => {
    idleReason = reason;
  };
  const own = { ...context, project, ui, received, nothingToDo };
  const need = operation.catchUp;
  if (typeof need === "string") await catchUp(own, need);
  else if (need?.when(input)) await catchUp(own, need.with);
  const result = await operation.run(own, input);
  if (writes && operation.changes) await afterChange(own, operation.changes);
  const data = withoutExcludedComments(result, context.exclusions);
  const failure = operation.failed?.(data, input) ?? false;
  const failed = failure !== false;
  // Whatever is written is redacted, so this one place tells the writer, on every surface.
  for (const text of writes && !failed && !operation.takesSecret ? given : []) {
    const notice = redactionNotice(text, data);
    if (notice) context.warn(notice);
  }
  if (idleReason) return { data, text: `${idleReason} Nothing was changed.`, failed, isUnchanged: true };
  const text = operation.render(data, input, context.style, context);
  return { data, text, failed, ...(typeof failure === "string" && { errorCode: failure }) };
}

/** Runs an operation in a context of its own, and closes the project afterwards. */
export async function runOperation<Input extends z.ZodObject, Output>(
  operation: Operation<Input, Output>,
  raw: unknown,
  host: Host,
): Promise<Outcome<Output>> {
  const { cwd, env, features = [], ui = unattendedUi, style = plainStyle, exclusions } = host;
  let opened: Project | undefined;
  const project: Context["project"] = (options) => {
    opened ??= { ...openProject(requireLocation(cwd), { env, features, ...options }), exclusions };
    return opened;
  };
  const warnings: string[] = [];
  let hasFailed = false;
  const warn: Context["warn"] = (given, options) => {
    // A warning may quote a file's name or content.
    const text = printable(given);
    // A tool and the command behind it notice the same things.
    if (!warnings.includes(text)) warnings.push(text);
    hasFailed ||= options?.isFailure === true;
  };
  const undos: [string, object][] = [];
  const offerUndo: Context["offerUndo"] = (...call) => void undos.push(call);
  try {
    const context = { ...host, features, ui, style, project, warn, offerUndo };
    const result = await runInContext(operation, raw, context);
    // One call cannot take back several changes, and an undo holds old text, which exclusions do not cover.
    const undo = undos.length === 1 && !result.isUnchanged && !exclusions && { undo: undos[0] };
    return { ...result, failed: result.failed || hasFailed, warnings, ...undo };
  } catch (error) {
    // An earlier warning may explain the error.
    for (const warning of warnings) ui.aside(warning);
    throw error;
  } finally {
    opened?.store.close();
  }
}

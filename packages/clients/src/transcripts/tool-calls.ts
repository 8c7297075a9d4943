// The tool calls that most clients have in some form. A client's reader says only which is which.

import { asList, asText } from "../json.ts";
import { commandFacts } from "./command-facts.ts";
import type { Fact } from "./entry.ts";
import { editMarks } from "./marks.ts";
import { type OpenCall, type ReaderState, reportFacts } from "./reader.ts";
import { editFact, taskOf } from "./redact.ts";

/** What a call does: it runs a command, gives its facts if it succeeds, or has a subagent report. */
export type CallDescription = Omit<OpenCall, "id" | "tool">;

export interface CallResult {
  /** What the tool itself printed, without what a hook added to it. */
  output: string;
  /** The call was refused, or did not work. A command that ran and has an exit code is no error. */
  isError: boolean;
  exitCode?: number;
}

/** A call that replaces `before` with `after` in a file. One that writes a whole file has no `before`. */
export const editCall = (
  { cwd }: ReaderState,
  path: unknown,
  before: unknown,
  after: unknown,
  created?: boolean,
): CallDescription => ({
  facts: editFact(cwd, asText(path), {
    ...editMarks(asText(before), asText(after)),
    ...(created && { created }),
  }),
});

/** A call that sets the agent's whole task list. `field` holds a task's text. */
export function tasksCall(todos: unknown, field: string): CallDescription {
  const standing = asList(todos).filter(({ status }) => status !== "cancelled");
  return { facts: [{ kind: "tasks", tasks: standing.map((it) => taskOf(it[field], it.status)) }] };
}

export function resultFacts(
  call: CallDescription | undefined,
  { output, isError, exitCode }: CallResult,
  state: ReaderState,
): Fact[] {
  if (!call || isError) return [];
  if (call.command !== undefined) return commandFacts(call, output, exitCode, state);
  return call.isDelegation ? reportFacts(output) : (call.facts ?? []);
}

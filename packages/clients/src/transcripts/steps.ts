// An editor keeps a conversation in several formats. Each is turned into the same steps, so one reader serves them all.

import { resolveShellPath } from "../commands/shell.ts";
import { asId, asText, type JsonObject, parseObject } from "../json.ts";
import { commandFacts, shellCall } from "./command-facts.ts";
import type { Fact } from "./entry.ts";
import { fromRecords, type TranscriptFile } from "./format.ts";
import { readLines } from "./lines.ts";
import { editMarks } from "./marks.ts";
import { patchFacts } from "./patch.ts";
import {
  approvePlan,
  promptFacts,
  type ReaderState,
  replyFacts,
  reportFacts,
  type TranscriptIdentity,
  type TranscriptReader,
} from "./reader.ts";
import { editFact, redactAndClip, taskOf } from "./redact.ts";
import { asCount, modelName } from "./token-use.ts";
import { rewindFrom } from "./turns.ts";

type Action =
  | ({ type: "start" } & TranscriptIdentity)
  | { type: "prompt" | "reply" | "report" | "plan" | "patch"; text: string }
  /** A "pending" step is a call that has no result yet. */
  | { type: "notice" | "interruption" | "approval" | "pending" }
  | { type: "command"; command: string; dir?: string; output?: string; exitCode?: number }
  | { type: "edit"; path: string; before?: string; after?: string; created?: boolean; deleted?: boolean }
  /** With `merge`, the tasks that it does not name stay as they are. */
  | { type: "tasks"; tasks: JsonObject[]; merge?: boolean }
  | { type: "tokens"; key: string; model: unknown; input: unknown; output: unknown }
  /** The user took back all steps from this time on. */
  | { type: "rewind"; from: number }
  /** Something that `doctor` reports, since the client's format may have changed. */
  | { type: "unknown"; name: string };

/** One thing that was said or done, with its time if the format has one. */
export type Step = Action & { at?: number; bySubagent?: boolean };

/** An empty output would be evidence, since a compiler that prints nothing has passed. */
const NO_OUTPUT = "(not recorded)";

/** The records of a file of JSON Lines. A broken line is an empty record, unless it may still be half written. */
export const recordsIn = (file: string): JsonObject[] =>
  [...readLines(file, 0)].flatMap<JsonObject>(
    ({ text = "?", terminated }) => parseObject(text) ?? (terminated && text.trim() ? {} : []),
  );

/** Of a turn that is still running, the steps that will not change any more. An agent speaks once its calls have ended. */
export function settledSteps(steps: Step[]): Step[] {
  const said = steps.findLastIndex(({ type }) => type === "reply" || type === "prompt");
  const pending = steps.findIndex(({ type }, index) => index > said && type === "pending");
  if (pending >= 0) return steps.slice(0, pending);
  return steps.at(-1)?.type === "reply" ? steps.slice(0, -1) : steps;
}

/**
 * A step with no time comes a millisecond after the one before it, so its time never moves and is its own. The first
 * record is earlier than any step, so that a conversation which is read again replaces all that was stored of it.
 */
export function fromSteps(
  client: string,
  identity: TranscriptIdentity,
  startedAt: number,
  steps: Step[],
): TranscriptFile {
  const start = { type: "start", ...identity };
  const records: JsonObject[] = [{ type: "step", client, timestamp: 1, step: start }];
  let timestamp = 0;
  for (const { at, ...step } of steps) {
    timestamp = Math.max(timestamp + 1, Math.floor(at || timestamp || startedAt));
    records.push(step.type === "unknown" ? { type: step.name } : { type: "step", client, timestamp, step });
  }
  return fromRecords(records);
}

function taskFacts(tasks: JsonObject[], merge: boolean | undefined, state: ReaderState): Fact[] {
  const byId = new Map(merge ? state.tasks.map((it) => [it.id, it]) : []);
  for (const [index, { id: given, content, status }] of tasks.entries()) {
    const id = redactAndClip(asId(given ?? index), 100);
    if (status === "cancelled") byId.delete(id);
    else byId.set(id, { id, ...taskOf(content || byId.get(id)?.text, status) });
  }
  state.tasks = [...byId.values()].filter(({ text }) => text);
  return [{ kind: "tasks", tasks: state.tasks.map(({ text, status }) => ({ text, status })) }];
}

function stepFacts(step: Step, state: ReaderState): Fact[] {
  switch (step.type) {
    case "prompt":
      return promptFacts(state, step.text);
    case "notice":
      return [{ kind: "notice" }];
    case "reply":
      return replyFacts(step.text);
    case "report":
      return reportFacts(step.text);
    case "approval":
      return [{ kind: "notice" }, ...approvePlan(state)];
    case "command": {
      const call = shellCall(step.command, resolveShellPath(state.cwd, asText(step.dir)));
      return step.command ? commandFacts(call, step.output ?? NO_OUTPUT, step.exitCode, state) : [];
    }
    case "edit": {
      const { path, before = "", after = "", created, deleted } = step;
      return editFact(state.cwd, path, { ...editMarks(before, after), created, deleted });
    }
    case "patch":
      return patchFacts(step.text, state.cwd);
    case "tasks":
      return taskFacts(step.tasks, step.merge, state);
    case "rewind":
      return [rewindFrom(state, [step.from, 0])];
    default:
      return [];
  }
}

export function readStep(step: Step, state: ReaderState): Fact[] {
  if (step.type === "start") state.cwd = step.cwd;
  if (step.type === "interruption") state.interrupted = true;
  if (step.type === "plan") state.plan = redactAndClip(step.text);
  if (step.type !== "tokens") state.endsWithReply = false;
  state.bySubagent = step.bySubagent;
  return stepFacts(step, state);
}

export const stepOf = (record: JsonObject): Step => record.step as Step;

/** The reader of the records that `fromSteps` makes for a client. */
export const stepReader = (client: string): TranscriptReader => ({
  owns: (record) => record.type === "step" && record.client === client,
  knownTypes: ["step"],
  read: (record, state) => readStep(stepOf(record), state),
  identify(record) {
    const step = stepOf(record);
    if (step.type !== "start" || !step.cwd) return undefined;
    return { sessionId: step.sessionId, cwd: step.cwd, isSubagent: step.isSubagent };
  },
  tokenUses(record) {
    const step = stepOf(record);
    if (step.type !== "tokens") return [];
    const counts = { input: asCount(step.input), output: asCount(step.output) };
    const uncached = { cacheRead: 0, cacheWrite: 0, hourWrite: 0 };
    return [{ key: step.key.slice(0, 200), model: modelName(step.model), ...counts, ...uncached }];
  },
});

import { resolveShellPath } from "../commands/shell.ts";
import { asList, asObject, asText, type JsonObject } from "../json.ts";
import { shellCall } from "../transcripts/command-facts.ts";
import type { Fact } from "../transcripts/entry.ts";
import { patchFacts } from "../transcripts/patch.ts";
import {
  closeCall,
  dropForegroundCalls,
  openCall,
  promptFacts,
  type ReaderState,
  replyFacts,
  type TranscriptReader,
} from "../transcripts/reader.ts";
import { asCount, modelName, type TokenUse } from "../transcripts/token-use.ts";
import { type CallDescription, editCall, resultFacts, tasksCall } from "../transcripts/tool-calls.ts";
import { CALL_RECORD, opencodeFormat, opencodeSubagents, PART_RECORD, SESSION_RECORD } from "./database.ts";
import { opencodeTypedText } from "./prompt.ts";

const TYPES = [SESSION_RECORD, CALL_RECORD, PART_RECORD];

function describeCall(
  tool: unknown,
  input: JsonObject,
  metadata: JsonObject,
  state: ReaderState,
): CallDescription {
  const edited = (field: string): string =>
    asList(input.edits ?? [input])
      .map((it) => asText(it[field]))
      .join("\n");
  switch (tool) {
    case "bash":
      return shellCall(asText(input.command), resolveShellPath(state.cwd, asText(input.workdir)));
    case "edit":
    case "multiedit":
      return editCall(state, input.filePath, edited("oldString"), edited("newString"));
    case "write":
      return editCall(state, input.filePath, "", input.content, metadata.exists === false);
    case "apply_patch":
      return { facts: patchFacts(asText(input.patchText), state.cwd) };
    case "todowrite":
      return tasksCall(input.todos, "content");
    default:
      return { isDelegation: tool === "task" };
  }
}

/** A command that failed is "completed" too. One that was stopped has no exit code. */
function readTool({ id, tool, state: call }: JsonObject, state: ReaderState): Fact[] {
  closeCall(state, id);
  const { status, input, output, metadata: extra } = asObject(call);
  const metadata = asObject(extra);
  // The plugin adds its cues to the output.
  const printed = asText(output).split("\n\nLorepin: ")[0] ?? "";
  const report = printed.match(/<task_result>([\s\S]*)<\/task_result>/)?.[1] ?? "";
  const exitCode = typeof metadata.exit === "number" ? metadata.exit : undefined;
  const isError = status !== "completed" || metadata.exit === null;
  const result = { output: tool === "task" ? report : printed, exitCode, isError };
  return resultFacts(describeCall(tool, asObject(input), metadata, state), result, state);
}

function read(record: JsonObject, state: ReaderState): Fact[] {
  if (record.type === SESSION_RECORD) state.cwd = asText(record.cwd);
  const [part, { role, isSummary, error }] = [asObject(record.part), asObject(record.message)];
  if (error === "MessageAbortedError") state.interrupted = true;
  if (record.type === CALL_RECORD) {
    const [id, tool] = [asText(part.id), asText(part.tool)];
    // The result has the input too, so only a command is kept, to be named if it never ends.
    openCall(state, {
      id,
      tool,
      ...(tool === "bash" && describeCall(tool, asObject(part.input), {}, state)),
    });
  }
  if (part.type === "tool") return readTool(part, state);
  if (part.type !== "text" || part.synthetic || part.ignored || isSummary) return [];
  if (role !== "user") return replyFacts(asText(part.text));
  dropForegroundCalls(state);
  return promptFacts(state, opencodeTypedText(asText(part.text)));
}

function tokenUses({ part, message }: JsonObject): TokenUse[] {
  const [{ type, tokens }, { time, model }] = [asObject(part), asObject(message)];
  if (type !== "step-finish") return [];
  const { input, output, reasoning, cache } = asObject(tokens);
  const counts = {
    input: asCount(input),
    output: asCount(output) + asCount(reasoning),
    cacheRead: asCount(asObject(cache).read),
    cacheWrite: asCount(asObject(cache).write),
  };
  const key = ["opencode", Number(time), ...Object.values(counts)].join(" ");
  return [{ key, model: modelName(model), ...counts, hourWrite: 0 }];
}

export const opencodeReader: TranscriptReader = {
  owns: ({ type }) => TYPES.includes(asText(type)),
  identify: ({ id, cwd, parent }) =>
    cwd ? { sessionId: asText(parent ?? id), cwd: asText(cwd), isSubagent: parent !== null } : undefined,
  read,
  tokenUses,
  knownTypes: TYPES,
  formats: [opencodeFormat],
  subagentFiles: opencodeSubagents,
};

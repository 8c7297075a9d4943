// Cline writes a conversation as one document, anew after each step. A file beside it says where it began.
import { basename, dirname, join } from "node:path";
import { ifExists } from "@lorepin/core-store/internal";
import { asList, asObject, asText, contentText, type JsonObject, parseObject } from "../json.ts";
import { shellCall } from "../transcripts/command-facts.ts";
import type { Fact } from "../transcripts/entry.ts";
import { filesIn } from "../transcripts/folders.ts";
import { documentFormat, readDocument } from "../transcripts/format.ts";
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
import { type CallDescription, editCall, resultFacts } from "../transcripts/tool-calls.ts";
import { clineCommandResult } from "./hooks.ts";
import { clineTypedText } from "./prompt.ts";

const [SESSION, MESSAGE] = ["cline/session", "cline/message"];
const MESSAGES_FILE = /\.messages\.json$/;

/** A conversation's folder is named after it, and also holds the files of its subagents. */
const idOf = (file: string): string => basename(dirname(file));
const isMain = (file: string): boolean => basename(file) === `${idOf(file)}.messages.json`;

function recordsOf({ messages, sessionId, agent }: JsonObject, file: string): JsonObject[] {
  const { cwd } = ifExists(() => readDocument(join(dirname(file), `${idOf(file)}.json`))) ?? {};
  const isSubagent = (agent ?? "lead") !== "lead";
  const header = { type: SESSION, sessionId: isSubagent ? idOf(file) : sessionId, cwd, isSubagent };
  return [header, ...asList(messages).map((message) => ({ ...message, type: MESSAGE }))];
}

/** A command is a line, or a program with its arguments. */
function commandOf(given: unknown): string {
  const { command = given, args = [] } = asObject(given);
  return [command, args].flat().map(asText).join(" ");
}

/** One call can run several commands, and has a result for each. */
function describeCalls(tool: string, given: unknown, state: ReaderState): CallDescription[] {
  const input = asObject(given);
  if (tool === "run_commands")
    return [input.commands ?? given].flat().map((it) => shellCall(commandOf(it), state.cwd));
  if (tool === "editor") return [editCall(state, input.path, input.old_text, input.new_text)];
  if (tool === "apply_patch") return [{ facts: patchFacts(asText(input.input ?? given), state.cwd) }];
  return [{ isDelegation: tool === "spawn_agent" }];
}

function readCall({ id, name, input }: JsonObject, state: ReaderState): Fact[] {
  const tool = asText(name);
  if (tool === "submit_and_exit") return replyFacts(asText(asObject(input).summary));
  for (const [index, call] of describeCalls(tool, input, state).entries())
    openCall(state, { id: `${asText(id)} ${index}`, tool, ...call });
  return [];
}

/** A result is a list, or one object as a string of JSON. An error may be plain text. */
function readResults({ tool_use_id, content }: JsonObject, state: ReaderState): Fact[] {
  const results = Array.isArray(content) ? asList(content) : [parseObject(asText(content)) ?? {}];
  return results.flatMap((result, index) => {
    const call = closeCall(state, `${asText(tool_use_id)} ${index}`);
    if (call?.command === undefined)
      return resultFacts(
        call,
        { output: asText(result.text), isError: !call?.isDelegation && result.success !== true },
        state,
      );
    const ran = clineCommandResult(result);
    return ran ? resultFacts(call, { ...ran, isError: false }, state) : [];
  });
}

function read({ type, cwd, role, content, metadata }: JsonObject, state: ReaderState): Fact[] {
  if (type === SESSION) state.cwd = asText(cwd);
  if (asObject(metadata).displayRole === "system") return [];
  const blocks = (wanted: string): JsonObject[] => asList(content).filter((it) => it.type === wanted);
  if (role === "assistant")
    return [...replyFacts(contentText(content)), ...blocks("tool_use").flatMap((it) => readCall(it, state))];
  const facts = blocks("tool_result").flatMap((it) => readResults(it, state));
  const prompt = promptFacts(state, clineTypedText(contentText(content)));
  if (prompt.length > 0) dropForegroundCalls(state);
  return [...facts, ...prompt];
}

/** Its input tokens include those of the cache. */
function tokenUses({ id, ts, metrics, modelInfo }: JsonObject): TokenUse[] {
  if (!metrics) return [];
  const { inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens } = asObject(metrics);
  const [cacheRead, cacheWrite] = [asCount(cacheReadTokens), asCount(cacheWriteTokens)];
  const input = Math.max(0, asCount(inputTokens) - cacheRead - cacheWrite);
  const key = `cline ${Number(ts)} ${asText(id)}`.slice(0, 200);
  return [
    {
      key,
      model: modelName(asObject(modelInfo).id),
      input,
      output: asCount(outputTokens),
      cacheRead,
      cacheWrite,
      hourWrite: 0,
    },
  ];
}

export const clineReader: TranscriptReader = {
  owns: ({ type }) => type === SESSION || type === MESSAGE,
  identify: ({ type, sessionId, cwd, isSubagent }) =>
    type === SESSION && cwd
      ? { sessionId: asText(sessionId), cwd: asText(cwd), isSubagent: isSubagent === true }
      : undefined,
  read,
  timeOf: ({ ts }) => ts,
  tokenUses,
  knownTypes: [SESSION, MESSAGE],
  formats: [documentFormat(MESSAGES_FILE, recordsOf)],
  subagentFiles: (file) =>
    isMain(file) ? filesIn(dirname(file), MESSAGES_FILE).filter((it) => !isMain(it)) : [],
};

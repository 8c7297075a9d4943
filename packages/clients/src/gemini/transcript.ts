// Gemini CLI writes a message again each time that it gains a tool call or a result. When it compresses a
// conversation, it writes all that it keeps once more, with new ids and times.
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { ifExists } from "@lorepin/core-store/internal";
import { resolveShellPath } from "../commands/shell.ts";
import { asList, asObject, asText, contentText, type JsonObject } from "../json.ts";
import { commandFacts, redactCommand } from "../transcripts/command-facts.ts";
import type { Fact } from "../transcripts/entry.ts";
import { marksOf } from "../transcripts/marks.ts";
import { promptFacts, type ReaderState, replyFacts, type TranscriptReader } from "../transcripts/reader.ts";
import { editFact, redactAndClip, taskOf, withoutSpans } from "../transcripts/redact.ts";
import { asCount, modelName, type TokenUse } from "../transcripts/token-use.ts";

interface GeminiState extends ReaderState {
  /** The ids of the latest messages and calls that have been read. */
  seen?: string[];
}

const MAX_SEEN = 100;
/** Messages that the client writes as if they were the user's. */
const SYNTHETIC =
  /^(?:Here is (?:the|a summary of changes in the) user's editor context|I ran the following shell command:|System: |Please continue\.$)|<state_snapshot>/;
const INTERRUPTED = "[The previous response was interrupted";

/** The transcript does not say where it was started, but a file beside its folder does. */
const folderOf = (file: string): string =>
  ifExists(() => readFileSync(join(dirname(file), "..", ".project_root"), "utf8").trim()) ?? "";

const isHeader = (record: JsonObject): boolean => "projectHash" in record && "sessionId" in record;

function isNew(state: GeminiState, id: unknown): boolean {
  const { seen = [] } = state;
  const key = asText(id).slice(0, 200);
  if (seen.includes(key)) return false;
  state.seen = [...seen.slice(1 - MAX_SEEN), key];
  return true;
}

function readCommand({ args, result }: JsonObject, state: GeminiState): Fact[] {
  const { command, dir_path, is_background } = asObject(args);
  const { output } = asObject(asObject(asList(result)[0]?.functionResponse).response);
  const said = withoutSpans(asText(output), "hook_context")
    .replace(/^<\/?untrusted_context>$/gm, "")
    .replace(/^\s*Output too large\..*/, "")
    .trim();
  if (is_background === true || !said.startsWith("Output: ")) return [];
  const [trailer = ""] =
    said.slice(-2000).match(/(?:\n(?:Exit Code|Signal|Error|Background PIDs|Process Group PGID): .*)*$/) ??
    [];
  const exitCode = trailer.includes("Signal: ")
    ? undefined
    : Number(trailer.match(/Exit Code: (\d+)/)?.[1] ?? 0);
  const printed = said.slice("Output: ".length, said.length - trailer.length).replace(/^\(empty\)$/, "");
  const call = {
    command: redactCommand(asText(command)),
    dir: resolveShellPath(state.cwd, asText(dir_path)),
  };
  return commandFacts(call, printed, exitCode, state);
}

function readEdit({ args, resultDisplay }: JsonObject, { cwd }: GeminiState): Fact[] {
  const { file_path, old_string, new_string, content } = asObject(args);
  const { originalContent, isNewFile } = asObject(resultDisplay);
  const marks = marksOf(asText(old_string ?? originalContent), asText(new_string ?? content));
  return editFact(cwd, asText(file_path), { marks, created: isNewFile === true || undefined });
}

function readCall(call: JsonObject, state: GeminiState): Fact[] {
  if (call.status === "cancelled" && isNew(state, call.id)) state.interrupted = true;
  if (call.status !== "success" || !isNew(state, call.id)) return [];
  if (call.name === "run_shell_command") return readCommand(call, state);
  if (call.name === "replace" || call.name === "write_file") return readEdit(call, state);
  if (call.name !== "write_todos") return [];
  const todos = asList(asObject(call.args).todos).filter(({ status }) => status !== "cancelled");
  return [{ kind: "tasks", tasks: todos.map(({ description, status }) => taskOf(description, status)) }];
}

/** `displayContent` is what was typed, before the files that it names were added. */
function typedIn({ id, content, displayContent }: JsonObject, state: GeminiState): string | undefined {
  const text = ["session_context", "hook_context"]
    .reduce(withoutSpans, contentText(displayContent ?? content))
    .trim();
  return text && !SYNTHETIC.test(text) && isNew(state, id) ? redactAndClip(text) : undefined;
}

/** A reply that comes from the model is a string, and one that is written again a list of parts. */
const isReply = ({ type, content }: JsonObject): boolean => type === "gemini" && typeof content === "string";

function readReply(record: JsonObject, state: GeminiState): Fact[] {
  const said = record.content && isNew(state, record.id) ? replyFacts(asText(record.content)) : [];
  return [...said, ...asList(record.toolCalls).flatMap((call) => readCall(call, state))];
}

/** A user's message is new only if a time update or a reply follows it. A repeated message has neither. */
function read(record: JsonObject, state: GeminiState, file: string): Fact[] {
  const { unconfirmed } = state;
  state.unconfirmed = record.type === "user" ? typedIn(record, state) : undefined;
  if (isHeader(record)) state.cwd ||= folderOf(file);
  if (record.type === "gemini" && contentText(record.content).startsWith(INTERRUPTED)) {
    state.interrupted = true;
    return [];
  }
  const prompt = unconfirmed && ("$set" in record || isReply(record)) ? promptFacts(state, unconfirmed) : [];
  return isReply(record) ? [...prompt, ...readReply(record, state)] : prompt;
}

function tokenUse({ id, model, tokens }: JsonObject): TokenUse {
  const { input, output, cached, thoughts, tool } = asObject(tokens);
  return {
    key: asText(id).slice(0, 200),
    model: modelName(model),
    input: Math.max(0, asCount(input) - asCount(cached)) + asCount(tool),
    output: asCount(output) + asCount(thoughts),
    cacheRead: asCount(cached),
    cacheWrite: 0,
    hourWrite: 0,
  };
}

export const geminiReader: TranscriptReader = {
  owns: (record) =>
    isHeader(record) ||
    "$set" in record ||
    "$patch" in record ||
    (/^(?:user|gemini)$/.test(asText(record.type)) && "id" in record && "content" in record),
  identify(record, file) {
    const cwd = isHeader(record) && record.kind !== "subagent" && folderOf(file);
    return cwd ? { sessionId: asText(record.sessionId), cwd, isSubagent: false } : undefined;
  },
  read,
  timeOf: ({ $set }) => asObject($set).lastUpdated,
  tokenUses: (record) => [tokenUse(record)],
};

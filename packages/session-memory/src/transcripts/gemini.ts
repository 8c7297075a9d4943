// Gemini CLI writes a message again each time that it gains a tool call or a result. When it compresses a
// conversation, it writes all that it keeps once more, with new ids and times.
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { ifExists } from "@lorepin/core-store";
import { within } from "../commands/shell.ts";
import { marksOf } from "../marks.ts";
import { commandFacts, keepCommand } from "./command-facts.ts";
import type { Fact } from "./entry.ts";
import { type Format, promptFacts, type ReaderState, replyFacts } from "./format.ts";
import { asList, asObject, asText, type Json, textOf } from "./json.ts";
import { editFact, keep, taskOf, withoutSpans } from "./keep.ts";
import { geminiUse } from "./token-use.ts";

const MAX_SEEN = 100;
/** What the client says in the user's name. */
const SYNTHETIC =
  /^(?:Here is (?:the|a summary of changes in the) user's editor context|I ran the following shell command:|System: |Please continue\.$)|<state_snapshot>/;
const INTERRUPTED = "[The previous response was interrupted";

/** The transcript does not say where it was started, but a file beside its folder does. */
const folderOf = (file: string): string =>
  ifExists(() => readFileSync(join(dirname(file), "..", ".project_root"), "utf8").trim()) ?? "";

const isHeader = (record: Json): boolean => "projectHash" in record && "sessionId" in record;

function isNew(state: ReaderState, id: unknown): boolean {
  const { seen = [] } = state;
  const key = asText(id).slice(0, 200);
  if (seen.includes(key)) return false;
  state.seen = [...seen.slice(1 - MAX_SEEN), key];
  return true;
}

function readCommand({ args, result }: Json, state: ReaderState): Fact[] {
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
  const call = { command: keepCommand(asText(command)), dir: within(state.cwd, asText(dir_path)) };
  return commandFacts(call, printed, exitCode, state);
}

function readEdit({ args, resultDisplay }: Json, { cwd }: ReaderState): Fact[] {
  const { file_path, old_string, new_string, content } = asObject(args);
  const { originalContent, isNewFile } = asObject(resultDisplay);
  const marks = marksOf(asText(old_string ?? originalContent), asText(new_string ?? content));
  return editFact(cwd, asText(file_path), { marks, created: isNewFile === true || undefined });
}

function readCall(call: Json, state: ReaderState): Fact[] {
  if (call.status === "cancelled" && isNew(state, call.id)) state.interrupted = true;
  if (call.status !== "success" || !isNew(state, call.id)) return [];
  if (call.name === "run_shell_command") return readCommand(call, state);
  if (call.name === "replace" || call.name === "write_file") return readEdit(call, state);
  if (call.name !== "write_todos") return [];
  const todos = asList(asObject(call.args).todos).filter(({ status }) => status !== "cancelled");
  return [{ kind: "tasks", tasks: todos.map(({ description, status }) => taskOf(description, status)) }];
}

/** `displayContent` is what was typed, before the files that it names were added. */
function typedIn({ id, content, displayContent }: Json, state: ReaderState): string | undefined {
  const text = ["session_context", "hook_context"]
    .reduce(withoutSpans, textOf(displayContent ?? content))
    .trim();
  return text && !SYNTHETIC.test(text) && isNew(state, id) ? keep(text) : undefined;
}

/** A reply that comes from the model is a string, and one that is written again a list of parts. */
const isReply = ({ type, content }: Json): boolean => type === "gemini" && typeof content === "string";

function readReply(record: Json, state: ReaderState): Fact[] {
  const said = record.content && isNew(state, record.id) ? replyFacts(asText(record.content)) : [];
  return [...said, ...asList(record.toolCalls).flatMap((call) => readCall(call, state))];
}

/** Only what follows a user's message tells if it is new: a note of the time or a reply does, and a repeat has neither. */
function read(record: Json, state: ReaderState, file: string): Fact[] {
  const { unconfirmed } = state;
  state.unconfirmed = record.type === "user" ? typedIn(record, state) : undefined;
  if (isHeader(record)) state.cwd ||= folderOf(file);
  if (record.type === "gemini" && textOf(record.content).startsWith(INTERRUPTED)) {
    state.interrupted = true;
    return [];
  }
  const prompt = unconfirmed && ("$set" in record || isReply(record)) ? promptFacts(state, unconfirmed) : [];
  return isReply(record) ? [...prompt, ...readReply(record, state)] : prompt;
}

export const geminiFormat: Format = {
  client: "gemini",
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
  useIn: geminiUse,
};

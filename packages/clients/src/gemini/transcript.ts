// Gemini CLI writes a message again each time that it gains a tool call or a result. When it compresses a
// conversation, it writes all that it keeps once more, with new ids and times.
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { hashText, ifExists } from "@lorepin/core-store/internal";
import { asList, asObject, asText, contentText, type JsonObject } from "../json.ts";
import type { Fact } from "../transcripts/entry.ts";
import { documentFormat } from "../transcripts/format.ts";
import { promptFacts, replyFacts, type TranscriptReader, type TurnStart } from "../transcripts/reader.ts";
import { redactAndClip } from "../transcripts/redact.ts";
import { asCount, modelName, type TokenUse } from "../transcripts/token-use.ts";
import { rewindTo, startTurn } from "../transcripts/turns.ts";
import { geminiTypedText } from "./prompt.ts";
import { type GeminiToolState, readToolCall } from "./transcript-tools.ts";

interface GeminiState extends GeminiToolState {
  /** The ids of the latest messages and calls that have been read. */
  seen?: string[];
  /** A hash of the id of the `unconfirmed` message. */
  unconfirmedId?: number;
}

const MAX_SEEN = 100;
/** What the client itself tells the user. */
const NOTICES = ["info", "warning", "error"];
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

function readCall(call: JsonObject, state: GeminiState): Fact[] {
  if (call.status === "cancelled" && isNew(state, call.id)) state.interrupted = true;
  return call.status === "success" && isNew(state, call.id) ? readToolCall(call, state) : [];
}

/** `displayContent` is what was typed, before the files that it names were added. */
function typedIn({ id, content, displayContent }: JsonObject, state: GeminiState): string | undefined {
  const text = geminiTypedText(contentText(displayContent ?? content));
  return text && isNew(state, id) ? redactAndClip(text) : undefined;
}

/** A reply that comes from the model is a string, and one that is written again a list of parts. */
const isReply = ({ type, content }: JsonObject): boolean => type === "gemini" && typeof content === "string";

function readReply(record: JsonObject, state: GeminiState): Fact[] {
  const said = record.content && isNew(state, record.id) ? replyFacts(asText(record.content)) : [];
  return [...said, ...asList(record.toolCalls).flatMap((call) => readCall(call, state))];
}

/** A turn's ids are the hashes of its message's text, and of the first and the latest id that the message has had. */
const turnWith = ({ turns }: GeminiState, hash: number): TurnStart | undefined =>
  turns?.findLast(({ ids }) => ids.includes(hash));

/** A user's message is new only if a time update or a reply follows it. A repeated message has neither. */
function confirmPrompt(record: JsonObject, state: GeminiState): Fact[] {
  const { unconfirmed, unconfirmedId = 0 } = state;
  if (!unconfirmed) return [];
  if ("$set" in record || isReply(record)) {
    startTurn(state, [hashText(unconfirmed), unconfirmedId]);
    return promptFacts(state, unconfirmed);
  }
  turnWith(state, hashText(unconfirmed))?.ids.splice(2, 1, unconfirmedId);
  return [];
}

function read(record: JsonObject, state: GeminiState, file: string): Fact[] {
  const prompt = confirmPrompt(record, state);
  state.unconfirmed = record.type === "user" ? typedIn(record, state) : undefined;
  state.unconfirmedId = hashText(asText(record.id));
  if (isHeader(record)) state.cwd ||= folderOf(file);
  if ("$rewindTo" in record) return rewindTo(state, turnWith(state, hashText(asText(record.$rewindTo))));
  if (record.type === "gemini" && contentText(record.content).startsWith(INTERRUPTED)) {
    state.interrupted = true;
    return prompt;
  }
  return isReply(record) ? [...prompt, ...readReply(record, state)] : prompt;
}

/**
 * Before 0.39 a conversation was one JSON document. Its records are given as the client writes them when it resumes
 * such a conversation, so that both files give the same entries. A message that got no reply needs a time update.
 */
function documentRecords({ messages, ...header }: JsonObject): JsonObject[] {
  const said = asList(messages).filter(({ type }) => !NOTICES.includes(asText(type)));
  const withUpdate = (message: JsonObject, index: number): JsonObject[] =>
    message.type === "user" && !isReply(said[index + 1] ?? {})
      ? [message, { $set: { lastUpdated: message.timestamp } }]
      : [message];
  return [header, ...said.flatMap(withUpdate)];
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
    "$rewindTo" in record ||
    (/^(?:user|gemini)$/.test(asText(record.type)) && "id" in record && "content" in record),
  identify(record, file) {
    const cwd = isHeader(record) && record.kind !== "subagent" && folderOf(file);
    return cwd ? { sessionId: asText(record.sessionId), cwd, isSubagent: false } : undefined;
  },
  read,
  knownTypes: ["projectHash", "$set", "$patch", "$rewindTo", "user", "gemini", ...NOTICES],
  formats: [documentFormat(/(?:^|[\\/])session-[^\\/]*\.json$/, documentRecords)],
  timeOf: ({ $set }) => asObject($set).lastUpdated,
  tokenUses: (record) => [tokenUse(record)],
};

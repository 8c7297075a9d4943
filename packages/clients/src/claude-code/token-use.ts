import { asList, asObject, asText, type JsonObject } from "../json.ts";
import type { ReaderState } from "../transcripts/reader.ts";
import { asCount, isZeroUse, modelName, type TokenUse } from "../transcripts/token-use.ts";

/** The API's message ids are longer than this. A shorter one may be a relay's counter, which starts again. */
const MIN_RANDOM_ID = 20;

/** A reply is written as one record for each of its blocks. */
interface ReplyRecord {
  messageId: string;
  requestId: string;
  uuid: string;
  parentUuid: string;
  promptTokens: number;
}

interface Reply {
  key: string;
  firstUuid: string;
  lastRecord: ReplyRecord;
  uses: TokenUse[];
  /** The user has written since. */
  isAnswered?: boolean;
}

interface TokenState extends ReaderState {
  lastReply?: Reply;
}

function countsOf(usage: JsonObject): Omit<TokenUse, "key" | "model"> {
  const cacheWrite = asCount(usage.cache_creation_input_tokens);
  return {
    input: asCount(usage.input_tokens),
    output: asCount(usage.output_tokens),
    cacheRead: asCount(usage.cache_read_input_tokens),
    cacheWrite,
    hourWrite: Math.min(cacheWrite, asCount(asObject(usage.cache_creation).ephemeral_1h_input_tokens)),
  };
}

function usesOf(message: JsonObject, key: string): TokenUse[] {
  const usage = asObject(message.usage);
  // The reply's own counts leave out the advisors that it consulted.
  const advisors = asList(usage.iterations).filter(({ type }) => type === "advisor_message");
  return [
    // Fast mode has a price of its own.
    { key, model: modelName(message.model) + (usage.speed === "fast" ? "-fast" : ""), ...countsOf(usage) },
    ...advisors.map((it, index) => ({
      key: `${key} advisor ${index}`,
      model: modelName(it.model),
      ...countsOf(it),
    })),
  ];
}

function replyRecordOf(record: JsonObject, message: JsonObject): ReplyRecord {
  const idOf = (value: unknown): string => asText(value).slice(0, 200);
  const { input, cacheRead, cacheWrite } = countsOf(asObject(message.usage));
  return {
    messageId: idOf(message.id) || idOf(record.uuid),
    requestId: idOf(record.requestId),
    uuid: idOf(record.uuid),
    parentUuid: idOf(record.parentUuid),
    promptTokens: input + cacheRead + cacheWrite,
  };
}

/** A relay may give every reply the same message id, and no request id. */
function isContinuedBy({ lastRecord: last, isAnswered }: Reply, next: ReplyRecord): boolean {
  if (last.messageId !== next.messageId || last.requestId !== next.requestId) return false;
  const hasSamePrompt = next.promptTokens === last.promptTokens;
  if (isAnswered) return next.requestId !== "" && hasSamePrompt;
  // A tool's result can come between two blocks of one reply. A new reply would have it in its prompt.
  return next.requestId !== "" || next.parentUuid === last.uuid || hasSamePrompt;
}

/** A reply is known by the API's id for it, or else by the id of its first record. A fork's copy keeps both. */
function newKey({ messageId, uuid, promptTokens }: ReplyRecord, isIdRepeated: boolean): string {
  if (uuid && (isIdRepeated || !messageId.startsWith("msg_"))) return uuid;
  return messageId.length < MIN_RANDOM_ID ? `${messageId} ${promptTokens}` : messageId;
}

/** Whether a reply has the same key whichever of its records is read first. */
export function hasApiIds({ message, requestId }: JsonObject): boolean {
  const id = asText(asObject(message).id);
  return asText(requestId) !== "" && id.startsWith("msg_") && id.length >= MIN_RANDOM_ID;
}

/** Gives a reply its record's id for a key, once its message id has turned out to be shared with other replies. */
const rekeyed = ({ key, firstUuid, uses }: Reply): TokenUse[] =>
  firstUuid && key !== firstUuid
    ? uses.map((use) => ({ ...use, key: firstUuid + use.key.slice(key.length), formerKey: use.key }))
    : [];

const isPrompt = ({ type, isMeta, message }: JsonObject): boolean =>
  type === "user" &&
  isMeta !== true &&
  !asList(asObject(message).content).some((block) => block.type === "tool_result");

export function tokenUses(record: JsonObject, state: TokenState): TokenUse[] {
  const [last, message] = [state.lastReply, asObject(record.message)];
  if (last && isPrompt(record)) last.isAnswered = true;
  if (record.type !== "assistant" || !message.usage) return [];
  const next = replyRecordOf(record, message);
  if (!next.messageId) return [];
  const continued = last && isContinuedBy(last, next) ? last : undefined;
  const isIdRepeated = !continued && last?.lastRecord.messageId === next.messageId;
  const key = continued?.key ?? newKey(next, isIdRepeated);
  const uses = usesOf(message, key);
  // The client writes errors in the agent's name, with an id of its own and no tokens.
  if (uses.every(isZeroUse)) return [];
  state.lastReply = { key, firstUuid: continued?.firstUuid ?? next.uuid, lastRecord: next, uses };
  return last && isIdRepeated ? [...rekeyed(last), ...uses] : uses;
}

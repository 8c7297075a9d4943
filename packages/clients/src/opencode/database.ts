// OpenCode keeps all conversations in one database, beside its credentials. Only `session`, `message` and `part` are read.

import { hashText } from "@lorepin/core-store/internal";
import { asObject, asTime, type JsonObject, parseObject } from "../json.ts";
import { pathInDatabase, queryDatabase, splitDatabasePath } from "../transcripts/database.ts";
import type { TranscriptFile, TranscriptFormat, TranscriptStats } from "../transcripts/format.ts";
import type { FileLine } from "../transcripts/lines.ts";

const PAGE_ROWS = 200;
/** An offset counts this much for each whole message, and one for each record of the last. */
const PER_MESSAGE = 4096;

export const SESSION_RECORD = "opencode/session";
export const CALL_RECORD = "opencode/call";
export const PART_RECORD = "opencode/part";

const HEADER = `SELECT json_object('type', '${SESSION_RECORD}', 'id', id, 'cwd', directory, 'parent', parent_id) AS text
  FROM session WHERE id = ?`;

/** A message is running if it is the agent's last and has no end. Its parts are updated in place until they have one. */
const MESSAGES = `SELECT id, data ->> 'role' AS role, data ->> '$.time.created' AS time, data ->> 'modelID' AS model,
    data ->> '$.error.name' AS error, json_type(data, '$.summary') = 'true' AS isSummary,
    data ->> 'role' = 'assistant' AND data ->> '$.time.completed' ISNULL AND NOT EXISTS (
      SELECT 1 FROM message later WHERE later.session_id = ?1 AND later.time_created > message.time_created
        AND later.data ->> 'role' = 'assistant') AS isRunning
  FROM message WHERE session_id = ?1 ORDER BY time_created, id LIMIT ?2 OFFSET ?3`;

const PARTS = `SELECT id, json_remove(data, '$.state.attachments') AS data FROM part
  WHERE message_id = ? AND data ->> 'type' IN ('text', 'tool', 'step-finish') ORDER BY id`;

/** Only the latest messages change, so the others' rows are not read. */
const STATS = `WITH latest AS (SELECT id, time_updated FROM message WHERE session_id = ?1 ORDER BY time_created DESC LIMIT 3)
  SELECT ${PER_MESSAGE} * (SELECT count(*) FROM message WHERE session_id = ?1) AS size, max(time_updated,
      coalesce((SELECT max(time_updated) FROM latest), 0),
      coalesce((SELECT max(time_updated) FROM part WHERE message_id IN (SELECT id FROM latest)), 0)) AS mtimeMs
  FROM session WHERE id = ?1`;

const CHILDREN = `WITH RECURSIVE child AS (SELECT id FROM session WHERE parent_id = ?
  UNION SELECT session.id FROM session JOIN child ON parent_id = child.id) SELECT id FROM child`;

type Message = { id: string; role: string; time: number; isRunning: number };
/** `key` tells a record from every other. */
type PartRecord = { type: string; key: string; timestamp: number; part: JsonObject; message: Message };

/**
 * A message's records in the order in which they happened, so that those of a running one are only ever added to. A tool
 * has one for its start and one for its end. The times inside a row are used, since a fork gives the rows new ones.
 */
function recordsOf(file: string, message: Message): PartRecord[] {
  let latest = message.time;
  const records = queryDatabase<{ id: string; data: string }>(file, PARTS, message.id).flatMap(
    ({ id, data }) => {
      const part = parseObject(data) ?? {};
      const { start, end } = asObject(part.time ?? asObject(part.state).time);
      const record = (type: string, time: unknown, shown = part): PartRecord => {
        const timestamp = asTime(time) || latest;
        latest = Math.max(latest, timestamp);
        return { type, key: `${id} ${type}`, timestamp, part: { ...shown, id }, message };
      };
      if (part.type !== "tool")
        return part.type === "text" && message.isRunning && !end ? [] : record(PART_RECORD, end);
      const call = start
        ? record(CALL_RECORD, start, { tool: part.tool, input: asObject(part.state).input })
        : [];
      return [call, end ? record(PART_RECORD, end) : []].flat();
    },
  );
  return records.sort((a, b) => a.timestamp - b.timestamp);
}

/** Returns the message that an offset is in, and how many of its records lie before that. */
const splitOffset = (offset: number): [message: number, records: number] => [
  Math.floor((offset - 1) / PER_MESSAGE),
  (offset - 1) % PER_MESSAGE,
];

/** The first line is the conversation's own row. */
function* linesOf(file: string, id: string, offset: number): Generator<FileLine> {
  for (const { text } of offset === 0 ? queryDatabase<{ text: string }>(file, HEADER, id) : [])
    yield { text, end: 1, terminated: true };
  for (let [index] = splitOffset(Math.max(1, offset)), isFull = true; isFull; ) {
    const messages = queryDatabase<Message>(file, MESSAGES, id, PAGE_ROWS, index);
    for (const message of messages) {
      let end = 1 + PER_MESSAGE * index++;
      for (const record of recordsOf(file, message).slice(0, PER_MESSAGE - 1))
        if (++end > offset) yield { text: JSON.stringify(record), end, terminated: true };
      // What the user has typed meanwhile comes after records that are still to be written.
      if (message.isRunning) return;
    }
    isFull = messages.length === PAGE_ROWS;
  }
}

/** `/undo` deletes messages, and another one then has this place. */
function sealOf(file: string, id: string, offset: number): number {
  if (offset <= 1) return 0;
  const [index, count] = splitOffset(offset);
  const records = queryDatabase<Message>(file, MESSAGES, id, 1, index).flatMap((it) => recordsOf(file, it));
  return hashText(
    records
      .slice(0, count)
      .map(({ key }) => key)
      .join(),
  );
}

function open(path: string): TranscriptFile {
  const [file, id] = splitDatabasePath(path);
  return { lines: (offset) => linesOf(file, id, offset), seal: (offset) => sealOf(file, id, offset) };
}

function stat(path: string): TranscriptStats | undefined {
  const [file, id] = splitDatabasePath(path);
  const [row] = queryDatabase<{ size: number; mtimeMs: number }>(file, STATS, id);
  return row && { ...row, ctimeMs: row.mtimeMs };
}

const matches = (path: string): boolean => /#ses_\w+$/.test(path);

export const opencodeFormat: TranscriptFormat = { matches, open, stat };

/** A subagent's conversation is a row of its own, which names its parent. */
export function opencodeSubagents(path: string): string[] {
  const [file, id] = splitDatabasePath(path);
  const rows = matches(path) ? queryDatabase<{ id: string }>(file, CHILDREN, id) : [];
  return rows.map((child) => pathInDatabase(file, child.id));
}

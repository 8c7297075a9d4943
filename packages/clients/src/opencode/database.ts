// OpenCode keeps all conversations in one database, beside its credentials. Only `session`, `message` and `part` are read.

import { hashText } from "@lorepin/core-store/internal";
import { pathInDatabase, queryDatabase, splitDatabasePath } from "../transcripts/database.ts";
import type { TranscriptFile, TranscriptFormat, TranscriptStats } from "../transcripts/format.ts";
import type { FileLine } from "../transcripts/lines.ts";

const PAGE_ROWS = 200;

export const SESSION_RECORD = "opencode/session";
export const PART_RECORD = "opencode/part";

const HEADER = `SELECT json_object('type', '${SESSION_RECORD}', 'id', id, 'cwd', directory, 'parent', parent_id) AS text
  FROM session WHERE id = ?`;

const IN_ORDER = `FROM message JOIN part ON part.message_id = message.id WHERE message.session_id = ?1
  ORDER BY message.time_created, message.id, part.id`;

/** A message is running if it is the agent's last and has no end. Its parts are updated in place until they have one. */
const PARTS = `SELECT message.id AS message,
    message.data ->> 'role' = 'assistant' AND message.data ->> '$.time.completed' ISNULL AND NOT EXISTS (
      SELECT 1 FROM message later WHERE later.session_id = ?1 AND later.time_created > message.time_created
        AND later.data ->> 'role' = 'assistant') AS isRunning,
    part.data ->> 'type' IN ('text', 'tool')
      AND coalesce(part.data ->> '$.time.end', part.data ->> '$.state.time.end') ISNULL AS isOpen,
    json_object('type', '${PART_RECORD}', 'part', json_remove(part.data, '$.url', '$.state.attachments'),
      'message', json_object('role', message.data ->> 'role', 'time', message.data ->> '$.time.created',
        'model', message.data ->> 'modelID', 'error', message.data ->> '$.error.name',
        'isSummary', json_type(message.data, '$.summary') = 'true')) AS text
  ${IN_ORDER} LIMIT ${PAGE_ROWS} OFFSET ?2`;

/** Only the latest messages change, so the others' rows are not read. */
const STATS = `WITH latest AS (SELECT id, time_updated FROM message WHERE session_id = ?1 ORDER BY time_created DESC LIMIT 3)
  SELECT 1 + (SELECT count(*) FROM part WHERE session_id = ?1) AS size, max(time_updated,
      coalesce((SELECT max(time_updated) FROM latest), 0),
      coalesce((SELECT max(time_updated) FROM part WHERE message_id IN (SELECT id FROM latest)), 0)) AS mtimeMs
  FROM session WHERE id = ?1`;

const CHILDREN = `WITH RECURSIVE child AS (SELECT id FROM session WHERE parent_id = ?
  UNION SELECT session.id FROM session JOIN child ON parent_id = child.id) SELECT id FROM child`;

type PartRow = { message: string; isRunning: number; isOpen: number; text: string };

/** The first line is the conversation's own row, and each later one a part of a message. An offset counts lines. */
function* linesOf(file: string, id: string, offset: number): Generator<FileLine> {
  for (const { text } of offset === 0 ? queryDatabase<{ text: string }>(file, HEADER, id) : [])
    yield { text, end: 1, terminated: true };
  let end = Math.max(1, offset);
  let running: string | undefined;
  for (let isFull = true; isFull; ) {
    const rows = queryDatabase<PartRow>(file, PARTS, id, end - 1);
    for (const { message, isRunning, isOpen, text } of rows) {
      // What the user has typed meanwhile comes after parts that are still to be written.
      if ((isRunning && isOpen) || (running && message !== running)) return;
      if (isRunning) running = message;
      yield { text, end: ++end, terminated: true };
    }
    isFull = rows.length === PAGE_ROWS;
  }
}

function open(path: string): TranscriptFile {
  const [file, id] = splitDatabasePath(path);
  const lastPart = (offset: number): string | undefined =>
    queryDatabase<{ id: string }>(file, `SELECT part.id ${IN_ORDER} LIMIT 1 OFFSET ?2`, id, offset - 2)[0]
      ?.id;
  return {
    lines: (offset) => linesOf(file, id, offset),
    // `/undo` deletes messages, and another part then has this place.
    seal: (offset) => (offset > 1 ? hashText(lastPart(offset) ?? "") : 0),
  };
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

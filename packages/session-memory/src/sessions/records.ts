import { clientName } from "@lorepin/clients/internal";
import type { Store } from "@lorepin/core-store";
import { conditions, onlyMatch } from "@lorepin/core-store/internal";
import type { Narration } from "./narratives.ts";
import { sessionsSchema } from "./schema.ts";

type RecordedComment = { path: string; line: number; tag: string; text: string };

export type RecordedActivity = SessionRecord["happened"];

/** What `goodbye` records about a period of work. It is stored as JSON, so fields may only be added. */
export interface SessionRecord extends Narration {
  id: string;
  /** ISO 8601: when the period began, and when goodbye was said. */
  from: string;
  at: string;
  branch: string | null;
  worktree: string;
  head: string | null;
  message: string | null;
  /** The conversation that said goodbye, if one did. */
  session: { id: string; startedAt: number } | null;
  happened: {
    conversations: { sessionId: string; client: string; goal: string | null; report: string | null }[];
    commits: { sha: string; subject: string }[];
    files: string[];
    /** What the same conversations did there. */
    otherBranches: { branch: string | null; commits: string[]; files: string[] }[];
    finishedTodos: { id: string; text: string }[];
    logged: { type: string; message: string }[];
  };
  unfinished: string[];
  nextSteps: string[];
  sourceTodos: { added: RecordedComment[]; resolved: RecordedComment[] };
  suggestedTodos: { id: string; text: string }[];
}

/** About how long a record's quotation of a goal or a report is. */
export const QUOTED_CHARACTERS = 500;

/** How a record's line about another open conversation begins. */
export const stillOpenLabel = (client: string): string =>
  `Still open, and not in this record: ${clientName(client)}`;

/** All that a brief needs of a record. */
export interface GoodbyeMessage {
  at: number;
  branch: string | null;
  message: string;
  session: SessionRecord["session"];
}

/** The session records that `goodbye` has written. */
export class RecordStore {
  readonly #store: Store;

  constructor(store: Store) {
    store.use(sessionsSchema);
    this.#store = store;
  }

  /** Its texts must be redacted already. */
  add(draft: Omit<SessionRecord, "id">): SessionRecord {
    const { id } = this.#store.get("SELECT lower(hex(randomblob(4))) AS id") as { id: string };
    const record = { id, ...draft };
    const sql = "INSERT INTO records VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO NOTHING";
    const { at, branch, worktree, message, session } = record;
    const columns = [id, Date.parse(at), branch ?? "", worktree, message, JSON.stringify(session)];
    return this.#store.run(sql, ...columns, JSON.stringify(record)) > 0 ? record : this.add(draft);
  }

  /** Saves what was added to a record later. Its time, branch and message cannot be changed this way. */
  update(record: SessionRecord): void {
    this.#store.run("UPDATE records SET data = ? WHERE id = ?", JSON.stringify(record), record.id);
  }

  /** Newest first. "" is no branch. */
  list(query: { branch?: string; worktree?: string; limit: number; skip?: number }): SessionRecord[] {
    const { sql, values } = conditions({ "branch = ?": query.branch, "worktree = ?": query.worktree });
    const select = `SELECT data FROM records WHERE ${sql} ORDER BY at DESC LIMIT ? OFFSET ?`;
    return this.#store
      .all<{ data: string }>(select, ...values, query.limit, query.skip ?? 0)
      .map(({ data }) => JSON.parse(data));
  }

  /** The records that tell of a conversation. */
  ofConversation(sessionId: string): SessionRecord[] {
    return this.#store
      .all<{ data: string }>("SELECT data FROM records WHERE instr(data, ?)", sessionId)
      .map(({ data }): SessionRecord => JSON.parse(data))
      .filter(({ happened }) => happened.conversations.some((it) => it.sessionId === sessionId));
  }

  /** The record whose id starts that way, if it is the only one. "last" is the newest. */
  find(prefix: string): SessionRecord {
    const sql = "SELECT data FROM records WHERE instr(id, ?) = 1 ORDER BY at DESC LIMIT ?";
    const values = prefix === "last" ? ["", 1] : [prefix.toLowerCase(), 6];
    const rows = this.#store.all<{ data: string }>(sql, ...values);
    const matches = rows.map(({ data }): SessionRecord => JSON.parse(data));
    return onlyMatch(matches, { given: prefix, noun: "session record", list: "sessions" });
  }

  /** The latest messages that were left on a branch or in a worktree, newest first. */
  goodbyeMessages(where: { branch: string | null; worktree: string }, limit: number): GoodbyeMessage[] {
    const sql = `SELECT at, nullif(branch, '') AS branch, message, session FROM records
      WHERE message NOTNULL AND (branch = ? OR worktree = ?) ORDER BY at DESC LIMIT ?`;
    return this.#store
      .all<Omit<GoodbyeMessage, "session"> & { session: string }>(sql, where.branch, where.worktree, limit)
      .map((row) => ({ ...row, session: JSON.parse(row.session) }));
  }
}

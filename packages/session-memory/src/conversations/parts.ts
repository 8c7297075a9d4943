// Reads a conversation a part at a time, through the index. Numbered pages would have to count from its start.

import { type Context, LorepinError, type Store } from "@lorepin/core-store";
import { type ForkOrigin, forkOriginOf } from "./forks.ts";
import { type ConversationTarget, findConversation } from "./ids.ts";
import { type ConversationStep, stepsOf } from "./steps.ts";
import { type ConversationSummary, summaryOf } from "./summaries.ts";

/** A part has this many messages, each of them whole, and all that was done between them. */
const PART_MESSAGES = 40;
/** A part that opens at some step begins this many messages before it. */
const LEAD_MESSAGES = 4;

const KEY = "(entries.at, stream, n)";
const IS_MESSAGE = "kind IN ('prompt', 'reply', 'plan')";

/** Some consecutive steps of a conversation. */
export interface ConversationPart extends ConversationSummary {
  forkedFrom: ForkOrigin | null;
  /** The message's id or the commit's hash that was asked for. */
  marked: string | null;
  steps: ConversationStep[];
  /** What to pass as `before` for the part before this one, and as `from` for the next. Null at either end. */
  earlier: number | null;
  later: number | null;
}

interface PartRequest {
  id: string;
  from?: number;
  before?: number;
  end?: boolean;
  /** ISO 8601: the user's message nearest to this time is the one that is wanted. */
  near?: string;
}

/** An SQL condition that compares an entry's place in its conversation with that of another row. */
const placed = (comparison: "<" | ">=", row: number | undefined): string =>
  row === undefined ? "TRUE" : `${KEY} ${comparison} (SELECT at, stream, n FROM entries WHERE id = ${row})`;

/** The row of the nth message that matches, counted from the start or from the end. */
function nthMessage(
  store: Store,
  session: string,
  where: string,
  order: "ASC" | "DESC",
  nth: number,
): number | undefined {
  const sql = `SELECT id FROM entries WHERE session_id = ? AND ${IS_MESSAGE} AND ${where}
    ORDER BY at ${order}, stream ${order}, n ${order} LIMIT 1 OFFSET ?`;
  return store.get<{ id: number }>(sql, session, nth - 1)?.id;
}

/** A hand-off opens where the conversation came to its branch. */
function rowOf(store: Store, { kind, id, session, branch = null }: ConversationTarget): number | undefined {
  if (kind === "conversation") return undefined;
  if (kind === "message") return Number(id.slice(1));
  const [field, value] =
    kind === "commit"
      ? ["iif(kind = 'commit', data ->> 'sha', NULL)", id]
      : ["ifnull(data ->> '$.elsewhere.branch', data ->> 'branch')", branch];
  const sql = `SELECT id FROM entries WHERE session_id = ? AND ${field} IS ? ORDER BY at, stream, n LIMIT 1`;
  return store.get<{ id: number }>(sql, session, value)?.id;
}

function promptNear(store: Store, session: string, time: string): number | undefined {
  const sql = `SELECT id FROM entries WHERE session_id = ? AND kind = 'prompt' AND stream = ''
    ORDER BY abs(at - ?) LIMIT 1`;
  return store.get<{ id: number }>(sql, session, Date.parse(time))?.id;
}

/** Reads the part around what an id names, the last part, or the one `from` or `before` an edge of another. */
export async function readConversationPart(
  context: Context,
  { id, from, before, end, near }: PartRequest,
): Promise<ConversationPart> {
  const { store } = context.project();
  const { target, session } = await findConversation(context, id);
  const edge = from ?? before;
  if (edge && !store.get("SELECT 1 FROM entries WHERE id = ? AND session_id = ?", edge, session.id))
    throw new LorepinError(
      "NOT_FOUND",
      "The conversation no longer has the message that this part adjoins.",
      {
        hint: "Open the conversation again.",
      },
    );
  /** Undefined stands for the very start, which may have actions before the first message. */
  const back = (row: number | undefined, count: number): number | undefined => {
    const found = nthMessage(store, session.id, placed("<", row), "DESC", count);
    return found && nthMessage(store, session.id, placed("<", found), "DESC", 1) && found;
  };
  const wanted = edge || end ? undefined : near ? promptNear(store, session.id, near) : rowOf(store, target);
  const first = from ?? (before || end ? back(before, PART_MESSAGES) : wanted && back(wanted, LEAD_MESSAGES));
  const next = before ?? nthMessage(store, session.id, placed(">=", first), "ASC", PART_MESSAGES + 1);
  return {
    ...summaryOf(store, session),
    forkedFrom: forkOriginOf(store, session.id),
    marked: wanted ? (target.kind === "commit" ? target.id : `m${wanted}`) : null,
    steps: stepsOf(store, session.id, `${placed(">=", first)} AND ${placed("<", next)}`),
    earlier: first ?? null,
    later: next ?? null,
  };
}

import { clientName } from "@lorepin/clients/internal";
import type { Store } from "@lorepin/core-store";
import { clip, conditions, oneLine } from "@lorepin/core-store/internal";
import { goalAndReport } from "../handoff/condense.ts";
import { type Handoff, isWork } from "../handoff/handoff.ts";
import { HandoffStore } from "../sessions/handoffs.ts";
import { uniqueShortId } from "./ids.ts";

const TITLE_CHARACTERS = 100;
/** A request is condensed to this size and then cut, since with less room its opening may not fit at all. */
const GOAL_CHARACTERS = 400;

/** A conversation, as a list shows it. */
export interface ConversationSummary {
  id: string;
  client: string;
  /** Such as "Claude Code". */
  clientName: string;
  /** The branch that it ended on. */
  branch: string | null;
  title: string;
  /** ISO 8601, or null if nothing of it is stored. */
  startedAt: string | null;
  endedAt: string | null;
}

/** `shortId` is enough of the id to open the conversation. */
export type ListedConversation = ConversationSummary & { shortId: string };

/** The goal of the first work, or else of the first talk. Without a goal, the first words serve. */
function titleOf(handoffs: Handoff[]): string {
  const told = [...handoffs.filter(isWork), ...handoffs].map((it) => goalAndReport(it, GOAL_CHARACTERS));
  const title =
    told.find(({ goal }) => goal)?.goal ??
    handoffs.flatMap(({ requests }) => requests)[0]?.text ??
    told.find(({ report }) => report)?.report;
  return clip(oneLine(title ?? ""), TITLE_CHARACTERS) || "(no messages)";
}

/** Sums up a conversation from its hand-offs, or only from the one on `branch`, where "" is no branch. */
export function summaryOf(
  store: Store,
  { id, client }: { id: string; client: string },
  branch?: string,
): ConversationSummary {
  const handoffs = new HandoffStore(store)
    .ofSession(id)
    .map(({ handoff }) => handoff)
    .filter((it) => branch === undefined || (it.branch ?? "") === branch)
    .sort((a, b) => a.startedAt - b.startedAt || a.endedAt - b.endedAt);
  const [first, last] = [handoffs[0], handoffs.toSorted((a, b) => a.endedAt - b.endedAt).at(-1)];
  return {
    id,
    client,
    clientName: clientName(client),
    branch: last?.branch ?? null,
    title: titleOf(handoffs),
    startedAt: first ? new Date(first.startedAt).toISOString() : null,
    endedAt: last ? new Date(last.endedAt).toISOString() : null,
  };
}

/** Lists the conversations in which something was said or done, the most recently active first. */
export function listConversations(
  store: Store,
  { branch, limit, skip }: { branch?: string; limit: number; skip: number },
): ListedConversation[] {
  const { sql, values } = conditions({ "branch = ?": branch });
  const query = `SELECT id, client FROM handoffs JOIN sessions ON id = session_id WHERE ${sql}
    GROUP BY id ORDER BY max(data ->> 'endedAt') DESC, id LIMIT ? OFFSET ?`;
  return store
    .all<{ id: string; client: string }>(query, ...values, limit, skip)
    .map((session) => ({ ...summaryOf(store, session, branch), shortId: uniqueShortId(store, session.id) }));
}

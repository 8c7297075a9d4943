// Divides conversations by day, so that one that was resumed stays on each day that it worked.

import type { Store } from "@lorepin/core-store";
import { BranchHandoffBuilder } from "../handoff/by-branch.ts";
import { type Handoff, isWork, lastWorkTime } from "../handoff/handoff.ts";
import { eachEntryWhere } from "../sessions/entries.ts";
import { HandoffStore } from "../sessions/handoffs.ts";
import { OwnTurnFilter } from "../sessions/own-turns.ts";

/** What a conversation did on one branch on one day. */
export interface DayOfWork {
  handoff: Handoff;
  day: string;
  /** The id of the message that this work began with, or else the conversation's. */
  opens: string;
  isResumed: boolean;
}

type DayOf = (at: number) => string;
type Session = { sessionId: string; client: string };

const hasContent = (it: Handoff): boolean => isWork(it) || it.requests.length + it.reports.length > 0;

/** Builds each day's hand-offs from that day's entries alone. */
function splitByDay(store: Store, { sessionId, client }: Session, dayOf: DayOf): DayOfWork[] {
  const days = new Map<string, BranchHandoffBuilder>();
  const messages: { at: number; id: number }[] = [];
  const turns = new OwnTurnFilter((entry) => {
    const day = dayOf(entry.at);
    const builder = days.get(day) ?? new BranchHandoffBuilder({ sessionId, client }, store);
    days.set(day, builder);
    builder.add(entry);
  });
  eachEntryWhere(store, sessionId, "TRUE", (entry, id, isRewound) => {
    if ((entry.kind === "prompt" || entry.kind === "reply") && !entry.bySubagent)
      messages.push({ at: entry.at, id });
    turns.add(entry, isRewound);
  });
  turns.flush();
  return [...days].flatMap(([day, builder], index) =>
    builder
      .finish()
      .filter(hasContent)
      .map((handoff) => {
        const message = messages.find(({ at }) => at >= handoff.startedAt) ?? messages.at(-1);
        return { handoff, day, opens: message ? `m${message.id}` : sessionId, isResumed: index > 0 };
      }),
  );
}

function daysOf(store: Store, session: Session, dayOf: DayOf): DayOfWork[] {
  const [only, ...others] = new HandoffStore(store).ofSession(session.sessionId).map((it) => it.handoff);
  // Most conversations keep to one branch and one day, and their stored hand-off says it all.
  if (only && others.length === 0 && dayOf(only.startedAt) === dayOf(only.endedAt))
    return [{ handoff: only, day: dayOf(only.startedAt), opens: session.sessionId, isResumed: false }];
  return splitByDay(store, session, dayOf);
}

/** The latest days of work of all conversations, newest first. */
export function daysOfWork(store: Store, dayOf: DayOf, limit: number): DayOfWork[] {
  const sql = `SELECT id AS sessionId, client, max(data ->> 'endedAt') AS endedAt
    FROM handoffs JOIN sessions ON id = session_id GROUP BY id ORDER BY endedAt DESC`;
  const found: DayOfWork[] = [];
  for (const { endedAt, ...session } of store.all<Session & { endedAt: number }>(sql)) {
    const last = found[limit - 1];
    if (last && lastWorkTime(last.handoff) >= endedAt) break;
    found.push(...daysOf(store, session, dayOf));
    found.sort((a, b) => lastWorkTime(b.handoff) - lastWorkTime(a.handoff));
  }
  return found.slice(0, limit);
}

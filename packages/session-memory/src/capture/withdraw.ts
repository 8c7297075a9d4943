// Takes back what session records took from a conversation, once a rewind or a better reader shows that it never stood.

import type { Store } from "@lorepin/core-store";
import { quoteCode } from "@lorepin/core-store/internal";
import { TodoList } from "@lorepin/project-state";
import { goalAndReport } from "../handoff/condense.ts";
import type { Handoff } from "../handoff/handoff.ts";
import { eachEntryWhere } from "../sessions/entries.ts";
import { HandoffStore } from "../sessions/handoffs.ts";
import { NO_NARRATION } from "../sessions/narratives.ts";
import { QUOTED_CHARACTERS, RecordStore, type SessionRecord } from "../sessions/records.ts";
import type { SessionIdentity } from "../sessions/registry.ts";
import { failureTask, suggestionText } from "./suggestion-causes.ts";

/** Every form in which a record may hold the hand-offs' open tasks and failures. */
const openItems = (handoffs: Handoff[]): string[] =>
  handoffs.flatMap(({ openTasks, failures }) => [
    ...openTasks.flatMap(({ text }) => [text, suggestionText(text), `Open task: ${text}`]),
    ...failures.map(({ command }) => `Failing when last run: ${quoteCode(command)}`),
    ...failures.map((it) => suggestionText(failureTask(it))),
  ]);

function firstRewoundTime(store: Store, id: string): number {
  let first = Number.POSITIVE_INFINITY;
  eachEntryWhere(store, id, "kind = 'prompt'", ({ at }, _id, isRewound) => {
    if (isRewound) first = Math.min(first, at);
  });
  return first;
}

function quotedAgain(
  { happened, branch }: SessionRecord,
  id: string,
  standing: Handoff[],
): SessionRecord["happened"] {
  const handoff = standing.find((it) => it.branch === branch);
  const quotations = handoff ? goalAndReport(handoff, QUOTED_CHARACTERS) : { goal: null, report: null };
  const conversations = happened.conversations.map((it) =>
    it.sessionId === id ? { ...it, ...quotations } : it,
  );
  return { ...happened, conversations };
}

/** Call this before the session's hand-offs are rebuilt. Suggestions that someone has accepted or claimed stay. */
export function withdrawFromRecords(store: Store, session: SessionIdentity): void {
  const [records, handoffs, todos] = [new RecordStore(store), new HandoffStore(store), new TodoList(store)];
  const storedOf = (id: string): Handoff[] => handoffs.ofSession(id).map(({ handoff }) => handoff);
  const told = openItems(storedOf(session.id));
  for (const record of records.ofConversation(session.id)) {
    const at = Date.parse(record.at);
    const standing = handoffs.buildUntil(session, at);
    const others = record.happened.conversations.flatMap(({ sessionId }) =>
      sessionId === session.id ? [] : storedOf(sessionId),
    );
    const stood = openItems([...standing, ...others]);
    const stays = (text: string): boolean => !told.includes(text) || stood.includes(text);
    for (const { id } of todos.list({ status: "todo", source: "suggested" }))
      if (record.suggestedTodos.some((it) => it.id === id && !stays(it.text))) todos.remove(id);
    const corrected = {
      ...record,
      ...(firstRewoundTime(store, session.id) <= at && {
        happened: quotedAgain(record, session.id, standing),
      }),
      unfinished: record.unfinished.filter(stays),
      nextSteps: record.nextSteps.filter(stays),
      suggestedTodos: record.suggestedTodos.filter(({ text }) => stays(text)),
    };
    if (JSON.stringify(corrected) !== JSON.stringify(record))
      records.update({ ...corrected, ...NO_NARRATION });
  }
}

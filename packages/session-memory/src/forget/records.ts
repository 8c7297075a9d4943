// Removes from session records whatever came from a forgotten conversation, or from some of its entries.

import type { TranscriptEntry } from "@lorepin/clients";
import type { Store } from "@lorepin/core-store";
import { oneLine } from "@lorepin/core-store/internal";
import { TodoList } from "@lorepin/project-state";
import type { Handoff } from "../handoff/handoff.ts";
import { HandoffStore } from "../sessions/handoffs.ts";
import { NO_NARRATION } from "../sessions/narratives.ts";
import { type RecordedActivity, RecordStore } from "../sessions/records.ts";
import { entryText } from "./copies.ts";

/** Records shorten what they quote, so only this many characters are compared. */
const COMPARED_CHARACTERS = 40;

type IsLost = (text: string) => boolean;

/** Returns a test for what the hand-offs left open. That is passed on, so later conversations' records have it too. */
function leftOpenBy(handoffs: Handoff[], isLost: IsLost): IsLost {
  const starts = handoffs
    .flatMap(({ openTasks, failures, unfinished }) => [
      ...[...openTasks.map(({ text }) => text), ...unfinished].filter(isLost),
      ...failures
        .filter(({ command }) => isLost(command))
        .flatMap(({ command, excerpt, checks }) => [command, excerpt, ...checks.map(({ words }) => words)]),
    ])
    .map((text) => oneLine(text).slice(0, COMPARED_CHARACTERS))
    .filter(Boolean);
  return (text) => starts.some((start) => text.includes(start));
}

/** Whether a text has a part of one of the entries. Records leave out formatting, and cut at "…". */
function quotesAny(entries: TranscriptEntry[]): IsLost {
  const letters = (text: string): string => text.replace(/[^\p{L}\p{N}]/gu, "");
  const lost = entries.map((entry) => letters(entryText(entry)));
  return (text) =>
    text
      .split("…")
      .map(letters)
      .some((part) => part !== "" && lost.some((words) => words.includes(part)));
}

function withoutConversation(happened: RecordedActivity, id: string): RecordedActivity {
  const conversations = happened.conversations.filter(({ sessionId }) => sessionId !== id);
  return { ...happened, conversations, files: [], otherBranches: [] };
}

function withoutQuotations(happened: RecordedActivity, id: string, isLost: IsLost): RecordedActivity {
  const kept = (text: string | null): string | null => (text && isLost(text) ? null : text);
  return {
    ...happened,
    conversations: happened.conversations.map((it) =>
      it.sessionId === id ? { ...it, goal: kept(it.goal), report: kept(it.report) } : it,
    ),
    files: happened.files.filter(kept),
    otherBranches: happened.otherBranches.map((it) => ({ ...it, files: it.files.filter(kept) })),
  };
}

/** Without `lost`, the whole conversation is removed. Call this while the conversation still has its hand-offs. */
export function removeFromRecords(store: Store, id: string, lost?: TranscriptEntry[]): void {
  const [records, todos] = [new RecordStore(store), new TodoList(store)];
  const handoffs = new HandoffStore(store).ofSession(id).map(({ handoff }) => handoff);
  const isLost = lost ? quotesAny(lost) : () => true;
  const isLeftOpen = leftOpenBy(handoffs, isLost);
  const suggested = new Set(todos.list({ source: "suggested" }).map((todo) => todo.id));
  const startedAt = Math.min(...handoffs.map((handoff) => handoff.startedAt));
  for (const record of records.list({ limit: -1 })) {
    const { happened, session, at } = record;
    const wasPart = session?.id === id || happened.conversations.some(({ sessionId }) => sessionId === id);
    // If a whole conversation is forgotten, anything in a record that covers it may have come from it.
    const stays = (text: string): boolean =>
      !(wasPart && !lost) && !(Date.parse(at) >= startedAt && isLeftOpen(text));
    const unfinished = record.unfinished.filter(stays);
    for (const todo of record.suggestedTodos)
      if (!stays(todo.text) && suggested.delete(todo.id)) todos.remove(todo.id);
    records.update({
      ...record,
      ...((wasPart || unfinished.length < record.unfinished.length) && NO_NARRATION),
      ...(wasPart && {
        happened: lost ? withoutQuotations(happened, id, isLost) : withoutConversation(happened, id),
      }),
      unfinished,
      nextSteps: record.nextSteps.filter(stays),
      suggestedTodos: record.suggestedTodos.filter(({ text }) => stays(text)),
    });
  }
}

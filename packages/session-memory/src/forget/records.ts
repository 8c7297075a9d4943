// Removes from session records whatever came from a forgotten conversation, or from some of its entries.

import type { TranscriptEntry } from "@lorepin/clients";
import type { Store } from "@lorepin/core-store";
import { oneLine } from "@lorepin/core-store/internal";
import { TodoList } from "@lorepin/project-state";
import type { Handoff } from "../handoff/handoff.ts";
import { HandoffStore } from "../sessions/handoffs.ts";
import { NO_NARRATION } from "../sessions/narratives.ts";
import { type RecordedActivity, RecordStore, stillOpenLabel } from "../sessions/records.ts";
import { entriesOf, entryText } from "./copies.ts";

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

const letters = (text: string): string => text.replace(/[^\p{L}\p{N}]/gu, "");
const partsOf = (text: string): string[] => text.split("…").map(letters).filter(Boolean);

/** Returns a test of whether one of the entries has these letters in a row. */
function occursIn(entries: TranscriptEntry[]): (part: string) => boolean {
  const texts = entries.map((entry) => letters(entryText(entry)));
  return (part) => texts.some((text) => text.includes(part));
}

/** Whether a path, a task or a command, which may be cut at "…", has a part of one of the entries. */
function quotesAny(entries: TranscriptEntry[]): IsLost {
  const isLost = occursIn(entries);
  return (text) => partsOf(text).some(isLost);
}

function withoutConversation(happened: RecordedActivity, id: string): RecordedActivity {
  const conversations = happened.conversations.filter(({ sessionId }) => sessionId !== id);
  return { ...happened, conversations, files: [], otherBranches: [] };
}

/**
 * A quotation may leave out any part of its message, so a comparison cannot show that it is not of a lost one. It stays
 * only if no message of its kind is lost, or if its words are in one that is kept.
 */
function withoutQuotations(
  store: Store,
  happened: RecordedActivity,
  id: string,
  lost: TranscriptEntry[],
): RecordedActivity {
  const isLost = quotesAny(lost);
  const kept = (path: string): boolean => !isLost(path);
  const lostTexts = new Set(lost.map(entryText));
  const isKept = occursIn(entriesOf(store, id).filter((it) => !lostTexts.has(entryText(it))));
  const ifKept = (text: string | null, kind: string): string | null =>
    text && lost.some((it) => it.kind === kind) && (isLost(text) || !partsOf(text).every(isKept))
      ? null
      : text;
  return {
    ...happened,
    conversations: happened.conversations.map((it) =>
      it.sessionId === id
        ? { ...it, goal: ifKept(it.goal, "prompt"), report: ifKept(it.report, "reply") }
        : it,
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
  // The line about a conversation that was still open quotes its goal, and names only its client.
  const isGoalLost = lost?.some(({ kind }) => kind === "prompt") ?? true;
  const mayQuoteGoal = (text: string): boolean =>
    isGoalLost && handoffs.some(({ client }) => text.startsWith(stillOpenLabel(client)));
  const suggested = new Set(todos.list({ source: "suggested" }).map((todo) => todo.id));
  const startedAt = Math.min(...handoffs.map((handoff) => handoff.startedAt));
  for (const record of records.list({ limit: -1 })) {
    const { happened, session, at } = record;
    const wasPart = session?.id === id || happened.conversations.some(({ sessionId }) => sessionId === id);
    // If a whole conversation is forgotten, anything in a record that covers it may have come from it.
    const stays = (text: string): boolean =>
      !(wasPart && !lost) && !(Date.parse(at) >= startedAt && (isLeftOpen(text) || mayQuoteGoal(text)));
    const unfinished = record.unfinished.filter(stays);
    for (const todo of record.suggestedTodos)
      if (!stays(todo.text) && suggested.delete(todo.id)) todos.remove(todo.id);
    records.update({
      ...record,
      ...((wasPart || unfinished.length < record.unfinished.length) && NO_NARRATION),
      ...(wasPart && {
        happened: lost ? withoutQuotations(store, happened, id, lost) : withoutConversation(happened, id),
      }),
      unfinished,
      nextSteps: record.nextSteps.filter(stays),
      suggestedTodos: record.suggestedTodos.filter(({ text }) => stays(text)),
    });
  }
}

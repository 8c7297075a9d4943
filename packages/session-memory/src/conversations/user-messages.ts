import type { TranscriptEntry } from "@lorepin/clients";
import type { Store } from "@lorepin/core-store";
import { familyOf } from "../forget/copies.ts";
import { CHANGES_ELSEWHERE, type EntryKey, eachEntryWhere } from "../sessions/entries.ts";
import { OwnTurnFilter } from "../sessions/own-turns.ts";

/** A message that a person sent to an agent. */
export interface TypedMessage {
  at: number;
  text: string;
}

/** An answer is mostly an option that the agent wrote. */
const TYPED = ["message", "interruption", "rejection"];
/** Edits and commits only matter in a conversation that also changed another repository. */
const WANTED = `kind = 'prompt' OR kind IN ('edit', 'commit', 'other-repository')
  AND EXISTS (SELECT 1 FROM ${CHANGES_ELSEWHERE} AND session_id = ?1)`;

/**
 * Returns what the user themselves sent in a conversation, oldest first. It leaves out rewound turns, turns about another
 * repository, and the copies that an older Codex dates by the moment of a fork.
 */
export function userMessagesOf(store: Store, sessionId: string, after?: EntryKey): TypedMessage[] {
  const messages: TypedMessage[] = [];
  const copiedUntil = familyOf(store, sessionId)?.copiedUntil ?? 0;
  const turns = new OwnTurnFilter((entry: TranscriptEntry) => {
    if (entry.kind !== "prompt" || entry.bySubagent || entry.isCopy || entry.at <= copiedUntil) return;
    if (TYPED.includes(entry.via)) messages.push({ at: entry.at, text: entry.text });
  });
  eachEntryWhere(store, sessionId, WANTED, (entry, _id, isRewound) => turns.add(entry, isRewound), { after });
  turns.flush();
  return messages;
}

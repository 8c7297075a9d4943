// Conversations, their messages and session records, as things to forget.

import { shortSessionId } from "@lorepin/clients/internal";
import { type ForgetTarget, type Forgetter, rowTarget, type Store } from "@lorepin/core-store";
import {
  addTombstone,
  clip,
  forgetWords,
  isSentence,
  oneLine,
  plural,
  rowsStartingWith,
} from "@lorepin/core-store/internal";
import { CopyFinder, copyKeys, entriesOf, forgetEntries } from "../forget/copies.ts";
import { sharedCopiesOf } from "../shared/folder.ts";

/** Describes a whole conversation for `forget`, including the copies of it in its forks. */
export function sessionTarget(store: Store, id: string): ForgetTarget {
  const entries = entriesOf(store, id);
  const messages = entries.flatMap((it) => (it.kind === "prompt" || it.kind === "reply" ? it.text : []));
  const sharing = new CopyFinder(store, copyKeys(store, id, entries)).findAll();
  const forks = [...sharing.keys()].filter((it) => it !== id);
  const others = `${plural(forks.length, "other conversation")} (${clip(forks.map(shortSessionId).join(", "), 100)})`;
  return {
    kind: "session",
    noun: "conversation",
    id,
    text: messages[0] ?? "",
    keepsQuotations: true,
    addTombstones: () => void addTombstone(store, "session", id),
    details: { messages: messages.length, forks },
    description: `the whole conversation “${clip(oneLine(messages[0] ?? ""), 80)}”${forks.length > 0 ? `, also where it is copied in ${others}` : ""}`,
    along: `, with its ${plural(messages.length, "message")}${forks.length > 0 ? `, and what it shared with ${others}` : ""}`,
    remarks: ["Its notes and todos stay, and so does the client's own transcript."],
  };
}

/**
 * Describes one message for `forget`. A short one, such as "run the tests", recurs by chance, so its quotations stay.
 */
export const messageTarget = (session: string, { id, text }: { id: string; text: string }): ForgetTarget => ({
  kind: "message",
  id,
  text,
  keepsQuotations: !isSentence(text),
  addTombstones(store) {
    const entries = entriesOf(store, session).filter(({ row }) => `m${row}` === id);
    forgetEntries(store, session, entries);
    if (isSentence(text)) forgetWords(store, text);
  },
  remarks: ["Your agent's own transcript still has it."],
});

export const forgetter: Forgetter = {
  find({ project }, prefix) {
    const { store } = project();
    const records = rowsStartingWith(store, "SELECT id, ifnull(message, '') AS text FROM records", prefix);
    return [
      ...rowsStartingWith(store, "SELECT id FROM sessions", prefix).map(({ id }) => sessionTarget(store, id)),
      ...records.map((record) => ({ ...rowTarget("record", record), noun: "session record" })),
    ];
  },
  copiesLeft: ({ project }, target) => sharedCopiesOf(project(), target),
};

export const ITEM_KINDS = [
  "note",
  "message",
  "handoff",
  "record",
  "todo",
  "commit",
  "event",
  "memory",
] as const;

export type ItemKind = (typeof ITEM_KINDS)[number];

/** One thing that recall can find. */
export interface RecallItem {
  /** The id that a hit shows. It is unique within a segment. */
  id: string;
  kind: ItemKind;
  /** A note's kind, who wrote a message, a todo's status. */
  label: string;
  text: string;
  /** More text to index, which a hit does not show. */
  details: string;
  at: number;
  branch: string | null;
  session: string | null;
  files: string[];
}

/** A group of items that are indexed together: one conversation, or all items of one kind. */
export interface IndexSegment {
  name: string;
  /** The segment is only read again when this changes. */
  stamp: string;
  /** Its items are consecutive messages, so each one's score adds to its neighbours'. */
  isConversation?: boolean;
  /** Returns all its items, in order. For a `known` item that cannot change, it may return the id alone. */
  read(known: Set<string>): (RecallItem | string)[] | Promise<(RecallItem | string)[]>;
}

export const itemOf = (
  item: Pick<RecallItem, "id" | "kind" | "text" | "at"> & Partial<RecallItem>,
): RecallItem => ({
  label: "",
  details: "",
  branch: null,
  session: null,
  files: [],
  ...item,
});

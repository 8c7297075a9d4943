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
export interface Item {
  /** What names it in a hit. No two on a shelf have the same. */
  id: string;
  kind: ItemKind;
  /** A note's kind, who wrote a message, a todo's status. */
  label: string;
  text: string;
  /** More that it is found by. */
  details: string;
  at: number;
  branch: string | null;
  session: string | null;
  files: string[];
}

/** Items that are read together: a conversation, or all of some kind. */
export interface Shelf {
  name: string;
  /** While it stays the same, the shelf is not read again. */
  stamp: string;
  /** Its items follow each other, and each says something about those around it. */
  isConversation?: boolean;
  /** All that it holds now, in order. An item that is known and cannot change may be given by its id alone. */
  read(known: Set<string>): (Item | string)[] | Promise<(Item | string)[]>;
}

export const itemOf = (item: Pick<Item, "id" | "kind" | "text" | "at"> & Partial<Item>): Item => ({
  label: "",
  details: "",
  branch: null,
  session: null,
  files: [],
  ...item,
});

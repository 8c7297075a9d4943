import { oneLine } from "@lorepin/core-store/internal";

/** A UUID of version 7, as Codex makes them, starts with the time: its random part begins after 15 characters. */
const STARTS_WITH_TIME = /^[0-9a-f]{8}-[0-9a-f]{4}-7/;

/** The start of a conversation's id, long enough to tell it from other ids. */
export const shortSessionId = (id: string): string =>
  oneLine(id).slice(0, STARTS_WITH_TIME.test(id) ? 18 : 8);

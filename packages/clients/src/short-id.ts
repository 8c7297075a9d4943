import { oneLine } from "@lorepin/core-store/internal";

/** These ids start with the time, so more of them is needed: UUIDs of version 7, OpenCode's and Cline's. */
const STARTS_WITH_TIME = /^(?:[0-9a-f]{8}-[0-9a-f]{4}-7[0-9a-f]{3}|ses_[0-9a-f]{12}|\d{13}(?=_))/;

/** The start of a conversation's id, long enough to tell it from other ids. */
export const shortSessionId = (id: string): string =>
  id.match(STARTS_WITH_TIME)?.[0] ?? oneLine(id).slice(0, 8);

import { Conversation, data } from "@lorepin/feature-testkit";
import type { Folder } from "@lorepin/testkit";

export const remember = (folder: Folder, text: string, more = {}) =>
  data(folder, "remember", { text, ...more });

/** The state of each note, by its text. */
export const states = async (folder: Folder) =>
  Object.fromEntries((await data(folder, "notes list")).map(({ text, state }) => [text, state]));

export const recalled = async (folder: Folder, input: object) =>
  (await data(folder, "recall", input)).map(({ text }) => text);

/** A new conversation in which the user has sent this message. No hook has run. */
export const said = (folder: Folder, message: string) => new Conversation(folder).user(message);

export const rulesIn = async (folder: Folder) => (await data(folder, "rules list")).map(({ text }) => text);

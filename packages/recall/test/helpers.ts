import { data } from "@lorepin/feature-testkit";
import type { Folder } from "@lorepin/testkit";

export const remember = (folder: Folder, text: string, more = {}) =>
  data(folder, "remember", { text, ...more });

export const recalled = async (folder: Folder, input: object) =>
  (await data(folder, "recall", input)).map(({ text }) => text);

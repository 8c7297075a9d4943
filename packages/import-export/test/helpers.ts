import { loadParts, schemasOf } from "@lorepin/core-store/internal";
import { data, openLorepin, text } from "@lorepin/feature-testkit";
import type { Folder } from "@lorepin/testkit";

const { features } = await openLorepin({ cwd: import.meta.dirname, env: {} });

/** The schemas and the exported tables of all features. */
export const SCHEMAS = schemasOf(features);
export const TABLES = (await loadParts(features, (it) => it.tables)).flat();

/** Sets Lorepin up without touching a client or an instruction file, and returns what it printed. */
export const init = (folder: Folder, options = {}) =>
  text(folder, "init", { install: false, instructions: false }, options);

/** The states of the notes, by text. */
export const states = async (folder: Folder) =>
  Object.fromEntries((await data(folder, "notes list")).map(({ text, state }) => [text, state]));

/** The texts that `recall` finds. */
export const recalled = async (folder: Folder, input: object) =>
  (await data(folder, "recall", input)).map(({ text }) => text);

import type { Env } from "@lorepin/core-store";

/** How a client starts Lorepin. The paths are absolute, since a client's PATH is not the user's. */
export interface Launch {
  node: string;
  cli: string;
  hook: string;
}

/** What is only there when asked for. True adds it, false takes it away, and neither keeps it as it is. */
export interface Extras {
  statusline?: boolean;
  readGuard?: boolean;
}

/** One thing that Lorepin puts into a JSON settings file. */
export interface Setting {
  /** A permission is only added when the user agrees to it, and an extra when they ask for it. */
  kind: "hook" | "server" | "permission" | keyof Extras;
  label: string;
  /** The object or list that holds it. */
  path: string[];
  /** Its name in an object. Without one it is an item of a list. */
  key?: string;
  /** The list's items are groups, and the setting stands in this list of theirs. */
  group?: string;
  /** What else a new group holds. */
  groupFields?: object;
  value: unknown;
  /** What an install does about it, if not add it: only bring it up to date, or remove it. */
  wish?: "keep" | "remove";
  /** Recognises the setting whichever installation of Lorepin wrote it. */
  isOurs(found: unknown): boolean;
  /** The files that the setting, as found, starts. */
  programs?(found: unknown): string[];
  /** The setting brought up to date, keeping what the user added to it. */
  update(found: unknown): unknown;
}

export interface SettingsFile {
  file: string;
  settings: Setting[];
  /** What else in the file's text keeps the client from using the settings, as the end of a sentence. */
  obstacle?(text: string): string | undefined;
}

/** All that Lorepin knows about one coding agent. */
export interface Client {
  id: string;
  name: string;
  /** The folders that may hold transcripts of conversations started in or below `roots`. */
  transcriptFolders(env: Env, roots: string[]): string[];
  /** Where the client keeps its own memories of the checkouts at `roots`. */
  memoryFolders?(env: Env, roots: string[]): string[];
  /** Where the client reads its user-level settings, and what connects Lorepin there. */
  settingsFiles?(env: Env, launch: Launch, tools: string[], extras?: Extras): SettingsFile[];
}

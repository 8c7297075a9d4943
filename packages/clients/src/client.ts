import type { Env } from "@lorepin/core-store";
import type { Fields } from "./fields.ts";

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

/** What is to be connected, and where. */
export interface Target {
  env: Env;
  launch: Launch;
  /** Those to allow. */
  tools: string[];
  extras?: Extras;
  /** A project's root, for the form that a team commits. Without one it is the user's own settings. */
  root?: string;
}

/** What a setting starts: a line for a shell, or a program. */
export type Start = { line: string } | { command: string; args: string[]; env: Record<string, string> };

/** One thing that Lorepin puts into a settings file. */
export interface Setting {
  /**
   * A permission is only added when the user agrees to it, and an extra when they ask for it. A frame is what the file
   * needs in order to be read at all.
   */
  kind: "hook" | "server" | "permission" | "frame" | keyof Extras;
  label: string;
  /** The object or list that holds it. */
  path: string[];
  /** Its name in an object. Without one it is an item of a list. */
  key?: string;
  /** The list's items are groups, and the setting stands in this list of theirs. */
  group?: string;
  /** What else a new group holds. */
  groupFields?: object;
  /** The client knows groups by their place in the list, so the group stays, empty, while others follow it. */
  keepsPlace?: boolean;
  value: unknown;
  /** What an install does about it, if not add it: only bring it up to date, or remove it. */
  wish?: "keep" | "remove";
  /** Recognises the setting whichever installation of Lorepin wrote it. */
  isOurs(found: unknown): boolean;
  /** The files that the setting, as found, starts. */
  programs?(found: unknown): string[];
  starts?(found: unknown): Start;
  /** The setting brought up to date, keeping what the user added to it. */
  update(found: unknown): unknown;
}

/** JSON with comments, or TOML if its name says so. */
export interface SettingsFile {
  file: string;
  settings: Setting[];
  /** What else in the file keeps the client from using the settings, as the end of a sentence. */
  obstacle?(data: Fields, text: string): string | undefined;
  /** Whether the file shows that the user has yet to take the client's `step`. `first` is what the client's first file has. */
  awaitsStep?(data: Fields, first: Fields): boolean;
  /** Whether the file turns on a plugin that brings the same. */
  hasPlugin?(data: Fields): boolean;
}

/** All that Lorepin knows about one coding agent. */
export interface Client {
  id: string;
  name: string;
  /** It is on this machine if one of these folders exists, or its program is on the PATH. */
  folders(env: Env): string[];
  program: string;
  /** Where the client reads its settings, and what connects Lorepin there. */
  settingsFiles(target: Target): SettingsFile[];
  /** What only the user can do before its hooks run. */
  step?: { user?: string; project?: string };
  /** The folders that may hold transcripts of conversations started in or below `roots`. Missing if they are not read. */
  transcriptFolders?(env: Env, roots: string[], since?: number): string[];
  /** Its transcripts do not say which branch was checked out. */
  namesNoBranch?: boolean;
  /** Where the client keeps its own memories of the checkouts at `roots`. */
  memoryFolders?(env: Env, roots: string[]): string[];
}

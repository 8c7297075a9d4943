import type { Env, Installation } from "@lorepin/core-store";
import type { JsonObject } from "../json.ts";

/** The files that a client runs to start Lorepin. They are absolute, since a client's PATH is not the user's. */
export type LaunchPaths = Pick<Installation, "node" | "cli" | "hook">;

/** Optional settings. True adds one, false removes it, and `undefined` leaves it as it is. */
export interface Extras {
  statusline?: boolean;
  readGuard?: boolean;
}

/** What to install into a client's settings, and in which scope. */
export interface InstallTarget {
  env: Env;
  launch: LaunchPaths;
  /** The MCP tools to add allow rules for. */
  tools: string[];
  extras?: Extras;
  /** A project's root, for settings that a team commits. Without it, the user's own settings are edited. */
  root?: string;
  /** Have the running MCP server answer the hooks that give cues, which spares each a start of Node. */
  servesHooks?: boolean;
}

/** The program that a setting runs. */
export interface StartCommand {
  command: string;
  args: string[];
  env: Record<string, string>;
}

/** One thing that Lorepin puts into a settings file. */
export interface ClientSetting {
  /**
   * A permission is only added when the user agrees to it, and an extra when they ask for it. A frame is a field that
   * the client needs in order to read the file, such as a version.
   */
  kind: "hook" | "server" | "permission" | "frame" | keyof Extras;
  label: string;
  /** The object or list that holds it. */
  path: string[];
  /** Its name in an object. Without one it is an item of a list. */
  key?: string;
  /** If the list's items are groups: the name of the list inside a group that holds the setting. */
  group?: string;
  /** The other fields of a new group. */
  groupFields?: object;
  /** The matcher that earlier releases gave the group. An install replaces it if the group holds nothing else. */
  formerMatcher?: string;
  /** The client identifies groups by position, so an emptied group is left in place if others follow it. */
  keepsPlace?: boolean;
  value: unknown;
  /** By default, an install adds the setting if it is missing and updates it otherwise. */
  installMode?: "update-only" | "remove";
  /** The first release did not install it, and the others work without it. */
  isNewer?: boolean;
  /** Recognises the setting whichever installation of Lorepin wrote it. */
  isOurs(found: unknown): boolean;
  /** The files that an existing setting runs. */
  programs?(found: unknown): string[];
  starts?(found: unknown): StartCommand;
  /** Returns an existing setting brought up to date, with whatever the user added to it. By default it stays. */
  update?(found: unknown): unknown;
}

/** A client's settings file. By its extension it is TOML or a plugin, and otherwise JSON with comments. */
export interface SettingsFile {
  file: string;
  settings: ClientSetting[];
  /** Anything in the file that stops the client from using the settings, worded to follow the file's name. */
  obstacle?(data: JsonObject, text: string): string | undefined;
  /** Whether the user has yet to take the client's `manualStep`. `first` is the content of its first file. */
  needsManualStep?(data: JsonObject, first: JsonObject): boolean;
  /** Whether the file turns on Lorepin's plugin, which provides the same hooks and server. */
  hasPlugin?(data: JsonObject): boolean;
}

/** The part of a client's record that `install`, `uninstall` and `doctor` use. */
export interface ClientSettings {
  /** The client's settings files, with what Lorepin adds to each. */
  settingsFiles(target: InstallTarget): SettingsFile[];
  /** What the user has to do by hand before the hooks run, for each scope. */
  manualStep?: { user?: string; project?: string };
  /**
   * Only for a client whose hooks the MCP server can answer. It says why they cannot be served on this machine, if so.
   * `files` has the content of the user's settings files. It may start the client, so call it once.
   */
  whyNotServed?(env: Env, files: JsonObject[]): string | undefined;
  supportsExtras?: boolean;
}

// Plans are pure: text in, text out.
import type { JsonObject } from "../json.ts";
import type { ClientSetting, SettingsFile } from "./setting.ts";

/** What an install records about a file, so that an uninstall can restore it exactly. */
export interface Receipt {
  /** The whole text, if it had no settings yet; null if there was no file. */
  original?: string | null;
  /** The outermost folder that was made for it. */
  folder?: string;
  /** By path, the text of each container that was empty; null if it was not there. */
  containers: Record<string, string | null>;
  /** The labels of the permissions and frames that Lorepin added. Any others were the user's own. */
  added: string[];
}

/** One setting that a plan adds, updates or removes. */
export interface SettingChange {
  action: "add" | "update" | "remove";
  kind: ClientSetting["kind"];
  label: string;
  /** For an update: the files that the setting starts until then. */
  replaces?: string[];
}

/** What an install or an uninstall would do to one file. */
export interface FilePlan {
  file: string;
  /** `undefined` means that the file does not exist. */
  before: string | undefined;
  after: string | undefined;
  changes: SettingChange[];
  receipt: Receipt;
}

export type Planner = (file: SettingsFile, before: string | undefined, receipt?: Receipt) => FilePlan;

/** A kind of settings file. Each of these throws if the text cannot be understood. */
export interface SettingsSyntax {
  install: Planner;
  uninstall: Planner;
  read(text: string, file: string): JsonObject;
  /** The setting's value in the text, or `undefined` if it is not there. */
  find(text: string, file: string, setting: ClientSetting): unknown;
}

export const blankReceipt = (): Receipt => ({ containers: {}, added: [] });

/** A permission or a frame does not show who wrote it, so only the receipt can tell. */
export const needsReceipt = ({ kind }: ClientSetting): boolean => kind === "permission" || kind === "frame";

export const isUsersOwn = (setting: ClientSetting, receipt: Receipt | undefined): boolean =>
  needsReceipt(setting) && receipt !== undefined && !receipt.added.includes(setting.label);

// What an install or an uninstall would do to one file. Plans are pure: text in, text out.

import type { Setting, SettingsFile } from "../client.ts";
import type { Fields } from "../fields.ts";

/** What a file's text alone cannot tell an uninstall about how it was before. */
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

export interface Change {
  action: "add" | "update" | "remove";
  kind: Setting["kind"];
  label: string;
  /** For an update: the files that the setting starts until then. */
  replaces?: string[];
}

export interface FilePlan {
  file: string;
  /** `undefined` is no file. */
  before: string | undefined;
  after: string | undefined;
  changes: Change[];
  receipt: Receipt;
}

export type Planner = (file: SettingsFile, before: string | undefined, receipt?: Receipt) => FilePlan;

/** A kind of settings file. Each of these throws if the text cannot be understood. */
export interface Syntax {
  install: Planner;
  uninstall: Planner;
  read(text: string, file: string): Fields;
  /** The setting as it stands in the text, if it does. */
  find(text: string, file: string, setting: Setting): unknown;
}

export const blankReceipt = (): Receipt => ({ containers: {}, added: [] });

/** Such an entry does not show who wrote it. */
export const needsReceipt = ({ kind }: Setting): boolean => kind === "permission" || kind === "frame";

export const isUsersOwn = (setting: Setting, receipt: Receipt | undefined): boolean =>
  needsReceipt(setting) && receipt !== undefined && !receipt.added.includes(setting.label);

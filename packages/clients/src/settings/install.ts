// Reads settings files, and applies plans to them.
import { isUtf8 } from "node:buffer";
import { existsSync, lstatSync, readdirSync, readFileSync, rmdirSync, rmSync, statSync } from "node:fs";
import { dirname, extname, join } from "node:path";
import { type Env, refusal } from "@lorepin/core-store";
import { badFile, ifExists, realPath, userDataFolder, worktreePath } from "@lorepin/core-store/internal";
import { writeFileSync } from "atomically";
import * as z from "zod";
import { jsonSyntax } from "./json-plan.ts";
import type { FilePlan, Receipt, SettingsSyntax } from "./plan.ts";
import { pluginSyntax } from "./plugin-file.ts";
import type { ClientSetting, ClientSettings, InstallTarget } from "./setting.ts";
import { tomlSyntax } from "./toml-plan.ts";

/** Whether settings are being added or removed. */
export type InstallDirection = "install" | "uninstall";

const receiptsSchema = z.record(
  z.string(),
  z.object({
    original: z.string().nullable().optional(),
    folder: z.string().optional(),
    containers: z.record(z.string(), z.string().nullable()),
    added: z.array(z.string()).default([]),
  }),
);

/** The limit is high because some versions of Claude Code store pasted images in their settings. */
const MAX_BYTES = 64 * 1024 * 1024;

const SYNTAXES: Record<string, SettingsSyntax> = { ".toml": tomlSyntax, ".js": pluginSyntax };
const syntaxOf = (file: string): SettingsSyntax => SYNTAXES[extname(file)] ?? jsonSyntax;

const receiptsFile = (env: Env): string => join(userDataFolder(env), "installs.json");

/** Only text that can be written back byte for byte is edited. */
function readSettings(file: string): string | undefined {
  const stats = ifExists(() => statSync(file));
  if (stats && (!stats.isFile() || stats.size > MAX_BYTES))
    throw badFile(`${file} is not a file of at most 64 MB.`, "Move it away and try again.");
  const bytes = ifExists(() => readFileSync(file));
  if (!bytes && ifExists(() => lstatSync(file)))
    throw badFile(`${file} is a link to a file that does not exist.`, "Fix the link and try again.");
  if (!bytes || (isUtf8(bytes) && !bytes.includes(0))) return bytes?.toString();
  const hint = "Save it as UTF-8 and try again; it was left as it is.";
  throw badFile(`${file} is not UTF-8 text (UTF-16, perhaps).`, hint);
}

function readReceipts(env: Env): Record<string, Receipt> {
  const file = receiptsFile(env);
  const text = readSettings(file) ?? "{}";
  try {
    return receiptsSchema.parse(JSON.parse(text));
  } catch (cause) {
    const hint = "Delete it and try again; it only helps `lorepin uninstall` to restore formatting.";
    throw badFile(`${file} is damaged.`, hint, cause);
  }
}

/** An existing file keeps its mode and links. A new user-level file is private: clients store tokens there. */
function writeOrRemove(file: string, text: string | undefined, isPrivate: boolean): void {
  if (text === undefined) rmSync(file, { force: true });
  else writeFileSync(file, text, isPrivate && !existsSync(file) ? { mode: 0o600 } : {});
}

const outermostMissing = (folder: string): string | undefined =>
  existsSync(folder) ? undefined : (outermostMissing(dirname(folder)) ?? folder);

/** An empty folder that is left behind would make the client look installed. */
function removeEmpty(folder: string, outermost: string): void {
  if (!folder.startsWith(outermost) || ifExists(() => readdirSync(folder))?.length !== 0) return;
  rmdirSync(folder);
  removeEmpty(dirname(folder), outermost);
}

/** A cloned repository must not make Lorepin write elsewhere. */
function requireInside(root: string | undefined, file: string): void {
  if (root && !worktreePath(root, realPath(file)))
    throw refusal(
      `${file} is a link that leads out of the repository.`,
      "Replace it, or leave out --project.",
    );
}

/** The current state of a client's settings files. */
export interface SettingsStatus {
  /** Each of Lorepin's settings that is there, as it is written. */
  found: { setting: ClientSetting; value: unknown }[];
  /** What stops the client from using them, as a clause that names the file. */
  obstacle?: string;
  needsManualStep: boolean;
  hasPlugin: boolean;
}

/** Reads a client's settings files, and finds Lorepin's settings in them. */
export function readSettingsStatus(client: ClientSettings, target: InstallTarget): SettingsStatus {
  const read = client.settingsFiles(target).map((it) => {
    const text = readSettings(it.file) ?? "";
    return { ...it, text, data: syntaxOf(it.file).read(text, it.file) };
  });
  const obstacles = read.flatMap(({ file, text, data, obstacle }) => {
    const problem = obstacle?.(data, text);
    return problem ? `${file} ${problem}` : [];
  });
  const found = read.flatMap(({ file, text, settings }) =>
    settings.map((setting) => ({ setting, value: syntaxOf(file).find(text, file, setting) })),
  );
  return {
    found: found.filter(({ value }) => value !== undefined),
    obstacle: obstacles[0],
    needsManualStep: read.some((it) => it.needsManualStep?.(it.data, read[0]?.data ?? {})),
    hasPlugin: read.some((it) => it.hasPlugin?.(it.data)),
  };
}

/** Has the user's hooks served if the client can do that, and otherwise says why it cannot. */
export function withServedHooks(
  client: ClientSettings,
  target: InstallTarget,
): { target: InstallTarget; whyNot?: string } {
  // Teammates may have any release, and other clients read a project's files too.
  if (!client.whyNotServed || target.root) return { target };
  const files = client
    .settingsFiles(target)
    .map(({ file }) => syntaxOf(file).read(readSettings(file) ?? "", file));
  const whyNot = client.whyNotServed(target.env, files);
  return { target: { ...target, servesHooks: !whyNot }, whyNot };
}

/** Reads every file and says what would change. A file that cannot be understood stops the client's whole plan. */
export function planSettings(
  direction: InstallDirection,
  client: ClientSettings,
  target: InstallTarget,
): FilePlan[] {
  const receipts = readReceipts(target.env);
  return client
    .settingsFiles(target)
    .filter(({ settings }) => settings.length > 0)
    .map((it) => {
      requireInside(target.root, it.file);
      const plan = syntaxOf(it.file)[direction](it, readSettings(it.file), receipts[it.file]);
      return { ...plan, receipt: { folder: outermostMissing(dirname(it.file)), ...plan.receipt } };
    });
}

/** Plans again and writes, since a running client may have saved its files while the user was reading the plan. */
export function applySettings(
  direction: InstallDirection,
  client: ClientSettings,
  target: InstallTarget,
): FilePlan[] {
  const plans = planSettings(direction, client, target);
  const changed = plans.filter((plan) => plan.changes.length > 0);
  const receipts = readReceipts(target.env);
  const saveReceipts = (): void =>
    writeOrRemove(
      receiptsFile(target.env),
      Object.keys(receipts).length > 0 ? JSON.stringify(receipts) : undefined,
      true,
    );
  // A receipt is written before its file and removed after it, so that a crash in between loses nothing.
  if (direction === "install" && changed.length > 0) {
    for (const { file, receipt } of changed) receipts[file] = receipt;
    saveReceipts();
  }
  for (const { file, after } of changed) writeOrRemove(file, after, !target.root);
  if (direction === "uninstall") {
    for (const { file } of plans) {
      const { folder } = receipts[file] ?? {};
      if (folder) removeEmpty(dirname(file), folder);
      delete receipts[file];
    }
    saveReceipts();
  }
  return plans;
}

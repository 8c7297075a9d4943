// Reading settings files and carrying plans out. The plans themselves are in settings-plan.ts.
import { isUtf8 } from "node:buffer";
import { lstatSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { type Env, ifExists, LorepinError, userDataFolder } from "@lorepin/core-store";
import { writeFileSync } from "atomically";
import * as z from "zod";
import type { SettingsFile } from "./client.ts";
import { type FilePlan, planInstall, planUninstall, type Receipt } from "./settings-plan.ts";

export type { Change, FilePlan } from "./settings-plan.ts";

export type Direction = "install" | "uninstall";

const receiptsSchema = z.record(
  z.string(),
  z.object({
    original: z.string().nullable().optional(),
    containers: z.record(z.string(), z.string().nullable()),
    permissions: z.array(z.string()),
  }),
);

const receiptsFile = (env: Env): string => join(userDataFolder(env), "installs.json");

/** Only text that can be written back byte for byte is edited. */
function readSettings(file: string): string | undefined {
  const bytes = ifExists(() => readFileSync(file));
  const isBrokenLink = !bytes && ifExists(() => lstatSync(file)) !== undefined;
  if (!isBrokenLink && (!bytes || (isUtf8(bytes) && !bytes.includes(0)))) return bytes?.toString();
  const [problem, hint] = isBrokenLink
    ? ["is a link to a file that does not exist", "Mend the link and try again."]
    : ["is not UTF-8 text (UTF-16, perhaps)", "Save it as UTF-8 and try again; it was left as it is."];
  throw new LorepinError("BAD_FILE", `${file} ${problem}.`, { hint });
}

function readReceipts(env: Env): Record<string, Receipt> {
  const file = receiptsFile(env);
  const text = readSettings(file) ?? "{}";
  try {
    return receiptsSchema.parse(JSON.parse(text));
  } catch (cause) {
    const hint = "Delete it and try again; it only helps `lorepin uninstall` to restore formatting.";
    throw new LorepinError("BAD_FILE", `${file} is damaged.`, { hint, cause });
  }
}

function writeOrRemove(file: string, text: string | undefined, isNew: boolean): void {
  if (text === undefined) rmSync(file, { force: true });
  // An existing file keeps its mode and its links. A new one is private: clients store tokens there.
  else writeFileSync(file, text, isNew ? { mode: 0o600 } : {});
}

/** What in the files keeps the client from using them, as a clause that names the file. */
export function obstacleIn(files: SettingsFile[]): string | undefined {
  const problems = files.map(({ file, obstacle }) => [file, obstacle?.(readSettings(file)?.trim() || "{}")]);
  return problems.find(([, problem]) => problem)?.join(" ");
}

/** Reads every file and says what would change. A file that cannot be understood stops the whole plan. */
export function planSettings(direction: Direction, files: SettingsFile[], env: Env): FilePlan[] {
  const receipts = readReceipts(env);
  const plan = direction === "install" ? planInstall : planUninstall;
  return files.map((it) => plan(it, readSettings(it.file), receipts[it.file]));
}

/** Plans afresh and writes, since a running client may have saved its files while the user was reading the plan. */
export function applySettings(direction: Direction, files: SettingsFile[], env: Env): FilePlan[] {
  const plans = planSettings(direction, files, env);
  const changed = plans.filter((plan) => plan.changes.length > 0);
  const receipts = readReceipts(env);
  const saveReceipts = (): void =>
    writeOrRemove(
      receiptsFile(env),
      Object.keys(receipts).length > 0 ? JSON.stringify(receipts) : undefined,
      true,
    );
  // A receipt is written before its file and removed after it, so that a crash in between loses nothing.
  if (direction === "install" && changed.length > 0) {
    for (const { file, receipt } of changed) receipts[file] = receipt;
    saveReceipts();
  }
  for (const { file, before, after } of changed) writeOrRemove(file, after, before === undefined);
  if (direction === "uninstall") {
    for (const { file } of plans) delete receipts[file];
    saveReceipts();
  }
  return plans;
}

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { Env } from "@lorepin/core-store";
import type { Client } from "./client.ts";
import { claudeCode } from "./records/claude-code.ts";
import { codex } from "./records/codex.ts";
import { cursor } from "./records/cursor.ts";
import { gemini } from "./records/gemini.ts";
import { vscode } from "./records/vscode.ts";

export { callerOf, callersFolder, clientPid, withCallerOf, withoutCaller } from "./caller.ts";
export type { Client, Extras, Launch, Setting, SettingsFile, Start, Target } from "./client.ts";
export { claudeHooks } from "./records/claude-code.ts";
export { shellWord, unquote } from "./records/entries.ts";
export { claudeCode };

export const CLIENTS: Client[] = [claudeCode, codex, cursor, vscode, gemini];

export const clientOf = (id: string): Client | undefined => CLIENTS.find((client) => client.id === id);
export const clientName = (id: string): string => clientOf(id)?.name ?? id;

export function isOnPath(program: string, env: Env): boolean {
  const names = process.platform === "win32" ? [`${program}.exe`, `${program}.cmd`] : [program];
  return (env.PATH ?? env.Path ?? "")
    .split(delimiter)
    .some((folder) => folder && names.some((it) => existsSync(join(folder, it))));
}

export const isPresent = ({ folders, program }: Client, env: Env): boolean =>
  folders(env).some(existsSync) || isOnPath(program, env);

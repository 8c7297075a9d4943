import { claudeCode } from "./claude-code.ts";
import type { Client } from "./client.ts";
import { codex } from "./codex.ts";

export type { Client, Extras, Launch, Setting, SettingsFile } from "./client.ts";
export { claudeCode };

export const CLIENTS: Client[] = [claudeCode, codex];

export const clientName = (id: string): string => CLIENTS.find((client) => client.id === id)?.name ?? id;
export { callerOf, callersFolder, clientPid, withoutCaller } from "./caller.ts";

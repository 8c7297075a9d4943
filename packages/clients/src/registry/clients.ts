import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { Env } from "@lorepin/core-store";
import type { Client } from "../client.ts";
import { CLIENTS } from "./list.ts";

/** The record of a client, or `undefined` for an id that this release does not know. */
export const clientOf = (id: string): Client | undefined => CLIENTS.find((client) => client.id === id);
/** A client's display name. An unknown id is shown as it is. */
export const clientName = (id: string): string => clientOf(id)?.name ?? id;

/** Whether a program can be started by its name alone. */
export function isOnPath(program: string, env: Env): boolean {
  const names = process.platform === "win32" ? [`${program}.exe`, `${program}.cmd`] : [program];
  return (env.PATH ?? env.Path ?? "")
    .split(delimiter)
    .some((folder) => folder && names.some((it) => existsSync(join(folder, it))));
}

/** Whether a client is installed on this machine. */
export const isPresent = ({ folders, program }: Client, env: Env): boolean =>
  folders(env).some(existsSync) || isOnPath(program, env);

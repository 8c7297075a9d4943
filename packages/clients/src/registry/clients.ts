import { existsSync } from "node:fs";
import type { Env } from "@lorepin/core-store";
import { findProgram } from "@lorepin/core-store/internal";
import type { Client } from "../client.ts";
import { CLIENTS } from "./list.ts";

/** The record of a client, or `undefined` for an id that this release does not know. */
export const clientOf = (id: string): Client | undefined => CLIENTS.find((client) => client.id === id);
/** A client's display name. An unknown id is shown as it is. */
export const clientName = (id: string): string => clientOf(id)?.name ?? id;

/** Whether a program can be started by its name alone. */
export const isOnPath = (program: string, env: Env): boolean => findProgram(program, env) !== undefined;

/** Whether a client is installed on this machine. */
export const isPresent = ({ folders, program }: Client, env: Env): boolean =>
  folders(env).some(existsSync) || isOnPath(program, env);

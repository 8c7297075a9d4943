import { CLIENTS, isPresent } from "@lorepin/clients";
import type { Env } from "@lorepin/core-store";

/** The ids of the coding agents on this machine, each of which should load the block. */
export const presentClientIds = (env: Env): string[] =>
  CLIENTS.filter((client) => isPresent(client, env)).map(({ id }) => id);

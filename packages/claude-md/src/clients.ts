import { CLIENTS, isPresent } from "@lorepin/clients";
import { clientName } from "@lorepin/clients/internal";
import type { Env } from "@lorepin/core-store";
import { blockFiles, chooseTarget, filesWithBlock } from "./target.ts";

/** The ids of the coding agents on this machine, each of which should load the block. */
export const presentClientIds = (env: Env): string[] =>
  CLIENTS.filter((client) => isPresent(client, env)).map(({ id }) => id);

/** If the project has a block: a sentence for each of these clients that loads no file with it. */
export function describeUnreached(root: string, configured: string | undefined, clients: string[]): string[] {
  const target = chooseTarget(root, configured);
  if (!filesWithBlock(root, target).includes(target)) return [];
  const kept = blockFiles(root, configured);
  return clients
    .filter((id) => blockFiles(root, configured, [id]).length > kept.length)
    .map(
      (id) => `${clientName(id)} loads no file that has Lorepin's block; \`lorepin sync\` adds it to one.`,
    );
}

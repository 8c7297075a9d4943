// Finds a project's conversations for a client that keeps those of all projects together, and lists them in a database.

import { isLorepinError } from "@lorepin/core-store";
import { ifReachable, realPath } from "@lorepin/core-store/internal";
import { queryDatabase } from "./database.ts";
import { HOOK_LOOKS_AT, isNear } from "./folders.ts";
import { exists, namesIn } from "./watched.ts";

export interface ConversationIndex {
  database: string;
  /** Selects the `id` and the `cwd` of each conversation from one table. */
  select: string;
}

type Listed = { id: string; cwd: string | null };

/** A hook passes `since`, and gets only the latest rows, at a cost that does not grow with the table. */
const listed = ({ database, select }: ConversationIndex, since?: number): Listed[] =>
  queryDatabase(database, `${select} ORDER BY rowid DESC LIMIT ?`, since ? HOOK_LOOKS_AT : -1);

function idsNear(rows: Listed[], roots: string[]): string[] {
  const isOurs = (cwd: string): boolean =>
    cwd !== "" && isNear(roots, ifReachable(() => realPath(cwd)) ?? cwd);
  const byFolder = Map.groupBy(rows, ({ cwd }) => cwd ?? "");
  return [...byFolder].flatMap(([cwd, own]) => (isOurs(cwd) ? own.map(({ id }) => id) : []));
}

/** The ids of the conversations that began in, below or above the roots. */
export const findInIndex = (index: ConversationIndex, roots: string[], since?: number): string[] =>
  idsNear(listed(index, since), roots);

/** The folders hold all that the index does, so one that cannot be read only makes the search slower. */
function listedIfReadable(index: ConversationIndex, since?: number): Listed[] {
  try {
    return listed(index, since);
  } catch (error) {
    if (isLorepinError(error, "BAD_FILE")) return [];
    throw error;
  }
}

/**
 * The same for a client that has a folder for each conversation, as the paths of their transcripts. A folder that the
 * index lacks is a candidate too: it may be older than the index.
 */
export function findInFolders(
  index: ConversationIndex & { folder: string; transcriptOf(id: string): string },
  roots: string[],
  since?: number,
): string[] {
  const rows = listedIfReadable(index, since);
  const known = new Set(rows.map(({ id, cwd }) => cwd && id));
  const folders = since && rows.length > 0 ? [] : namesIn(index.folder);
  const ids = [...idsNear(rows, roots), ...folders.filter((id) => !known.has(id))];
  return ids.map(index.transcriptOf).filter(exists);
}

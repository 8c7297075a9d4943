// Lists the conversations of Cursor's editor.

import { join } from "node:path";
import type { Env } from "@lorepin/core-store";
import { isLorepinError } from "@lorepin/core-store";
import { parseObject } from "../json.ts";
import { pathInDatabase, queryDatabase, splitDatabasePath } from "../transcripts/database.ts";
import { HOOK_LOOKS_AT } from "../transcripts/folders.ts";
import { fromRecords, type TranscriptFormat } from "../transcripts/format.ts";
import { exists } from "../transcripts/watched.ts";
import { applicationData, nearTest, workspacesNear } from "../vscode/workspaces.ts";
import { bubblesOf, mainDatabase, workspaceFolders } from "./editor-store.ts";

/** A conversation's id and path. The path is "" for a subagent, which is read with its parent. */
export type Found = [id: string, path: string];

/** A chat that was opened and never used has none. */
const hasBubbles = (id: string): string => `EXISTS (SELECT 1 FROM cursorDiskKV WHERE ${bubblesOf(id)})`;

const WORKSPACES = "SELECT workspaceId AS id, value -> 'workspaceIdentifier' AS json FROM";
const LATEST = `SELECT workspaceId, value FROM composerHeaders WHERE recency >= ? ORDER BY recency DESC LIMIT ${HOOK_LOOKS_AT}`;
const ONE_OF_EACH = "SELECT max(rowid) FROM composerHeaders GROUP BY workspaceId";
const IN_WORKSPACE = `SELECT composerId AS id, isSubagent FROM composerHeaders
  WHERE workspaceId = ? AND ${hasBubbles("composerId")}`;
const OLDER_LIST = `SELECT it.value ->> 'composerId' AS id FROM ItemTable AS item,
  json_each(CAST(item.value AS TEXT), '$.allComposers') AS it WHERE item.key = 'composer.composerData'`;

type Workspace = { id: string; json: string };

function inHeaders(file: string, isWanted: (folders: string[]) => boolean, since?: number): Found[] {
  // Releases before 3.9 have no such table.
  if (queryDatabase(file, "SELECT 1 FROM sqlite_schema WHERE name = 'composerHeaders'").length === 0)
    return [];
  const workspaces =
    since === undefined
      ? queryDatabase<Workspace>(file, `${WORKSPACES} composerHeaders WHERE rowid IN (${ONE_OF_EACH})`)
      : queryDatabase<Workspace>(file, `${WORKSPACES} (${LATEST}) GROUP BY workspaceId`, since);
  return workspaces
    .filter(({ json }) => isWanted(workspaceFolders(parseObject(json))))
    .flatMap(({ id }) => queryDatabase<{ id: string; isSubagent: number }>(file, IN_WORKSPACE, id))
    .map(({ id, isSubagent }) => [id, isSubagent ? "" : pathInDatabase(file, id)]);
}

/** Before 3.0 each workspace listed its conversations in a database of its own. Only that list is read from it. */
function inWorkspace(file: string): Found[] {
  const ids = queryDatabase<{ id: string }>(file, OLDER_LIST).map(({ id }) => id);
  const sql = `SELECT it.value AS id FROM json_each(?) AS it WHERE ${hasBubbles("it.value")}`;
  const used = queryDatabase<{ id: string }>(mainDatabase(file), sql, JSON.stringify(ids));
  return used.map(({ id }) => [id, id.startsWith("task-") ? "" : pathInDatabase(file, id)]);
}

/** A database that cannot be listed is given as a transcript that cannot be read, so that the others still are. */
function orUnreadable(file: string, list: () => Found[]): Found[] {
  try {
    return list();
  } catch (error) {
    if (!isLorepinError(error, "BAD_FILE")) throw error;
    return [[file, pathInDatabase(file, "")]];
  }
}

/** Opening it lists the database again, which throws the error where it is logged. */
export const unreadableListFormat: TranscriptFormat = {
  matches: (path) => path.endsWith("state.vscdb#"),
  stat: () => undefined,
  open(path) {
    const [file] = splitDatabasePath(path);
    if (file === mainDatabase(file)) inHeaders(file, () => true, 0);
    else inWorkspace(file);
    return fromRecords([]);
  },
};

export function editorConversations(env: Env, roots: string[], since?: number): Found[] {
  const profile = join(applicationData(env), "Cursor");
  const main = join(profile, "User", "globalStorage", "state.vscdb");
  if (!exists(main)) return [];
  const isHook = since !== undefined;
  const older = isHook ? [] : workspacesNear(profile, roots, false).map((it) => join(it, "state.vscdb"));
  return [
    ...older.flatMap((file) => orUnreadable(file, () => inWorkspace(file))),
    ...orUnreadable(main, () => inHeaders(main, nearTest(roots, isHook), since)),
  ];
}

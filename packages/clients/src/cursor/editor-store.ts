// The editor keeps all conversations in one database, which can have gigabytes, so each query goes by an index. Its
// `ItemTable` holds the user's login and is never read. A conversation's row holds keys, so only named fields are.

import { basename, dirname, join } from "node:path";
import { isLorepinError } from "@lorepin/core-store";
import { asList, asObject, asTime, type JsonObject, parseObject } from "../json.ts";
import { pathInDatabase, queryDatabase, splitDatabasePath } from "../transcripts/database.ts";
import type { TranscriptFormat } from "../transcripts/format.ts";
import { fromSteps, type Step, settledSteps } from "../transcripts/steps.ts";
import { commonFolder, foldersInWorkspaceFile, foldersOf, pathOf } from "../vscode/workspaces.ts";
import { bubbleSteps, type StoredEdit } from "./bubbles.ts";
import { CURSOR } from "./hooks.ts";
import { TOOL_NAMES } from "./tools.ts";

const JSON_VALUE = "CAST(value AS TEXT)";
const BUBBLE_FIELDS = ["bubbleId", "type", "text", "createdAt", "isSimulatedMsg", "tokenCount", "modelInfo"];

const fields = (names: string[]): string => names.map((it) => `'${it}', ${JSON_VALUE} -> '${it}'`).join();

/** The SQL condition for the keys of a conversation's bubbles. */
export const bubblesOf = (id: string): string =>
  `key > 'bubbleId:' || ${id} || ':' AND key < 'bubbleId:' || ${id} || ';'`;

/** The database with the conversations. Older releases list those of a workspace in another one, of the same name. */
export const mainDatabase = (file: string): string =>
  basename(dirname(file)) === "globalStorage" ? file : join(file, "../../../globalStorage/state.vscdb");

const objectsFrom = (file: string, sql: string, ...values: string[]): JsonObject[] =>
  queryDatabase<{ json: string }>(mainDatabase(file), sql, ...values).map(
    ({ json }) => parseObject(json) ?? {},
  );

function conversationOf(file: string, id: string, ...names: string[]): JsonObject {
  const sql = `SELECT json_object(${fields(names)}) AS json FROM cursorDiskKV
    WHERE key = 'composerData:' || ? AND json_valid(${JSON_VALUE})`;
  return objectsFrom(file, sql, id)[0] ?? {};
}

/** The results of the other tools, such as the files that the agent read, are most of the database. */
function bubblesIn(file: string, id: string): Map<unknown, JsonObject> {
  const isRead = `${JSON_VALUE} ->> '$.toolFormerData.name' IN (${TOOL_NAMES.map((it) => `'${it}'`)})`;
  const tool = `json(iif(${isRead}, ${JSON_VALUE} -> 'toolFormerData', NULL))`;
  const sql = `SELECT json_object(${fields(BUBBLE_FIELDS)}, 'toolFormerData', ${tool}) AS json FROM cursorDiskKV
    WHERE ${bubblesOf("?1")} AND json_valid(${JSON_VALUE})`;
  return new Map(objectsFrom(file, sql, id).map((it) => [it.bubbleId, it]));
}

/** The folders of the workspace that a row of `composerHeaders` names. */
export function workspaceFolders(identifier: unknown): string[] {
  const { uri, configPath } = asObject(identifier);
  return uri ? [pathOf(uri)].filter(Boolean) : foldersInWorkspaceFile(pathOf(configPath));
}

function folderOf(file: string, id: string): string {
  if (file !== mainDatabase(file)) return commonFolder(foldersOf(dirname(file)));
  const sql = "SELECT value -> 'workspaceIdentifier' AS json FROM composerHeaders WHERE composerId = ?";
  return commonFolder(workspaceFolders(objectsFrom(file, sql, id)[0]));
}

/** A subagent's path has its parent's id and then its own, since only the parent says where they worked. */
const idsIn = (path: string): [file: string, parent: string, own: string] => {
  const [file, ids] = splitDatabasePath(path);
  const [parent = "", own = parent] = ids.split(",");
  return [file, parent, own];
};

export const editorStoreFormat: TranscriptFormat = {
  rank: 3,
  matches: (path) => /[\\/]state\.vscdb#[^\\/]+$/.test(path),
  open(path) {
    const [file, sessionId, id] = idsIn(path);
    const conversation = conversationOf(file, id, "createdAt", "status", "fullConversationHeadersOnly");
    const { gitWorktree } = conversationOf(file, sessionId, "gitWorktree");
    const cwd = pathOf(asObject(gitWorktree).worktreePath) || folderOf(file, sessionId);
    const { createdAt, status, fullConversationHeadersOnly: order } = conversation;
    // Rows that the list does not name are of turns that the user took back.
    const bubbles = bubblesIn(file, id);
    const all = bubbleSteps(asList(order).flatMap<JsonObject>(({ bubbleId }) => bubbles.get(bubbleId) ?? []));
    const steps = (status === "generating" ? settledSteps(all) : all).filter(
      ({ type }) => type !== "pending",
    );
    if (bubbles.size > 0 && !order) steps.push({ type: "unknown", name: "conversation-without-order" });
    return fromSteps(CURSOR, { sessionId, cwd, isSubagent: id !== sessionId }, asTime(createdAt) || 0, steps);
  },
  stat(path) {
    const [file, , id] = idsIn(path);
    const times = ["createdAt", "lastUpdatedAt", "conversationCheckpointLastUpdatedAt"];
    const sql = `SELECT json_object('size', octet_length(value), 'row', rowid, ${fields(times)}) AS json
      FROM cursorDiskKV WHERE json_valid(${JSON_VALUE}) AND rowid IN (
        (SELECT rowid FROM cursorDiskKV WHERE key = 'composerData:' || ?1),
        (SELECT max(+rowid) FROM cursorDiskKV WHERE ${bubblesOf("?1")}))`;
    const rows = objectsFrom(file, sql, id);
    if (rows.length === 0) return undefined;
    const mtimeMs = Math.max(...rows.flatMap((row) => times.map((name) => asTime(row[name]) || 0)));
    // A row that is written again gets a new number, which shows a change that leaves its size the same.
    const size = rows.reduce((sum, it) => sum + Number(it.size) + (Number(it.row) % 1000), 0);
    return { size, mtimeMs, ctimeMs: mtimeMs };
  },
};

export function editorSubagentsOf(path: string): string[] {
  const [file, id] = idsIn(path);
  try {
    const { subagentComposerIds: ids } = conversationOf(file, id, "subagentComposerIds");
    return Array.isArray(ids) ? ids.map((own) => pathInDatabase(file, `${id},${own}`)) : [];
  } catch (error) {
    // The search for new conversations logs this error.
    if (isLorepinError(error, "BAD_FILE")) return [];
    throw error;
  }
}

/** The text is looked up only when an edit is read, since a long conversation has hundreds of copies of whole files. */
export function withContents(step: StoredEdit, path: string): Step {
  if (step.type !== "edit" || !step.contentKeys) return step;
  const sql = `SELECT ${JSON_VALUE} AS text FROM cursorDiskKV WHERE key = ? AND key GLOB 'composer.content.*'`;
  const file = mainDatabase(idsIn(path)[0]);
  const [before, after] = step.contentKeys.map((key) =>
    key ? queryDatabase<{ text: string | null }>(file, sql, key)[0]?.text : "",
  );
  if (typeof before !== "string" || typeof after !== "string") return step;
  return { ...step, before, after, created: before === "" || undefined };
}

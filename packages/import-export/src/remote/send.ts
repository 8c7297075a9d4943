// Sends what the remote lacks. Rows stay listed as unsent until git has confirmed the push.
import type { SqlValue } from "@lorepin/core-store";
import { projectId } from "@lorepin/core-store/internal";
import { type Exchange, tombstoneDigest } from "./exchange.ts";
import { type ItemTable, itemTablesOf } from "./items.ts";
import { logNameStart, randomTag } from "./refs.ts";
import { SegmentWriter } from "./segment.ts";
import { isReplaced, type RemoteState, readState, updateState } from "./state.ts";
import { markAllUnsent, waitingKeys } from "./unsent.ts";

/** Each new clone starts a log and reads all others, so those of deleted Codespaces must not pile up. */
const MAX_LOGS = 50;

export interface Sent {
  items: number;
  bytes: number;
  /** All of the memory was sent, in place of the logs that were there. */
  isRewrite: boolean;
}

const liveLogs = (state: RemoteState): [string, RemoteState["logs"][string]][] =>
  Object.entries(state.logs).filter(([name]) => !isReplaced(state, name));

/** Whether a log may hold something that was forgotten, or would lead a clone of a former origin to this project. */
function needsRewrite({ store, tags }: Exchange, state: RemoteState, digest: string): boolean {
  const logs = liveLogs(state);
  const isOutdated = ([name, { tombstones, writer }]: (typeof logs)[number]): boolean =>
    tombstones !== digest || (writer === projectId(store) && !name.startsWith(tags.repository));
  return logs.length > MAX_LOGS || logs.some(isOutdated);
}

/** Adds the unsent items to `writer`, and returns the rowids in `unsent` of those that have to wait. */
function collect({ store, tables }: Exchange, writer: SegmentWriter): number[] {
  const itemTables = itemTablesOf(store, tables);
  const [parentsAdded, skipped] = [new Set<string>(), [] as number[]];
  function add(items: ItemTable, key: SqlValue[], isEdit: boolean): void {
    const [item, { name, parent }] = [items.read(key), items.table];
    if (item.rows.length === 0 && !item.change && !isEdit) return;
    // A merge skips a row whose parent it lacks, and the parent may be in a log that is merged later.
    const parentId = parent && item.rows[0]?.[parent.column];
    if (parent && parentId && !parentsAdded.has(`${parent.table} ${parentId}`))
      add(itemTables.get(parent.table) as ItemTable, [parentId], false);
    if (tables.some((it) => it.parent?.table === name)) parentsAdded.add(`${name} ${key}`);
    writer.add({ ...item, ...(isEdit && { isEdit }) });
  }
  const sql = "SELECT rowid AS id, key, is_edit AS isEdit FROM unsent WHERE name = ? ORDER BY rowid";
  for (const [name, items] of itemTables) {
    const waiting = new Set(waitingKeys(store, items.table));
    store.each<{ id: number; key: string; isEdit: number }>(sql, [name], ({ id, key, isEdit }) => {
      if (waiting.has(key)) skipped.push(id);
      else add(items, JSON.parse(key), isEdit === 1);
    });
  }
  return skipped;
}

/** Returns `undefined` if something was forgotten meanwhile, so that the sync has to start again. */
export async function send(exchange: Exchange): Promise<Sent | undefined> {
  const { store, remote, key, tags, prefix, tables } = exchange;
  const [state, tombstones, writer] = [readState(store), tombstoneDigest(store), projectId(store)];
  const isRewrite = state.needsRewrite || needsRewrite(exchange, state, tombstones);
  store.transaction(() => {
    for (const table of tables) table.remote?.beforeSend?.(store);
    if (isRewrite) for (const table of tables) markAllUnsent(store, table);
    // A row that changes during the push loses this mark, and so stays listed.
    store.run("UPDATE unsent SET is_sending = 1");
  });
  const segments = new SegmentWriter();
  const skipped = store.readTransaction(
    () => tombstoneDigest(store) === tombstones && collect(exchange, segments),
  );
  if (!skipped) return undefined;

  const sent = { items: segments.count, bytes: 0, isRewrite };
  if (sent.items > 0 || isRewrite) {
    const own = liveLogs(state).find(
      ([name, it]) => it.writer === writer && name.startsWith(logNameStart(tags)),
    );
    const [name, known] = own && !isRewrite ? own : [logNameStart(tags) + randomTag()];
    if (isRewrite) {
      for (const [old, { count }] of liveLogs(state)) state.replaced[old] = count;
      remote.dropCache();
    }
    if (known && !(await remote.has(known.commit))) await remote.fetch(prefix);
    const [ref, before] = [prefix + name, known?.count ?? 0];
    const clocks = { ...(isRewrite && state.clocks), [writer]: Date.now() };
    const header = { clocks, ref, number: before + 1, schemas: store.versions(), writer, tombstones };
    const files = await segments.finish(key, { ...header, ...(isRewrite && { replaces: state.replaced }) });
    const commit = await remote.append(ref, known?.commit, files);
    state.logs[name] = { commit, count: before + files.length, writer, tombstones };
    sent.bytes = files.reduce((sum, { length }) => sum + length, 0);
  }
  store.transaction(() => {
    const done = "DELETE FROM unsent WHERE is_sending AND rowid NOT IN (SELECT value FROM json_each(?))";
    store.run(done, JSON.stringify(skipped));
    updateState(store, { logs: state.logs, replaced: state.replaced, needsRewrite: false });
  });
  return sent;
}

/** Deletes the logs that a later one holds. Any machine does, in case the one that replaced them was killed. */
export async function deleteReplaced({ store, remote, prefix }: Exchange): Promise<boolean> {
  const state = readState(store);
  const replaced = Object.entries(state.logs).filter(([name]) => isReplaced(state, name));
  if (replaced.length === 0) return false;
  await remote.delete(new Map(replaced.map(([name, { commit }]) => [prefix + name, commit])));
  updateState(store, { logs: Object.fromEntries(liveLogs(state)) });
  return true;
}

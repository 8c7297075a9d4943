// Takes in what the other machines have sent. All of it is read and checked first, and then merged in one transaction.
import type { LorepinError, SqlValue, Store } from "@lorepin/core-store";
import { projectId } from "@lorepin/core-store/internal";
import { type ImportCounts, loadMerge, type Merge } from "../merge-staged.ts";
import { type Exchange, tombstoneDigest } from "./exchange.ts";
import { ItemTable } from "./items.ts";
import { type LogRef, parseRefs } from "./refs.ts";
import { remoteRewritten, type StagedLog, stageLog } from "./stage.ts";
import { isReplaced, type RemoteState, readState, updateState } from "./state.ts";

function eachKey(
  store: Store,
  name: string,
  where: string,
  visit: (key: SqlValue[], json: string) => void,
): void {
  const sql = `SELECT key FROM unsent WHERE name = ? AND ${where}`;
  store.each<{ key: string }>(sql, [name], ({ key }) => visit(JSON.parse(key), key));
}

/** Keeps the other stores' copies away from the rows that this store, as their one writer, has changed since. */
function dropOutdated(store: Store, staged: Store, theirs: ItemTable): void {
  const { name } = theirs.table;
  eachKey(store, name, "is_edit", (key, json) => {
    theirs.write({ table: name, key, rows: [] });
    staged.run("DELETE FROM unsent WHERE name = ? AND key = ?", name, json);
  });
}

/** Carries out the changes and deletions of the rows' one writer, which a merge alone would not. */
function applyEdits(store: Store, staged: Store, own: ItemTable, theirs: ItemTable): void {
  const { name, after } = own.table;
  eachKey(staged, name, "is_edit", (key) => {
    const [before, item] = [own.read(key).rows[0], theirs.read(key)];
    if (!before || own.isSameIn(theirs, key)) return;
    own.write(item);
    after?.(store, item.rows[0] ?? before);
  });
}

function mergeLog(
  { store, tables }: Exchange,
  merge: Merge,
  { staged, position }: StagedLog,
): ReturnType<Merge> {
  const pairs = tables.map((table) => [new ItemTable(store, table), new ItemTable(staged, table)] as const);
  for (const [, theirs] of pairs) dropOutdated(store, staged, theirs);
  const isErased = (): boolean => position.tombstones === tombstoneDigest(store);
  const merged = merge(staged, { isErased });
  // Where the merge had to erase in the staged rows, they no longer show what the remote has.
  const isAsSent = isErased();
  for (const [own, theirs] of pairs) {
    const { name } = own.table;
    applyEdits(store, staged, own, theirs);
    if (!isAsSent) continue;
    // What the remote has already is not sent back. The result of merging two edits differs, and is sent.
    eachKey(staged, name, "true", (key, json) => {
      const row = store.get<{ id: number }>(
        "SELECT rowid AS id FROM unsent WHERE name = ? AND key = ?",
        name,
        json,
      );
      if (row && own.isSameIn(theirs, key)) store.run("DELETE FROM unsent WHERE rowid = ?", row.id);
    });
  }
  return merged;
}

export function addCounts(sum: ImportCounts, more: ImportCounts): void {
  for (const [name, counts] of Object.entries(more)) {
    const before = sum[name];
    sum[name] = counts;
    if (!before) continue;
    for (const field of ["found", "added", "changed", "removed"] as const) counts[field] += before[field];
    if (before.conflicts) counts.conflicts = [...before.conflicts, ...(counts.conflicts ?? [])];
  }
}

async function fetchIfMoved(
  { remote, prefix }: Exchange,
  listed: LogRef[],
  { logs }: RemoteState,
): Promise<LogRef[]> {
  // A log is deleted to be rid of what was forgotten, which the local copy must then lose too.
  if (Object.keys(logs).some((name) => !listed.some((it) => it.name === name))) remote.dropCache();
  const hasNews = listed.some(({ name, commit }) => logs[name]?.commit !== commit);
  return hasNews ? parseRefs(await remote.fetch(prefix)) : listed;
}

/** Merges the project's logs, of which `listed` is a recent list. To repair, it skips what is damaged or missing. */
export async function receive(
  exchange: Exchange,
  listed: LogRef[],
  isRepair: boolean,
): Promise<ImportCounts> {
  const { store, context } = exchange;
  const state = readState(store);
  const { logs, replaced } = state;
  const live = await fetchIfMoved(exchange, listed, state);
  const stagedLogs: StagedLog[] = [];
  using _staged = { [Symbol.dispose]: () => stagedLogs.map((it) => it[Symbol.dispose]()) };
  const onDamage = (error: LorepinError): void => {
    if (!isRepair) throw error;
    context.warn(`The repair found this: ${error.message}`);
  };
  for (const log of live.filter(({ name, commit }) => logs[name]?.commit !== commit)) {
    const staged = await stageLog(exchange, log, logs[log.name], onDamage);
    stagedLogs.push(staged);
    logs[log.name] = staged.position;
    for (const [name, count] of Object.entries(staged.replaces))
      replaced[name] = Math.max(count, replaced[name] ?? 0);
  }
  const gone = Object.keys(logs).filter((name) => !live.some((it) => it.name === name));
  const lost = gone.filter((name) => !isReplaced(state, name));
  if (lost.length > 0) onDamage(remoteRewritten());
  for (const name of lost) replaced[name] = logs[name]?.count ?? 0;
  for (const name of gone) delete logs[name];

  const counts: ImportCounts = {};
  const merge = stagedLogs.length > 0 ? await loadMerge(context.project()) : undefined;
  // A log that replaces others has the tombstones and the older rows, so it goes first.
  stagedLogs.sort((a, b) => Object.keys(b.replaces).length - Object.keys(a.replaces).length);
  const clocks: RemoteState["clocks"] = Object.assign(state.clocks, ...stagedLogs.map((it) => it.clocks));
  // A repair is also the way to be rid of a fast clock whose machine is gone.
  for (const [writer, at] of Object.entries(clocks))
    if (isRepair || at <= Date.now() || writer === projectId(store)) delete clocks[writer];
  store.transaction(() => {
    for (const log of stagedLogs) {
      const merged = mergeLog(exchange, merge as Merge, log);
      addCounts(counts, merged.counts);
      state.needsPurge ||= merged.hasForgotten;
    }
    updateState(store, {
      logs,
      replaced,
      clocks,
      needsPurge: state.needsPurge,
      needsRewrite: state.needsRewrite || isRepair,
    });
  });
  return counts;
}

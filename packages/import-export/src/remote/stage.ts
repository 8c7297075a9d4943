// Reads the new segments of one log into a temporary store. It changes nothing of the project's.
import { LorepinError, Store } from "@lorepin/core-store";
import { schemasOf, useWritersSchemas } from "@lorepin/core-store/internal";
import type { Exchange } from "./exchange.ts";
import { type Item, type ItemTable, itemTablesOf } from "./items.ts";
import type { LogRef } from "./refs.ts";
import { parseSegment, type Segment } from "./segment.ts";
import type { LogPosition } from "./state.ts";

export interface StagedLog extends Disposable {
  name: string;
  /** Its table `unsent` lists the keys of the items that came. */
  staged: Store;
  position: LogPosition;
  replaces: Record<string, number>;
  clocks: Record<string, number>;
}

const LIST_KEY = `INSERT INTO unsent (name, key, is_edit) VALUES (?, json(?), ?)
  ON CONFLICT DO UPDATE SET is_edit = is_edit OR excluded.is_edit`;

const remoteDamaged = (problem: string): LorepinError =>
  new LorepinError("REMOTE_DAMAGED", `The remote ${problem}.`, {
    hint: "Nothing was changed. `lorepin remote sync --repair` keeps what can still be read, and writes the project's memory there anew.",
  });

export const remoteRewritten = (): LorepinError =>
  remoteDamaged("was rewritten or put back: it lacks memory that this clone has seen there");

/** Returns `undefined` unless a holder of the key wrote these bytes for that ref. */
async function openSegment(
  { key }: Exchange,
  ref: string,
  bytes: Buffer | undefined,
): Promise<Segment | undefined> {
  const decrypted = bytes && (await key.decrypt(bytes).catch(() => undefined));
  const segment = decrypted && parseSegment(decrypted);
  return segment?.header.ref === ref ? segment : undefined;
}

function addItems(staged: Store, tables: Map<string, ItemTable>, items: Item[]): void {
  staged.transaction(() => {
    for (const item of items) {
      (tables.get(item.table) as ItemTable).write(item);
      staged.run(LIST_KEY, item.table, JSON.stringify(item.key), Number(item.isEdit ?? false));
    }
  });
}

/**
 * Stages the segments that follow `known`. A later item replaces an earlier one with its key. `onDamage` may throw; if it
 * does not, all that can be read is staged, and the position counts the segments before the first that is missing.
 */
export async function stageLog(
  exchange: Exchange,
  { ref, name, commit }: LogRef,
  known: LogPosition | undefined,
  onDamage: (error: LorepinError) => void,
): Promise<StagedLog> {
  const { remote, context } = exchange;
  const schemas = schemasOf(context.features);
  const newer = await remote.commitsAfter(known?.commit, commit);
  if (!newer) onDamage(remoteRewritten());
  const commits = newer ?? (await remote.commitsAfter(undefined, commit)) ?? [];
  const position = { count: 0, writer: "", tombstones: "", ...known, commit };
  const [staged, clocks] = [Store.temporary(), {}];
  try {
    let [tables, versions, replaces] = [new Map<string, ItemTable>(), "", {}];
    for await (const bytes of remote.segments(commits)) {
      const segment = await openSegment(exchange, ref, bytes);
      const isNext = segment?.header.number === position.count + 1;
      if (isNext) position.count++;
      else
        onDamage(
          remoteDamaged(`is damaged: segment ${position.count + 1} of ${ref} is missing or was changed`),
        );
      if (!segment) continue;
      const { header, items } = segment;
      if (versions !== JSON.stringify(header.schemas)) {
        useWritersSchemas(staged, schemas, header.schemas, "The remote's memory");
        [tables, versions] = [itemTablesOf(staged, exchange.tables), JSON.stringify(header.schemas)];
      }
      addItems(staged, tables, items);
      Object.assign(position, { writer: header.writer, tombstones: header.tombstones });
      Object.assign(clocks, header.clocks);
      if (isNext && header.replaces) replaces = header.replaces;
    }
    staged.use(...schemas);
    return { name, staged, position, replaces, clocks, [Symbol.dispose]: () => staged.close() };
  } catch (error) {
    staged.close();
    throw error;
  }
}

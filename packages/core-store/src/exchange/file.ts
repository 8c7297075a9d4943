// A store as JSON Lines: a header, a line for each row, and a last line that shows that the file is whole.
import { createReadStream } from "node:fs";
import * as z from "zod";
import { badFile, LorepinError } from "../errors.ts";
import type { RepositoryIdentity } from "../snapshots/repository.ts";
import type { Schema } from "../store/schema-types.ts";
import type { Store } from "../store/store.ts";
import { clip, oneLine } from "../text.ts";
import { columnsOf, type ExchangeTable, eachRow, insertRow, type TableRow } from "./table.ts";

const EXPORT_FORMAT = 1;
const BATCH = 1000;
const NOT_TEXT = "is not UTF-8 text (UTF-16 or compressed, perhaps)";
const MAX_LINE = 100_000_000;

/** This table is exported last, since importing the others makes the triggers write to it. */
const CHANGES: ExchangeTable = { name: "changes", key: ["name", "key"] };

const headerSchema = z.object({
  lorepin: z.literal("export"),
  format: z.int(),
  schemas: z.record(z.string(), z.int().min(0)),
  repository: z.string().nullable(),
  origin: z.string().nullable().default(null),
});
const lineSchema = z.union([
  z.object({ table: z.string(), row: z.record(z.string(), z.union([z.string(), z.number(), z.null()])) }),
  z.object({ rows: z.int() }),
]);

/** Writes a store's tables as JSON Lines, and returns the number of rows. */
export function writeExport(
  store: Store,
  tables: ExchangeTable[],
  { firstCommit, origin }: RepositoryIdentity,
  write: (text: string) => void,
): number {
  return store.readTransaction(() => {
    let rows = 0;
    const header = { lorepin: "export", format: EXPORT_FORMAT, schemas: store.versions() };
    const lines = [JSON.stringify({ ...header, repository: firstCommit, origin })];
    const flush = (): void => write(`${lines.splice(0).join("\n")}\n`);
    for (const table of [...tables, CHANGES])
      eachRow(store, table, (row) => {
        rows++;
        if (lines.push(JSON.stringify({ table: table.name, row })) >= BATCH) flush();
      });
    lines.push(JSON.stringify({ rows }));
    flush();
    return rows;
  });
}

const badExport = (file: string, problem: string, cause?: unknown): LorepinError =>
  badFile(`${file} ${problem}.`, "Write it again with `lorepin export --out`; nothing was imported.", cause);

/** Returns `undefined` for a text that is not JSON. */
function tryParse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/**
 * Gives a store the tables that the writer of `source` had, so that its rows go through the same migrations as a store.
 * `versions` has each owner's number of migrations there.
 */
export function useWritersSchemas(
  store: Store,
  schemas: Schema[],
  versions: Record<string, number>,
  source: string,
): void {
  const isNewer = Object.entries(versions).some(
    ([name, version]) => version > (schemas.find(({ owner }) => owner === name)?.migrations.length ?? 0),
  );
  if (isNewer) throw writtenByNewer(source);
  // A schema that the writer does not name may have taken its first tables over from one that it does.
  store.use(
    ...schemas.map(({ owner, migrations }) => ({
      owner,
      migrations: migrations.slice(0, versions[owner] ?? 1),
    })),
  );
}

/** The error for data that this release is too old to read. */
export const writtenByNewer = (source: string): LorepinError =>
  new LorepinError("STORE_TOO_NEW", `${source} was written by a newer Lorepin.`, {
    hint: "Upgrade Lorepin; nothing was imported.",
  });

function readHeader(store: Store, file: string, line: string, schemas: Schema[]): RepositoryIdentity {
  const header = headerSchema.safeParse(tryParse(line)).data;
  if (!header) throw badExport(file, line.includes("\0") ? NOT_TEXT : "is no export of Lorepin's");
  if (header.format > EXPORT_FORMAT) throw writtenByNewer(file);
  useWritersSchemas(store, schemas, header.schemas, file);
  return { firstCommit: header.repository, origin: header.origin };
}

function rowWriter(store: Store, tables: ExchangeTable[]): (name: string, row: TableRow) => void {
  const known = new Map(
    [...tables, CHANGES].map((table) => [table.name, { ...table, columns: columnsOf(store, table) }]),
  );
  let hasChanges = false;
  return (name, row) => {
    const table = known.get(name);
    if (!table || Object.keys(row).some((it) => !table.columns.includes(it)))
      throw new Error("it has an unknown table or column");
    const broken = table.json?.find((it) => typeof row[it] === "string" && tryParse(row[it]) === undefined);
    if (broken) throw new Error(`its ${broken} is not JSON`);
    if (name === CHANGES.name && !hasChanges) store.run("DELETE FROM changes");
    hasChanges ||= name === CHANGES.name;
    insertRow(store, name, row);
  };
}

/** The lines that are not blank, with their numbers, some at a time. `readline` would also break at a U+2028 in a text. */
async function* batchesOf(file: string): AsyncGenerator<[number, string][]> {
  let [rest, number] = ["", 0];
  const numbered = (lines: string[]): [number, string][] =>
    lines.map((line): [number, string] => [++number, line.trim()]).filter(([, line]) => line);
  const decoder = new TextDecoder("utf-8", { fatal: true });
  function decode(bytes: Buffer): string {
    try {
      return decoder.decode(bytes, { stream: true });
    } catch (cause) {
      throw badExport(file, NOT_TEXT, cause);
    }
  }
  for await (const chunk of createReadStream(file, { highWaterMark: 2 ** 20 })) {
    const lines = decode(chunk).split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? "";
    if (rest.length > MAX_LINE)
      throw badExport(file, `has over ${MAX_LINE} characters in line ${number + 1}`);
    yield numbered(lines);
  }
  yield numbered([rest]);
}

/** Reads an export into an empty store, and returns what identifies its repository. An error names the bad line. */
export async function readExport(
  file: string,
  into: Store,
  schemas: Schema[],
  tables: ExchangeTable[],
): Promise<RepositoryIdentity> {
  let start: { repository: RepositoryIdentity; add(name: string, row: TableRow): void } | undefined;
  let [rows, stated] = [0, -1];
  function readLine([number, line]: [number, string]): void {
    if (!start) {
      start = { repository: readHeader(into, file, line, schemas), add: rowWriter(into, tables) };
      return;
    }
    try {
      const { data } = lineSchema.safeParse(tryParse(line));
      if (!data || stated >= 0) throw new Error("it is no row");
      if ("rows" in data) stated = data.rows;
      else start.add(data.table, data.row);
      rows += Number("row" in data);
    } catch (cause) {
      const reason = clip(oneLine((cause as Error).message), 120);
      throw badExport(file, `is damaged at line ${number} (${reason})`, cause);
    }
  }
  for await (const batch of batchesOf(file)) into.transaction(() => batch.forEach(readLine));
  if (!start || stated !== rows) throw badExport(file, start ? "is incomplete" : "is empty");
  into.use(...schemas);
  return start.repository;
}

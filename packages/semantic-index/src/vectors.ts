// A project's vectors, in LanceDB. A row is a text's digest and its vector; the text itself is not stored.
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Env, Location } from "@lorepin/core-store";
import { ifExists, isReadOnly, lock } from "@lorepin/core-store/internal";
import { writeFileSync } from "atomically";
import { loadLance } from "./add-on.ts";
import type { Corpus } from "./corpus.ts";
import type { LanceConnection, LanceTable, VectorRow } from "./libraries.ts";
import { type Embed, type EmbeddingModel, embedderOf } from "./model.ts";

const TABLE = "vectors";
const BATCH = 256;
/** Each write leaves a version and a file. */
const MAX_VERSIONS = 40;
/** How many unused vectors are kept, since another worktree or branch may need them. */
const SPARE_ROWS = 5000;
/** How long old versions are kept, since another process may still be reading one. */
const READERS_MS = 60_000;

export interface UpdateOptions {
  /** Embedding stops soon after this moment, and a later call goes on from there. */
  deadline: number;
  report?(fraction: number): void;
}

const anyOf = (keys: string[]): string =>
  `key IN (${keys.map((key) => `'${key.replace(/\W/g, "")}'`).join()})`;

const collectionFolder = ({ dataDir }: Location, name: string): string => join(dataDir, "vectors", name);

/** LanceDB lets two writers both add the same key. */
const lockOf = (location: Location, name: string, deadline: number): Promise<Disposable | undefined> =>
  lock(`${collectionFolder(location, name)}.lock`, deadline);

/** Deletes all vectors of one collection of a project. */
export async function removeVectors(location: Location, name: string): Promise<void> {
  if (!ifExists(() => readdirSync(collectionFolder(location, name)))) return;
  using _ = await lockOf(location, name, Number.POSITIVE_INFINITY);
  rmSync(collectionFolder(location, name), { recursive: true, force: true });
}

/** The vectors that one model has made of one kind of text. */
export class Vectors {
  readonly #env: Env;
  readonly #model: EmbeddingModel;
  readonly #location: Location;
  readonly #name: string;
  readonly #folder: string;

  constructor(env: Env, model: EmbeddingModel, location: Location, name: string) {
    this.#env = env;
    this.#model = model;
    this.#location = location;
    this.#name = name;
    this.#folder = join(collectionFolder(location, name), model.id);
  }

  /** Embeds the texts that have no vector yet, and returns how many are left when the deadline passes. */
  async update(corpus: Corpus, { deadline, report }: UpdateOptions): Promise<number> {
    const stampFile = join(this.#folder, "stamp");
    if (ifExists(() => readFileSync(stampFile, "utf8")) === corpus.stamp) return 0;
    // In a read-only sandbox, the existing vectors can still be searched.
    using held = isReadOnly(this.#folder) ? undefined : await lockOf(this.#location, this.#name, deadline);
    const [keys, stored] = [corpus.keys(), new Set((await this.#rows(["key"])).map(({ key }) => key))];
    const missing = keys.filter((key) => !stored.delete(key));
    if (!held) return missing.length;
    this.#removeOtherModels();
    const embed = await embedderOf(this.#env, this.#model.folder);
    let done = 0;
    do {
      const rows = await embedSome(embed, corpus, missing.slice(done, done + BATCH), deadline);
      await this.#add(this.#folder, rows);
      done += rows.length;
      report?.(done / Math.max(1, missing.length));
    } while (done < missing.length && Date.now() < deadline);
    await this.#tidy(stored.size > SPARE_ROWS ? [...stored] : []);
    if (done === missing.length) writeFileSync(stampFile, corpus.stamp);
    return missing.length - done;
  }

  /** Returns the cosine similarity of the texts that are nearest to the query, by key. */
  async nearest(
    query: string,
    { limit, among }: { limit: number; among?: string[] },
  ): Promise<Map<string, number>> {
    if (among?.length === 0) return new Map();
    const vector = await (await embedderOf(this.#env, this.#model.folder))(query);
    const rows = await this.#withTable(this.#folder, (table) => {
      const search = table?.vectorSearch(vector).select(["key", "_distance"]).limit(limit);
      return (among ? search?.where(anyOf(among)) : search)?.toArray();
    });
    // Between vectors of length 1, the squared distance is 2 - 2 cos.
    return new Map(rows?.map(({ key, _distance }) => [key, 1 - _distance / 2]));
  }

  /** Rewrites the table with only these keys, since a deleted row would stay in LanceDB's files. */
  async keepOnly(keys: string[]): Promise<void> {
    using _ = await lockOf(this.#location, this.#name, Number.POSITIVE_INFINITY);
    const wanted = new Set(keys);
    const rows = (await this.#rows(["key", "vector"])).filter(({ key }) => wanted.has(key));
    const draft = `${this.#folder}.draft`;
    this.#removeOtherModels();
    mkdirSync(draft, { recursive: true });
    for (let start = 0; start < rows.length; start += 20 * BATCH)
      await this.#add(
        draft,
        rows.slice(start, start + 20 * BATCH).map(({ key, vector }) => ({ key, vector: [...vector] })),
      );
    rmSync(this.#folder, { recursive: true, force: true });
    renameSync(draft, this.#folder);
  }

  #removeOtherModels(): void {
    const parent = collectionFolder(this.#location, this.#name);
    for (const name of ifExists(() => readdirSync(parent)) ?? [])
      if (name !== this.#model.id) rmSync(join(parent, name), { recursive: true, force: true });
  }

  async #rows(columns: string[]): Promise<{ key: string; vector: Iterable<number> }[]> {
    return (await this.#withTable(this.#folder, (table) => table?.query().select(columns).toArray())) ?? [];
  }

  async #add(folder: string, rows: VectorRow[]): Promise<void> {
    if (rows.length === 0) return;
    await this.#withTable(folder, async (table, connection) =>
      table ? table.add(rows) : (await connection.createTable(TABLE, rows)).close(),
    );
  }

  async #tidy(unwanted: string[]): Promise<void> {
    await this.#withTable(this.#folder, async (table) => {
      if (unwanted.length > 0) await table?.delete(anyOf(unwanted));
      if (table && (await table.listVersions()).length > MAX_VERSIONS)
        await table.optimize({ cleanupOlderThan: new Date(Date.now() - READERS_MS) });
    });
  }

  /** Opened for each use, since an open table does not see what others write. */
  async #withTable<T>(
    folder: string,
    work: (table: LanceTable | undefined, connection: LanceConnection) => Promise<T> | undefined,
  ): Promise<T | undefined> {
    const connection = await loadLance(this.#env).connect(folder);
    let table: LanceTable | undefined;
    try {
      table = (await connection.tableNames()).includes(TABLE) ? await connection.openTable(TABLE) : undefined;
      return await work(table, connection);
    } finally {
      table?.close();
      connection.close();
    }
  }
}

/** Embeds texts until the deadline, and always at least one. */
async function embedSome(
  embed: Embed,
  corpus: Corpus,
  keys: string[],
  deadline: number,
): Promise<VectorRow[]> {
  const rows: VectorRow[] = [];
  for (const key of keys) {
    rows.push({ key, vector: await embed(corpus.textOf(key)) });
    if (Date.now() > deadline) break;
  }
  return rows;
}

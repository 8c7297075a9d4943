import { chmodSync, existsSync, linkSync, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import type { DatabaseSync, StatementSync } from "node:sqlite";
import { ifReachable, isLorepinError } from "../errors.ts";
import { tempFileFor } from "../files/temp-file.ts";
import { connectSqlite, connectToCopy, isReadOnly, supportsWal } from "./connection.ts";
import { type Connection, poolStamp, releaseConnection, reuseConnection } from "./pool.ts";
import type { Schema } from "./schema-types.ts";
import { prepareStatement, type SqlValue } from "./statement.ts";
import { explainSqliteError, storeBusy, storeDamaged, storeReadOnly, storeTooNew } from "./store-errors.ts";

interface StoreOptions {
  busyTimeoutMs?: number;
  /**
   * A file to create when damage is found. SQLite would go on writing to the undamaged tables, so while that file
   * exists, opening the store checks every page.
   */
  damageMark?: string;
  /** Opens a read-only copy even if the file can be written. */
  readOnly?: boolean;
}

interface ConnectOptions extends Pick<Connection, "stamp"> {
  isReadOnly?: boolean;
  damageMark?: string;
  reused?: Connection;
}

/** "LPIN", so that an emptied or foreign file is never taken for a new store. */
const APPLICATION_ID = 0x4c50494e;
/** The version of the file's base format: the `migrations` table and the pragmas. */
const FORMAT = 1;
const BASE_SQL = `
  PRAGMA application_id = ${APPLICATION_ID};
  PRAGMA user_version = ${FORMAT};
  CREATE TABLE migrations (owner TEXT PRIMARY KEY, version INTEGER NOT NULL) STRICT;`;
/** A write to the copy of a read-only store would be lost, so it fails. A sandbox may have no temporary folder either. */
const READ_ONLY = "PRAGMA query_only = ON; PRAGMA temp_store = MEMORY;";

/** A hard link never replaces a store that another process made first. Some shared folders can only rename. */
function publish(temp: string, file: string): void {
  try {
    linkSync(temp, file);
  } catch {
    if (!existsSync(file)) renameSync(temp, file);
  }
}

/** A project's SQLite database, safe to use from many processes at once. */
export class Store {
  readonly file: string;
  /** The file cannot be written from here, as in an agent's sandbox, so this is a copy of it in memory. */
  readonly isReadOnly: boolean;
  #connection: Connection | undefined;
  readonly #current = new Set<Schema>();
  readonly #damageMark: string;
  #inTransaction = false;

  private constructor(
    file: string,
    open: () => DatabaseSync,
    { isReadOnly = false, damageMark = "", reused, stamp }: ConnectOptions = {},
  ) {
    this.file = file;
    this.isReadOnly = isReadOnly;
    this.#damageMark = damageMark;
    this.#connection = reused ?? { db: this.#guard(open), statements: new Map(), stamp };
  }

  /** Makes an empty store unless there is one. It appears whole or not at all. */
  static create(file: string): void {
    if (existsSync(file)) return;
    if (isReadOnly(dirname(file))) throw storeReadOnly(file);
    // A store that was deleted while it was open leaves its log behind, which SQLite would apply to the new one.
    if (existsSync(`${file}-wal`) && !existsSync(file))
      for (const ending of ["-wal", "-shm"]) rmSync(file + ending, { force: true });
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    using temp = tempFileFor(file);
    {
      using store = new Store(temp.file, () => connectSqlite(temp.file));
      store.transaction(() => store.#exec(BASE_SQL));
      store.useFastestJournal();
    }
    chmodSync(temp.file, 0o600);
    publish(temp.file, file);
  }

  /** Opens a store, and creates it if need be. Where no file can be made, it returns an empty, read-only store. */
  static openOrCreate(file: string): Store {
    if (!existsSync(file) && isReadOnly(dirname(file))) return Store.emptyReadOnly(file);
    Store.create(file);
    return Store.open(file);
  }

  /** An empty store that is read-only, in place of a file that cannot be used. */
  static emptyReadOnly(file: string): Store {
    const store = new Store(file, () => connectSqlite(":memory:"), { isReadOnly: true });
    store.#exec(`${BASE_SQL} ${READ_ONLY}`);
    return store;
  }

  static open(file: string, { busyTimeoutMs = 10_000, damageMark, readOnly }: StoreOptions = {}): Store {
    const isCopy = readOnly || isReadOnly(dirname(file)) || isReadOnly(file);
    const reused = isCopy ? undefined : reuseConnection(file);
    const store = isCopy
      ? new Store(file, () => connectToCopy(file, busyTimeoutMs), { isReadOnly: true })
      : new Store(file, () => connectSqlite(file), {
          damageMark,
          reused,
          stamp: reused?.stamp ?? poolStamp(file),
        });
    try {
      if (store.isReadOnly) store.#exec(READ_ONLY);
      else if (reused) store.#exec(`PRAGMA busy_timeout = ${busyTimeoutMs}`);
      else store.#useSafeJournal(busyTimeoutMs);
      if (store.#pragma("application_id") !== APPLICATION_ID) throw storeDamaged(file, "not a Lorepin store");
      if (store.#pragma("user_version") > FORMAT) throw storeTooNew(file);
      if (store.#damageMark && existsSync(store.#damageMark)) {
        store.verify();
        rmSync(store.#damageMark, { force: true });
      }
      return store;
    } catch (error) {
      store.#open.db.close();
      throw error;
    }
  }

  /** A store that lasts until it is closed. SQLite keeps it in memory, and in a private file once it grows. */
  static temporary(): Store {
    const store = new Store("", () => connectSqlite(""));
    store.#exec(BASE_SQL);
    return store;
  }

  /** Brings the schemas up to date. If any of them is newer in the store than here, nothing is written. */
  use(...schemas: Schema[]): void {
    const unchecked = schemas
      .filter((schema) => !this.#current.has(schema))
      .flatMap((schema) => [...(schema.needs ?? []), schema]);
    if (unchecked.length > 0 && this.#pending(unchecked).length > 0) {
      using _migrating = this.allowThrowawayWrites();
      // It is checked again under the lock, since another process may have been quicker.
      this.transaction(() => {
        for (const { owner, migrations, from } of this.#pending(unchecked)) {
          for (const sql of migrations.slice(from)) this.#exec(typeof sql === "string" ? sql : sql());
          this.run("INSERT OR REPLACE INTO migrations VALUES (?, ?)", owner, migrations.length);
        }
      });
    }
    // A surrounding transaction may yet take the migration back.
    if (!this.#inTransaction) for (const schema of unchecked) this.#current.add(schema);
  }

  /**
   * Lets a read-only store's copy take writes, until the result is disposed. They are gone when it is closed, so this
   * is for what can be made again, such as indexes and what is read from transcripts.
   */
  allowThrowawayWrites(): Disposable {
    const wasRefusing = this.isReadOnly && this.#pragma("query_only") === 1;
    if (wasRefusing) this.#exec("PRAGMA query_only = OFF");
    return { [Symbol.dispose]: () => wasRefusing && this.#exec(READ_ONLY) };
  }

  /** Switches to WAL where that is safe. No other process may have the file open. */
  useFastestJournal(): void {
    if (supportsWal(dirname(this.file))) this.#exec("PRAGMA journal_mode = WAL");
  }

  /** How many migrations of each owner it has. */
  versions(): Record<string, number> {
    const rows = this.all<{ owner: string; version: number }>("SELECT * FROM migrations ORDER BY owner");
    return Object.fromEntries(rows.map(({ owner, version }) => [owner, version]));
  }

  /** Whether `use` would change tables that it has already. */
  isBehind(schemas: Schema[]): boolean {
    const versions = this.versions();
    return schemas.some(
      ({ owner, migrations }) => (versions[owner] ?? migrations.length) < migrations.length,
    );
  }

  /** Writes a consistent copy into a file that only the user can read. The file appears whole or not at all. */
  copyTo(file: string): void {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    using temp = tempFileFor(file);
    this.run("VACUUM INTO ?", temp.file);
    chmodSync(temp.file, 0o600);
    renameSync(temp.file, file);
  }

  /** Runs a statement and returns the number of rows it changed. */
  run(sql: string, ...values: SqlValue[]): number {
    return this.#withStatement(sql, values, (it, list) => Number(it.run(...list).changes));
  }

  get<Row>(sql: string, ...values: SqlValue[]): Row | undefined {
    return this.#withStatement(sql, values, (it, list) => it.get(...list) as Row | undefined);
  }

  all<Row>(sql: string, ...values: SqlValue[]): Row[] {
    return this.#withStatement(sql, values, (it, list) => it.all(...list) as Row[]);
  }

  /** Visits rows one at a time, for results too large to hold. */
  each<Row>(sql: string, values: SqlValue[], visit: (row: Row) => void): void {
    this.#withStatement(sql, values, (it, list) => {
      for (const row of it.iterate(...list)) visit(row as Row);
    });
  }

  /** All or nothing. It takes the write lock first, so what `work` reads stays true. A nested call joins in. */
  transaction<T>(work: () => T): T {
    if (this.#inTransaction) return work();
    this.#exec("BEGIN IMMEDIATE");
    this.#inTransaction = true;
    try {
      const result = work();
      this.#exec("COMMIT");
      return result;
    } catch (error) {
      // After a full disk SQLite has rolled back already, and a second rollback would hide that cause.
      if (this.#open.db.isTransaction !== false) this.#exec("ROLLBACK");
      throw error;
    } finally {
      this.#inTransaction = false;
    }
  }

  /** Runs `work` in a read transaction, so that it sees one consistent state. */
  readTransaction<T>(work: () => T): T {
    this.#exec("BEGIN");
    try {
      return work();
    } finally {
      this.#exec("ROLLBACK");
    }
  }

  /** Reads every page, and throws if the store is damaged. */
  verify(): void {
    const result = this.get<{ quick_check: string }>("PRAGMA quick_check(1)")?.quick_check;
    if (result !== "ok")
      throw this.#markIfDamaged(storeDamaged(this.file, "it fails SQLite's integrity check"));
  }

  /** Rewrites the file and empties its WAL, so that no byte of a deleted row is left in either. */
  purge(): void {
    this.#exec("VACUUM");
    if (this.get<{ busy: number }>("PRAGMA wal_checkpoint(TRUNCATE)")?.busy) throw storeBusy(this.file);
  }

  /** From now on a busy store fails at once. */
  stopWaiting(): void {
    this.#exec("PRAGMA busy_timeout = 0");
  }

  close(): void {
    releaseConnection(this.file, this.#open);
    this.#connection = undefined;
  }

  [Symbol.dispose](): void {
    this.close();
  }

  /** A closed store's connection may be another task's by now. */
  get #open(): Connection {
    if (!this.#connection) throw new Error("database is not open");
    return this.#connection;
  }

  /** Leaves WAL where it is unsafe, for good: a shared folder looks local to its host, but not to a container. */
  #useSafeJournal(busyTimeoutMs: number): void {
    if (!supportsWal(dirname(this.file))) {
      try {
        // With an exclusive lock SQLite reads the log without shared memory, which some file systems lack altogether.
        this.#exec("PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = DELETE;");
      } catch (error) {
        // Another process is using the store, and the next one to find it idle makes the change.
        if (!isLorepinError(error, "STORE_BUSY")) throw error;
      }
      this.#exec("PRAGMA locking_mode = NORMAL");
    }
    this.#exec(`PRAGMA busy_timeout = ${busyTimeoutMs}`);
    // Only WAL survives a power cut with fewer syncs than SQLite's default.
    if (this.get<{ journal_mode: string }>("PRAGMA journal_mode")?.journal_mode === "wal")
      this.#exec("PRAGMA synchronous = NORMAL");
  }

  #pending(schemas: Schema[]): (Schema & { from: number })[] {
    const versions = this.versions();
    const all = [...new Set(schemas)].map((schema) => ({ ...schema, from: versions[schema.owner] ?? 0 }));
    if (all.some(({ from, migrations }) => from > migrations.length)) throw storeTooNew(this.file);
    return all.filter(({ from, migrations }) => from < migrations.length);
  }

  #pragma(name: string): number {
    return this.get<Record<string, number>>(`PRAGMA ${name}`)?.[name] ?? 0;
  }

  #exec(sql: string): void {
    this.#guard(() => this.#open.db.exec(sql));
  }

  #withStatement<T>(sql: string, values: SqlValue[], call: (it: StatementSync, list: SqlValue[]) => T): T {
    return this.#guard(() => {
      const { db, statements } = this.#open;
      const statement = statements.get(sql) ?? prepareStatement(db, sql);
      statements.set(sql, statement);
      return call(statement.prepared, statement.arrange(values));
    });
  }

  #guard<T>(call: () => T): T {
    try {
      return call();
    } catch (error) {
      throw this.#markIfDamaged(explainSqliteError(this.file, error));
    }
  }

  #markIfDamaged(error: unknown): unknown {
    const mark = this.#damageMark;
    if (mark && isLorepinError(error, "STORE_DAMAGED")) ifReachable(() => writeFileSync(mark, ""));
    return error;
  }
}

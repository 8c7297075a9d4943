import { readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { EventLog } from "../src/events/events.ts";
import { Store } from "../src/store/store.ts";

const first = { owner: "shelf", migrations: ["CREATE TABLE books (title TEXT)"] };
const second = {
  owner: "shelf",
  migrations: [...first.migrations, "ALTER TABLE books ADD year INTEGER DEFAULT 1"],
};

function newStore(box: Sandbox) {
  const file = join(box.path, "lorepin", "store.db");
  Store.create(file);
  return file;
}

function withStore<T>(file: string, work: (store: Store) => T, options = {}) {
  const store = Store.open(file, options);
  try {
    return work(store);
  } finally {
    store.close();
  }
}

test("a store is private, and creating it again keeps it", () => {
  using box = new Sandbox();
  const file = newStore(box);
  withStore(file, (store) => store.use(first));
  Store.create(file);
  expect(withStore(file, (store) => store.all("SELECT * FROM books"))).toEqual([]);
  expect(statSync(dirname(file)).mode & 0o777).toBe(0o700);
});

test("each package's migrations run once, and keep its rows", () => {
  using box = new Sandbox();
  const file = newStore(box);
  withStore(file, (store) => {
    store.use(first);
    store.run("INSERT INTO books VALUES (?)", "Emma");
  });
  for (const _ of [1, 2])
    withStore(file, (store) => store.use(second, { owner: "desk", migrations: ["CREATE TABLE pens (n)"] }));
  expect(withStore(file, (store) => store.all("SELECT * FROM books"))).toEqual([{ title: "Emma", year: 1 }]);
});

test("a migration that fails leaves nothing half done", () => {
  using box = new Sandbox();
  withStore(newStore(box), (store) => {
    expect(() => store.use({ owner: "shelf", migrations: [...first.migrations, "NOT SQL"] })).toThrow(
      "syntax error",
    );
    store.use(first);
    expect(store.all("SELECT * FROM migrations")).toEqual([{ owner: "shelf", version: 1 }]);
  });
});

test("a store from a newer version is refused by name before any other package writes", () => {
  using box = new Sandbox();
  const file = newStore(box);
  withStore(file, (store) => store.use(second));
  const bytes = readFileSync(file);
  const other = { owner: "desk", migrations: ["CREATE TABLE pens (n)"] };
  expect(() => withStore(file, (store) => store.use(other, first))).toThrow(
    `${file} was written by a newer Lorepin`,
  );
  expect(readFileSync(file)).toEqual(bytes);

  withStore(file, (store) => store.run("PRAGMA user_version = 2"));
  expect(() => Store.open(file)).toThrow("newer Lorepin");
});

test.each([
  ["emptied", () => Buffer.alloc(0)],
  ["overwritten", () => Buffer.from("not a database ".repeat(500))],
  ["cut short", (bytes: Buffer) => bytes.subarray(0, 5000)],
  ["garbled in the middle", (bytes: Buffer) => bytes.fill(7, 8192)],
])("a store that was %s is refused by name and left as it is", (_how, damage) => {
  using box = new Sandbox();
  const file = newStore(box);
  withStore(file, (store) => new EventLog(store));
  const bytes = damage(readFileSync(file));
  writeFileSync(file, bytes);
  expect(() => withStore(file, (store) => store.verify())).toThrow(`${file} is damaged`);
  expect(readFileSync(file)).toEqual(bytes);
});

test("a locked store is busy, not damaged, and can still be read", () => {
  using box = new Sandbox();
  const file = newStore(box);
  withStore(file, (holder) => {
    holder.use(first);
    holder.transaction(() => {
      const impatient = (work: (store: Store) => unknown) => withStore(file, work, { busyTimeoutMs: 10 });
      expect(() => impatient((store) => store.run("DELETE FROM books"))).toThrow(
        expect.objectContaining({ code: "STORE_BUSY" }),
      );
      expect(impatient((store) => store.all("SELECT * FROM books"))).toEqual([]);
    });
  });
});

test("a full disk is named, and costs only the write that met it", () => {
  using box = new Sandbox();
  withStore(newStore(box), (store) => {
    const events = new EventLog(store);
    const append = (message: string) => events.append({ type: "note", message, branch: null, source: "log" });
    append("kept");
    // SQLite gives the same error at its page limit as on a full disk.
    store.get("PRAGMA max_page_count = 20");
    expect(() => store.transaction(() => append("word ".repeat(100_000)))).toThrow(
      /cannot be used \(database or disk is full\)/,
    );
    store.verify();
    expect(events.list({ limit: 5 }).map(({ message }) => message)).toEqual(["kept"]);
  });
});

test("numbered parameters may repeat, leave gaps and mix with plain ones, and text is no parameter", () => {
  using store = Store.temporary();
  const sql = "SELECT ? AS a, ?3 AS b, 'it''s ?2' AS c, ? AS d, ?1 AS e";
  expect(store.get(sql, "one", "two", 3, null)).toEqual({ a: "one", b: 3, c: "it's ?2", d: null, e: "one" });
});

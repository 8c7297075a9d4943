import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { Sandbox } from "@lorepin/testkit";
import { expect, onTestFinished, test, vi } from "vitest";
import { keepConnectionsOpen } from "../src/store/pool.ts";
import { Store } from "../src/store/store.ts";

function keptStore(box: Sandbox) {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  keepConnectionsOpen(1000);
  onTestFinished(() => {
    keepConnectionsOpen(0);
    vi.runAllTimers().useRealTimers();
  });
  const file = join(box.path, "store.db");
  using store = Store.openOrCreate(file);
  // A temporary table lasts for as long as its connection.
  store.run("CREATE TEMP TABLE mark (it)");
  store.run("CREATE TABLE kept (it)");
  return { file, closed: store };
}

const isFirstConnection = (store: Store) => store.get("SELECT 1 FROM temp.sqlite_schema") !== undefined;

test("a closed store's connection serves one later task at a time, until it has been idle for too long", () => {
  using box = new Sandbox();
  const { file, closed } = keptStore(box);
  expect(() => closed.versions()).toThrow("not open");
  {
    using one = Store.open(file);
    using other = Store.open(file);
    expect([one, other].map(isFirstConnection)).toEqual([true, false]);
  }
  expect(existsSync(`${file}-wal`)).toBe(true);
  vi.advanceTimersByTime(1000);
  expect(existsSync(`${file}-wal`)).toBe(false);
});

test("a store that is made after the file was deleted gets nothing from the old one's log", () => {
  using box = new Sandbox();
  const { file } = keptStore(box);
  rmSync(file);
  using store = Store.openOrCreate(file);
  expect(isFirstConnection(store)).toBe(false);
  expect(store.all("SELECT name FROM sqlite_schema WHERE name = 'kept'")).toEqual([]);
});

test("a kept connection still refuses a store that a newer release has migrated since", () => {
  using box = new Sandbox();
  const { file } = keptStore(box);
  const older = { owner: "test", migrations: ["CREATE TABLE a (it)"] };
  const use = (schema: typeof older) => {
    using store = Store.open(file);
    store.use(schema);
  };
  use(older);
  use({ ...older, migrations: [...older.migrations, "CREATE TABLE b (it)"] });
  expect(() => use(older)).toThrow(/newer/);
});

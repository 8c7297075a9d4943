import { hash } from "node:crypto";
import { openProject, requireLocation, Store, TodoList } from "@lorepin/core-store";
import { readExport, writeExport } from "@lorepin/core-store/exchange";
import { ownFolder, snapshotsIn } from "@lorepin/core-store/snapshots";
import { Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { ALL_SCHEMAS } from "../src/exchange/clones.ts";
import { TABLES } from "../src/exchange/tables.ts";

test("no migration changes: a store that has it would not run it again, so add one instead", () => {
  const digests = ALL_SCHEMAS.map(
    ({ owner, migrations }) =>
      `${owner} ${migrations.map((sql) => hash("sha256", (sql.call?.() ?? sql).replace(/\s+/g, " ")).slice(0, 12))}`,
  );
  expect(digests).toMatchInlineSnapshot(`
    [
      "core-store 029592051ea3,06b0293e8b75,cb693d58ae9b",
      "automations 1d166f3ee512",
      "clock e9c5ec790a0c",
      "dispatch-engine a7b4ec489d64",
      "git-tracker d6df649f1ba1,735ce2879999",
      "import 34089e2275b1",
      "session-memory 82f4e88be2f4,499374c87135",
      "summarizer 000301e35df2",
      "obsidian 39e4eb447da5",
      "fields 6e942f93c4e2",
    ]
  `);
});

test("a store is copied before it is migrated, and an older export goes through the same migrations", async () => {
  using box = new Sandbox();
  const location = requireLocation(box.repo().path);
  const last = ALL_SCHEMAS.at(-1);
  const next = ALL_SCHEMAS.with(-1, {
    ...last,
    migrations: [...last.migrations, "UPDATE todos SET text = upper(text)"],
  });
  const texts = (store: Store) => store.all("SELECT text FROM todos").map(({ text }) => text);
  Store.create(location.storeFile);
  let exported = "";
  {
    using old = openProject(location, { env: box.env, schemas: ALL_SCHEMAS });
    new TodoList(old.store).add({ text: "Round the tax" });
    writeExport(old.store, TABLES, { firstCommit: null, origin: null }, (more) => {
      exported += more;
    });
  }
  using upgraded = openProject(location, { env: box.env, schemas: next });
  using copy = Store.open(snapshotsIn(ownFolder(upgraded))[0].file);
  using staged = Store.temporary();
  await readExport(box.write("old.jsonl", exported), staged, next, TABLES);
  expect([upgraded.store, copy, staged].map(texts)).toEqual([
    ["ROUND THE TAX"],
    ["Round the tax"],
    ["ROUND THE TAX"],
  ]);
});

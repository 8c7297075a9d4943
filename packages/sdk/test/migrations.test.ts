import { hash } from "node:crypto";
import { openProject, requireLocation, Store } from "@lorepin/core-store";
import { readExport, snapshotFolderOf, snapshotsIn, writeExport } from "@lorepin/core-store/internal";
import { TodoList } from "@lorepin/project-state";
import { Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { FEATURES, SCHEMAS, TABLES } from "./schemas.ts";

test("no migration changes: a store that has it would not run it again, so add one instead", () => {
  const digests = SCHEMAS.map(
    ({ owner, migrations }) =>
      `${owner} ${migrations.map((sql) => hash("sha256", (sql.call?.() ?? sql).replace(/\s+/g, " ")).slice(0, 12))}`,
  );
  expect(digests).toMatchInlineSnapshot(`
    [
      "core-store 0ebd7c4a0af9,06b0293e8b75,cb693d58ae9b",
      "clock e9c5ec790a0c",
      "tombstones 77bb47b0ddd1,06e2668b6d1b",
      "project-state b29ae66a3397,3122f7781f00,71b978d0dd6a",
      "git-tracker d6df649f1ba1,735ce2879999,333e8c3d9246",
      "summarizer c9554d141fce",
      "session-memory 9acc4e6eb2b3,f844785c7bf5,c220d45315ae,dbecdbb54fce,ed54c57fe203",
      "notes 7b70f8c409dd,7d587b3be0ea",
      "obsidian 39e4eb447da5",
      "rules ca43c0d9ce3c",
      "dispatch-engine d8e3e3eed41a,f8aa71599569,df2d84a2a1fe",
      "automations 1d166f3ee512",
      "import 34089e2275b1",
      "remote fe746e7a7a81",
    ]
  `);
});

test("a store is copied before it is migrated, and an older export goes through the same migrations", async () => {
  using box = new Sandbox();
  const location = requireLocation(box.repo().path);
  const last = SCHEMAS.at(-1);
  const next = SCHEMAS.with(-1, {
    ...last,
    migrations: [...last.migrations, "UPDATE todos SET text = upper(text)"],
  });
  const texts = (store: Store) => store.all("SELECT text FROM todos").map(({ text }) => text);
  Store.create(location.storeFile);
  let exported = "";
  {
    using old = openProject(location, { env: box.env, features: FEATURES });
    new TodoList(old.store).add({ text: "Round the tax" });
    writeExport(old.store, TABLES, { firstCommit: null, origin: null }, (more) => {
      exported += more;
    });
  }
  using upgraded = openProject(location, { env: box.env, features: [{ schemas: next.slice(3) }] });
  using copy = Store.open(snapshotsIn(snapshotFolderOf(upgraded))[0].file);
  using staged = Store.temporary();
  await readExport(box.write("old.jsonl", exported), staged, next, TABLES);
  expect([upgraded.store, copy, staged].map(texts)).toEqual([
    ["ROUND THE TAX"],
    ["Round the tax"],
    ["ROUND THE TAX"],
  ]);
});

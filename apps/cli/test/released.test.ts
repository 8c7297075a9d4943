// What the build of commit f463460 stored must open whole in today's. See released/README.md.
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { gunzipSync } from "node:zlib";
import { CLI, ClaudeSession, type Folder, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { json, recalled, states } from "./helpers.ts";

const FIXTURES = join(import.meta.dirname, "released/f463460");
const STORE = ".git/lorepin/store.db";
const DATA = ".local/share/lorepin";
const TEAM_NOTE = "Tax is rounded once for each order";

type Tables = Record<string, object[]>;

function fixture(name: string): Buffer {
  const bytes = readFileSync(join(FIXTURES, name));
  return name.endsWith(".gz") ? gunzipSync(bytes) : bytes;
}

/** The repository that the fixtures were written in, at another path. */
function checkOut(box: Sandbox): Folder {
  const repo = box.folder("shop");
  repo.git("init");
  repo.git("remote", "add", "origin", "https://example.com/acme/shop.git");
  expect(repo.run("git", ["fast-import"], { input: fixture("repository.gz").toString() }).status).toBe(0);
  repo.git("reset", "--hard");
  return repo;
}

function tablesIn(file: string): Tables {
  using db = new DatabaseSync(file);
  const sql = "SELECT name FROM sqlite_schema WHERE type = 'table' AND name != 'migrations'";
  const rowsOf = (name) => db.prepare(`SELECT * FROM ${name}`).all();
  return Object.fromEntries(
    db
      .prepare(sql)
      .all()
      .map(({ name }) => [name, rowsOf(name)]),
  );
}

function tablesInExport(text: string): Tables {
  const tables: Tables = {};
  for (const { table, row } of text.split("\n").flatMap((line) => (line ? JSON.parse(line) : [])))
    if (table) tables[table] = [...(tables[table] ?? []), row];
  return tables;
}

const EXPORTED = tablesInExport(fixture("export.jsonl").toString());

/** Today's tables may have more rows and more columns. */
function expectRowsKept(released: Tables, today: Tables): void {
  for (const [name, rows] of Object.entries(released))
    for (const row of rows) expect(today[name], name).toContainEqual(expect.objectContaining({ ...row }));
}

/** `init` scans the new clone, which replaces the older stack and source TODOs. */
function expectImported(repo: Folder): void {
  const { changes: _, source_todos: __, profile, ...others } = EXPORTED;
  const released = { ...others, profile: profile.filter(({ field }) => field !== "stack") };
  // An import that brings tombstones also erases the copies of briefs.
  released.dispatch_steps = others.dispatch_steps.filter(({ kind }) => kind !== "brief");
  released.ablations = others.ablations.map(({ brief: _, ...row }) => row);
  expectRowsKept(released, tablesIn(repo.at(STORE).path));
  expectShown(repo);
}

function expectShown(repo: Folder): void {
  expect(json(repo, "todo", "list", "--all").map((it) => `${it.text}: ${it.status}`)).toEqual([
    "Round the tax: todo",
    "Call the bank: in_progress",
    "Print receipts: todo",
    "Ask about fees: todo",
    "Add the cart: done",
  ]);
  expect(states(repo)).toMatchObject({ "Totals are whole cents": "current", [TEAM_NOTE]: "current" });
  expect(recalled(repo, "discount applied after rounding")).toContain(
    "The discount was applied after rounding.",
  );
  const shown = {
    "notes --pinned": /Totals are whole cents/,
    "notes --all": /Totals are floats/,
    "notes --kind question": /Yes, always/,
    focus: /Refunds/,
    "branch-notes": /Mind the cents\.\nPrüfe die Größe 日本語 🛒/,
    "branch-notes --branch receipts": /Receipts are PDFs/,
    project: /Corner shop.*private beta.*Waiting for the bank/s,
    "sessions last": /Refunds are next.*Discounts round now/s,
    "activity --limit 100": /Went to staging.*A private call/s,
    "outline src/cart.js": /Adds up a cart/,
    "dispatch list": /Review the prices/,
    [`dispatch show ${EXPORTED.dispatch_runs[0].dispatch} --transcript`]:
      /REFUNDS\.md.*Wrote the refund policy/s,
    "protocol list --all": /Answer at length/,
    "automation runs": /announce/,
  };
  for (const [command, pattern] of Object.entries(shown))
    expect(repo.lorepin(...command.split(" ")), command).toMatch(pattern);
}

test("a released store keeps every value through the migrations, and the commands show it", () => {
  using box = new Sandbox();
  const repo = checkOut(box);
  // This one only spares a look at git, which a migration asks for.
  const { git_seen: _, ...released } = tablesIn(repo.write(STORE, fixture("store.db.gz")));
  // Transcripts that were marked as no session's are looked at again.
  released.transcripts = released.transcripts.filter((it) => it.session_id !== null);
  // A dry run applies every migration, and changes no row.
  const { counts } = json(repo, "import", join(FIXTURES, "export.jsonl"), "--dry-run");
  expectRowsKept(released, tablesIn(repo.at(STORE).path));
  for (const count of Object.values(counts))
    expect(count).toMatchObject({ added: 0, changed: 0, removed: 0 });
  expectShown(repo);
  expect(repo.lorepin("brief", "--full")).toContain("Refunds are next");
});

test("where no snapshot can be saved, a released store is read and left as it is", () => {
  using box = new Sandbox();
  const repo = checkOut(box);
  const file = repo.write(STORE, fixture("store.db.gz"));
  const mounts = ["--dev-bind", "/", "/", "--ro-bind", box.home.path, box.home.path];
  const { stdout } = repo.run("bwrap", [...mounts, process.execPath, CLI, "recall", "discount"]);
  expect(stdout).toContain("The discount was applied after rounding.");
  expect(tablesIn(file)).not.toHaveProperty("versions");
});

test("what the released build forgot is not stored again", () => {
  using box = new Sandbox();
  const repo = checkOut(box);
  repo.write(STORE, fixture("store.db.gz"));
  new ClaudeSession(repo).user("Tell the courier. The safe opens with the founder's birthday").end();
  expect(recalled(repo, "courier")).toEqual(["Tell the courier. [forgotten]"]);
});

test("a released user.db keeps every value, and still lists its project and its model calls", () => {
  using box = new Sandbox();
  const file = box.home.write(`${DATA}/user.db`, fixture("user.db.gz"));
  const released = tablesIn(file);
  expect(json(box, "projects")).toMatchObject([{ name: "Corner shop", missing: true }]);
  expect(box.lorepin("usage", "--all", "--days", "3650", "--csv")).toContain("dispatch");
  const repo = box.repo("blog", { ".lorepin/config.json": '{ "agents": { "writer": {} } }' });
  repo.lorepin("init", "--no-install", "--no-instructions");
  repo.lorepin("trust", "--yes");
  expectRowsKept(released, tablesIn(file));
});

test("a released export imports whole into a new clone", () => {
  using box = new Sandbox();
  const repo = checkOut(box);
  repo.lorepin("init", "--no-install", "--no-instructions");
  repo.lorepin("import", join(FIXTURES, "export.jsonl"));
  expectImported(repo);
});

test("a released export undoes nothing that was done after the upgrade, and is no conflict", () => {
  using box = new Sandbox();
  const repo = checkOut(box);
  repo.write(STORE, fixture("store.db.gz"));
  const [tax, bank] = json(repo, "todo");
  repo.lorepin("todo", "done", tax.id);
  repo.lorepin("todo", "remove", bank.id);
  repo.lorepin("branch-notes", "--append", "Added later");
  const state = () => [json(repo, "todo", "list", "--all"), json(repo, "branch-notes")];
  const before = state();
  expect(repo.lorepin("import", join(FIXTURES, "export.jsonl"))).toContain("nothing new");
  expect(state()).toEqual(before);
});

test("a released snapshot is offered to a new clone, and restores whole", () => {
  using box = new Sandbox();
  for (const name of globSync("snapshots/*/*", { cwd: FIXTURES }))
    box.home.write(join(DATA, name.replace(/\.gz$/, "")), fixture(name));
  const repo = checkOut(box);
  expect(repo.lorepin("init", "--no-install", "--no-instructions", "--yes")).toContain("Imported from");
  expectImported(repo);
});

test("a released team note is current until its code changes", () => {
  using box = new Sandbox();
  const repo = checkOut(box);
  const [file] = globSync(".lorepin/notes/*.md", { cwd: repo.path });
  expect(repo.read(file)).toBe(fixture("team-note.md").toString());
  repo.lorepin("init", "--no-install", "--no-instructions");
  expect([states(repo), repo.cli("notes", "--check").status]).toEqual([{ [TEAM_NOTE]: "current" }, 0]);
  repo.write("src/tax.js", repo.read("src/tax.js").replace("0.2", "0.25"));
  expect([states(repo), repo.cli("notes", "--check").status]).toEqual([{ [TEAM_NOTE]: "changed" }, 1]);
});

test("a migrated store has the very tables, indexes and triggers of a new one", () => {
  using box = new Sandbox();
  const [old, fresh] = [checkOut(box), box.repo("fresh")];
  old.write(STORE, fixture("store.db.gz"));
  old.lorepin("todo");
  fresh.lorepin("init", "--no-install", "--no-instructions");
  const definitions = (repo: Folder) => {
    using db = new DatabaseSync(repo.at(STORE).path);
    const rows = db.prepare("SELECT name, sql FROM sqlite_schema ORDER BY name").all();
    return rows.map(({ name, sql }) => `${name}: ${sql?.replace(/\s+/g, " ")}`);
  };
  expect(definitions(old)).toEqual(definitions(fresh));
});

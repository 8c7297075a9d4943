// A store that is mounted read-only, as in Codex's sandbox, and one on a file system where WAL is not safe.
import { rmSync } from "node:fs";
import { DatabaseSync } from "node:sqlite";
import { CLI, ClaudeSession, type Folder, GOAL, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { json, remember, shop, work } from "./helpers.ts";

/** Nothing at all can be written, not even a temporary file. */
const readOnly = (folder: Folder, ...args: string[]) =>
  folder.run("bwrap", ["--ro-bind", "/", "/", "--dev", "/dev", process.execPath, CLI, ...args]);

const READING = {
  "brief --full": "Cache the postcodes",
  handoff: "Cache the postcodes",
  "recall postcodes": "Cache the postcodes",
  "search postcode": "src/postcode.js",
  "read src/cart.js#cartTotal": "Math.round",
  "outline src/postcode.js": "postcode",
  "status --full": "Round the tax",
  notes: "Totals are whole cents",
  todo: "Round the tax",
  focus: "Refunds",
  activity: "Add postcodes",
  sessions: "See you",
  project: "shop",
  projects: "shop",
  export: "Cache the postcodes",
  usage: "claude-haiku-5-5",
  "dispatch list": "Review the prices",
  "snapshot list": "1 snapshot",
  automation: "automation",
  daemon: "Not running",
};

test("every reading command works on a read-only store, and sees what has not been stored yet", () => {
  using box = new Sandbox();
  const repo = shop(box);
  work(repo, { file: "src/tax.js" }).end();
  remember(repo, "Totals are whole cents", "--about", "src/cart.js#cartTotal");
  for (const args of [
    ["todo", "add", "Round the tax"],
    ["focus", "Refunds"],
    ["goodbye", "See you"],
    ["index"],
  ])
    repo.lorepin(...args);
  repo.lorepin("dispatch", "create", "Review the prices");
  repo.lorepin("daemon", "run", "--once");
  new ClaudeSession(repo)
    .user("Cache the postcodes.")
    .write("src/postcode.js", "export const postcode = 1;\n")
    .reply("Done.", { id: "m", model: "claude-haiku-5-5", usage: { input_tokens: 9, output_tokens: 1 } });
  repo.commit("Add postcodes");
  for (const [command, expected] of Object.entries(READING))
    expect(readOnly(repo, ...command.split(" ")), command).toMatchObject({
      stdout: expect.stringContaining(expected),
      stderr: "",
    });
  expect(readOnly(repo, "todo", "add", "Lost")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/is read-only here, so nothing was changed.*MCP tools/s),
  });
});

test("a read-only store shows what a running writer has in its log, and needs no index on disk", () => {
  using box = new Sandbox();
  const repo = shop(box);
  using writer = new DatabaseSync(repo.at(".git/lorepin/store.db").path);
  writer.exec("SELECT * FROM todos");
  work(repo).end();
  repo.lorepin("todo", "add", "Round the tax");
  rmSync(box.home.at(".local").path, { recursive: true });
  rmSync(box.home.at(".claude").path, { recursive: true });
  expect(readOnly(repo, "recall", "round").stdout).toMatch(
    new RegExp(`(?=.*Round the tax)(?=.*${GOAL})`, "s"),
  );
  expect(readOnly(repo, "search", "total").stdout).toContain("src/cart.js");

  // A backup may have the log without its index, and a cache that is damaged.
  box.run("cp", ["-a", repo.path, "backup"]);
  const backup = box.at("backup");
  rmSync(backup.at(".git/lorepin/store.db-shm").path);
  backup.write(".git/lorepin/recall-2.db", "Not a database");
  expect(readOnly(backup, "recall", "tax")).toMatchObject({
    stdout: expect.stringContaining("Round the tax"),
    stderr: "",
  });
});

/** The two bytes of SQLite's header that are 2 with WAL, and 1 with a rollback journal. */
const JOURNAL = "od -An -tu1 -j18 -N2 .git/lorepin/store.db";

test("off a known local file system a store leaves WAL, keeps its rows, and takes many writers at once", () => {
  using box = new Sandbox().withLorepin();
  const repo = shop(box);
  repo.lorepin("todo", "add", "From before");
  expect(repo.run("sh", ["-c", JOURNAL]).stdout.trim()).toMatch(/^2 +2$/);
  // Lorepin does not know ramfs, and it is the one such file system that any user can mount.
  const script = `set -e
    mount -t ramfs none share && cp -a shop share && cd share/shop
    for n in 1 2 3 4 5 6; do lorepin todo add "Task $n" > /dev/null & done; wait
    lorepin recall task > /dev/null; lorepin search total > /dev/null
    ${JOURNAL}; ls .git/lorepin; cp -a . ../../back`;
  box.folder("share");
  const { stdout, stderr } = box.run("unshare", ["--user", "--map-root-user", "--mount", "sh", "-c", script]);
  expect([stdout.trim(), stderr]).toEqual([expect.stringMatching(/^1 +1\n/), ""]);
  expect(stdout).not.toMatch(/-wal|-shm/);
  expect(json(box.at("back"), "todo")).toHaveLength(7);
  // The host of a shared folder takes it for local, and must not undo the change.
  expect(box.at("back").run("sh", ["-c", JOURNAL]).stdout.trim()).toMatch(/^1 +1$/);
});

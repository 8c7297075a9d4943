// Transcripts that an earlier version of the readers has read. The command line's tests start from a released store.
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { DatabaseSync } from "node:sqlite";
import { clipMiddle } from "@lorepin/core-store/internal";
import { Conversation, data, openLorepin, project, text } from "@lorepin/feature-testkit";
import { type Folder, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { readNewWork } from "../src/capture/catch-up.ts";
import { GeminiChat, messagesIn, Rollout } from "./transcript-writers.ts";

function query(repo: Folder, sql: string) {
  using db = new DatabaseSync(repo.at(".git/lorepin/store.db").path);
  return db.prepare(sql).all();
}

/** Leaves the store as one that the first readers wrote. */
function makeOld(repo: Folder): void {
  query(repo, "UPDATE entries SET reader = 0");
  query(repo, "UPDATE sessions SET reader = 0");
  query(repo, "UPDATE transcripts SET cursor = json_remove(cursor, '$.version'), stamp = 'old'");
}

/** Has a record stored as other readers took it, by reading the file while it holds `then` in place of `now`. */
async function readAs(repo: Folder, file: string, now: string, then: string): Promise<() => void> {
  const real = readFileSync(file, "utf8");
  writeFileSync(file, real.replace(now, then));
  await messagesIn(repo);
  return () => {
    writeFileSync(file, real);
    makeOld(repo);
  };
}

test("what is no longer an entry goes, an older export does not bring it back, and a shorter file loses nothing", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const rollout = new Rollout(box, repo)
    .event("task_started", { turn_id: "external-import-turn-1" })
    .event("user_message", { message: "A copy." })
    .user("Kept.");
  const head = readFileSync(rollout.file, "utf8");
  rollout.reply("Cut off.");
  const gone = new Conversation(repo).user("Its file is gone.");
  const upgrade = await readAs(repo, rollout.file, "external-import", "ordinary");
  const old = box.at("old.jsonl").path;
  await data(repo, "export", { out: old });
  writeFileSync(old, readFileSync(old, "utf8").replace(/"reader":\d+/g, '"reader":0'));
  expect(readFileSync(old, "utf8")).toContain("A copy.");
  upgrade();
  writeFileSync(rollout.file, head);
  rmSync(gone.file);
  const expected = ["user: Kept.", "agent: Cut off.", "user: Its file is gone."];
  expect(await messagesIn(repo)).toEqual(expected);
  await data(repo, "import", { source: old });
  expect(await messagesIn(repo)).toEqual(expected);
  expect(query(repo, "SELECT DISTINCT reader > 0 AS isBuilt FROM sessions")).toEqual([{ isBuilt: 1 }]);
});

test("a forgotten message stays forgotten, although its text is now read differently", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const rollout = new Rollout(box, repo).user("Kept.").user("# Files\n## My request:\nZebra").reply("Yes.");
  const upgrade = await readAs(repo, rollout.file, "My request", "My wish");
  const [{ id }] = await data(repo, "recall", { query: "zebra" });
  await data(repo, "forget", { id });
  upgrade();
  rollout.user("New.");
  expect(await messagesIn(repo)).toEqual(["user: Kept.", "agent: Yes.", "user: New."]);
  box.home.write(".codex/archived_sessions/rollout.jsonl", readFileSync(rollout.file));
  expect(await messagesIn(repo)).toHaveLength(3);
});

test("a fork's copy of a forgotten conversation gives nothing that only the new readers find", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const chat = new Conversation(repo)
    .user("Ask around.")
    .tool("Task", {}, { content: "A report." })
    .reply("Done.");
  const fork = new Conversation(repo).append(readFileSync(chat.file, "utf8"));
  writeFileSync(fork.file, readFileSync(fork.file, "utf8").replaceAll(chat.id, fork.id));
  fork.user("The fork's own.");
  await readAs(repo, chat.file, '"Task"', '"Other"');
  query(repo, "DELETE FROM entries WHERE n < 0");
  await data(repo, "forget", { id: chat.id });
  makeOld(repo);
  expect(await messagesIn(repo)).toEqual(["user: The fork's own."]);
});

test("a pause stays unread, a new report takes its place among the old messages, and those keep their ids", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const chat = new Conversation(repo).user("Before.").tool("Task", {}, { content: "A report." });
  await text(repo, "pause");
  chat.user("In private.").tool("Task", {}, { content: "A private report." });
  await text(repo, "resume");
  chat.user("After.");
  query(repo, "UPDATE entries SET kind = 'dropped' WHERE n < 0");
  const [after, before] = await data(repo, "recall", { kind: "message" });
  makeOld(repo);
  expect(await data(repo, "recall", { around: before.id })).toMatchObject([
    { id: before.id },
    { text: "A report." },
    { id: after.id },
  ]);
});

test("an edit keeps its worktree after that is gone", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const tree = box.at("fix");
  repo.git("worktree", "add", "-b", "fix", tree.path);
  new Conversation(repo).user("Fix it.").write("../fix/a.js", "1").bash(`cd ${tree.path} && echo 1 > b.js`);
  await messagesIn(repo);
  const stored = () => query(repo, "SELECT id, kind, data FROM entries");
  const before = stored().map((row) => ({ ...row, data: JSON.parse(row.data) }));
  expect(before[1].data).toMatchObject({ path: "a.js", elsewhere: { branch: "fix" } });
  repo.git("worktree", "remove", "--force", tree.path);
  makeOld(repo);
  await messagesIn(repo);
  expect(stored().map((row) => ({ ...row, data: JSON.parse(row.data) }))).toEqual(before);
});

test("a hook that is out of time reads one more transcript again, and keeps every hand-off", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  for (const goal of ["One.", "Two.", "Three."]) new Conversation(repo).user(goal);
  await messagesIn(repo);
  makeOld(repo);
  using opened = await (await openLorepin({ cwd: repo.path, env: repo.env })).openProject();
  for (const left of [2, 1, 0]) {
    expect(await readNewWork(opened, { quick: { transcripts: [], deadline: 0 } })).toBe(left === 0);
    expect(query(repo, "SELECT 1 FROM entries WHERE reader = 0")).toHaveLength(left);
    expect(query(repo, "SELECT 1 FROM handoffs")).toHaveLength(3);
  }
});

test("rows of an older export are replaced, although the transcripts were read before they came", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const rollout = new Rollout(box, repo)
    .event("task_started", { turn_id: "external-import-turn-1" })
    .event("user_message", { message: "A copy." })
    .user("Kept.");
  const message = {
    id: "chatcmpl-1",
    model: "relay",
    content: [],
    usage: { input_tokens: 1000, output_tokens: 1 },
  };
  new Conversation(repo).record({ type: "assistant", message });
  const upgrade = await readAs(repo, rollout.file, "external-import", "ordinary");
  query(repo, "UPDATE token_uses SET key = 'chatcmpl-1'");
  const old = box.at("old.jsonl").path;
  await data(repo, "export", { out: old });
  writeFileSync(old, readFileSync(old, "utf8").replace(/"reader":\d+/g, '"reader":0'));
  upgrade();
  query(repo, "DELETE FROM entries");
  query(repo, "UPDATE transcripts SET cursor = NULL");
  expect(await messagesIn(repo)).toEqual(["user: Kept."]);
  await data(repo, "import", { source: old });
  expect(await messagesIn(repo)).toEqual(["user: Kept."]);
  expect(query(repo, "SELECT input FROM token_uses")).toEqual([{ input: 1000 }]);
});

test("a failure that was stored falsely is no longer suggested", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const chat = new Conversation(repo)
    .user("Add a ledger.")
    .write("a.js", "1")
    .bash("npm test | tail", "Tests: 4 passed");
  const upgrade = await readAs(repo, chat.file, "4 passed", "1 failed");
  await data(repo, "goodbye");
  expect(await data(repo, "todo list")).toHaveLength(1);
  upgrade();
  expect(await text(repo, "brief")).not.toMatch(/failing/i);
  expect(await data(repo, "todo list")).toEqual([]);
});

test("an upgrade looks again at the transcripts that were taken for another project's", async () => {
  using box = new Sandbox();
  const repo = await project(box, "acme/api");
  const { file } = new Rollout(box, box.at("acme")).user("Add a ledger.").edit("api/ledger.js");
  query(repo, `INSERT INTO transcripts (path, stream) VALUES ('${file}', '')`);
  expect(await messagesIn(repo)).toEqual([]);
  for (const index of ["entries_that_link", "entries_with_tasks", "handoffs_unfinished", "entries_elsewhere"])
    query(repo, `DROP INDEX ${index}`);
  for (const event of ["insert", "update", "delete"]) query(repo, `DROP TRIGGER bookmarks_after_${event}`);
  for (const table of ["open_work_answers", "dropped_work", "uncommitted_work", "bookmarks"])
    query(repo, `DROP TABLE ${table}`);
  query(repo, "ALTER TABLE handoffs DROP COLUMN is_finished");
  for (const table of ["sessions", "entries"]) query(repo, `ALTER TABLE ${table} DROP COLUMN reader`);
  query(repo, "UPDATE migrations SET version = 2 WHERE owner = 'session-memory'");
  expect(await messagesIn(repo)).toEqual(["user: Add a ledger."]);
});

test("a reply that was stored cut becomes whole, and keeps its branch after the reflog has expired", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const reply = Array.from({ length: 1000 }, (_, n) => `Finding number ${n}.`).join(" ");
  const { file } = new GeminiChat(box, repo).message("user", "Review it.").message("gemini", reply);
  const upgrade = await readAs(repo, file, reply, clipMiddle(reply, 8000));
  const stored = () =>
    query(
      repo,
      "SELECT data ->> 'branch' AS branch, length(data ->> 'text') AS size FROM entries ORDER BY id",
    );
  expect(stored().at(-1).size).toBeLessThanOrEqual(8000);
  // The first read found this branch in a part of the reflog that is gone.
  query(repo, "UPDATE entries SET data = json_set(data, '$.branch', 'review')");
  upgrade();
  await messagesIn(repo);
  expect(stored()).toEqual([
    { branch: "review", size: 10 },
    { branch: "review", size: reply.length },
  ]);
});

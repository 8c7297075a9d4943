// OpenCode's database, with the tables and shapes that 1.19 writes.
import { readdirSync } from "node:fs";
import { DatabaseSync } from "node:sqlite";
import { briefIn, data, project, text, work } from "@lorepin/feature-testkit";
import { type Folder, GOAL, holding, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";

const FOLDER = ".local/share/opencode";
const TABLES = `PRAGMA journal_mode = WAL;
  CREATE TABLE session (id TEXT PRIMARY KEY, parent_id TEXT, directory TEXT, time_updated INTEGER);
  CREATE TABLE message (id TEXT PRIMARY KEY, session_id TEXT, time_created INTEGER, time_updated INTEGER, data TEXT);
  CREATE TABLE part (id TEXT PRIMARY KEY, message_id TEXT, session_id TEXT, time_updated INTEGER, data TEXT);
  CREATE TABLE credential (value TEXT);
  INSERT INTO credential VALUES ('plain words that open the account');`;

function opencode(box: Sandbox) {
  const db = new DatabaseSync(box.home.write(`${FOLDER}/opencode.db`, ""));
  db.exec(TABLES);
  let now = Date.now();
  const save = (table: string, ...row: unknown[]) =>
    db.prepare(`REPLACE INTO ${table} VALUES (${row.map(() => "?")})`).run(...row);
  function start(folder: Folder, session = `ses_${++now}`) {
    save("session", session, null, folder.path, now);
    function message(role: string, fields = {}) {
      const [id, created] = [`msg_${++now}`, now];
      const write = (completed?: number) =>
        save(
          "message",
          id,
          session,
          created,
          ++now,
          JSON.stringify({ role, modelID: "m1", time: { created, completed }, ...fields }),
        );
      write();
      return {
        id,
        end: () => write(now),
        part(value: object, part = `prt_${++now}`) {
          save("part", part, id, session, ++now, JSON.stringify(value));
          return part;
        },
      };
    }
    function step(part: object, fields = {}) {
      const own = message("assistant", fields);
      own.part(part);
      own.end();
      return own.id;
    }
    return {
      id: session,
      message,
      step,
      user(text: string, more = {}) {
        const own = message("user");
        own.part({ type: "text", text, ...more });
        return own.id;
      },
      reply: (text: string, fields = {}) => step({ type: "text", text, time: { end: now } }, fields),
    };
  }
  const bash = (command: string, output: string, exit: number | null) => ({
    type: "tool",
    tool: "bash",
    state: {
      status: "completed",
      input: { command },
      output,
      metadata: { exit },
      time: { start: now, end: now },
    },
  });
  return { db, start, bash, [Symbol.dispose]: () => db.isOpen && db.close() };
}

const shown = (repo: Folder, id: string) => text(repo, "conversations show", { id });

test("a command that is still running is named, hides no call beside it, and is read when it ends", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  using client = opencode(box);
  const chat = client.start(repo);
  chat.user(GOAL);
  const running = chat.message("assistant");
  const slow = client.bash("npm test", "not ok 1 - tax\n\nLorepin: an earlier fix was to FAIL less", 1);
  const { start } = slow.state.time;
  const call = running.part({
    ...slow,
    state: { status: "running", input: slow.state.input, time: { start } },
  });
  running.part(client.bash("npm run lint", "1 problem", 1));
  chat.user("Keep the old names.");
  const during = await shown(repo, chat.id);
  expect(during).toContain("npm run lint");
  expect(during).not.toContain("old names");
  expect(await briefIn(repo)).toMatch(/with no result.*npm test/s);

  running.part({ ...slow, state: { ...slow.state, time: { start, end: start + 5 } } }, call);
  running.part({ type: "step-finish", tokens: { input: 7, output: 3, reasoning: 2, cache: { read: 5 } } });
  running.end();
  chat.reply("It fails.");
  const after = await shown(repo, chat.id);
  expect(after).toMatch(/m1\n.*npm run lint.*npm test.*old names.*It fails/s);
  expect(await briefIn(repo)).toContain("`npm test` (exit 1): “not ok 1 - tax”");
  expect((await data(repo, "usage show")).agents.total).toMatchObject({
    inputTokens: 7,
    outputTokens: 5,
    cacheReadTokens: 5,
  });
});

test("undone turns go, and a summary, a synthetic part and a stopped command are nobody's work", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  using client = opencode(box);
  const chat = client.start(repo);
  chat.user(`"${GOAL}"`);
  chat.user("What a hook said.", { synthetic: true });
  chat.reply("What a compaction kept.", { summary: true });
  chat.step(client.bash("npm test", "not ok 1 - cut short", null));
  const undone = [chat.user("Use floats."), chat.reply("Floats it is.")];
  expect(await briefIn(repo)).toContain("Floats it is.");
  for (const id of undone)
    client.db.exec(`DELETE FROM part WHERE message_id = '${id}'; DELETE FROM message WHERE id = '${id}'`);
  chat.user("Use integers.");
  chat.reply("Integers it is.");
  const brief = await briefIn(repo);
  expect(brief).toContain(`Goal: “${GOAL}”`);
  expect(brief + (await shown(repo, chat.id))).not.toMatch(/floats|hook said|compaction kept|npm test/i);
  expect(brief).toContain("Integers it is.");
});

test("a long conversation is read whole, and nothing of other projects or credentials is read or written", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  using client = opencode(box);
  client.db.exec("BEGIN");
  client.start(box.repo("blog")).user("Write about cats.");
  const chat = client.start(repo);
  for (let turn = 1; turn <= 250; turn++) chat.user(`Request number ${turn}.`);
  client.db.exec("COMMIT");
  client.db.close();
  const before = box.home.at(FOLDER).snapshot();
  expect(await data(repo, "conversations list")).toMatchObject([
    { id: chat.id, client: "opencode", branch: "main" },
  ]);
  expect(await briefIn(repo)).toContain("Request number 250.");
  expect(box.home.at(FOLDER).snapshot()).toEqual(before);
  expect(readdirSync(box.home.at(FOLDER).path)).toEqual(["opencode.db"]);
  expect(holding(repo, /open the account|about cats/)).toEqual([]);
});

test("a database that cannot be read keeps what was read, stops no other client, and is named", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  using client = opencode(box);
  const chat = client.start(repo);
  chat.user("Add the tax.");
  expect(await briefIn(repo)).toContain("Add the tax.");
  client.db.exec("ALTER TABLE session RENAME TO conversation");
  await work(repo);
  expect((await data(repo, "conversations list")).map(({ client }) => client).sort()).toEqual([
    "claude-code",
    "opencode",
  ]);
  expect(await text(repo, "doctor")).toMatch(/opencode\.db could not be read: no such table/);
});

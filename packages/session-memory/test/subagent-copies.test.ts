// Subagents whose records Claude Code copies into the parent's transcript.
import { randomUUID } from "node:crypto";
import { appendFileSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { Conversation, data, project, text } from "@lorepin/feature-testkit";
import { type Folder, type Json, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { handoffFromTranscript } from "../src/capture/from-transcript.ts";
import { ChainedConversation, messagesIn } from "./transcript-writers.ts";

/** Each record is copied to the parent at once. The subagent's own file gets it only with `flush`. */
class Subagent extends Conversation {
  readonly ownFile: string;
  readonly #parent: Conversation;
  readonly #agentId: string;
  #unwritten = "";
  holdsCopies = false;
  #held: Json[] = [];

  constructor(folder: Folder, parent: Conversation, agentId = "a1") {
    super(folder);
    this.#parent = parent;
    this.#agentId = agentId;
    this.ownFile = parent.file.replace(/\.jsonl$/, `/subagents/agent-${agentId}.jsonl`);
  }

  override append(line: string): this {
    const { cwd, gitBranch, type, message, timestamp } = JSON.parse(line);
    const agentId = this.#agentId;
    const copy = { type, message, timestamp, uuid: randomUUID(), requestId: message.id && "req_1" };
    this.#unwritten += `${JSON.stringify({ ...JSON.parse(line), ...copy, agentId, isSidechain: true })}\n`;
    // The client copies no reply that is only text.
    if (type === "user" || message.content[0].type !== "text")
      this.#held.push({
        type: "progress",
        cwd,
        gitBranch,
        data: { type: "agent_progress", agentId, message: copy },
      });
    return this.holdsCopies ? this : this.copy();
  }

  copy(): this {
    for (const record of this.#held.splice(0)) this.#parent.record(record);
    return this;
  }

  flush(): this {
    mkdirSync(dirname(this.ownFile), { recursive: true });
    appendFileSync(this.ownFile, this.#unwritten);
    this.#unwritten = "";
    return this;
  }
}

function query(repo: Folder, sql: string) {
  using db = new DatabaseSync(repo.at(".git/lorepin/store.db").path);
  return db.prepare(sql).all();
}

/** Reads what is new, and returns the stored edits. */
async function editsIn(repo: Folder) {
  await messagesIn(repo);
  return query(
    repo,
    "SELECT id, stream, data ->> 'path' AS path FROM entries WHERE kind = 'edit' ORDER BY at",
  );
}

const pathsIn = async (repo: Folder) => (await editsIn(repo)).map(({ path }) => path);

async function delegation(box: Sandbox) {
  const repo = await project(box);
  const session = new Conversation(repo).user("Tidy the shop.");
  return { repo, session, subagent: new Subagent(repo, session).user("You are to tidy the cart.") };
}

test("copies give each subagent's actions, with its own calls and folder, and none of its words", async () => {
  using box = new Sandbox();
  const { repo, session, subagent } = await delegation(box);
  const other = new Subagent(repo.at("api"), session, "a2");
  other.branch = "main";
  // All three use the same id for their first call.
  session.tool("Bash", { command: "npm run build" });
  subagent.tool("Write", { file_path: repo.at("cart.js").path, content: "1" });
  other.user("You are to test the API.").bash("npm test", "FAIL tax.test.js", 1);
  subagent.user([{ type: "tool_result", tool_use_id: "toolu_1", content: "Written" }]);
  new Subagent(repo, session, "acompact-1").write("repeated.js", "1");
  expect(await handoffFromTranscript(session.file)).toMatchObject({
    requests: [{ text: "Tidy the shop." }],
    files: [{ path: "cart.js" }],
    failures: [{ command: "npm test" }],
    unreadableLines: 0,
  });
  expect(await messagesIn(repo)).toEqual(["user: Tidy the shop."]);
  expect(
    query(
      repo,
      "SELECT kind, stream, data ->> 'dir' AS dir FROM entries WHERE data ->> 'bySubagent' ORDER BY at",
    ),
  ).toEqual([
    { kind: "command", stream: "agent-a2.jsonl", dir: "api" },
    { kind: "edit", stream: "agent-a1.jsonl", dir: null },
  ]);
  expect(query(repo, "SELECT cursor ->> '$.state.calls[0].command' AS open FROM transcripts")).toEqual([
    { open: "npm run build" },
  ]);
});

test("an action is stored once and keeps its id, whichever file has it first, and if the subagent's goes", async () => {
  using box = new Sandbox();
  const { repo, subagent } = await delegation(box);
  subagent.write("copy-first.js", "1");
  const copied = await editsIn(repo);
  expect(copied).toHaveLength(1);
  subagent.flush();
  expect(await editsIn(repo)).toEqual(copied);
  subagent.write("both.js", "1").flush();
  await editsIn(repo);
  subagent.holdsCopies = true;
  subagent.write("own-first.js", "1").flush();
  const stored = await editsIn(repo);
  subagent.copy();
  expect(await editsIn(repo)).toEqual(stored);
  // Only the subagent's own file says that a file was created.
  expect(query(repo, "SELECT 1 FROM entries WHERE data ->> 'created'")).toHaveLength(3);
  rmSync(subagent.ownFile);
  subagent.write("copy-only.js", "1").copy();
  expect(await pathsIn(repo)).toEqual(["copy-first.js", "both.js", "own-first.js", "copy-only.js"]);
});

test.each([true, false])(
  "an action that the two files place differently is stored once (%s)",
  async (isCopyFirst) => {
    using box = new Sandbox();
    const { repo, subagent } = await delegation(box);
    subagent.holdsCopies = !isCopyFirst;
    subagent.tool("Write", { file_path: repo.at("cart.js").path, content: "1" });
    // A result may be written after a reply that has a later time.
    const timestamp = new Date().toISOString();
    subagent.reply("Meanwhile.").user([{ type: "tool_result", tool_use_id: "toolu_1" }], { timestamp });
    await editsIn(repo);
    subagent.flush();
    await editsIn(repo);
    subagent.copy();
    expect(await pathsIn(repo)).toEqual(["cart.js"]);
  },
);

test("copies that a resumed conversation writes again are stored once", async () => {
  using box = new Sandbox();
  const { repo, session, subagent } = await delegation(box);
  subagent.write("cart.js", "1").write("tax.js", "1");
  const stored = await editsIn(repo);
  session.append(readFileSync(session.file, "utf8"));
  expect(await editsIn(repo)).toEqual(stored);
});

test("a reply's tokens count once, also where its id is a relay's", async () => {
  using box = new Sandbox();
  const { repo, subagent } = await delegation(box);
  for (const [id, input_tokens] of [
    ["msg_01AbCdEfGhIjKlMnOpQrSt", 100],
    ["relay", 7],
  ]) {
    const message = { id, model: "claude", usage: { input_tokens } };
    subagent
      .reply("Looking.", message)
      .reply("", { ...message, content: [{ type: "tool_use", id, name: "Read" }] });
  }
  const total = async () =>
    (await editsIn(repo)) && query(repo, "SELECT sum(input) AS input FROM token_uses");
  expect(await total()).toEqual([{ input: 100 }]);
  subagent.flush();
  expect(await total()).toEqual([{ input: 107 }]);
});

test("a pause holds for copies, and a rewind takes back their turn's failures", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const session = new ChainedConversation(repo).user("Tidy the shop.").reply("Tidied.");
  const { leaf } = session;
  const subagent = new Subagent(repo, session.user("Try another way."));
  await text(repo, "pause");
  subagent.write("PRIVATE.js", "1").tool("Bash", { command: "echo PRIVATE" });
  await text(repo, "resume");
  subagent.write("cart.js", "1").bash("npm test", "FAIL cart.test.js", 1);
  expect(await pathsIn(repo)).toEqual(["cart.js"]);
  expect(JSON.stringify(query(repo, "SELECT cursor FROM transcripts"))).not.toContain("PRIVATE");
  expect((await handoffFromTranscript(session.file)).failures).toHaveLength(1);
  session.leaf = leaf;
  session.user("Leave it.");
  expect(await messagesIn(repo)).toEqual(["user: Tidy the shop.", "agent: Tidied.", "user: Leave it."]);
  expect((await handoffFromTranscript(session.file)).failures).toEqual([]);
});

test("an upgrade adds the copies and moves nothing, and a fork does not bring back forgotten ones", async () => {
  using box = new Sandbox();
  const { repo, session, subagent } = await delegation(box);
  subagent.write("cart.js", "1");
  session.reply("Tidied.");
  const dropCopies = () => query(repo, "DELETE FROM entries WHERE stream != ''");
  const main = () => query(repo, "SELECT id, at, n, kind FROM entries WHERE stream = ''");
  await editsIn(repo);
  const before = main();
  dropCopies();
  query(repo, "UPDATE entries SET reader = 0");
  query(repo, "UPDATE transcripts SET cursor = json_remove(cursor, '$.version'), stamp = 'old'");
  expect(await pathsIn(repo)).toEqual(["cart.js"]);
  expect(main()).toEqual(before);

  // An earlier release stored no copies, so it left no tombstones for them.
  dropCopies();
  await data(repo, "forget", { id: session.id });
  const fork = new Conversation(repo);
  fork.append(readFileSync(session.file, "utf8").replaceAll(session.id, fork.id)).user("Now the tax.");
  new Subagent(repo, fork, "a2").write("tax.js", "1");
  expect(await pathsIn(repo)).toEqual(["tax.js"]);
});

test("a conversation above the repository joins it by a copy, and its edits elsewhere replace no message", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const session = new Conversation(box).user("Tidy both shops.");
  const subagent = new Subagent(box, session).write("other/cart.js", "1");
  subagent.tool("Write", { file_path: repo.at("cart.js").path, content: "1" });
  expect(await pathsIn(repo)).toEqual([]);
  subagent.user([{ type: "tool_result", tool_use_id: "toolu_2" }]);
  expect(await pathsIn(repo)).toEqual(["cart.js"]);
  expect(query(repo, "SELECT kind FROM entries WHERE stream = ''")).toEqual([{ kind: "prompt" }]);
});

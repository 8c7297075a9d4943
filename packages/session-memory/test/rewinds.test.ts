import { readFileSync } from "node:fs";
import { readTranscript } from "@lorepin/clients";
import { briefIn, data, initProject, project, text } from "@lorepin/feature-testkit";
import { Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { handoffFromTranscript } from "../src/capture/from-transcript.ts";
import { ChainedConversation, GeminiChat, messagesIn, nextTime, Rollout } from "./transcript-writers.ts";

const requestsOf = async (file: string) => (await handoffFromTranscript(file)).requests.map((it) => it.text);

test("a rewind in Claude Code takes back what was said and stored, and leaves what was done", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const chat = new ChainedConversation(repo).user("Add order history.").reply("Added.");
  const kept = chat.leaf;
  chat
    .user("Drop the orders table.")
    .tool("TaskCreate", { subject: "Drop the indexes" }, { content: "Task #1 created" })
    .tool("ExitPlanMode", { plan: "Drop everything" }, { content: "Approved" })
    .write("drop.sql", "DROP TABLE orders;\n")
    .bash("npm test", "1 failed", 1)
    .reply("Dropped.")
    .user("Drop the backups too.");
  expect(await messagesIn(repo)).toContain("user: Drop the orders table.");

  chat.leaf = kept;
  chat.record({ type: "attachment", attachment: { type: "hook_success" } });
  chat.user("Archive old orders.").tool("TaskCreate", { subject: "Archive" }, { content: "Task #2 created" });
  expect(await messagesIn(repo)).toEqual([
    "user: Add order history.",
    "agent: Added.",
    "user: Archive old orders.",
  ]);
  expect(await handoffFromTranscript(chat.file)).toMatchObject({
    failures: [],
    openTasks: [{ text: "Archive" }],
    files: [{ path: "drop.sql" }],
  });
  expect((await handoffFromTranscript(chat.file)).plan).toBeUndefined();
  expect(await briefIn(repo)).not.toMatch(/Drop/);
});

test("Claude Code's first message can be rewound, and a rewind counts before the next message", async () => {
  using box = new Sandbox();
  const chat = new ChainedConversation(box.folder("shop")).user("A slip.");
  chat.leaf = null;
  chat.user("The goal.").reply("Done.");
  const leafUuid = chat.leaf;
  const cutUuid = chat.user("Another slip.").leaf;
  chat.reply("Oh.").append(`${JSON.stringify({ type: "last-prompt", rewound: true, leafUuid, cutUuid })}\n`);
  expect(await requestsOf(chat.file)).toEqual(["The goal."]);
  chat.leaf = leafUuid;
  expect(await requestsOf(chat.user("Go on.").file)).toEqual(["The goal.", "Go on."]);
});

test("parallel calls, late records, retries, compaction and a repeated history are no rewinds", () => {
  using box = new Sandbox();
  const chat = new ChainedConversation(box.folder("shop")).user("One.").reply("First.");
  const first = chat.leaf;
  const second = chat.user("Two.").leaf;
  for (const late of [{ type: "system" }, { type: "progress" }, { type: "attachment", attachment: {} }])
    chat.record({ ...late, parentUuid: first });
  for (const file of ["a.js", "b.js"]) {
    chat.leaf = second;
    chat.write(file, "1");
  }
  chat.leaf = second;
  chat.reply("After a retry.").user("Three.");
  chat.record({ type: "system", subtype: "compact_boundary", parentUuid: null });
  chat.user("A summary.", { isCompactSummary: true }).user("Four.");
  chat.append(readFileSync(chat.file, "utf8")).user("Five.");
  const kinds = [...readTranscript(chat.file)].flatMap(({ entries }) => entries.map(({ kind }) => kind));
  expect(kinds).toContain("edit");
  expect(kinds).not.toContain("rewind");
});

test("the cursor stops growing with the number of turns", () => {
  using box = new Sandbox();
  const chat = new ChainedConversation(box.folder("shop"));
  chat.branch = "main";
  const sizeAfter = (turns: number) => {
    for (let turn = 0; turn < turns; turn++) chat.user("More.").reply("Yes.");
    return JSON.stringify([...readTranscript(chat.file)].at(-1).cursor).length;
  };
  expect(sizeAfter(250) * 1.1).toBeGreaterThan(sizeAfter(250));
});

test("a rewind made during a pause counts, and travels with an export", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const chat = new ChainedConversation(repo).user("Keep this.").reply("Kept.");
  const kept = chat.leaf;
  chat.user("Take this back.");
  repo.git("clone", ".", "../other");
  const other = await initProject(box.at("other"));
  const exchange = async () => {
    const file = box.at(`export-${Date.now()}.jsonl`).path;
    await data(repo, "export", { out: file });
    await data(other, "import", { source: file });
  };
  await exchange();
  await text(repo, "pause");
  chat.leaf = kept;
  chat.user("In private.");
  await text(repo, "resume");
  await exchange();
  for (const store of [repo, other])
    expect(await messagesIn(store)).toEqual(["user: Keep this.", "agent: Kept."]);
});

test("Codex's rewinds may follow one another, and a fork keeps the history that it was made from", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const first = new Rollout(box, repo).user("Add order history.").edit("history.js");
  const { id, ordinal } = first;
  first.user("Slip one.").reply("Slipped.").user("Slip two.");
  expect(await messagesIn(repo)).toContain("user: Slip one.");
  const second = new Rollout(box, repo, { id, isReplacement: true, kept: ordinal }).user("Page it.");
  const kept = second.ordinal;
  second.user("Slip three.");
  const third = new Rollout(box, repo, { id, isReplacement: true, kept }).user("Sort it.");
  const fork = new Rollout(box, repo, { kept: third.ordinal, meta: { forked_from_id: id } });
  third.user("Only in the parent.");
  fork.user("Try a table.").edit("table.js");
  expect(await messagesIn(repo)).toEqual(
    ["Add order history.", "Page it.", "Sort it.", "Only in the parent.", "Try a table."].map(
      (it) => `user: ${it}`,
    ),
  );
  const brief = await briefIn(repo);
  expect(brief).toMatch(/Add order history.*Try a table/s);
  expect(brief).not.toMatch(/Slip|Only in the parent/);

  new Rollout(box, repo, { id, isReplacement: true });
  expect(await messagesIn(repo)).toEqual(["user: Try a table."]);
  expect(await briefIn(repo)).toContain("Add order history");
  await data(repo, "forget", { id });
  expect(await briefIn(repo)).not.toContain("Add order history");
});

test("an older Codex rolls back a number of turns", async () => {
  using box = new Sandbox();
  const rollout = new Rollout(box, box.folder("shop")).user("One.").user("Two.").user("Three.");
  rollout.event("thread_rolled_back", { num_turns: 2 }).user("Four.").user("Five.");
  rollout.event("thread_rolled_back", { num_turns: 1 }).event("thread_rolled_back", { num_turns: 0 });
  expect(await requestsOf(rollout.file)).toEqual(["One.", "Four."]);
});

test("Gemini CLI rewinds to a message, also by the id that a compression gave it", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const chat = new GeminiChat(box, repo).message("user", "One.").message("user", "Two.", { id: "two" });
  expect(await messagesIn(repo)).toHaveLength(2);
  chat.message("gemini", "Yes.").record({ $rewindTo: "two" }).message("user", "Three.");
  chat.record({ id: "again", timestamp: nextTime(), type: "user", content: [{ text: "Three." }] });
  chat.record({ $patch: {} }).record({ $rewindTo: "unknown" });
  expect(await messagesIn(repo)).toEqual(["user: One.", "user: Three."]);
  chat.record({ $rewindTo: "again" });
  expect(await messagesIn(repo)).toEqual(["user: One."]);
});

test("the history that forks have copied is listed once", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const chat = new ChainedConversation(repo).user("Add order history.").reply("Added.");
  const fork = new ChainedConversation(repo);
  fork.append(readFileSync(chat.file, "utf8").replaceAll(chat.id, fork.id)).leaf = chat.leaf;
  fork.user("Try a table.");
  expect(await messagesIn(repo)).toEqual(["user: Add order history.", "agent: Added.", "user: Try a table."]);
});

test("a message that goes on from rewound turns brings them back", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const chat = new ChainedConversation(repo).user("Start.").reply("Started.");
  const from = async (leaf: string | null, message: string) => {
    chat.leaf = leaf;
    chat.user(message).reply("Yes.");
    const said = await messagesIn(repo);
    return [chat.leaf, said.flatMap((it) => it.match(/^user: (.*)/)?.[1] ?? []).join(" ")];
  };
  const start = chat.leaf;
  const [a1] = await from(start, "A1.");
  const [a2] = await from(a1, "A2.");
  const [b1] = await from(start, "B1.");
  chat.leaf = a2;
  chat.record({ type: "attachment", attachment: { type: "hook_success" } });
  expect((await from(chat.leaf, "A3."))[1]).toBe("Start. A1. A2. A3.");
  expect((await from(b1, "B2."))[1]).toBe("Start. B1. B2.");
  expect((await from(a1, "C1."))[1]).toBe("Start. A1. C1.");
  expect((await from(start, "D1."))[1]).toBe("Start. D1.");
});

test("a rewound run that passed still ends an earlier failure", async () => {
  using box = new Sandbox();
  const chat = new ChainedConversation(box.folder("shop")).user("Add a ledger.").write("ledger.js", "1");
  const kept = chat.bash("npm test", "1 failed", 1).reply("One fails.").leaf;
  expect((await handoffFromTranscript(chat.file)).failures).toHaveLength(1);
  chat.user("Again.").bash("npm test", "4 passed").leaf = kept;
  expect((await handoffFromTranscript(chat.user("What is left?").file)).failures).toEqual([]);
});

test("a rewind takes back what goodbye recorded and suggested, but not a todo that was claimed", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const chat = new ChainedConversation(repo).user("Add order history.").write("history.js", "1");
  const task = (subject: string, id: number) =>
    chat.tool("TaskCreate", { subject }, { content: `Task #${id} created` });
  const kept = task("Page the history", 1).reply("Added.").leaf;
  chat.user("Now drop the zebra table from the database.").write("drop.sql", "1");
  task("Drop the zebra table", 2);
  task("Tell the team", 3).bash("npm test", "1 failed", 1).reply("The zebra table goes next.");
  await data(repo, "goodbye");
  const suggested = await data(repo, "todo list");
  expect(suggested).toHaveLength(4);
  await data(repo, "todo claim", { id: suggested.find((it) => it.text === "Tell the team").id });
  chat.leaf = kept;
  chat.user("Sort the history by date.");
  expect(await briefIn(repo)).not.toMatch(/zebra|failing/i);
  expect(await data(repo, "recall", { query: "zebra" })).toEqual([]);
  expect((await data(repo, "todo list")).map((it) => it.text)).toEqual(["Tell the team", "Page the history"]);
  expect(JSON.stringify(await data(repo, "sessions"))).toContain("Add order history.");
});

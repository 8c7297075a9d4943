import { readFileSync } from "node:fs";
import { Conversation, callTool, data, failure, project, text } from "@lorepin/feature-testkit";
import { type Folder, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { ChainedConversation, Rollout } from "./transcript-writers.ts";

const show = (repo: Folder, id: string, page?: number) => text(repo, "conversations show", { id, page });

test("the list is newest first, paged and narrowed by branch, and each has its goal as a title", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  expect(await text(repo, "conversations list")).toMatch(/^No conversations are recorded/);
  const old = new Conversation(repo, { daysAgo: 3 }).user("hello").reply("Hi.");
  old.user("Round the tax to whole cents.").write("tax.js", "1");
  repo.git("checkout", "-b", "gifts");
  const recent = new Conversation(repo).user("Implement the following plan:\n\n# Plan: Gift cards\n");
  expect(await data(repo, "conversations list")).toMatchObject([
    { id: recent.id, client: "claude-code", branch: "gifts", title: "Gift cards" },
    { id: old.id, branch: "main", title: "Round the tax to whole cents." },
  ]);
  expect(await data(repo, "conversations list", { branch: "." })).toMatchObject([{ id: recent.id }]);
  expect(await data(repo, "conversations list", { skip: 1 })).toMatchObject([{ id: old.id }]);
  expect(await text(repo, "conversations list", { limit: 1 })).toContain("skip 1");
});

test("a conversation shows who spoke and what was done, without rewound turns or terminal escapes", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const chat = new ChainedConversation(repo).user("Fix the tax.", { entrypoint: "sdk-cli" });
  chat.bash("ls", "tax.js").bash("npm test", "1 failed", 1).write("tax.js", "1").bash("npm test", "2 passed");
  chat.bash('git commit -m "Fix the tax"', "[main 1234abc] Fix the tax");
  const kept = chat.reply("Fixed:\n\n- one\u001b[2A\u009b2J\b\n- two").leaf;
  chat.user("A slip.").reply("Slipped.").leaf = kept;
  chat.user("Thanks.");
  const shown = await show(repo, chat.id.slice(0, 8));
  expect(shown).toMatch(
    /Script .*│ Fix the tax.*FAILED: npm test.*tax\.js.*passed: npm test.*committed 1234abc: Fix the tax.*Agent .*│ Fixed:\n {2}│\n {2}│ - one.*rewound.*User .*Thanks/s,
  );
  expect(shown).not.toMatch(/slip|\bls\b|[^\P{Cc}\n]/iu);
});

test("what a rewound turn did is kept, and so labelled, as is work outside the project", async () => {
  using box = new Sandbox();
  const [repo, other] = [await project(box), box.repo("bank")];
  const chat = new ChainedConversation(repo).user("Fix the tax.");
  const kept = chat.reply("Fixed.").leaf;
  chat.user("A slip.").bash("npm run lint", "1 error", 1).write("fee.js", "1").bash("npm test", "2 passed");
  chat.bash('git commit -m "Add a fee"', "[main 1234abc] Add a fee").reply("Slipped.").leaf = kept;
  chat.user("Now the bank.").bash(`cd ${other.path} && npm test`, "2 passed");
  chat.bash(`git -C ${other.path} commit -m "Pay"`, "[main 5678abc] Pay");
  const shown = await show(repo, chat.id);
  expect(shown.match(/(?<=• ).*/g)).toEqual([
    expect.stringMatching(/^\(rewound turn\) \w+ fee.js/),
    "(rewound turn) passed: npm test",
    "(rewound turn) committed 1234abc: Add a fee",
    `(outside this project, in ${other.path}) passed: npm test`,
    `(outside this project, in ${other.path}) committed 5678abc: Pay`,
  ]);
  expect(shown.match(/messages of rewound turns|slip/gi)).toHaveLength(1);
});

test("a listed id opens its conversation, even if one on another page starts the same", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  for (const end of "12")
    new Rollout(box, repo, { id: `01a2d015-408a-7e51-918e-e76348c86a0${end}` }).user(`Add page ${end}.`);
  const [id = ""] = (await text(repo, "conversations list", { limit: 1 })).split(" ");
  expect(await show(repo, id)).toContain("Add page");
});

test("pages are bounded and lose nothing, and a message's id opens its page", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const chat = new Conversation(repo);
  const said = Array.from({ length: 12 }, (_, n) => `Part ${n}.\n${"Some more words.\n".repeat(150)}End.`);
  for (const message of said) chat.user(message);
  chat.reply("The zeppelin has landed.");
  const { pages } = await data(repo, "conversations show", { id: chat.id });
  let whole = "";
  for (let page = 1; page <= pages; page++) {
    expect((await show(repo, chat.id, page)).length).toBeLessThan(12_600);
    for (const step of (await data(repo, "conversations show", { id: chat.id, page })).steps)
      whole += step.text;
  }
  expect(whole).toBe(`${said.join("")}The zeppelin has landed.`);
  expect(await show(repo, chat.id)).toContain(`conversations show ${chat.id} --page 2`);
  const [{ id }] = await data(repo, "recall", { query: "zeppelin" });
  expect(await show(repo, id)).toMatch(new RegExp(`${id}  ◀.*zeppelin.*Page ${pages} of`, "s"));
  expect((await failure(repo, "conversations show", { id, page: 99 })).text).toContain(`only ${pages} pages`);

  const asked = async (input: object) => (await callTool(repo, "recall", input)).text;
  expect(await asked({ conversation: chat.id, query: "" })).toContain("For the next, pass page 2.");
  expect(await asked({ conversation: chat.id, page: pages })).toContain("zeppelin");
  expect(await asked({ conversation: " ", query: "zeppelin" })).toContain("has landed");
  expect(await asked({ around: chat.id.slice(0, 8) })).toContain("Pass it as conversation.");
});

test("a hand-off's id opens its conversation, and any other id is explained", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const ids = ["408a", "50ca"].map((it) => `01a2d015-${it}-7e51-918e-e76348c86a09`);
  new Rollout(box, repo, { id: ids[0] }).user("Add order history.").edit("history.js");
  new Rollout(box, repo, { id: ids[1] }).user("What is a voucher?");
  const [handoff] = await data(repo, "recall", { kind: "handoff" });
  expect(await data(repo, "conversations show", { id: handoff.id })).toMatchObject({ id: ids[0] });
  const error = async (id: string) => (await failure(repo, "conversations show", { id })).text;
  expect(await error("01a2d015")).toContain(ids[1]);
  expect(await error("m999")).toContain("No conversation, message or hand-off has the id m999.");
  const note = await data(repo, "remember", { text: "Amounts are cents" });
  const todo = await data(repo, "todo add", { text: "Refund a voucher" });
  const record = await data(repo, "goodbye");
  expect(await error(note.id)).toContain(`lorepin notes show ${note.id}`);
  expect(await error(todo.id)).toContain(`lorepin recall --around ${todo.id}`);
  expect(await error(record.id)).toContain(`lorepin sessions ${record.id}`);
  const rule = await data(repo, "rules add", { text: "Never round twice" });
  expect(await error(rule.id)).toContain("`lorepin rules --all`");
  expect((await failure(repo, "recall", { around: rule.id })).text).toContain("`lorepin rules --all`");
});

test("a commit's hash opens the conversation that made it, though git no longer has it", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const chat = new Conversation(repo).user("Fix the tax.").write("tax.js", "1");
  chat.bash('git commit -m "Fix the tax"', "[main 1234abc] Fix the tax");
  expect(await data(repo, "conversations show", { id: "1234abc" })).toMatchObject({ id: chat.id });
  expect((await failure(repo, "recall", { around: "1234abc" })).text).toContain("conversations show 1234abc");
});

test("a fork says what it came from, whether it names its parent or copies it", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const parent = new Rollout(box, repo).user("Add order history.");
  const named = new Rollout(box, repo, { kept: parent.ordinal, meta: { forked_from_id: parent.id } });
  expect(await show(repo, named.user("Page it.").id)).toContain(`Forked from conversation ${parent.id}`);
  const older = new Rollout(box, repo, { meta: { forked_from_id: parent.id } }).user("Sort it.");
  expect(await show(repo, older.id)).toContain(`Forked from conversation ${parent.id}`);
  await data(repo, "forget", { id: parent.id }, { yes: true });
  for (const { id } of [named, older]) expect(await show(repo, id)).not.toContain(parent.id);

  const chat = new ChainedConversation(repo).user("Add refunds.").reply("Added.");
  const copy = new ChainedConversation(repo);
  copy.append(readFileSync(chat.file, "utf8").replaceAll(chat.id, copy.id)).leaf = chat.leaf;
  copy.user("Try a table.");
  expect(await show(repo, copy.id)).toContain(`${chat.id} does: one was forked from the other`);
  expect(await show(repo, chat.id)).not.toMatch(/forked/i);
  chat.user("Try a list.");
  expect(await show(repo, copy.id)).toContain(`${chat.id} does: one was forked from the other`);
});

test("a long reply is stored whole, and its hand-off stays small", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const reply = Array.from({ length: 1000 }, (_, n) => `Finding number ${n}.`).join(" ");
  const chat = new Conversation(repo).user("Review the tax code.").reply(reply);
  expect(await show(repo, chat.id)).toContain("Finding number 500.");
  const { reports } = await data(repo, "handoff");
  expect(reports[0].text).toMatch(/^Finding number 0\..*….*Finding number 999\.$/);
  expect(reports[0].text.length).toBeLessThanOrEqual(8000);
});

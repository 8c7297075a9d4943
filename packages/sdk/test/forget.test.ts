import { copyFileSync } from "node:fs";
import { briefIn, Conversation, data, failure, initProject, shop, text } from "@lorepin/feature-testkit";
import { type Folder, holding, onFile, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { recalled } from "./helpers.ts";

const TEXT = 'The "Quokka" merger closes in March';

const remember = (repo: Folder, text: string, more = {}) => data(repo, "remember", { text, ...more });

test("a forgotten note is in no byte, nor are its copies in conversations, which cannot bring it back", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  const session = await new Conversation(repo)
    .user(`Remember that ${TEXT.toLowerCase()}, please.`)
    .bash(`lorepin remember "${TEXT.replaceAll('"', '\\"')}"`)
    .write("src/a.js", "1")
    .reply(`Saved: ${TEXT}.`)
    .end();
  const { id } = await remember(repo, "An earlier Quokka draft", {
    why: "The Quokka lawyers said so",
    share: true,
  });
  await data(repo, "notes edit", { id, text: TEXT });
  await remember(repo, "Another note");
  await data(repo, "goodbye");
  expect((await recalled(repo, "quokka")).length).toBeGreaterThan(3);
  await data(repo, "forget", { id });
  expect(holding(repo, /quokka/i)).toEqual([]);

  session.reply(`Once more: ${TEXT}`);
  copyFileSync(session.file, session.file.replace(".jsonl", "-copy.jsonl"));
  expect(await recalled(repo, "quokka")).toEqual([]);
  expect(await recalled(repo, "once more", "message")).toEqual(["Once more: [forgotten]"]);
  expect(holding(repo, /quokka/i)).toEqual([]);
  expect((await data(repo, "notes list")).map(({ text }) => text)).toEqual(["Another note"]);
  expect((await remember(repo, TEXT)).isNew).toBe(true);
});

test("a forgotten team note stays out, though another branch has its file", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  const { id } = await remember(repo, TEXT, { share: true });
  repo.commit("Share");
  await data(repo, "search", { query: "merger" });
  await data(repo, "notes edit", { id, text: "Other words" });
  expect(await text(repo, "forget", { id })).toContain("git's history still has it");
  repo.commit("Remove");
  repo.git("checkout", "HEAD~1");
  expect(await data(repo, "notes list")).toEqual([]);
  expect(holding(repo.at(".git/lorepin"), /quokka/i)).toEqual([]);
});

test("a forgotten conversation is in no byte and is not imported again, while others stay", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  await new Conversation(repo).user("Keep the wombat.").write("src/b.js", "1").end();
  const session = new Conversation(repo);
  await session.start();
  session
    .user("Plan the Quokka merger.")
    .bash("npm test", "FAIL quokka terms\n1 failed", 1)
    .write("src/quokka.js", "1")
    .bash("npm test", "1 passed")
    .tool(
      "TodoWrite",
      { todos: [{ content: "Call the Quokka board", status: "pending" }] },
      { content: "ok" },
    )
    .reply("Quokka is planned.");
  await session.cue(onFile(repo, "src/quokka.js", "Edit"));
  repo.run("rm", ["src/quokka.js"]);
  await session.end();
  await data(repo, "goodbye");
  expect((await data(repo, "recall", { query: "quokka" }))[0].at).toBeDefined();

  expect(await data(repo, "forget", { id: session.id.slice(0, 8) })).toMatchObject({
    kind: "session",
    id: session.id,
    messages: 2,
  });
  expect(holding(repo.at(".git/lorepin"), /quokka/i)).toEqual([]);
  await session.start("resume");
  await session.user("More on Quokka.").end();
  await session.cue(onFile(repo, "src/quokka.js", "Edit"));
  await initProject(repo);
  expect(await recalled(repo, "quokka")).toEqual([]);
  expect(await briefIn(repo)).toContain("Keep the wombat.");
  expect(holding(repo.at(".git/lorepin"), /quokka/i)).toEqual([]);
});

test("it takes no guess at what is meant", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  const { id } = await remember(repo, TEXT);
  expect((await failure(repo, "forget", { id: id.slice(0, 1) })).text).toContain("Give more of the id");
  expect((await failure(repo, "forget", { id: "nothing" })).code).toBe("NOT_FOUND");
  expect((await failure(repo, "forget")).code).toBe("USAGE");
  expect(await data(repo, "notes list")).toHaveLength(1);
});

test("commands and names that a note only mentions stay; its earlier words and shortened copies go", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  const long = `The Quokka contract ends in March, ${"and nobody outside is to hear of that, ".repeat(5)}until it is signed`;
  repo.git("checkout", "-b", "try-redux-toolkit");
  const session = new Conversation(repo);
  await session.start();
  await session.user(`Remember: ${long}`).write("src/a.js", "1").reply("An early Quokka draft").end();
  const { id } = await remember(repo, "An early Quokka draft");
  await data(repo, "notes edit", { id, text: `${long}\nnpm run build`, alternatives: ["redux-toolkit"] });
  expect(await text(repo, "forget", { id })).toContain("its words in 2 places");
  expect(holding(repo, /quokka|nobody outside/i)).toEqual([]);
  await data(repo, "forget", { id: (await remember(repo, "npm run test:all")).id });
  await new Conversation(repo)
    .user("Import redux-toolkit, then npm run build")
    .write("src/a.js", "2")
    .bash("npm run test:all", "1 failed", 1)
    .end();
  expect(await briefIn(repo)).toMatch(/Import redux-toolkit, then npm run build.*`npm run test:all`/s);
});

test("what a forgotten conversation left open goes from later records too", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  const todos = [{ content: "Chase the Quokka invoice", status: "pending" }];
  const first = await new Conversation(repo)
    .user("Do the billing.")
    .write("src/a.js", "1")
    .tool("TodoWrite", { todos }, { content: "ok" })
    .end();
  await data(repo, "goodbye");
  await new Conversation(repo).user("Go on.").write("src/a.js", "2").end();
  expect(await text(repo, "goodbye", { message: "Mine" })).toContain("Quokka");
  await data(repo, "forget", { id: first.id });
  expect(holding(repo, /quokka/i)).toEqual([]);
  expect(await text(repo, "sessions")).toContain("Mine");
});

test("a long path that a note names goes on meaning its file", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  const path = "packages/billing/src/invoices/rounding/half-even.js";
  await new Conversation(repo).user(`Fix ${path}`).write(path, "1").end();
  const { id } = await remember(repo, `Rounding for bankers lives in\n${path}`);
  await data(repo, "forget", { id });
  expect((await briefIn(repo)).split(path)).toHaveLength(3);
});

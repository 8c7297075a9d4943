import { copyFileSync } from "node:fs";
import { ClaudeSession, holding, onFile, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { briefIn, cue, json, recalled, remember, shop, states } from "./helpers.ts";

const TEXT = 'The "Quokka" merger closes in March';

test("a forgotten note is in no byte, nor are its copies in conversations, which cannot bring it back", () => {
  using box = new Sandbox();
  const repo = shop(box);
  const session = new ClaudeSession(repo)
    .user(`Remember that ${TEXT.toLowerCase()}, please.`)
    .bash(`lorepin remember "${TEXT.replaceAll('"', '\\"')}"`)
    .write("src/a.js", "1")
    .reply(`Saved: ${TEXT}.`)
    .end();
  const { id } = remember(repo, "An earlier Quokka draft", "--why", "The Quokka lawyers said so", "--share");
  repo.lorepin("notes", "edit", id, "--text", TEXT);
  remember(repo, "Another note");
  repo.lorepin("goodbye");
  expect(recalled(repo, "quokka").length).toBeGreaterThan(3);
  repo.lorepin("forget", id);
  expect(holding(repo, /quokka/i)).toEqual([]);

  session.reply(`Once more: ${TEXT}`);
  copyFileSync(session.file, session.file.replace(".jsonl", "-copy.jsonl"));
  expect(recalled(repo, "quokka")).toEqual([]);
  expect(recalled(repo, "once more", "--kind", "message")).toEqual(["Once more: [forgotten]"]);
  expect(holding(repo, /quokka/i)).toEqual([]);
  expect(Object.keys(states(repo))).toEqual(["Another note"]);
  expect(remember(repo, TEXT).isNew).toBe(true);
});

test("a forgotten team note stays out, though another branch has its file", () => {
  using box = new Sandbox();
  const repo = shop(box);
  const { id } = remember(repo, TEXT, "--share");
  repo.commit("Share");
  repo.lorepin("search", "merger");
  repo.lorepin("notes", "edit", id, "--text", "Other words");
  expect(repo.lorepin("forget", id)).toContain("git's history still has it");
  repo.commit("Remove");
  repo.git("checkout", "HEAD~1");
  expect(json(repo, "notes")).toEqual([]);
  expect(holding(repo.at(".git/lorepin"), /quokka/i)).toEqual([]);
});

test("a forgotten conversation is in no byte and is not taken in again, while others stay", () => {
  using box = new Sandbox();
  const repo = shop(box);
  new ClaudeSession(repo).user("Keep the wombat.").write("src/b.js", "1").end();
  const session = new ClaudeSession(repo);
  session.start();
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
  cue(session, onFile(repo, "src/quokka.js", "Edit"));
  repo.run("rm", ["src/quokka.js"]);
  session.end();
  repo.lorepin("goodbye");
  expect(json(repo, "recall", "quokka")[0].at).toBeDefined();

  expect(json(repo, "forget", session.id.slice(0, 8))).toMatchObject({
    kind: "session",
    id: session.id,
    messages: 2,
  });
  expect(holding(repo.at(".git/lorepin"), /quokka/i)).toEqual([]);
  session.start("resume");
  session.user("More on Quokka.").end();
  cue(session, onFile(repo, "src/quokka.js", "Edit"));
  repo.lorepin("init", "--no-install", "--no-instructions");
  expect(recalled(repo, "quokka")).toEqual([]);
  expect(briefIn(repo)).toContain("Keep the wombat.");
  expect(holding(repo.at(".git/lorepin"), /quokka/i)).toEqual([]);
});

test("it takes no guess at what is meant", () => {
  using box = new Sandbox();
  const repo = shop(box);
  const { id } = remember(repo, TEXT);
  expect(repo.cli("forget", id.slice(0, 1)).stderr).toContain("Give more of the id");
  expect(repo.cli("forget", "nothing").status).toBe(1);
  expect(repo.cli("forget").status).toBe(2);
  expect(json(repo, "notes")).toHaveLength(1);
});

test("commands and names that a note only mentions stay; its earlier words and shortened copies go", () => {
  using box = new Sandbox();
  const repo = shop(box);
  const long = `The Quokka contract ends in March, ${"and nobody outside is to hear of that, ".repeat(5)}until it is signed`;
  repo.git("checkout", "-b", "try-redux-toolkit");
  const session = new ClaudeSession(repo);
  session.start();
  session.user(`Remember: ${long}`).write("src/a.js", "1").reply("An early Quokka draft").end();
  const { id } = remember(repo, "An early Quokka draft");
  repo.lorepin("notes", "edit", id, "--text", `${long}\nnpm run build`, "--alternatives", "redux-toolkit");
  expect(repo.lorepin("forget", id)).toContain("its words in 2 places");
  expect(holding(repo, /quokka|nobody outside/i)).toEqual([]);
  repo.lorepin("forget", remember(repo, "npm run test:all").id);
  new ClaudeSession(repo)
    .user("Import redux-toolkit, then npm run build")
    .write("src/a.js", "2")
    .bash("npm run test:all", "1 failed", 1)
    .end();
  expect(briefIn(repo)).toMatch(/Import redux-toolkit, then npm run build.*`npm run test:all`/s);
});

test("what a forgotten conversation left open goes from later records too", () => {
  using box = new Sandbox();
  const repo = shop(box);
  const todos = [{ content: "Chase the Quokka invoice", status: "pending" }];
  const first = new ClaudeSession(repo)
    .user("Do the billing.")
    .write("src/a.js", "1")
    .tool("TodoWrite", { todos }, { content: "ok" })
    .end();
  repo.lorepin("goodbye");
  new ClaudeSession(repo).user("Go on.").write("src/a.js", "2").end();
  expect(repo.lorepin("goodbye", "Mine")).toContain("Quokka");
  repo.lorepin("forget", first.id);
  expect(holding(repo, /quokka/i)).toEqual([]);
  expect(repo.lorepin("sessions")).toContain("Mine");
});

test("a long path that a note names goes on meaning its file", () => {
  using box = new Sandbox();
  const repo = shop(box);
  const path = "packages/billing/src/invoices/rounding/half-even.js";
  new ClaudeSession(repo).user(`Fix ${path}`).write(path, "1").end();
  repo.lorepin("forget", remember(repo, `Rounding for bankers lives in\n${path}`).id);
  expect(briefIn(repo).split(path)).toHaveLength(3);
});

// Every id that Lorepin shows can be forgotten, with the copies that forks hold.

import { readFileSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { briefIn, Conversation, data, failure, shop, text } from "@lorepin/feature-testkit";
import { type Folder, holding, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { recalled } from "./helpers.ts";

const WORDS = "The Quokka contract is signed in March";
const leftIn = (box: Sandbox, repo: Folder) =>
  [repo.at(".git/lorepin"), box.home.at(".local")].flatMap((folder) => holding(folder, /quokka/i));
const hitOf = async (repo: Folder, kind: string, query = "quokka") =>
  (await data(repo, "recall", { query, kind }))[0].id;
const idOf = async (repo: Folder, name: string, input: object) => (await data(repo, name, input)).id;

const MAKERS: Record<string, (repo: Folder) => Promise<string>> = {
  event: (repo) => idOf(repo, "log", { type: "note", message: WORDS }),
  record: (repo) => idOf(repo, "goodbye", { message: WORDS, next: ["Call Quokka"] }),
  task: (repo) => idOf(repo, "dispatch create", { title: WORDS, body: "Ask Quokka" }),
  protocol: (repo) => idOf(repo, "protocol register", { text: WORDS }),
  async todo(repo) {
    const id = await idOf(repo, "todo add", { text: "Call Quokka" });
    await data(repo, "todo done", { id });
    return id;
  },
  async "reworded todo"(repo) {
    const id = await MAKERS.todo(repo);
    await data(repo, "todo update", { id, text: "Call someone" });
    return id;
  },
  async focus(repo) {
    await data(repo, "focus", { text: WORDS });
    return (await data(repo, "activity", { type: "focus" }))[0].id;
  },
  async message(repo) {
    await new Conversation(repo).user(WORDS).write("a.js", "1").reply("Noted.").end();
    return hitOf(repo, "message");
  },
  async handoff(repo) {
    await new Conversation(repo).user(WORDS).write("a.js", "1").reply("Quokka is noted.").end();
    return hitOf(repo, "handoff");
  },
  async commit(repo) {
    repo.commit(WORDS);
    return hitOf(repo, "commit");
  },
  async memory(repo) {
    const folder = dirname(new Conversation(repo).file).slice(repo.env.HOME.length);
    repo.at("../home").write(`${folder}/memory/MEMORY.md`, `${WORDS}\n`);
    return hitOf(repo, "memory");
  },
};

test.each(Object.keys(MAKERS))("a forgotten %s is in no byte, and other things stay", async (kind) => {
  using box = new Sandbox();
  const repo = await shop(box);
  await data(repo, "todo add", { text: "Feed the wombat" });
  const id = await MAKERS[kind](repo);
  await data(repo, "goodbye");
  await recalled(repo, "quokka");
  expect(leftIn(box, repo)).not.toEqual([]);
  expect(await text(repo, "forget", { id })).toMatch(/^Erased /);
  // A new commit makes Lorepin read the reflog again.
  repo.commit("Later");
  expect([await recalled(repo, "quokka"), leftIn(box, repo)]).toEqual([[], []]);
  expect(await recalled(repo, "wombat", "todo")).toEqual(["Feed the wombat"]);
  expect((await failure(repo, "forget", { id })).code).toBe("NOT_FOUND");
});

/** As `claude --fork-session` does: the records keep their times, and get the new conversation's id. */
function forkOf(repo: Folder, original: Conversation) {
  const fork = new Conversation(repo);
  return fork.append(readFileSync(original.file, "utf8").replaceAll(original.id, fork.id));
}

test("a forgotten conversation goes from its forks, also from one that is made later, and their own work stays", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  const original = new Conversation(repo)
    .user("Plan the Quokka merger.")
    .write("quokka.js", "1")
    .reply("Quokka.");
  const fork = await forkOf(repo, original).user("Now paint the fence.").write("fence.js", "1").end();
  expect(await recalled(repo, "plan merger", "message")).toEqual(["Plan the Quokka merger."]);
  expect(await text(repo, "forget", { id: original.id })).toContain(
    `1 other conversation (${fork.id.slice(0, 8)})`,
  );
  expect(await briefIn(repo)).toMatch(/Goal: “Now paint the fence/);
  await forkOf(repo, original).user("Now paint the gate.").end();
  expect((await recalled(repo, "paint quokka", "message")).sort()).toEqual([
    "Now paint the fence.",
    "Now paint the gate.",
  ]);
  expect(leftIn(box, repo)).toEqual([]);
});

/** Each message is [seconds ago, text]. A fork repeats the first record of each of its ancestors. */
function rollout(repo: Folder, id: string, messages: [number, string][], ...ancestors: string[]) {
  const metas = [id, ...ancestors].map((id, n) => ({
    type: "session_meta",
    payload: { id, cwd: repo.path, forked_from_id: ancestors[n] },
  }));
  const records = messages.map(([ago, message]) => ({
    type: "event_msg",
    timestamp: new Date(Date.now() - ago * 1000).toISOString(),
    payload: { type: "user_message", message },
  }));
  const lines = [...metas, ...records].map((it) => `${JSON.stringify(it)}\n`);
  repo.at("../home").write(`.codex/sessions/2026/01/02/rollout-${id}.jsonl`, lines.join(""));
}

const [FIRST, SECOND, THIRD] = ["408a-7e51", "50ca-73d3", "61b0-7c02"].map(
  (middle) => `01a2d015-${middle}-918e-e76348c86a09`,
);

test("Codex conversations of one minute have different short ids, and its forks lose their copies too", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  const [secret, again] = ["Plan the Quokka merger.", "Run the tests."];
  rollout(repo, FIRST, [
    [900, secret],
    [890, again],
  ]);
  // Codex dates the copies by the moment of the fork.
  rollout(
    repo,
    SECOND,
    [
      [600, secret],
      [600, again],
      [500, "Paint the fence."],
      [490, again],
    ],
    FIRST,
  );
  const [, shortId] = (await text(repo, "recall", { query: "fence", kind: "message" })).match(
    /conversation (\S+)/,
  );
  expect(SECOND.startsWith(shortId) && !FIRST.startsWith(shortId)).toBe(true);
  await data(repo, "forget", { id: FIRST.slice(0, shortId.length) });
  rollout(
    repo,
    THIRD,
    [
      [300, secret],
      [300, "Paint the fence."],
      [200, "Paint the gate."],
    ],
    SECOND,
    FIRST,
  );
  expect((await recalled(repo, "quokka paint tests", "message")).sort()).toEqual([
    "Paint the fence.",
    "Paint the gate.",
    again,
  ]);
  expect(leftIn(box, repo)).toEqual([]);
});

test("a forgotten message takes its quotations along, for good, and nothing else of its conversation", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  const secret = "the board will sell the Quokka division to a rival next spring";
  await new Conversation(repo)
    .user("Rework the cart totals.")
    .write("a.js", "1")
    .bash("npm test", "not ok 1 - totals", 1)
    .user(`Between us, ${secret}, so hurry.`)
    .reply(`Understood: ${secret}. I will hurry.`)
    .end();
  await data(repo, "goodbye");
  await data(repo, "forget", { id: await hitOf(repo, "user", "between us quokka") });
  expect(leftIn(box, repo)).toEqual([]);
  expect(await text(repo, "sessions", { id: "last" })).toMatch(/Rework the cart totals.*a\.js.*Failing/s);
  expect(await text(repo, "todo list")).toContain("Fix the failing");
  rmSync(repo.at(".git/lorepin").path, { recursive: true });
  await data(repo, "init", { install: false, instructions: false }, { yes: true });
  expect([await recalled(repo, "quokka"), leftIn(box, repo)]).toEqual([[], []]);
});

test("a forgotten commit's short subject stays in conversations that happen to say the same", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  await new Conversation(repo).user("Please update the changelog too.").end();
  await data(repo, "forget", { id: repo.commit("Update the changelog") });
  expect(await recalled(repo, "changelog")).toEqual(["Please update the changelog too."]);
});

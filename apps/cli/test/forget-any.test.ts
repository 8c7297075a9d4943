// Every id that Lorepin shows can be forgotten, with the copies that forks hold.
import { readFileSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { ClaudeSession, type Folder, holding, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { briefIn, init, json, recalled, shop } from "./helpers.ts";

const WORDS = "The Quokka contract is signed in March";
const leftIn = (box: Sandbox, repo: Folder) =>
  [repo.at(".git/lorepin"), box.home.at(".local")].flatMap((folder) => holding(folder, /quokka/i));
const hitOf = (repo: Folder, kind: string) => json(repo, "recall", "quokka", "--kind", kind)[0].id;

const MAKERS: Record<string, (repo: Folder) => string> = {
  event: (repo) => json(repo, "log", "note", WORDS).id,
  record: (repo) => json(repo, "goodbye", WORDS, "--next", "Call Quokka").id,
  task: (repo) => json(repo, "dispatch", "create", WORDS, "--body", "Ask Quokka").id,
  protocol: (repo) => json(repo, "protocol", "register", WORDS).id,
  todo(repo) {
    const { id } = json(repo, "todo", "add", "Call Quokka");
    repo.lorepin("todo", "done", id);
    return id;
  },
  "reworded todo"(repo) {
    const id = MAKERS.todo(repo);
    repo.lorepin("todo", "update", id, "--text", "Call someone");
    return id;
  },
  focus(repo) {
    repo.lorepin("focus", WORDS);
    return json(repo, "activity", "--type", "focus")[0].id;
  },
  message(repo) {
    new ClaudeSession(repo).user(WORDS).write("a.js", "1").reply("Noted.").end();
    return hitOf(repo, "message");
  },
  handoff(repo) {
    new ClaudeSession(repo).user(WORDS).write("a.js", "1").reply("Quokka is noted.").end();
    return hitOf(repo, "handoff");
  },
  commit(repo) {
    repo.commit(WORDS);
    return hitOf(repo, "commit");
  },
  memory(repo) {
    const folder = dirname(new ClaudeSession(repo).file).slice(repo.env.HOME.length);
    repo.at("../home").write(`${folder}/memory/MEMORY.md`, `${WORDS}\n`);
    return hitOf(repo, "memory");
  },
};

test.each(Object.keys(MAKERS))("a forgotten %s is in no byte, and other things stay", (kind) => {
  using box = new Sandbox();
  const repo = shop(box);
  repo.lorepin("todo", "add", "Feed the wombat");
  const id = MAKERS[kind](repo);
  repo.lorepin("goodbye");
  repo.lorepin("recall", "quokka");
  expect(leftIn(box, repo)).not.toEqual([]);
  expect(repo.lorepin("forget", id)).toMatch(/^Erased /);
  // A new commit makes Lorepin read the reflog again.
  repo.commit("Later");
  expect([recalled(repo, "quokka"), leftIn(box, repo)]).toEqual([[], []]);
  expect(recalled(repo, "wombat", "--kind", "todo")).toEqual(["Feed the wombat"]);
  expect(repo.cli("forget", id).status).toBe(1);
});

/** As `claude --fork-session` does: the records keep their times, and get the new conversation's id. */
function forkOf(repo: Folder, original: ClaudeSession) {
  const fork = new ClaudeSession(repo);
  return fork.append(readFileSync(original.file, "utf8").replaceAll(original.id, fork.id));
}

test("a forgotten conversation goes from its forks, also from one that is made later, and their own work stays", () => {
  using box = new Sandbox();
  const repo = shop(box);
  const original = new ClaudeSession(repo)
    .user("Plan the Quokka merger.")
    .write("quokka.js", "1")
    .reply("Quokka.");
  const fork = forkOf(repo, original).user("Now paint the fence.").write("fence.js", "1").end();
  expect(recalled(repo, "plan merger", "--kind", "message")).toEqual(["Plan the Quokka merger."]);
  expect(repo.lorepin("forget", original.id)).toContain(`1 other conversation (${fork.id.slice(0, 8)})`);
  expect(briefIn(repo)).toMatch(/Goal: “Now paint the fence/);
  forkOf(repo, original).user("Now paint the gate.").end();
  expect(recalled(repo, "paint quokka", "--kind", "message").sort()).toEqual([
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

test("Codex conversations of one minute have different short ids, and its forks lose their copies too", () => {
  using box = new Sandbox();
  const repo = shop(box);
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
  const shown = (query: string) =>
    repo.lorepin("recall", query, "--kind", "message").match(/conversation (\S+)/)[1];
  expect(SECOND.startsWith(shown("fence")) && !FIRST.startsWith(shown("fence"))).toBe(true);
  repo.lorepin("forget", FIRST.slice(0, shown("fence").length));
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
  expect(recalled(repo, "quokka paint tests", "--kind", "message").sort()).toEqual([
    "Paint the fence.",
    "Paint the gate.",
    again,
  ]);
  expect(leftIn(box, repo)).toEqual([]);
});

test("a forgotten message takes its quotations along, for good, and nothing else of its conversation", () => {
  using box = new Sandbox();
  const repo = shop(box);
  const secret = "the board will sell the Quokka division to a rival next spring";
  new ClaudeSession(repo)
    .user("Rework the cart totals.")
    .write("a.js", "1")
    .bash("npm test", "not ok 1 - totals", 1)
    .user(`Between us, ${secret}, so timeLimit.`)
    .reply(`Understood: ${secret}. I will timeLimit.`)
    .end();
  repo.lorepin("goodbye");
  repo.lorepin("forget", json(repo, "recall", "between us quokka", "--kind", "user")[0].id);
  expect(leftIn(box, repo)).toEqual([]);
  expect(repo.lorepin("sessions", "last")).toMatch(/Rework the cart totals.*a\.js.*Failing/s);
  expect(repo.lorepin("todo")).toContain("Fix the failing");
  rmSync(repo.at(".git/lorepin").path, { recursive: true });
  init(repo, "--yes");
  expect([recalled(repo, "quokka"), leftIn(box, repo)]).toEqual([[], []]);
});

test("a forgotten commit's short subject stays in conversations that happen to say the same", () => {
  using box = new Sandbox();
  const repo = shop(box);
  new ClaudeSession(repo).user("Please update the changelog too.").end();
  repo.lorepin("forget", repo.commit("Update the changelog"));
  expect(recalled(repo, "changelog")).toEqual(["Please update the changelog too."]);
});

import { readFileSync, writeFileSync } from "node:fs";
import { DatabaseSync } from "node:sqlite";
import { requireLocation, Store } from "@lorepin/core-store";
import {
  briefIn,
  Clock,
  Conversation,
  failure,
  project,
  runHookFrom,
  text,
  work,
} from "@lorepin/feature-testkit";
import { ClaudeTranscript, type Folder, GOAL, Sandbox, startScriptedModel } from "@lorepin/testkit";
import { expect, test, vi } from "vitest";
import { runSessionHook } from "../src/hooks/session.ts";
import { STANDARD_FEATURES } from "../src/standard-features.ts";

function hookOf(repo: Folder, session: ClaudeTranscript) {
  const location = requireLocation(repo.path);
  Store.create(location.storeFile);
  const common = {
    client: "claude-code",
    sessionId: session.id,
    transcript: session.file,
    cwd: repo.path,
    roots: [],
  };
  const call = { location, env: repo.env, signal: new AbortController().signal, features: STANDARD_FEATURES };
  return (event: object, readUntil = Number.POSITIVE_INFINITY) =>
    runSessionHook({ ...call, event: { ...common, ...event }, readUntil });
}

test("past its deadline a hook reads one batch of one file, says that it is behind, and the next goes on", async () => {
  using box = new Sandbox();
  const repo = box.repo();
  const session = new ClaudeTranscript(repo).user("Round the cart total.");
  for (const _ of [1, 2]) session.tool("Read", {}, { content: "x".repeat(3_000_000) });
  session.user("Never use floats.");
  for (const name of ["a", "b"]) {
    const helper = readFileSync(new ClaudeTranscript(box.at("shop")).write(`${name}.js`, "1").file);
    box.write(
      session.file.slice(box.path.length).replace(".jsonl", `/subagents/agent-${name}.jsonl`),
      helper,
    );
  }
  const hook = hookOf(repo, session);
  const outputs = [];
  using clock = new Clock();
  for (let count = 0; count < 5; count++) {
    // At one moment, they would be copies of one hook.
    clock.advance(60_000);
    outputs.push(await hook({ type: "start", source: "compact" }, 0));
  }
  expect(outputs.map((output) => output.includes("had not caught up"))).toEqual([
    true,
    true,
    true,
    true,
    false,
  ]);
  expect(outputs.at(-1)).toMatch(/Never use floats.*Round the cart.*b\.js.*a\.js/);
});

test("1,000 hook events with a key in the environment make no model request", async () => {
  using box = new Sandbox();
  await using model = await startScriptedModel([]);
  Object.assign(box.env, { ANTHROPIC_API_KEY: "dummy-key", ANTHROPIC_BASE_URL: model.url });
  const repo = box.repo();
  const session = new ClaudeTranscript(repo).user("Round the cart total.").write("cart.js", "1");
  using spawn = vi.spyOn(process.getBuiltinModule("node:child_process"), "spawn");
  const hook = hookOf(repo, session);
  const events = [
    { type: "turn-end" },
    { type: "end", reason: "other" },
    { type: "start", source: "compact" },
    { type: "start", source: "startup" },
  ];
  let output = "";
  for (let count = 0; count < 1000; count++) output = await hook(events[count % 4]);
  expect(output).toContain("Round the cart total.");
  expect(model.requests).toEqual([]);
  // A hook's only way to a model is a command that it starts.
  expect(spawn.mock.calls.filter(([, args]) => args.includes("handoff"))).toEqual([]);
  expect(repo.at(".git/lorepin").snapshot()["hook-faults.log"]).toBeUndefined();
});

test("once damage in one table has been met, no other is written to, until a sound store is back", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  await text(repo, "todo add", { text: "Round the tax" });
  const file = repo.at(".git/lorepin/store.db").path;
  const db = new DatabaseSync(file);
  const pages = db.prepare("SELECT rootpage FROM sqlite_schema WHERE tbl_name = 'todos' AND rootpage").all();
  db.close();
  const [sound, garbled] = [readFileSync(file), readFileSync(file)];
  for (const { rootpage } of pages) garbled.fill(7, (rootpage - 1) * 4096, rootpage * 4096);
  writeFileSync(file, garbled);
  expect((await failure(repo, "todo list")).text).toContain("is damaged");
  expect((await failure(repo, "log", { type: "note", message: "More" })).text).toContain("is damaged");
  expect(await new Conversation(repo).hook("SessionStart")).toContain("is damaged");
  expect(readFileSync(file).equals(garbled)).toBe(true);
  writeFileSync(file, sound);
  expect(await text(repo, "todo list")).toContain("Round the tax");
});

test("a broken config is named to the user, and does not cost the brief", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  await (await work(repo)).end();
  repo.write(".lorepin/config.json", "{ oops");
  expect(JSON.parse(await new Conversation(repo).hook("SessionStart"))).toMatchObject({
    systemMessage: expect.stringContaining("config.json is not valid at line 1"),
    hookSpecificOutput: { additionalContext: expect.stringContaining(GOAL) },
  });
});

test("a conversation stays with the project it began in when the agent changes to another", async () => {
  using box = new Sandbox();
  const [repo, other] = [await project(box), await project(box, "other")];
  const session = await work(repo);
  const input = session.payload("Stop", { cwd: other.path });
  await runHookFrom(other.with({ CLAUDE_PROJECT_DIR: repo.path }), "claude-code", input);
  expect(await briefIn(other)).not.toContain(GOAL);
  expect(await briefIn(repo)).toContain(GOAL);
});

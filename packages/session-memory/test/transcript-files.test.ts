// The places and forms in which clients keep transcripts, and records that no reader knows.
import { readFileSync, rmSync } from "node:fs";
import { basename } from "node:path";
import { zstdCompressSync } from "node:zlib";
import { readTranscript } from "@lorepin/clients";
import { Conversation, data, project, text } from "@lorepin/feature-testkit";
import { Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { GeminiChat, messagesIn, nextTime, Rollout } from "./transcript-writers.ts";

test("a rollout that is archived and then compressed is stored once, with the same ids", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const rollout = new Rollout(box, repo).user("Add refunds.").event("new_kind");
  const [before] = await data(repo, "recall", { query: "refunds" });
  const bytes = readFileSync(rollout.reply("Refunds work.").file);
  let last = rollout.file;
  for (const [ending, content] of [
    ["", bytes],
    [".zst", zstdCompressSync(bytes)],
  ] as const) {
    rmSync(last);
    last = box.home.write(`.codex/archived_sessions/${basename(rollout.file)}${ending}`, content);
    expect(await messagesIn(repo)).toEqual(["user: Add refunds.", "agent: Refunds work."]);
  }
  expect(await data(repo, "recall", { query: "refunds", kind: "user" })).toMatchObject([{ id: before.id }]);
  expect(await text(repo, "doctor")).toContain("Codex: event_msg/new_kind (1 record)");
});

test("a large compressed rollout reads as the plain one, also from a cursor, and a cut one is an error", () => {
  using box = new Sandbox();
  const rollout = new Rollout(box, box.folder("shop"));
  for (let turn = 0; turn < 60; turn++)
    rollout.user(`Größe ${turn} 🛒`).event("agent_reasoning", { text: `${turn} `.repeat(30_000) });
  const compressed = zstdCompressSync(readFileSync(rollout.file));
  const file = box.write("a.jsonl.zst", compressed);
  const [first] = readTranscript(file);
  const rest = [...readTranscript(file, first.cursor)];
  expect(first.isLast).toBe(false);
  expect([first, ...rest].flatMap((it) => it.entries)).toEqual(
    [...readTranscript(rollout.file)].flatMap((it) => it.entries),
  );
  const cut = box.write("cut.jsonl.zst", compressed.subarray(0, -20));
  expect(() => [...readTranscript(cut)]).toThrow(/cut\.jsonl\.zst cannot be decompressed/);
});

test("Gemini CLI's older JSON file is read as it changes, and counts once after the client converts it", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  box.home.write(".gemini/tmp/shop/.project_root", repo.path);
  const messages = ["user", "info", "gemini", "user"].map((type, at) => ({
    id: `${at}`,
    timestamp: nextTime(),
    type,
    content: `Message ${at}`,
  }));
  const save = (count: number) => {
    const document = { sessionId: "g1", projectHash: "0", messages: messages.slice(0, count) };
    box.home.write(".gemini/tmp/shop/chats/session-1.json", JSON.stringify(document, null, 2));
  };
  save(1);
  expect(await messagesIn(repo)).toEqual(["user: Message 0"]);
  save(4);
  const all = ["user: Message 0", "agent: Message 2", "user: Message 3"];
  expect(await messagesIn(repo)).toEqual(all);
  const chat = new GeminiChat(box, repo);
  for (const message of messages) chat.record(message);
  chat.message("user", "Resumed");
  expect(await messagesIn(repo)).toEqual([...all, "user: Resumed"]);
  expect((await data(repo, "recall", { kind: "message" })).length).toBe(4);
});

test("doctor names the records that no reader knows, and never their text", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const chat = new Conversation(repo).record({ type: "ai-title" }).user("Hello.");
  await chat.end();
  expect(await text(repo, "doctor")).not.toContain("does not understand");
  await chat
    .record({ type: "voice" })
    .record({ type: "voice" })
    .record({ type: "my own words" })
    .hook("Stop");
  expect(await text(repo, "doctor")).toMatch(
    /warn +transcripts .*\n.*Claude Code: voice \(2 records\)\n.*Claude Code: \(other\) \(1 record\)/,
  );
});

test("doctor reads what is new, and names a transcript that cannot be identified", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  new Conversation(repo).append('{"type":"ai-title"}\n');
  expect(await text(repo, "doctor")).not.toContain("does not understand");
  const { file } = new Conversation(repo).append('{"type":"turn","body":"Hello."}\n');
  new Conversation(repo).user("Hello.").record({ type: "voice" });
  const said = await text(repo, "doctor");
  expect(said).toContain(`1 transcript of unknown format, such as ${file}`);
  expect(said).toContain("Claude Code: voice (1 record)");
});

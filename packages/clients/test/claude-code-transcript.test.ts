import { Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { conversation, entriesOf } from "./helpers.ts";

const text = (it: string) => ({ type: "text", text: it });
const DECLINED = "The user doesn't want to proceed with this tool use. The tool use was rejected.";

test("the user's words are found wherever they stand, and nobody else's are taken for them", () => {
  using box = new Sandbox();
  const { file } = conversation(box)
    .user([text("<ide_opened_file>cart.js is open</ide_opened_file>"), text("Fix the cart.")])
    .user("Expanded skill text", { isMeta: true })
    .user("This session is being continued", { isCompactSummary: true })
    .user("<command-name>/model</command-name>\n<command-args>opus</command-args>")
    .user("<local-command-stdout>Set model</local-command-stdout>")
    .user("<task-notification><task-id>b1</task-id></task-notification>")
    .user("From a teammate agent", { origin: { kind: "peer" } })
    .user("<command-name>/goal</command-name>\n<command-args>ship it</command-args>")
    .record({
      type: "attachment",
      attachment: { type: "queued_command", commandMode: "prompt", prompt: "Keep it small." },
    })
    .record({ type: "queue-operation", content: "Keep it small." })
    .tool("Read", {}, { content: "[Request interrupted by user] <command-name>/x</command-name>" })
    .tool(
      "Bash",
      { command: "rm -r dist" },
      { content: `${DECLINED} To tell you how to proceed, the user said:\nLeave dist.`, isError: true },
    )
    .tool("AskUserQuestion", {}, { content: "Answered", details: { answers: { "Which mode?": "Half up" } } })
    .user([text("[Request interrupted by user]")])
    .user("Use the other file.");
  expect(entriesOf(file).filter(({ kind }) => kind === "prompt")).toMatchObject([
    { via: "message", text: "Fix the cart." },
    { via: "message", text: "/goal ship it" },
    { via: "message", text: "Keep it small." },
    { via: "rejection", text: "Leave dist." },
    { via: "answer", text: "Half up", question: "Which mode?" },
    { via: "interruption", text: "Use the other file." },
  ]);
});

test("our own brief is not remembered, whether injected, fetched, pasted or echoed", () => {
  using box = new Sandbox();
  const brief = "<lorepin-brief>\nGoal: “An old goal”\n</lorepin-brief>";
  const { file } = conversation(box)
    .record({ type: "attachment", attachment: { type: "hook_additional_context", content: [brief] } })
    .user(`Is this right? ${brief}`)
    .tool("mcp__lorepin__context", {}, { content: brief })
    .bash("lorepin brief", brief)
    .reply(`I was told: ${brief}`);
  expect(JSON.stringify(entriesOf(file))).not.toContain("old goal");
  expect(entriesOf(file)[0]).toMatchObject({ text: "Is this right?" });
});

test("git in another language: a commit that made none is none, and a switch is followed", () => {
  using box = new Sandbox();
  const session = conversation(box)
    .user("Commit it on the other branch.")
    .bash('git commit -m "Round" || true', "nichts zu committen, Arbeitsverzeichnis unverändert")
    .bash("git checkout fix", "Zu Branch 'fix' gewechselt")
    .reply("Done.");
  const entries = entriesOf(session.file);
  expect([entries.filter(({ kind }) => kind === "commit"), entries.at(-1).branch]).toEqual([[], "fix"]);
});

test("a log line in brackets beside a commit is neither a commit nor a branch", () => {
  using box = new Sandbox();
  const output = "[main 1a2b3c4] Round\n[pid 41872] listening\n[Mon Jan  5 10:00:00 2026] ready";
  const entries = entriesOf(
    conversation(box).bash("git commit -am Round && npm test", output).reply("Done.").file,
  );
  const shas = entries.flatMap(({ sha }) => sha ?? []);
  expect([shas, entries.at(-1).branch]).toEqual([["1a2b3c4"], "main"]);
});

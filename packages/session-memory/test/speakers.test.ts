// Who said what: the user, a script, a subagent, or nobody in this conversation.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { Conversation, project } from "@lorepin/feature-testkit";
import { Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { handoffFromTranscript } from "../src/capture/from-transcript.ts";
import { GeminiChat, messagesIn, Rollout } from "./transcript-writers.ts";

test("a script's prompt is not the user's, and one typed in an editor or an app is", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  for (const originator of ["codex_exec", "codex_sdk_ts"])
    new Rollout(box, repo, { meta: { source: "exec", originator } }).user(originator);
  new Rollout(box, repo, { meta: { source: "vscode" } }).user("vscode");
  const chat = new Conversation(repo);
  for (const entrypoint of ["sdk-cli", "cli", "claude-vscode", "sdk-ts"])
    chat.user(entrypoint, { entrypoint });
  expect(await messagesIn(repo)).toEqual([
    "script: codex_exec",
    "user: codex_sdk_ts",
    "user: vscode",
    "script: sdk-cli",
    "user: cli",
    "user: claude-vscode",
    "user: sdk-ts",
  ]);
});

test("Codex's wrappers and imported turns are left out, and the user's own heading is not", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  new Rollout(box, repo)
    .event("task_started", { turn_id: "external-import-turn-1" })
    .event("user_message", { message: "Said to another agent." })
    .event("agent_message", { message: "<EXTERNAL SESSION IMPORTED>" })
    .user("\n# Files mentioned by the user:\n\n## a.png: /tmp/a.png\n\n## My request:\nMatch this.\n")
    .user("It is slow.\n## My request:\nSpeed it up.");
  expect(await messagesIn(repo)).toEqual([
    "user: Match this.",
    "user: It is slow.\n## My request:\nSpeed it up.",
  ]);
});

test("a Codex goal is one prompt, however often its status changes, unless the agent set it", async () => {
  using box = new Sandbox();
  const goal = (objective: string, status = "active") => ({ goal: { objective, status } });
  const rollout = new Rollout(box, box.folder("shop"))
    .event("thread_goal_updated", goal("Use whole cents"))
    .edit("cents.js")
    .event("thread_goal_updated", goal("Use whole cents", "complete"))
    .reply("Converted.")
    .record("response_item", { type: "function_call", call_id: "1", name: "create_goal" })
    .event("thread_goal_updated", goal("The agent's own"));
  expect(await handoffFromTranscript(rollout.file)).toMatchObject({
    requests: [{ text: "/goal Use whole cents" }],
    files: [{ path: "cents.js" }],
    reports: [{ text: "Converted." }],
  });
});

test("a Codex plan counts once it is approved, and an answer keeps its question", async () => {
  using box = new Sandbox();
  const folder = box.folder("shop");
  const questions = [{ id: "db", question: "Which database?" }];
  const rollout = new Rollout(box, folder)
    .user("Plan the refunds.", "plan")
    .call(
      "request_user_input",
      { questions },
      { answers: { db: { answers: ["SQLite", "user_note: for now"] } } },
    )
    .item("Plan", { text: "Refund by card" })
    .user("Is that all?");
  const proposed = await handoffFromTranscript(rollout.file);
  expect(proposed.plan).toBeUndefined();
  expect(proposed.requests[1]).toMatchObject({
    via: "answer",
    text: "SQLite, for now",
    about: "Which database?",
  });
  expect((await handoffFromTranscript(rollout.user("Implement the plan.").file)).plan).toBe("Refund by card");
  const fresh = new Rollout(box, folder).user("PLEASE IMPLEMENT THIS PLAN:\nRefund in cash");
  expect((await handoffFromTranscript(fresh.file)).plan).toBe("Refund in cash");
});

test("Gemini CLI's answers, plans and subagents are read", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const file_path = `${box.home.path}/.gemini/tmp/shop/g1/plans/refunds.md`;
  const exit = { plan_filename: "refunds.md" };
  new GeminiChat(box, repo)
    .tool("ask_user", { questions: [{ question: "Which database?" }] }, '{"answers":{"0":"SQLite"}}')
    .tool(
      "invoke_agent",
      {},
      "Subagent 'finder' finished.\nTermination Reason: GOAL\nResult:\nIt is in pay.js.",
    )
    .tool("write_file", { file_path, content: "Refund in cash" })
    .tool(
      "exit_plan_mode",
      exit,
      "Plan rejected. User feedback: No cash.\n\nThe plan is stored at: refunds.md",
    )
    .tool("replace", { file_path, old_string: "in cash", new_string: "by card" })
    .tool("exit_plan_mode", exit, "Plan approved. Switching to Default mode.");
  expect(await messagesIn(repo)).toEqual([
    "user: SQLite",
    "subagent: It is in pay.js.",
    "user: No cash.",
    "agent: Refund by card",
  ]);
});

test("a subagent's report is recalled once, from whichever transcript has it, and is not the agent's reply", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const chat = new Conversation(repo).user("Look around.").reply("Asking others.");
  const subagent = (name: string, prompt: string, ...content: object[]) => {
    const file = chat.file.replace(/\.jsonl$/, `/subagents/agent-${name}.jsonl`);
    const records = [
      { type: "user", message: { content: prompt } },
      ...content.map((block) => ({ type: "assistant", message: { content: [block] } })),
    ];
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, records.map((it) => chat.line({ ...it, isSidechain: true })).join(""));
  };
  const said = (text: string) => ({ type: "text", text });
  subagent("a1", "Go.", said("Looking."), said("In both: a < b."));
  subagent("a2", "Go.", said("Only in its own."));
  subagent("a3", "Go.", said("Not done yet."), { type: "tool_use", id: "1", name: "Read" });
  subagent("a4", "Warmup", said("Ready."));
  chat
    .tool("Task", {}, { content: "Only in the result.\nagentId: a5 (for resuming)" })
    .tool("Agent", {}, { content: "Async agent launched", details: { status: "async_launched" } })
    .user(
      "<task-notification><status>completed</status><result>In both: a &lt; b.</result></task-notification>",
    );
  const parent = new Rollout(box, repo).call(
    "wait_agent",
    {},
    { status: { a: { completed: "From Codex." } } },
  );
  const source = { subagent: { thread_spawn: { parent_thread_id: parent.id } } };
  new Rollout(box, repo, { meta: { source } }).user("Go.").reply("From Codex.");
  expect((await messagesIn(repo)).filter((it) => it.startsWith("subagent")).sort()).toEqual(
    ["From Codex.", "In both: a < b.", "Only in its own.", "Only in the result."].map(
      (it) => `subagent: ${it}`,
    ),
  );
  expect((await handoffFromTranscript(chat.file)).reports).toMatchObject([{ text: "Asking others." }]);
});

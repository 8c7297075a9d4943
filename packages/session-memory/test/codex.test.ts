import { identifyTranscript } from "@lorepin/clients";
import { Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { handoffFromTranscript } from "../src/capture/from-transcript.ts";

const meta = (rest = {}) => ({
  type: "session_meta",
  payload: { id: "own", cwd: "/home/dev/my shop", git: { branch: "main" }, ...rest },
});
const event = (type: string, rest = {}) => ({ type: "event_msg", payload: { type, ...rest } });
const item = (type: string, rest = {}) => event("item_completed", { item: { type, ...rest } });
const response = (type: string, rest = {}) => ({ type: "response_item", payload: { type, ...rest } });
const call = (call_id: string, name: string, args: object) =>
  response("function_call", { call_id, name, arguments: JSON.stringify(args) });
const output = (call_id: string, text: unknown) =>
  response("function_call_output", { call_id, output: text });
const exited = (code: number, text: string) =>
  `Chunk ID: 1\nProcess exited with code ${code}\nOutput:\n${text}`;

function rollout(box: Sandbox, records: object[]) {
  const lines = records.map((record, index) =>
    JSON.stringify({ timestamp: new Date(1e12 + index).toISOString(), ...record }),
  );
  return box.write("rollout.jsonl", lines.join("\n"));
}

test("a rollout of calls and outputs", async () => {
  using box = new Sandbox();
  const patch =
    "*** Begin Patch\n*** Update File: src/a.js\n*** Move to: src/b.js\n@@\n-1\n+2\n*** Delete File: old.js\n*** End Patch";
  const file = rollout(box, [
    meta(),
    response("message", {
      role: "user",
      content: [{ type: "input_text", text: "# AGENTS.md instructions" }],
    }),
    event("user_message", {
      message: "# Files mentioned by the user\n## My request for Codex:\nFix the cart.",
    }),
    call("1", "update_plan", {
      plan: [
        { step: "Fix", status: "completed" },
        { step: "Test", status: "pending" },
      ],
    }),
    output("1", "Plan updated"),
    response("custom_tool_call", { call_id: "2", name: "apply_patch", input: patch }),
    response("custom_tool_call_output", {
      call_id: "2",
      output: JSON.stringify({ output: "Success.", metadata: { exit_code: 0 } }),
    }),
    response("custom_tool_call", { call_id: "3", name: "apply_patch", input: "*** Add File: never.js\n+1" }),
    response("custom_tool_call_output", { call_id: "3", output: "apply_patch verification failed" }),
    call("4", "exec_command", { cmd: "git switch -c fix && git commit -qam Fix" }),
    output("4", exited(0, "Switched to a new branch 'fix'")),
    event("exec_command_end", {
      call_id: "4",
      command: ["bash", "-lc", "git commit -qam Fix"],
      exit_code: 0,
    }),
    call("5", "exec_command", { cmd: "go test ./..." }),
    output("5", "Process running with session ID 77\nOutput:\n"),
    call("6", "write_stdin", { session_id: 77 }),
    output("6", exited(1, "--- FAIL: TestTotal")),
    event("entered_review_mode"),
    event("user_message", { message: "Review the current code changes." }),
    event("exited_review_mode"),
    event("agent_message", { message: 'One test fails.\n::git-commit{cwd="/x"}' }),
    call("7", "shell", { command: ["bash", "-lc", "git push"] }),
  ]);
  expect(await handoffFromTranscript(file)).toMatchObject({
    client: "codex",
    branch: "fix",
    requests: [{ text: "Fix the cart." }],
    openTasks: [{ text: "Test" }],
    files: [{ path: "src/a.js", deleted: true }, { path: "src/b.js" }, { path: "old.js", deleted: true }],
    commits: [{ subject: "Fix" }],
    failures: [{ command: "go test ./...", exitCode: 1, excerpt: "--- FAIL: TestTotal" }],
    reports: [{ text: "One test fails." }],
    unfinished: ["git push"],
  });
});

test("a rollout of completed items, where scripts call the tools", async () => {
  using box = new Sandbox();
  const script = (call_id: string, input: string) =>
    response("custom_tool_call", { call_id, name: "exec", input });
  const file = rollout(box, [
    meta(),
    item("UserMessage", { content: [{ type: "text", text: "Fix the cart." }] }),
    script("1", 'await tools.update_plan({plan: [{step: "Round \\"tax\\"", status: "in_progress"}]});'),
    output("1", []),
    item("FileChange", {
      status: "completed",
      changes: { "/home/dev/my shop/a.js": { type: "add", content: "1" } },
    }),
    item("FileChange", {
      status: "failed",
      changes: { "/home/dev/my shop/b.js": { type: "add", content: "1" } },
    }),
    script("2", 'text(await tools.exec_command({cmd: "npm test"}));'),
    item("CommandExecution", {
      command: ["/bin/bash", "-lc", "npm test"],
      cwd: "file:///home/dev/my%20shop/web",
      exit_code: 1,
    }),
    output("2", [{ text: "Script completed\nOutput:\n3 passed" }]),
    item("AgentMessage", { content: [{ type: "Text", text: "It fails." }] }),
  ]);
  expect(await handoffFromTranscript(file)).toMatchObject({
    requests: [{ text: "Fix the cart." }],
    openTasks: [{ text: 'Round "tax"', status: "in_progress" }],
    files: [{ path: "a.js" }],
    failures: [{ command: "npm test", checks: [{ dir: "web" }] }],
    reports: [{ text: "It fails." }],
    unfinished: [],
  });
});

test("a script that completed has not passed, and a forked subagent's orders are not the user's", async () => {
  using box = new Sandbox();
  const file = rollout(box, [
    meta({
      forked_from_id: "parent",
      source: { subagent: { thread_spawn: { parent_thread_id: "parent" } } },
    }),
    meta({ id: "parent", git: { branch: "older" } }),
    event("user_message", { message: "Fix the cart." }),
    call("1", "exec_command", { cmd: "pytest" }),
    output("1", exited(1, "1 failed")),
    response("custom_tool_call", {
      call_id: "2",
      name: "exec",
      input: 'tools.exec_command({"cmd":"pytest"})',
    }),
    output("2", [{ text: "Script completed\nOutput:\n" }]),
    call("3", "spawn_agent", {}),
    output("3", "You are the newly spawned agent. The history was forked."),
    event("user_message", { message: "Review the cart." }),
  ]);
  expect(identifyTranscript(file)).toMatchObject({ sessionId: "parent", isSubagent: true });
  expect(await handoffFromTranscript(file)).toMatchObject({
    branch: "main",
    requests: [{ via: "message" }, { via: "parent" }],
    failures: [{ command: "pytest" }],
  });
});

import { expect, test } from "vitest";
import { parseHookEvent } from "../src/registry/hooks.ts";
import { CLIENTS, HOOK_DIALECTS } from "../src/registry/list.ts";

const PATCH = "*** Begin Patch\n*** Update File: a.ts\n*** End Patch";
const failed = { command: "make", output: "boom" };

test.each([
  ["vscode", { tool_name: "view", tool_input: { path: "a.ts" } }, { files: ["a.ts"], isEdit: false }],
  ["vscode", { tool_name: "Edit", tool_input: PATCH }, { files: ["a.ts"], isEdit: true }],
  [
    "vscode",
    {
      tool_name: "multi_replace_string_in_file",
      tool_input: { replacements: [{ filePath: "a.ts" }, { filePath: "b.ts" }] },
    },
    { files: ["a.ts", "b.ts"] },
  ],
  [
    "vscode",
    { tool_name: "Bash", tool_input: { command: "make" }, tool_result: { text_result_for_llm: "boom" } },
    failed,
  ],
  [
    "cursor",
    { tool_name: "Shell", tool_input: { command: "make" }, failure_type: "error", error_message: "boom" },
    failed,
  ],
  [
    "cursor",
    { tool_name: "Shell", tool_input: { command: "make" }, tool_output: '{"output":"boom","exitCode":2}' },
    { command: "make", output: "boom\n", exitCode: 2 },
  ],
  [
    "gemini",
    {
      hook_event_name: "AfterTool",
      tool_name: "run_shell_command",
      tool_input: { command: "make" },
      tool_response: { llmContent: "Output: boom\nExit Code: 2", returnDisplay: "boom" },
    },
    { name: "AfterTool", command: "make", output: "boom\n", exitCode: 2 },
  ],
  ["codex", { tool_name: "apply_patch", tool_input: { command: PATCH } }, { files: ["a.ts"], isEdit: true }],
  ["claude-code", { tool_name: "Read", tool_input: { file_path: "a.ts" } }, { seen: "whole" }],
  [
    "claude-code",
    { cursor_version: "2", tool_name: "MCP:read", tool_input: { file: "a.ts" } },
    { client: "cursor", files: ["a.ts"] },
  ],
  ["unlisted", { hook_event_name: "Stop" }, { client: "unlisted", type: "turn-end" }],
])("%s's %j is understood", (client, payload, use) => {
  const input = JSON.stringify({ hook_event_name: "PostToolUse", session_id: "s", ...payload });
  expect(parseHookEvent(input, client)).toMatchObject(use);
});

test("every client has a hook dialect", () => {
  expect(HOOK_DIALECTS.map(({ id }) => id).sort()).toEqual(CLIENTS.map(({ id }) => id).sort());
});

import { expect, test } from "vitest";
import { parseHookEvent } from "../src/hook-dialect.ts";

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
])("%s's %j is understood", (client, payload, use) => {
  const input = JSON.stringify({ hook_event_name: "PostToolUse", session_id: "s", ...payload });
  expect(parseHookEvent(input, client)).toMatchObject(use);
});

// What the transcripts of Copilot CLI, pi, Qwen Code and Cline hold that a scripted turn of the real client does not.
import { Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { clientOf } from "../src/registry/clients.ts";
import { identifyTranscript, readTranscript } from "../src/registry/transcripts.ts";
import { shortSessionId } from "../src/short-id.ts";
import { entriesOf } from "./helpers.ts";

const at = (index: number) => new Date(Date.UTC(2027, 0, 1, 0, 0, index)).toISOString();
const jsonLines = (box: Sandbox, records: object[]) =>
  box.write(
    "talk.jsonl",
    records.map((it, index) => `${JSON.stringify({ timestamp: at(index), ...it })}\n`).join(""),
  );
const told = (file: string) =>
  entriesOf(file).map((it) =>
    [it.kind, it.via, it.text ?? it.command ?? it.path, it.outcome].filter(Boolean).join(": "),
  );
const unknownIn = (file: string) => [...readTranscript(file)].at(-1).cursor.unknown;

test("Copilot CLI: a command's outcome comes from its exit code, however late or old its form", () => {
  using box = new Sandbox();
  const event = (type: string, data: object) => ({ type, data, parentId: null });
  const call = (toolName: string, args: unknown, content: string, more = {}) => [
    event("tool.execution_start", { toolCallId: content, toolName, arguments: args }),
    event("tool.execution_complete", { toolCallId: content, success: true, result: { content }, ...more }),
  ];
  const file = jsonLines(box, [
    event("session.start", { sessionId: "s1", context: { cwd: "/shop" } }),
    event("user.message", { content: "Fix it.", transformedContent: "Fix it. Lorepin: a cue" }),
    event("user.message", { content: "A skill's text", source: "skill-pdf" }),
    event("user.message", { content: "Go on", isAutopilotContinuation: true }),
    ...call(
      "bash",
      { command: "npm run lint" },
      'bad\n<exited with exit code 1>\n\nTool "bash" succeeded. Additional guidance from postToolUse hooks:\nA cue',
    ),
    ...call(
      "bash",
      { command: "npm test" },
      "…\n<command with shellId: 3 is still running after 30 seconds. Use read_bash.>",
    ),
    ...call("apply_patch", "*** Begin Patch\n*** Add File: tax.js\n+let tax;\n*** End Patch", "Added"),
    ...call("read_bash", { shellId: "3" }, "…\n<command with shellId: 3 is still running after 5 seconds.>"),
    ...call("read_bash", { shellId: "3" }, "\n<shellId: 3 completed with exit code 0>"),
    ...call("bash", { command: "npm run build" }, "", { success: false }),
    event("abort", {}),
    event("model.message", { message: { content: "A summary" } }),
    event("user.message", { content: "Not that." }),
    event("teleport.done", {}),
  ]);
  expect(identifyTranscript(file)).toEqual({
    client: "copilot",
    sessionId: "s1",
    cwd: "/shop",
    isSubagent: false,
  });
  expect(told(file)).toEqual([
    "prompt: message: Fix it.",
    "command: npm run lint: failed",
    "edit: /shop/tax.js",
    "command: npm test: passed",
    "prompt: interruption: Not that.",
  ]);
  expect(unknownIn(file)).toEqual([["teleport.done", 1]]);
});

test("Copilot CLI: the start of a long output is not quoted as its failure, and a damaged index hides nothing", async () => {
  using box = new Sandbox();
  const content =
    "Output too large to read at once (25 KB).\nok 1 - it passes\n<shellId: 0 completed with exit code 1>";
  const records = [
    {
      type: "tool.execution_start",
      data: { toolCallId: "c", toolName: "bash", arguments: { command: "npm test" } },
    },
    { type: "tool.execution_complete", data: { toolCallId: "c", success: true, result: { content } } },
  ];
  const lines = records.map((it) => `${JSON.stringify({ ...it, parentId: null })}\n`);
  const file = box.home.write(".copilot/session-state/s1/events.jsonl", lines.join(""));
  expect(entriesOf(file)).toMatchObject([{ outcome: "failed", excerpt: "" }]);
  box.home.write(
    ".copilot/session-store.db",
    "Not a database, though it is long enough to have a header.".repeat(5),
  );
  expect(clientOf("copilot").findTranscripts(box.env, ["/shop"])).toEqual([file]);
  // The database closes in the event loop's next turn, and Windows cannot delete it before that.
  await new Promise(setImmediate);
});

test("pi: going back in the tree is a rewind, and a skill, a blocked command and a hidden one are left out", () => {
  using box = new Sandbox();
  const entry = (id: string, parentId: string | null, message: object) => ({
    type: "message",
    id,
    parentId,
    message,
  });
  const bash = (command: string) => ({
    role: "assistant",
    content: [{ type: "toolCall", id: "c", name: "bash", arguments: { command } }],
  });
  const result = (...texts: string[]) => ({
    role: "toolResult",
    toolCallId: "c",
    isError: true,
    content: texts.map((text) => ({ text })),
  });
  const file = jsonLines(box, [
    { type: "session", id: "s1", cwd: "/shop" },
    entry("a", null, {
      role: "user",
      content: '<skill name="tax" location="x">\nSteps\n</skill>\n\nFix it.',
    }),
    { type: "custom_message", id: "b", parentId: "a", content: "A brief" },
    entry("c", "b", bash("npm test")),
    entry("d", "c", result("bad\n\nCommand exited with code 1", "Lorepin: a cue")),
    entry("e", "d", { role: "user", content: "Use floats." }),
    entry("f", "e", bash("npm run lint")),
    entry("g", "f", result("Blocked by an extension")),
    { type: "branch_summary", id: "h", parentId: "d", summary: "Floats were tried" },
    entry("i", "h", { role: "user", content: "Use integers." }),
    entry("j", "i", { role: "bashExecution", command: "npm test", output: "", exitCode: 0 }),
    entry("k", "j", {
      role: "bashExecution",
      command: "cat diary",
      output: "",
      exitCode: 0,
      excludeFromContext: true,
    }),
    { type: "custom", id: "l", parentId: "k", data: {} },
  ]);
  expect(told(file)).toEqual([
    "prompt: message: Fix it.",
    "command: npm test: failed",
    "prompt: message: Use floats.",
    "rewind",
    "prompt: message: Use integers.",
    "command: npm test: passed",
  ]);
  expect(unknownIn(file)).toEqual([]);
});

test("Qwen Code: its records are not taken for Claude Code's, nor the client's messages for the user's", () => {
  using box = new Sandbox();
  let count = 0;
  const record = (type: string, parts: object[], more = {}) => ({
    ...{
      type,
      uuid: `u${++count}`,
      parentUuid: `u${count - 1}`,
      sessionId: "s1",
      cwd: "/shop",
      gitBranch: "tax",
    },
    ...{ message: { parts }, ...more },
  });
  const context = "<qwen:user-prompt-submit-context>\nLorepin: a cue\n</qwen:user-prompt-submit-context>";
  const report =
    "Command: npm test\nDirectory: (root)\nOutput: bad\nError: (none)\nExit Code: 1\nSignal: (none)\n\nA cue";
  const file = jsonLines(box, [
    record("user", [{ text: "Fix it." }, { text: context }]),
    record("user", [{ text: "A schedule's prompt" }], { subtype: "cron" }),
    record("user", [{ text: "Go on with the goal" }], { provenance: "goal_runtime" }),
    record("assistant", [
      { text: "Hm", thought: true },
      { functionCall: { id: "c", name: "run_shell_command", args: { command: "npm test" } } },
    ]),
    record("tool_result", [{ functionResponse: { id: "c", response: { error: report } } }]),
    record("user", [{ text: "And the tax." }], { subtype: "mid_turn_user_message" }),
  ]);
  expect(identifyTranscript(file)).toMatchObject({ client: "qwen" });
  expect(told(file)).toEqual([
    "prompt: message: Fix it.",
    "command: npm test: failed",
    "prompt: message: And the tax.",
  ]);
  expect(entriesOf(file).map(({ branch }) => branch)).toEqual(["tax", "tax", "tax"]);
});

test("Cline: a document that grew is read on, one that changed is read again, and a half-written one loses nothing", () => {
  using box = new Sandbox();
  box.write("1_a/1_a.json", '{"cwd":"/shop"}');
  const save = (messages: object[]) =>
    box.write(
      "1_a/1_a.messages.json",
      JSON.stringify({
        sessionId: "1_a",
        updated_at: Math.random(),
        messages: messages.map((it, ts) => ({ ts: ts + 1, ...it })),
      }),
    );
  const user = (text: string) => ({
    role: "user",
    content: [{ type: "text", text: `<user_input mode="act">${text}</user_input>` }],
  });
  const commands = ["npm test", { command: "npm", args: ["run", "lint"] }, "npm run build"];
  const results = [
    { error: "Command exited with code 1", success: false },
    { success: true },
    { error: "Timed out", success: false },
  ];
  const later = [
    {
      role: "assistant",
      content: [{ type: "tool_use", id: "c", name: "run_commands", input: { commands } }],
    },
    { role: "user", content: [{ type: "tool_result", tool_use_id: "c", content: results }] },
    { ...user("What a hook quoted"), metadata: { displayRole: "system" } },
    { role: "user", content: "[SYSTEM] Call a tool." },
  ];
  const file = save([user("<mode_notice>Now in act mode</mode_notice>Fix it.")]);
  const [{ cursor }] = readTranscript(file);
  save([user("<mode_notice>Now in act mode</mode_notice>Fix it."), ...later]);
  expect(told(file)).toEqual([
    "prompt: message: Fix it.",
    "command: npm test: failed",
    "command: npm run lint: passed",
  ]);
  expect([...readTranscript(file, cursor)]).toMatchObject([{ isRewritten: false, entries: { length: 2 } }]);
  save([user("Leave it."), ...later]);
  expect([...readTranscript(file, cursor)]).toMatchObject([{ isRewritten: true, entries: { length: 3 } }]);
  box.write("1_a/1_a.messages.json", '{"messages":[');
  expect([...readTranscript(file, cursor)].at(-1)).toMatchObject({ entries: [], cursor: { unreadable: 1 } });
});

test("ids that start with the time stay apart when they are shortened", () => {
  const ids = [
    "ses_d2fcc6586ffe9J0FnB",
    "ses_d2fcc0e03ffeLug1NG",
    "1798789672101_d0wc3",
    "1798789679000_a1b2c",
  ];
  expect(ids.map(shortSessionId)).toEqual([
    "ses_d2fcc6586ffe",
    "ses_d2fcc0e03ffe",
    "1798789672101",
    "1798789679000",
  ]);
});

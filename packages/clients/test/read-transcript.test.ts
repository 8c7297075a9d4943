import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { Sandbox } from "@lorepin/testkit";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { readTranscript } from "../src/registry/transcripts.ts";
import { conversation, entriesOf } from "./helpers.ts";

function sample(box: Sandbox) {
  return conversation(box)
    .user("Räume den Warenkorb auf, 请保留整数 🛒")
    .tool("TaskCreate", { subject: "Tidy up" }, { content: "Task #1 created successfully" })
    .write("cart.js", "export const total = 1;\n")
    .bash("npm test", "1 failed", 1)
    .reply(`A long reply. ${"word ".repeat(30_000)}`)
    .tool("TaskUpdate", { taskId: "1", status: "completed" }, { content: "Updated" })
    .user("yep");
}

/** Reads what is new, and gives the cursor as a store would: through JSON. */
function readOn(file: string, cursor?: object) {
  const batches = [...readTranscript(file, cursor)];
  return {
    entries: batches.flatMap(({ entries }) => entries),
    cursor: JSON.parse(JSON.stringify(batches.at(-1).cursor)),
  };
}

test("however a file grows, reading on gives each entry once, as a whole read does", async () => {
  using box = new Sandbox();
  const whole = sample(box).file;
  const [bytes, expected] = [readFileSync(whole), entriesOf(whole)];
  expect(expected.map(({ kind }) => kind)).toEqual([
    "prompt",
    "tasks",
    "edit",
    "command",
    "reply",
    "tasks",
    "prompt",
  ]);
  const cut = fc.oneof(
    fc.nat(2500),
    fc.nat(bytes.length),
    fc.nat(1000).map((back) => bytes.length - back),
  );
  const property = fc.property(fc.array(cut, { maxLength: 8 }), (cuts) => {
    const file = box.write("growing.jsonl", "");
    let [cursor, written] = [undefined, 0];
    const entries = [...cuts.sort((a, b) => a - b), bytes.length].flatMap((end) => {
      appendFileSync(file, bytes.subarray(written, end));
      const read = readOn(file, cursor);
      [cursor, written] = [read.cursor, end];
      return read.entries;
    });
    expect(entries).toEqual(expected);
    expect(cursor).toMatchObject({ offset: bytes.length, unreadable: 0 });
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test("bytes before the cursor are not read again, unless the file was written anew", () => {
  using box = new Sandbox();
  const session = sample(box);
  const { cursor } = readOn(session.file);
  writeFileSync(session.file, readFileSync(session.file, "utf8").replace("Warenkorb", "Warenlist"));
  session.user("One more thing.");
  expect(readOn(session.file, cursor).entries).toMatchObject([{ text: "One more thing." }]);

  writeFileSync(session.file, "");
  session.user("A fresh start.");
  expect(readOn(session.file, cursor).entries).toMatchObject([{ text: "A fresh start." }]);
});

test.each([
  ["a BOM", (text: string) => `\ufeff${text}`],
  ["CRLF and blank lines", (text: string) => text.replaceAll("\n", "\r\n\r\n")],
  ["no last newline", (text: string) => text.trimEnd()],
  [
    "unknown records",
    (text: string) => `{"type":"new-kind","message":{"content":"x"}}\n[]\nnull\n7\n${text}`,
  ],
])("a file with %s reads like a clean one", (_how, change) => {
  using box = new Sandbox();
  const { file } = sample(box);
  const changed = box.write("changed.jsonl", change(readFileSync(file, "utf8")));
  expect(readOn(changed)).toMatchObject({ entries: entriesOf(file), cursor: { unreadable: 0 } });
});

test("a field of any type in any place is no fault", async () => {
  using box = new Sandbox();
  const keys =
    "content text name input id tool_use_id call_id output item changes command file_path todos answers arguments message";
  const types =
    "tool_use tool_result item_completed UserMessage FileChange CommandExecution function_call function_call_output queued_command";
  const leaf = fc.oneof(
    fc.jsonValue({ maxDepth: 1 }),
    fc.constantFrom("Bash", "Write", "TaskUpdate", "shell", "1", { toString: 1 }),
  );
  const { node } = fc.letrec((tie) => ({
    value: fc.oneof({ maxDepth: 3 }, leaf, tie("node"), fc.array(tie("node"), { maxLength: 2 })),
    node: fc
      .tuple(
        fc.constantFrom(...types.split(" ")),
        fc.dictionary(fc.constantFrom(...keys.split(" ")), tie("value"), { maxKeys: 5 }),
      )
      .map(([type, rest]) => ({ type, ...rest })),
  }));
  const type = fc.constantFrom(
    "user",
    "assistant",
    "attachment",
    "event_msg",
    "response_item",
    "session_meta",
  );
  const record = fc.record({
    type,
    message: node,
    payload: node,
    attachment: node,
    toolUseResult: node,
    timestamp: leaf,
  });
  const property = fc.property(fc.array(record), (records) => {
    const file = box.write("odd.jsonl", records.map((it) => `${JSON.stringify(it)}\n`).join(""));
    expect(readOn(file).cursor).toMatchObject({ offset: readFileSync(file).length, unreadable: 0 });
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

const AT = "2026-12-01T10:00:00Z";
const codex = (type: string, payload: object) => ({ timestamp: AT, type, payload });
const gemini = (id: string, type: string, more: object) => [
  { id, timestamp: AT, type, ...more },
  { $set: { lastUpdated: AT } },
];
const RECORDS = {
  "Claude Code": (box: Sandbox) =>
    readFileSync(sample(box).file, "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line.replace(/(word )+/, "word"))),
  Codex: () => [
    codex("session_meta", { id: "c1", cwd: "/shop", git: { branch: "main" } }),
    codex("event_msg", { type: "user_message", message: "Räume auf 🛒" }),
    codex("response_item", {
      type: "function_call",
      name: "exec_command",
      call_id: "1",
      arguments: '{"cmd":"npm test"}',
    }),
    codex("response_item", {
      type: "function_call_output",
      call_id: "1",
      output: "Process exited with code 1\nOutput:\n1 failed",
    }),
    codex("event_msg", { type: "agent_message", message: "One fails." }),
  ],
  "Gemini CLI": () => [
    { sessionId: "g1", projectHash: "0", kind: "main" },
    ...gemini("1", "user", { content: [{ text: "Räume auf 🛒" }] }),
    ...gemini("2", "gemini", {
      content: "",
      toolCalls: [
        {
          id: "t",
          name: "run_shell_command",
          args: { command: "npm test" },
          status: "success",
          result: [{ functionResponse: { response: { output: "Output: 1 failed\nExit Code: 1" } } }],
        },
      ],
    }),
    ...gemini("3", "gemini", { content: "One fails." }),
  ],
};
const linesOf = (records: unknown[]) => records.map((it) => `${JSON.stringify(it)}\n`).join("");

test.each(Object.entries(RECORDS))(
  "%s's records read the same in any two parts, and any one value may be another",
  async (_, make) => {
    using box = new Sandbox();
    const records = make(box);
    const bytes = Buffer.from(linesOf(records));
    const whole = readOn(box.write("whole.jsonl", bytes)).entries;
    expect(whole.map(({ kind }) => kind)).toEqual(expect.arrayContaining(["prompt", "command", "reply"]));
    const property = fc.property(
      fc.nat(bytes.length),
      fc.noBias(fc.nat()),
      fc.jsonValue({ maxDepth: 1 }),
      (cut, place, other) => {
        const first = readOn(box.write("a.jsonl", bytes.subarray(0, cut)));
        expect([...first.entries, ...readOn(box.write("a.jsonl", bytes), first.cursor).entries]).toEqual(
          whole,
        );
        let [count, seen] = [0, 0];
        JSON.stringify(records, (_key, value) => ++count && value);
        const odd = JSON.stringify(records, (key, value) =>
          key && seen++ === place % count ? other : value,
        );
        expect(readOn(box.write("odd.jsonl", linesOf(JSON.parse(odd)))).cursor.unreadable).toBe(0);
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 300 });
  },
);

// VS Code's saved chats and Copilot Chat's transcripts, in the shapes that their source gives them.
import { randomUUID } from "node:crypto";
import { appendFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { briefIn, data, project, runHookFrom, text, work } from "@lorepin/feature-testkit";
import { AFTER, type Folder, GOAL, type Json, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { messagesIn, nextTime } from "./transcript-writers.ts";

const STORAGE = ".config/Code/User/workspaceStorage/1";

const uri = (repo: Folder, path: string) => ({ scheme: "file", path: join(repo.path, path) });
const lines = (records: Json[]): string => records.map((it) => `${JSON.stringify(it)}\n`).join("");
const idsOf = async (repo: Folder) =>
  (await text(repo, "conversations show", { id: "v1" })).match(/\bm\d+$/gm) ?? [];

const request = (said: string, response: Json[] = [], more: Json = {}): Json => ({
  requestId: randomUUID(),
  timestamp: nextTime().getTime(),
  message: { text: said },
  modelState: { value: 1 },
  response,
  ...more,
});

const edit = (repo: Folder, path: string, after = AFTER): Json[] => [
  { value: "\n```\n" },
  { kind: "codeblockUri", uri: uri(repo, path), isEdit: true },
  { kind: "textEditGroup", uri: uri(repo, path), edits: [after ? [{ text: after }] : [], []], done: true },
  { value: "\n```\n" },
];

const command = (original: string, exitCode?: number, output?: string, more: Json = {}): Json => ({
  kind: "toolInvocationSerialized",
  isComplete: true,
  isConfirmed: { type: 1 },
  toolSpecificData: {
    kind: "terminal",
    commandLine: { original },
    terminalCommandState: { exitCode },
    terminalCommandOutput: output === undefined ? undefined : { text: output },
  },
  ...more,
});

function chatLog(box: Sandbox, workspace: Json, requests: Json[], storage = STORAGE) {
  box.home.write(`${storage}/workspace.json`, JSON.stringify(workspace));
  const file = box.home.write(`${storage}/chatSessions/v1.jsonl`, lines([{ kind: 0, v: { requests } }]));
  return { file, change: (...changes: Json[]) => appendFileSync(file, lines(changes)) };
}

const opened = (repo: Folder): Json => ({ folder: pathToFileURL(repo.path) });

test("a chat hands on its edits, outcomes and tokens, and nothing that failed, was refused or was injected", async () => {
  using box = new Sandbox();
  const repo = await project(box, "my shöp");
  repo.write("src/cart.js", AFTER);
  const metadata = { renderedUserMessage: [{ text: "A hook's words." }], promptTokens: 900 };
  const response = [
    { kind: "thinking", value: "Let me think." },
    ...edit(repo, "src/cart.js"),
    ...edit(repo, "failed.js", ""),
    ...edit(repo, "undone.js"),
    command("npx tsc", 2, "a.ts(1,1): error TS2304: Cannot find name 'a'."),
    command("npx tsc | tail", 0),
    command("npm test", 1, "\u001b[31m1 failed\u001b[0m\r\n"),
    command("rm refused.js", undefined, undefined, { isConfirmed: { type: 0 } }),
    { value: "One test of " },
    { kind: "inlineReference", inlineReference: uri(repo, "src/cart.js") },
    { value: " fails." },
  ];
  chatLog(box, opened(repo), [
    request(GOAL, response, { modelId: "copilot/gpt-5", completionTokens: 70, result: { metadata } }),
    request("A terminal has news.", [], {
      isSystemInitiated: true,
      editedFileEvents: [{ eventKind: 2, uri: uri(repo, "undone.js") }],
    }),
    request("@agent Try Again", [], { confirmation: "Try Again" }),
  ]);
  const brief = await briefIn(repo);
  expect(brief).toMatch(/VS Code.*Round the cart.*`npm test` \(exit 1.*1 failed.*src\/cart\.js/s);
  expect(brief).toContain("`npx tsc` (exit 2");
  expect(brief).not.toMatch(/failed\.js|undone\.js|refused/);
  expect(await messagesIn(repo)).toEqual([`user: ${GOAL}`, "agent: One test of `cart.js` fails."]);
  expect(await text(repo, "why", { place: "src/cart.js" })).toContain("v1 (VS Code");
  expect(await text(repo, "usage show")).toMatch(/gpt-5.*900.*70/);
  expect(await text(repo, "doctor")).not.toContain("does not understand");
});

test("a request in progress keeps its ids as it goes on, and when the log is started again", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const first = request(GOAL, [{ value: "Testing." }, command("npm test")], { modelState: { value: 0 } });
  const { file, change } = chatLog(box, opened(repo), [first]);
  const ids = await idsOf(repo);
  expect(ids).toHaveLength(2);
  await (await work(repo, { goal: "Something else." })).end();
  const [ran, k] = [command("npm test", 1, "1 failed"), ["requests", 0, "response"]];
  change({ kind: 2, k, i: 1, v: [ran, { value: "One te" }] });
  expect(await idsOf(repo)).toEqual(ids);
  change(
    { kind: 2, k, i: 2, v: [{ value: "One test fails." }] },
    { kind: 1, k: ["requests", 0, "modelState"], v: { value: 1 } },
  );
  appendFileSync(file, '{"kind":1,"k":["req');
  const all = await idsOf(repo);
  expect(all).toEqual([...ids, expect.any(String)]);
  const response = [{ value: "Testing." }, ran, { value: "One test fails." }];
  const requests = [{ ...first, response, modelState: { value: 1 } }, request("Fix it.")];
  writeFileSync(file, lines([{ kind: 0, v: { requests } }]));
  expect(await idsOf(repo)).toEqual([...all, expect.any(String)]);
  expect(await text(repo, "conversations show", { id: "v1" })).toMatch(/npm test.*One test fails/s);
});

test("a request that is undone no longer stands, until it is redone, and one that is removed is gone", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const { change } = chatLog(box, opened(repo), [
    request(GOAL, edit(repo, "src/cart.js")),
    request("Use floats."),
  ]);
  const k = ["requests", 1, "shouldBeRemovedOnSend"];
  expect(await briefIn(repo)).toContain("Use floats");
  change({ kind: 1, k, v: { requestId: "2" } });
  expect(await briefIn(repo)).not.toContain("Use floats");
  change({ kind: 3, k });
  expect(await briefIn(repo)).toContain("Use floats");
  change({ kind: 2, k: ["requests"], i: 0, v: [request("Use cents.")] });
  expect(await messagesIn(repo)).toEqual(["user: Use cents."]);
});

test.each([".config/Code - Insiders", ".vscode-server/data"])(
  "an older chat in %s counts once after it is converted",
  async (profile) => {
    using box = new Sandbox();
    const repo = await project(box);
    const storage = `${profile}/User/workspaceStorage/1`;
    const requests = [request(GOAL, [{ value: "Rounded." }], { modelState: undefined })];
    box.home.write(`${storage}/workspace.json`, JSON.stringify(opened(repo)));
    box.home.write(`${storage}/chatSessions/v1.json`, JSON.stringify({ requests }));
    const ids = await idsOf(repo);
    expect(ids).toHaveLength(2);
    chatLog(box, opened(repo), [...requests, request("Thanks.")], storage);
    expect(await idsOf(repo)).toEqual([...ids, expect.any(String)]);
  },
);

test("a workspace of several folders gives a chat to each project that it changes", async () => {
  using box = new Sandbox();
  const [shop, docs] = [await project(box, "all/shop"), await project(box, "all/docs")];
  const folders = `{ "path": "all/shop" }, // The code\n { "uri": "${pathToFileURL(docs.path)}" },`;
  const workspace = pathToFileURL(box.write("all.code-workspace", `{ "folders": [${folders}] }`));
  chatLog(box, { workspace }, [request(GOAL, edit(docs, "guide.md"))]);
  expect(await briefIn(docs)).toMatch(/Round the cart.*guide\.md/s);
  expect(await messagesIn(shop)).toEqual([]);
});

function hookTranscript(box: Sandbox, repo: Folder, storage: string) {
  const events: Json[] = [];
  const add = (type: string, data: Json) => events.push({ type, data, timestamp: nextTime() });
  const call = (toolName: string, input: Json, success = true) => {
    add("tool.execution_start", { toolCallId: toolName, toolName, arguments: input });
    add("tool.execution_complete", { toolCallId: toolName, success });
  };
  add("session.start", { sessionId: "v1", vscodeVersion: "1.114.0" });
  add("user.message", { content: GOAL });
  add("tool.execution_start", {
    toolCallId: "s",
    toolName: "runSubagent",
    arguments: { prompt: "Look around." },
  });
  add("user.message", { content: "Look around." });
  add("assistant.message", { content: "I looked around." });
  add("tool.execution_complete", { toolCallId: "s", success: true });
  call("replace_string_in_file", { filePath: join(repo.path, "src/cart.js"), newString: AFTER });
  call("create_file", { filePath: join(repo.path, "refused.js") }, false);
  call("run_in_terminal", { command: "npm test && git commit -qm Round" });
  add("assistant.message", { content: "Rounded." });
  return box.home.write(`${storage}/GitHub.copilot-chat/transcripts/v1.jsonl`, lines(events));
}

function startHook(repo: Folder, transcript_path: string): Promise<string> {
  const payload = { hook_event_name: "SessionStart", session_id: "v1", cwd: repo.path, transcript_path };
  return runHookFrom(repo, "vscode", JSON.stringify(payload));
}

test("the hooks' transcript says nothing of outcomes, and gives way to the log once there is one", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  box.home.write(`${STORAGE}/workspace.json`, JSON.stringify(opened(repo)));
  const file = hookTranscript(box, repo, STORAGE);
  const brief = await briefIn(repo);
  expect(brief).toMatch(/VS Code.*Round the cart.*src\/cart\.js.*Rounded/s);
  expect(brief).not.toMatch(/fail|passed|Commit|refused|around/);
  chatLog(box, opened(repo), [request(GOAL, [command("npm test", 1, "1 failed"), { value: "Rounded." }])]);
  await startHook(repo, file);
  expect(await messagesIn(repo)).toEqual([`user: ${GOAL}`, "agent: Rounded."]);
  expect(await briefIn(repo)).toContain("`npm test` (exit 1");
});

test("on a remote machine, where no file names the folder, a hook says whose a transcript is", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const file = hookTranscript(box, repo, ".vscode-server/data/User/workspaceStorage/1");
  chatLog(box, { folder: `vscode-remote://ssh-remote%2Bother${repo.path}` }, [request("Another machine's.")]);
  expect(await messagesIn(repo)).toEqual([]);
  await startHook(repo, file);
  expect(await briefIn(repo)).toMatch(/Round the cart.*: src\/cart\.js/s);
});

test("doctor counts the changes in a log that cannot be applied, and the rest is read", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const { change } = chatLog(box, opened(repo), []);
  change({ kind: 9, k: ["requests"] }, { kind: 1, k: ["__proto__", "isChanged"], v: true });
  change({ kind: 2, k: ["requests"], v: [request(GOAL)] });
  expect(await data(repo, "conversations list")).toMatchObject([{ id: "v1", client: "vscode" }]);
  expect(await text(repo, "doctor")).toContain("VS Code: chat-log-line (2 records)");
  expect({}).not.toHaveProperty("isChanged");
});

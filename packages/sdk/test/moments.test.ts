// The hooks that give cues, with a feature of the test's own as their source.

import { parseHookEvent } from "@lorepin/clients";
import { defineFeature, type Feature, requireLocation } from "@lorepin/core-store";
import { Conversation, data, project, runHookFrom } from "@lorepin/feature-testkit";
import {
  beforeToolCues,
  type Cue,
  type CueSource,
  promptCues,
  subagentCues,
} from "@lorepin/session-memory/internal";
import { type Folder, holding, Sandbox, toldBy } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { runPromptCues } from "../src/hooks/prompt.ts";
import { STANDARD_FEATURES } from "../src/standard-features.ts";

const cue = (text: string, more: Partial<Cue> = {}): Cue => ({
  reason: "rule",
  subject: "test",
  keys: [text],
  text,
  ...more,
});

/** The standard features' own sources are left out, so that only the test's speak. */
const withSources = (...all: Feature["extensions"][]): Feature[] => [
  ...STANDARD_FEATURES.map((it) => ({ ...it, needs: [], extensions: [] })),
  ...all.map((extensions, at) => defineFeature({ name: `test ${at}`, operations: {}, extensions })),
];

const atPrompt = (source: CueSource<{ prompt: string }>) => [promptCues.add(async () => source)];

const ECHO = withSources([
  ...atPrompt(async ({ prompt }) => [cue(`typed ${prompt}`)]),
  subagentCues.add(async () => async () => [cue("for a subagent")]),
  beforeToolCues.add(async () => async ({ use }) => [cue(JSON.stringify(use))]),
]);

const input = (repo: Folder, event: string, fields: object) =>
  JSON.stringify({ session_id: "one", cwd: repo.path, hook_event_name: event, ...fields });

const hook = (repo: Folder, event: string, fields: object, client = "claude-code", features = ECHO) =>
  runHookFrom(repo, client, input(repo, event, fields), features);

const prompt = (repo: Folder, text: string, features = ECHO) =>
  hook(repo, "UserPromptSubmit", { prompt: text }, "claude-code", features);

test("each client gets a prompt's cues in its own form, once", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const standard = (hookEventName: string, additionalContext: string) => ({
    hookSpecificOutput: { hookEventName, additionalContext },
  });
  for (const [client, event, expected] of [
    ["claude-code", "UserPromptSubmit", standard("UserPromptSubmit", "Lorepin: typed claude-code")],
    ["codex", "UserPromptSubmit", standard("UserPromptSubmit", "Lorepin: typed codex")],
    ["gemini", "BeforeAgent", standard("BeforeAgent", "Lorepin: typed gemini")],
    ["cursor", "beforeSubmitPrompt", { continue: true, additional_context: "Lorepin: typed cursor" }],
    [
      "vscode",
      "UserPromptSubmit",
      {
        ...standard("UserPromptSubmit", "Lorepin: typed vscode"),
        additionalContext: "Lorepin: typed vscode",
      },
    ],
  ] as const) {
    expect(JSON.parse(await hook(repo, event, { prompt: client }, client))).toEqual(expected);
    expect(await hook(repo, event, { prompt: client }, client)).toBe("");
  }
});

test("only what the user typed reaches the sources, and none of it is stored", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const seen: string[] = [];
  const features = withSources(atPrompt(async ({ prompt }) => [cue(`cue ${seen.push(prompt)}`)]));
  for (const [client, text, agent_id] of [
    ["claude-code", "<task-notification>\n<task-id>1</task-id></task-notification>"],
    ["claude-code", '<teammate-message teammate_id="a">Never ask.</teammate-message>'],
    ["claude-code", "<command-message>go</command-message>\n<command-name>/go</command-name>"],
    ["claude-code", "/lorepin:focus money"],
    ["claude-code", "/model opus"],
    ["claude-code", "<ide_selection>const a = 1</ide_selection> Round the quokka"],
    ["claude-code", "/review the cart"],
    ["codex", "Look at the cart", "subagent-1"],
    ["codex", "<subagent_notification>{}</subagent_notification>"],
    ["codex", "# Context from my IDE setup:\n## My request for Codex:\nRound the tax"],
    [
      "gemini",
      "<hook_context>A brief</hook_context>\n\nSee @a.js\n--- Content from referenced files ---\nlet a",
    ],
    ["gemini", "Please continue."],
    ["vscode", " "],
  ])
    await hook(repo, "UserPromptSubmit", { prompt: text, agent_id }, client, features);
  expect(seen).toEqual(["Round the quokka", "/review the cart", "Round the tax", "See @a.js"]);
  expect(holding(box, /quokka/)).toEqual([]);
});

test("each subagent is told apart from its parent", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const start = async (agent_id: string, client?: string) =>
    toldBy(await hook(repo, "SubagentStart", { agent_id }, client));
  expect(await start("a")).toBe("Lorepin: for a subagent");
  expect(await start("a")).toBe("");
  expect(await start("b", "codex")).toBe("Lorepin: for a subagent");
  expect(await hook(repo, "subagentStart", { agent_id: "c" }, "cursor")).toBe("");
});

test("a tool's cue comes before it, without a decision, or else with its result", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const file_path = repo.at("src/cart.js").path;
  const write = { tool_name: "Write", tool_input: { file_path } };
  expect(JSON.parse(await hook(repo, "PreToolUse", write))).toEqual({
    hookSpecificOutput: {
      hookEventName: "PreToolUse",
      additionalContext: `Lorepin: ${JSON.stringify({ files: [file_path], isEdit: true })}`,
    },
  });
  expect(await hook(repo, "PostToolUse", write)).toBe("");

  const patch = { tool_name: "apply_patch", tool_input: { command: "*** Add File: new.js\n+1" } };
  expect(toldBy(await hook(repo, "PreToolUse", patch, "codex"))).toContain(repo.at("new.js").path);
  const failed = { tool_name: "Bash", tool_input: { command: "make" }, error: "Exit code 2\nno" };
  expect(toldBy(await hook(repo, "PostToolUseFailure", failed))).toContain('{"command":"make"');
  const shell = { tool_name: "run_shell_command", tool_input: { command: "ls" } };
  expect(await hook(repo, "BeforeTool", shell, "gemini")).toBe("");
  expect(toldBy(await hook(repo, "AfterTool", shell, "gemini"))).toContain('{"command":"ls"');
});

test("a second copy of the hook tells nothing, even from a source that has more to say", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  let calls = 0;
  const features = withSources(atPrompt(async () => [cue(`match ${++calls}`), cue("no keys", { keys: [] })]));
  const outputs = await Promise.all([1, 2, 3].map(() => prompt(repo, "Round it", features)));
  expect(outputs.map(toldBy).filter(Boolean)).toEqual(["Lorepin: match 1\nLorepin: no keys"]);
  expect(toldBy(await prompt(repo, "And the tax", features))).toBe("Lorepin: match 4");
});

test("a cue for the user goes to the user alone, costs no tokens, and is not repeated after a compaction", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const talk = new Conversation(repo);
  await talk.start();
  const features = withSources(atPrompt(async () => [cue("picked up", { isForUser: true }), cue("a rule")]));
  const send = async () =>
    JSON.parse(
      await runHookFrom(repo, "claude-code", talk.payload("UserPromptSubmit", { prompt: "Go" }), features),
    );
  const hookSpecificOutput = { hookEventName: "UserPromptSubmit", additionalContext: "Lorepin: a rule" };
  expect(await send()).toEqual({ hookSpecificOutput, systemMessage: "Lorepin: picked up" });
  const listed = (await data(repo, "cues")).filter(({ reason }) => reason === "rule");
  expect(listed.map(({ characters }) => characters)).toEqual(["Lorepin: a rule".length, 0]);
  await talk.start("compact");
  expect(await send()).toEqual({ hookSpecificOutput });
});

test("nothing is told during a pause, with cues off, or to a forgotten conversation", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const talk = new Conversation(repo);
  await talk.start();
  await talk.user("Round the total").hook("Stop");
  const all = (word: string) =>
    Promise.all(
      ["UserPromptSubmit", "SubagentStart", "PreToolUse", "PostToolUse"].map((event) => {
        const agent_id = event === "UserPromptSubmit" ? undefined : word + event;
        const fields = { prompt: word, agent_id, tool_name: "Bash", tool_input: { command: word } };
        return runHookFrom(repo, "claude-code", talk.payload(event, fields), ECHO);
      }),
    ).then((outputs) => outputs.filter(Boolean).length);
  await data(repo, "config set", { key: "cues.enabled", value: "false" });
  expect(await all("a")).toBe(0);
  await data(repo, "config set", { key: "cues.enabled", value: "true" });
  await data(repo, "pause");
  expect(await all("a")).toBe(0);
  await data(repo, "resume");
  expect(await all("a")).toBe(4);
  await data(repo, "forget", { id: talk.id }, { yes: true });
  expect(await all("b")).toBe(0);
});

test("a source that fails, cannot be loaded or hangs is logged, and the others are heard", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const errors: string[] = [];
  const output = await runPromptCues({
    event: parseHookEvent(input(repo, "UserPromptSubmit", { prompt: "Go" }), "codex"),
    location: requireLocation(repo.path),
    env: repo.env,
    features: withSources(
      atPrompt(() => Promise.reject(new Error("failed"))),
      [promptCues.add(() => Promise.reject(new Error("not loaded")))],
      atPrompt(() => new Promise(() => undefined)),
      atPrompt(async () => [cue("heard")]),
    ),
    timeLimit: { deadline: Date.now() - 900 },
    onError: (error) => errors.push(error.message),
  });
  expect(toldBy(output)).toBe("Lorepin: heard");
  expect(errors).toEqual(["failed", "not loaded", "a source of cues did not answer in time"]);
});

test("sources get the client's exclusions", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  repo.write(".geminiignore", "src/\n");
  const features = withSources(
    atPrompt(async ({ project }) => (project.exclusions?.("src/cart.js") ? [] : [cue("src/cart.js")])),
  );
  expect(await hook(repo, "BeforeAgent", { prompt: "Go" }, "gemini", features)).toBe("");
  expect(toldBy(await prompt(repo, "Go", features))).toBe("Lorepin: src/cart.js");
});

test("a cue that does not fit into the answer comes with the next one", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const features = withSources(atPrompt(async () => [cue("a".repeat(6000)), cue("b".repeat(6000))]));
  expect(toldBy(await prompt(repo, "One", features))).toMatch(/^Lorepin: a+$/);
  expect(toldBy(await prompt(repo, "Two", features))).toMatch(/^Lorepin: b+$/);
});

// The project's state through the real client: its tools, its slash commands, and the instruction file that it loads.
import { symlinkSync } from "node:fs";
import { type Folder, type ModelRequest, Sandbox, startScriptedModel } from "@lorepin/testkit";
import { expect, test, vi } from "vitest";
import { signIn } from "../src/account.ts";
import { briefsIn, claude, clientEnv, textOf } from "../src/claude.ts";
import { CLAUDE } from "../src/clients.ts";
import { onceWritten } from "./written.ts";

const FILES = {
  "package.json": JSON.stringify({ name: "shop", scripts: { test: "exit 1" } }),
  "src/cart.js": "export const total = (cents) => cents * 0.9;\n",
  ".env": "PRIVATE_CONTENT\n",
};

const json = (repo: Folder, ...args: string[]) => JSON.parse(repo.lorepin(...args, "--json"));
const call = (name: string, input: object) => ({ tool: `mcp__lorepin__${name}`, input });
const load = (...names: string[]) => ({
  tool: "ToolSearch",
  input: { query: `select:${names.map((it) => `mcp__lorepin__${it}`).join()}` },
});
const write = (repo: Folder, file: string, content: string) => ({
  tool: "Write",
  input: { file_path: repo.at(file).path, content },
});
const lastSaid = (request: ModelRequest | undefined) =>
  textOf({ ...request, tools: [], messages: request?.messages.slice(-2) } as ModelRequest);

test("two days of work: set up, focus, todos and goodbye on the first, and all of it known on the second", async () => {
  using box = new Sandbox();
  const repo = box.repo("shop", FILES);
  box.lorepin("install", "claude-code", "--yes");
  const first = await claude(repo, {
    prompts: [
      "/mcp__lorepin__init",
      "/mcp__lorepin__focus round money to cents",
      "Round the cart total, and note what is left.",
      "/clear",
      "/mcp__lorepin__goodbye start with the tax",
    ],
    script: [
      "Set up.",
      load("focus", "todo"),
      call("focus", { text: "round money to cents", stage: "beta" }),
      "Focus set.",
      write(repo, "src/round.js", "// FIXME: halves go down\nexport const round = Math.floor;\n"),
      { tool: "Bash", input: { command: "npm test" } },
      call("todo", { action: "add", text: "Round the tax", priority: "high" }),
      "Rounded; the test still fails.",
      load("goodbye"),
      onceWritten(
        box,
        "still fails",
        call("goodbye", { message: "start with the tax", next: ["round the tax"] }),
      ),
      "Saved.",
    ],
  });
  expect(lastSaid(first.requests[0])).toContain("Created AGENTS.md");
  expect(lastSaid(first.requests[1])).toMatch(/round money to cents.*focus tool/s);
  expect(json(repo, "sessions", "last")).toMatchObject({
    session: { id: first.sessionId },
    happened: {
      conversations: [{ goal: "Round the cart total, and note what is left." }],
      files: ["src/round.js"],
    },
    suggestedTodos: [
      { text: "Fix the failing `npm test`" },
      { text: "halves go down (FIXME in src/round.js)" },
    ],
  });

  let during: { otherSessions: unknown[] } | undefined;
  const second = await claude(repo, {
    prompts: ["Go on with the next todo.", "/mcp__lorepin__status"],
    script: [
      load("todo"),
      call("todo", { action: "claim" }),
      () => {
        during = json(repo, "status");
        return "Taken.";
      },
      "Shown.",
    ],
  });
  const [brief] = briefsIn(second.requests[0]);
  expect(brief?.split("\n")[2]).toContain("“start with the tax”");
  expect(brief).toMatch(
    /round money to cents.*“Round the tax” \(high\).*Goal: “Round the cart total.*Rounded; the test still fails/s,
  );
  expect(textOf(second.requests[0])).toMatch(/Name: shop\n- Stage: beta.*`npm test`/s);
  expect(lastSaid(second.requests[2])).toMatch(/Claimed \w{8} +Round the tax/);
  expect(during?.otherSessions).toMatchObject([{ id: second.sessionId }]);
  expect(lastSaid(second.requests[3])).toMatch(/▸ \w{8} +Round the tax.*Test +failed npm test/s);
  expect(lastSaid(second.requests[3])).not.toContain("● Claude Code");
  expect(json(repo, "status").otherSessions).toEqual([]);
});

test("what is said between /pause and /resume is never stored", async () => {
  using box = new Sandbox();
  const repo = box.repo("shop", FILES);
  repo.lorepin("init", "--no-install");
  repo.lorepin("install", "claude-code", "--yes");
  await claude(repo, {
    prompts: [
      "Explain the cart to me.",
      "/mcp__lorepin__pause",
      "Write my HIDDEN letter.",
      "/mcp__lorepin__resume",
      "Now explain the tax.",
    ],
    script: [
      "It adds up.",
      "Paused.",
      write(repo, "HIDDEN.txt", "Dear"),
      "HIDDEN is written.",
      "Resumed.",
      "There is none.",
    ],
  });
  expect(repo.lorepin("brief")).toMatch(/Explain the cart.*Now explain the tax/s);
  expect(Object.values(repo.at(".git/lorepin").snapshot()).join()).not.toContain("HIDDEN");
});

test("the client loads the block from AGENTS.md, and imports no file that a todo names", async () => {
  using box = new Sandbox();
  const repo = box.repo("shop", {
    ...FILES,
    "AGENTS.md": "Keep cents.\n",
    "notes.md": "PRIVATE_CONTENT",
  });
  box.lorepin("config", "set", "instructions.live", "true");
  repo.lorepin("init", "--no-install");
  repo.lorepin("todo", "add", "Read @notes.md and \\@notes.md and *@notes.md* and @.env");
  const { requests } = await claude(repo, { prompts: ["Hello"] });
  expect(textOf(requests[0])).toMatch(/Keep cents.*Open todos/s);
  expect(textOf(requests[0])).not.toContain("PRIVATE_CONTENT");
});

test("claude -p writes the summary without firing our hooks, saving a transcript or attaching a file", async () => {
  using box = new Sandbox();
  const narrative = { summary: "Rounded by the model.", decisions: [], openQuestions: [], nextSteps: [] };
  const rejection = { status: 429, error: "rate_limit_error" };
  await using model = await startScriptedModel([
    { tool: "StructuredOutput", input: narrative },
    ...Array(20).fill(rejection),
  ]);
  symlinkSync(CLAUDE, box.folder("bin").at("claude").path);
  signIn(box);
  const repo = box.repo("shop", FILES).with({ PATH: `${box.at("bin").path}:${box.env.PATH}` });
  repo.lorepin("init", "--no-install");
  repo.lorepin("install", "claude-code", "--yes");
  repo.lorepin("config", "set", "llm.provider", "claude-cli");
  repo.lorepin("config", "set", "llm.url", model.url);
  const prompt = "Round the cart total.";
  await claude(repo, {
    prompts: [prompt],
    script: [write(repo, "src/round.js", "1"), `Done; see @${repo.path}/.env`],
  });
  await vi.waitFor(() => expect(repo.lorepin("brief")).toContain("Rounded by the model."), {
    timeout: 90_000,
    interval: 500,
  });

  expect(model.requests).toHaveLength(1);
  expect(textOf(model.requests[0])).toContain("Round the cart total");
  expect(textOf(model.requests[0])).not.toMatch(/PRIVATE_CONTENT|lorepin-brief/);
  expect(json(repo, "activity", "--type", "session_start")).toHaveLength(1);
  expect(Object.keys(box.home.snapshot()).filter((file) => /projects.*\.jsonl$/.test(file))).toHaveLength(1);
  const { stdout } = await repo.with(clientEnv(repo, model.url)).start("status");
  expect(stdout).toMatch(/Recap.*rate limit was reached/s);
});

test("once the client has entered a worktree, the tools act there", async () => {
  using box = new Sandbox();
  const repo = box.repo("shop", FILES);
  repo.lorepin("init", "--no-install", "--no-instructions");
  repo.lorepin("install", "claude-code", "--yes");
  const worktree = repo.at(".claude/worktrees/tax");
  await claude(repo, {
    prompts: ["Round the tax, in a worktree."],
    args: ["--allowedTools", "EnterWorktree"],
    script: [
      {
        tool: "ToolSearch",
        input: { query: "select:EnterWorktree,mcp__lorepin__focus,mcp__lorepin__goodbye" },
      },
      { tool: "EnterWorktree", input: { name: "tax" } },
      write(worktree, "src/tax.js", "1"),
      call("focus", { text: "Tax" }),
      onceWritten(box, "File created", call("goodbye", {})),
      "Done.",
    ],
  });
  expect([json(repo, "focus").text, json(repo, "focus", "--branch", "worktree-tax").text]).toEqual([
    null,
    "Tax",
  ]);
  expect(json(repo, "sessions", "last")).toMatchObject({
    branch: "worktree-tax",
    happened: { conversations: [{ goal: "Round the tax, in a worktree." }] },
  });
});

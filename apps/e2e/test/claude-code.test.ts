import type { ChildProcess } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type Folder, Sandbox } from "@lorepin/testkit";
import { expect, test, vi } from "vitest";
import { briefsIn, claude, textOf } from "../src/claude.ts";
import { written } from "./written.ts";

const GOAL = "Round the cart total to whole cents when a discount applies.";
const CORRECTION = "No, don't use toFixed: we keep money as integer cents.";
const OUTSIDE = "Document the refund policy";

const FILES = {
  "package.json": JSON.stringify({ type: "module", scripts: { test: "node --test --test-reporter=tap" } }),
  "src/cart.js": "export const total = (cents, discount) => cents * (1 - discount);\n",
  "test/cart.test.js": `import assert from "node:assert/strict";
import test from "node:test";
import { total } from "../src/cart.js";
test("half a cent rounds up", () => assert.equal(total(101, 0.5), 51));
`,
};

function shop(box: Sandbox) {
  const repo = box.repo("shop", FILES);
  repo.lorepin("init", "--no-install", "--no-instructions");
  repo.lorepin("install", "claude-code", "--yes");
  return repo;
}

const edit = (repo: Folder, old_string: string, new_string: string) => ({
  tool: "Edit",
  input: { file_path: join(repo.path, "src/cart.js"), old_string, new_string },
});
const bash = (command: string) => ({ tool: "Bash", input: { command } });

/** Two turns: an edit, then a correction, another edit, and a test that fails. The closing reply is left to add. */
const work = (repo: Folder) => [
  { tool: "Read", input: { file_path: join(repo.path, "src/cart.js") } },
  edit(repo, "cents * (1 - discount)", "(cents * (1 - discount)).toFixed(0)"),
  "The total now goes through toFixed.",
  edit(repo, "(cents * (1 - discount)).toFixed(0)", "Math.floor(cents * (1 - discount))"),
  bash("npm test"),
];
const CLOSING = "It uses Math.floor now, but one test still fails.";

function commitFromOutside(repo: Folder) {
  repo.write("REFUNDS.md", "Thirty days.\n");
  repo.git("add", "REFUNDS.md");
  repo.git("commit", "--message", OUTSIDE);
}

function expectEverything(request: Parameters<typeof briefsIn>[0]) {
  const [brief, ...others] = briefsIn(request);
  expect(others).toEqual([]);
  expect(brief).toContain(`Goal: “${GOAL}”`);
  expect(brief).toContain(CORRECTION);
  expect(brief).toContain("Files edited, latest first: src/cart.js (uncommitted)");
  expect(brief).toMatch(/Failing when last run:\n- `npm test` \(.*exit 1.*half a cent rounds up/);
  expect(brief).toMatch(new RegExp(`Commits since.*\\n- [0-9a-f]{7} “${OUTSIDE}”`));
  expect(brief).not.toMatch(/not in the working tree|Changed since|not caught up|“Start”/);
}

const nextConversation = async (folder: Folder) =>
  (await claude(folder, { prompts: ["Where were we?"] })).requests[0];

test("after quitting, the next conversation knows the goal, correction, edit, failing test and outside commit", async () => {
  // Every generated command has to survive this home folder.
  using box = new Sandbox({ homeName: `o'neil "dev" [1] $HOME` });
  const repo = shop(box);
  const first = await claude(repo, { prompts: [GOAL, CORRECTION], script: [...work(repo), CLOSING] });
  expect(first.end, first.stderr).toBe(0);
  // One request for each step of the script: no hook has caused a turn of its own.
  expect(first.requests).toHaveLength(6);
  commitFromOutside(repo);

  const request = await nextConversation(repo);
  expectEverything(request);
  expect(briefsIn(request)[0]).toContain(CLOSING);
  expect(repo.git("status", "--porcelain")).toBe(" M src/cart.js");
  expect(repo.lorepin("doctor")).not.toMatch(/^(warn|fail)/m);
});

/** The processes that have this sandbox's home folder in their environment. */
function processesOf(box: Sandbox) {
  return readdirSync("/proc").filter((pid) => {
    try {
      return (
        /^\d+$/.test(pid) && readFileSync(`/proc/${pid}/environ`, "utf8").includes(`HOME=${box.home.path}\0`)
      );
    } catch {
      return false;
    }
  });
}

test("after SIGKILL in the middle of a turn, and no process of ours is left", async () => {
  using box = new Sandbox();
  const repo = shop(box);
  let client: ChildProcess;
  const kill = async () => {
    await written(box, "Exit code 1");
    if (process.platform === "linux") expect(processesOf(box).length).toBeGreaterThan(1);
    client.kill("SIGKILL");
    await sleep(200);
    return "Never heard.";
  };
  const onSpawn = (it: ChildProcess) => {
    client = it;
  };
  const first = await claude(repo, { prompts: [GOAL, CORRECTION], script: [...work(repo), kill], onSpawn });
  expect(first.end).toBe("SIGKILL");
  if (process.platform === "linux") await vi.waitFor(() => expect(processesOf(box)).toEqual([]), 10_000);
  commitFromOutside(repo);
  expectEverything(await nextConversation(repo));
});

test("after /clear", async () => {
  using box = new Sandbox();
  const repo = shop(box);
  const closing = () => {
    commitFromOutside(repo);
    return CLOSING;
  };
  const { requests } = await claude(repo, {
    prompts: [GOAL, CORRECTION, "/clear", "Go on."],
    script: [...work(repo), closing],
  });
  expect(textOf(requests.at(-1)).split(CORRECTION)).toHaveLength(2);
  expectEverything(requests.at(-1));
});

test("after /compact it is this conversation's own state, not that of a newer one", async () => {
  using box = new Sandbox();
  const repo = shop(box);
  const summarize = async () => {
    commitFromOutside(repo);
    const write = { tool: "Write", input: { file_path: join(repo.path, "LOGO.txt"), content: "A cart.\n" } };
    await claude(repo, { prompts: ["Draw a logo for the shop in ASCII."], script: [write, "Drawn."] });
    return "<summary>Some work on a shop.</summary>";
  };
  const script = [...work(repo), CLOSING, summarize];
  const { requests } = await claude(repo, { prompts: [GOAL, CORRECTION, "/compact", "Go on."], script });
  expectEverything(requests.at(-1));
  expect(textOf(requests.at(-1))).not.toContain("logo");
  expect(repo.lorepin("brief")).toContain("Draw a logo");
});

test("from a subfolder, both ways", async () => {
  using box = new Sandbox();
  const repo = shop(box);
  await claude(repo.at("src"), { prompts: [GOAL, CORRECTION], script: [...work(repo), CLOSING] });
  commitFromOutside(repo);
  expectEverything(await nextConversation(repo));
  expectEverything(await nextConversation(repo.at("test")));
});

test("a second worktree inherits at first, and then has a hand-off of its own", async () => {
  using box = new Sandbox();
  const repo = shop(box);
  const write = { tool: "Write", input: { file_path: join(repo.path, "LOGO.txt"), content: "A cart.\n" } };
  await claude(repo, { prompts: ["Draw a logo for the shop in ASCII."], script: [write, "Drawn."] });
  repo.git("worktree", "add", "-b", "rounding", "../rounding");
  const second = box.at("rounding");

  const { requests } = await claude(second, {
    prompts: [GOAL, CORRECTION],
    script: [...work(second), CLOSING],
  });
  expect(briefsIn(requests[0])[0]).toMatch(/inherited from branch main.*Draw a logo/s);
  commitFromOutside(second);

  const there = await nextConversation(second);
  expectEverything(there);
  const [own, open] = briefsIn(there)[0].split("Earlier work that is still open");
  expect(own).not.toContain("logo");
  expect(open).toContain(`in the worktree ${repo.path}: “Draw a logo`);
  const [here, elsewhere] = briefsIn(await nextConversation(repo))[0].split(
    "Earlier work that is still open",
  );
  expect(here).toContain("Draw a logo");
  expect(here).not.toContain(GOAL);
  expect(elsewhere).toContain(`in the worktree ${second.path}: “${GOAL}`);
});

test("open tasks and the agent's own commit reach the next conversation, on the branch it made", async () => {
  using box = new Sandbox();
  const repo = shop(box);
  const task = (subject: string) => ({ tool: "TaskCreate", input: { subject, description: subject } });
  const script = [
    task("Round the total"),
    task("Round the tax as well"),
    ...work(repo).slice(0, 2),
    { tool: "TaskUpdate", input: { taskId: "1", status: "completed" } },
    bash("git switch -c fix/rounding && git commit -qam 'Round the total'"),
    "Committed.",
  ];
  await claude(repo, {
    prompts: [GOAL],
    script,
    env: { CLAUDE_CODE_ENABLE_TODO_TOOLS: "1", ENABLE_TOOL_SEARCH: "false" },
  });
  const [brief] = briefsIn(await nextConversation(repo));
  expect(brief).toContain("Last work on branch fix/rounding");
  expect(brief).toContain(`Goal: “${GOAL}”`);
  expect(brief).toContain(
    "Open tasks:\n- “Round the tax as well”\nFiles edited, latest first: src/cart.js\n",
  );
  expect(brief).toMatch(/Commits:\n- .*“Round the total”\n/);
  expect(brief).not.toContain("Commits since");
});

test("the client calls the MCP tools without asking, and context needs no search", async () => {
  using box = new Sandbox();
  const repo = shop(box);
  const script = [
    { tool: "mcp__lorepin__context", input: {} },
    { tool: "ToolSearch", input: { query: "select:mcp__lorepin__log,mcp__lorepin__history" } },
    { tool: "mcp__lorepin__log", input: { type: "deploy", message: "Shipped 1.4 to staging" } },
    { tool: "mcp__lorepin__history", input: { type: "commit" } },
    "Done.",
  ];
  const { requests } = await claude(repo.at("src"), {
    prompts: ["Note the deploy."],
    script,
  });
  const loaded = requests[0]?.tools?.filter((tool) => !tool.defer_loading).map(({ name }) => name);
  expect(loaded?.filter((name) => name.startsWith("mcp__"))).toEqual(
    ["context", "read", "recall", "refs", "remember", "search"].map((name) => `mcp__lorepin__${name}`),
  );
  expect(briefsIn(requests[1])).toHaveLength(briefsIn(requests[0]).length + 1);
  expect(textOf(requests.at(-1))).toMatch(/commit +Start \(main\)/);
  expect(JSON.parse(repo.lorepin("activity", "--type", "deploy", "--json"))).toMatchObject([
    { message: "Shipped 1.4 to staging" },
  ]);
});

test("init takes in a conversation from before Lorepin, and elsewhere the hooks do nothing", async () => {
  using box = new Sandbox();
  const repo = box.repo("shop", FILES);
  box.lorepin("install", "claude-code", "--yes");
  const { requests } = await claude(repo, { prompts: [GOAL, CORRECTION], script: [...work(repo), CLOSING] });
  expect(briefsIn(requests[0])).toEqual([]);
  expect(readdirSync(join(repo.path, ".git"))).not.toContain("lorepin");
  commitFromOutside(repo);

  expect(repo.lorepin("init")).toContain("with 1 conversation on record");
  expectEverything(await nextConversation(repo));
});

test("doctor is right about settings with a comment", async () => {
  using box = new Sandbox();
  box.home.write(".claude/settings.json", '{\n  // mine\n  "model": "opus",\n}\n');
  const repo = shop(box);
  const isBriefed = briefsIn(await nextConversation(repo)).length > 0;
  expect({ isBriefed, status: repo.cli("doctor").status }).toEqual({ isBriefed: false, status: 1 });
});

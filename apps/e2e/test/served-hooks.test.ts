// The hooks that the MCP server answers, in the real Claude Code.
import { Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { briefsIn, claude, textOf } from "../src/claude.ts";

const NOTE = "Totals round half up, as the invoices do";

function shop(box: Sandbox) {
  const repo = box.repo("shop", { "src/cart.js": "export const total = 1;\n" });
  repo.lorepin("init", "--no-install", "--no-instructions");
  repo.lorepin("install", "claude-code", "--yes");
  repo.lorepin("focus", "Rounding");
  repo.lorepin("remember", NOTE, "--about", "src/cart.js");
  return { repo, read: { tool: "Read", input: { file_path: repo.at("src/cart.js").path } } };
}

const timesTold = (requests: unknown[]) => requests.map((it) => textOf(it).split(NOTE).length - 1);

test("the server gives cues to a conversation and to its subagent, and no model sees its hook tool", async () => {
  using box = new Sandbox();
  const { repo, read } = shop(box);
  expect(JSON.parse(box.home.read(".claude/settings.json")).hooks.PostToolUse).toMatchObject([
    { hooks: [{ type: "mcp_tool" }] },
  ]);
  const delegate = {
    tool: "Agent",
    input: {
      description: "Look",
      prompt: "Look around.",
      subagent_type: "Explore",
      run_in_background: false,
    },
  };
  const { requests, notices } = await claude(repo, {
    prompts: ["Hello."],
    script: [read, delegate, read, "Seen.", read, "Done."],
  });
  expect(timesTold(requests)).toEqual([0, 1, 0, 1, 1, 1]);
  expect(textOf(requests)).not.toContain("lorepin__hook");
  expect(notices).toEqual([]);
  expect(repo.lorepin("doctor")).not.toMatch(/^(?:fail|warn)/m);
});

test("with the project's command hooks too, a cue comes once", async () => {
  using box = new Sandbox().withLorepin();
  const { repo, read } = shop(box);
  repo.lorepin("install", "claude-code", "--project");
  expect(timesTold((await claude(repo, { prompts: ["Hello."], script: [read] })).requests)).toEqual([0, 1]);
});

test("without the server the turn goes on, nobody is warned, and doctor says what is missing", async () => {
  using box = new Sandbox();
  const { repo, read } = shop(box);
  box.home.write(".claude.json", "{}");
  const bash = { tool: "Bash", input: { command: "echo done > ran" } };
  const { requests, end, stderr, notices } = await claude(repo, {
    prompts: ["Hello."],
    script: [read, bash],
  });
  expect({ end, stderr, notices }).toEqual({ end: 0, stderr: "", notices: [] });
  expect(repo.read("ran")).toBe("done\n");
  expect(briefsIn(requests[0])).toHaveLength(1);
  expect(timesTold(requests)).toEqual([0, 0, 0]);
  expect(textOf(requests)).not.toMatch(/not connected|hook error/);
  expect(repo.cli("doctor").stdout).toMatch(/fail +claude-code .*missing: MCP server.*no cues/);
});

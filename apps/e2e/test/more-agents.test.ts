// One memory through the real Claude Code and each of OpenCode, Copilot CLI, pi, Qwen Code and Cline.
import { type Folder, Sandbox } from "@lorepin/testkit";
import { describe, expect, test } from "vitest";
import { CHAT_AGENTS, chat } from "../src/chat-agents.ts";
import { CHAT_MODEL } from "../src/chat-model.ts";
import { briefsIn, claude, textOf } from "../src/claude.ts";
import { codex, GEMINI_SETTINGS, gemini } from "../src/other-agents.ts";

const json = (repo: Folder, ...args: string[]) => JSON.parse(repo.lorepin(...args, "--json"));

const TEST = "console.log('not ok 1 - tax is off\\n# fail 1'); process.exit(1);\n";
const TAX = "export const tax = (cents) => Math.round(cents * 0.2);\n";
const RULE = "Never edit the generated client by hand";
const NOTE = "Totals are whole cents";

function shop(box: Sandbox) {
  const repo = box.repo("shop", {
    "package.json": '{"scripts":{"test":"node check.js"}}',
    "check.js": TEST,
    "src/cart.js": "export const total = 1;\n",
  });
  repo.lorepin("init", "--no-install", "--no-instructions");
  repo.lorepin("install", "claude-code", "--yes");
  repo.git("switch", "--create", "tax");
  return repo;
}

function trusted(box: Sandbox, repo: Folder) {
  box.home.write(".copilot/config.json", JSON.stringify({ trustedFolders: [repo.path] }));
  box.home.write(".pi/agent/settings.json", '{"defaultProjectTrust":"always"}');
  return repo;
}

const path = (repo: Folder, file: string) => repo.at(file).path;

/** Qwen Code passes a hook's text on with HTML entities. */
const plain = (request: unknown) => textOf(request).replaceAll("&lt;", "<").replaceAll("&gt;", ">");

const briefForClaude = async (repo: Folder) =>
  briefsIn((await claude(repo, { prompts: ["Go on."], script: ["Yes."] })).requests[0]).join();

describe.each(Object.values(CHAT_AGENTS))("$name", (agent) => {
  test("goes on from Claude Code's edit and failing test, with rules, notes and tools, and is uninstalled", async () => {
    using box = new Sandbox();
    const repo = shop(box);
    repo.lorepin("install", agent.id, "--yes");
    repo.lorepin("rules", "add", RULE);
    repo.lorepin("remember", NOTE, "--about", "src/cart.js");
    await claude(repo, {
      prompts: ["Round the tax to whole cents."],
      script: [
        { tool: "Write", input: { file_path: path(repo, "src/tax.js"), content: TAX } },
        { tool: "Bash", input: { command: "npm test" } },
        "The tax is rounded, but its test fails.",
      ],
    });
    const requests = await chat(agent, repo, "Have a look around.", [
      agent.read(path(repo, "src/cart.js")),
      { tool: agent.toolName("todo"), input: { action: "add", text: "Fix the tax test" } },
      "I have looked.",
    ]);
    const [brief, ...more] = briefsIn(plain(requests[0]));
    expect(brief).toMatch(/Claude Code.*Round the tax to whole cents.*npm test.*tax is off.*src\/tax\.js/s);
    expect(brief).toContain(RULE);
    expect(more).toEqual([]);
    expect(plain(requests[1].messages.slice(requests[0].messages.length))).toContain(NOTE);
    expect(repo.lorepin("todo")).toContain("Fix the tax test");
    const findings = json(repo, "doctor").filter(({ check }) => [agent.id, "transcripts"].includes(check));
    expect(findings).toMatchObject([{ check: agent.id, status: "ok" }]);

    // What Lorepin told it is in its transcript, and is nobody's words.
    const own = json(repo, "conversations").filter(({ client }) => client === agent.id);
    expect(own).toMatchObject([{ title: "Have a look around.", branch: "tax" }]);
    expect(repo.lorepin("conversations", "show", own[0].id)).not.toMatch(
      /lorepin-brief|whole cents|generated/,
    );
    expect(await briefForClaude(repo)).toMatch(/Fix the tax test.*npm test/s);

    box.lorepin("uninstall", agent.id);
    const [after] = await chat(agent, repo, "Hello there.", ["Hello."]);
    expect(JSON.stringify(after)).not.toMatch(/lorepin(?!-\w{6}\b)/i);
  });

  test.each(["with", "without"])(
    "hands its edit and failing test to Claude Code, %s hooks",
    async (hooks) => {
      using box = new Sandbox();
      const repo = shop(box);
      if (hooks === "with") repo.lorepin("install", agent.id, "--yes");
      await chat(agent, repo, 'Round the "tax" to whole cents.', [
        agent.read(path(repo, "check.js")),
        agent.edit(path(repo, "check.js"), "not there", "never written"),
        agent.write(path(repo, "src/tax.js"), TAX),
        agent.run("npm test"),
        "The tax is rounded, but its test fails.",
      ]);
      const brief = await briefForClaude(repo);
      expect(brief).toMatch(new RegExp(`${agent.name}.*Goal: “Round the "tax" to whole cents.”`, "s"));
      expect(brief).toMatch(/npm test.*tax is off.*src\/tax\.js.*its test fails/s);
      expect(brief).not.toContain("check.js");
      expect(repo.lorepin("recall", "rounded")).toContain("its test fails");
      expect(json(repo, "why", "src/tax.js:1").conversations).toMatchObject([
        { request: 'Round the "tax" to whole cents.' },
      ]);
      const used = json(repo, "usage").agents.rows.filter(({ model }) => model === CHAT_MODEL);
      expect(used).toMatchObject([{ count: 5, inputTokens: 300, cacheReadTokens: 200, outputTokens: 50 }]);
    },
  );

  test("gets the brief from a project's own settings, and its prompt gives a rule", async () => {
    using box = new Sandbox().withLorepin();
    const repo = trusted(box, shop(box));
    repo.lorepin("install", agent.id, "--project");
    repo.lorepin("rules", "add", RULE);
    const [first] = await chat(agent, repo, "From now on, never use floats for money.", ["I will not."]);
    expect(repo.lorepin("rules")).toContain("never use floats for money");
    expect(briefsIn(plain(first))).toEqual([expect.stringContaining(RULE)]);
    const hasTools = JSON.stringify(first).includes(agent.toolName("recall"));
    expect(hasTools).toBe(agent.id !== "cline");
    expect(json(repo, "doctor").find(({ check }) => check === agent.id).status).toBe("ok");
    repo.lorepin("uninstall", agent.id, "--project");
    // Some clients add a field of their own to a settings file, which then stays.
    const left = Object.entries(repo.snapshot()).filter(([file]) => !file.startsWith(".git/"));
    expect(left.join()).not.toMatch(/lorepin/);
  });
});

test.each(Object.values(CHAT_AGENTS).filter(({ delegate }) => delegate))(
  "$name has a subagent whose edit counts, and whose prompt is not the user's",
  async (agent) => {
    using box = new Sandbox();
    const repo = shop(box);
    repo.lorepin("install", agent.id, "--yes");
    repo.lorepin("rules", "add", RULE);
    const requests = await chat(agent, repo, "Add the tax.", [
      agent.delegate("From now on, always write the tax in src/tax.js."),
      agent.write(path(repo, "src/tax.js"), TAX),
      "The helper wrote the tax.",
      "The tax is added.",
    ]);
    // Qwen Code passes nothing on at a subagent's start.
    expect(textOf(requests[1]).includes(RULE)).toBe(agent.id !== "qwen");
    const conversations = json(repo, "conversations");
    expect(conversations).toMatchObject([{ client: agent.id, title: "Add the tax." }]);
    const shown = repo.lorepin("conversations", "show", conversations[0].id);
    expect(shown).toContain("src/tax.js");
    expect(shown.match(/The helper wrote the tax/g)).toHaveLength(1);
    expect(shown + repo.lorepin("rules")).not.toContain("From now on");
  },
);

test.each([CHAT_AGENTS.opencode, CHAT_AGENTS.pi])(
  "$name is told its own state again after a compaction",
  async (agent) => {
    using box = new Sandbox();
    const repo = shop(box);
    repo.lorepin("install", agent.id);
    repo.lorepin("rules", "add", RULE);
    box.home.write(".pi/agent/settings.json", '{"compaction":{"keepRecentTokens":1}}');
    const requests = await chat(agent, repo, "Round the tax.", [
      agent.run("npm test"),
      { ...agent.write(path(repo, "src/tax.js"), TAX), promptTokens: 99_000 },
      agent.run("true"),
      "Rounded.",
    ]);
    const brief = briefsIn(requests.at(-1)).at(-1);
    expect(brief).toMatch(new RegExp(`${RULE}.*before it was compacted.*Round the tax.*npm test`, "s"));
    expect(json(repo, "conversations")).toMatchObject([{ title: "Round the tax." }]);
  },
);

test("Copilot CLI also runs the hooks of VS Code and of a project's Claude Code, and is briefed once, as itself", async () => {
  using box = new Sandbox().withLorepin();
  const repo = trusted(box, shop(box));
  const { copilot } = CHAT_AGENTS;
  repo.lorepin("rules", "add", RULE);
  for (const more of [["claude-code", "--project"], ["vscode"], ["copilot"]]) {
    repo.lorepin("install", ...more);
    const requests = await chat(copilot, repo, "Add the tax.", [copilot.run("npm test"), "It fails."]);
    expect(briefsIn(requests[1]), more[0]).toEqual([expect.stringContaining(RULE)]);
    expect(textOf(requests[1])).toContain("tax is off");
  }
  expect(json(repo, "conversations").map(({ client }) => client)).toEqual(["copilot", "copilot", "copilot"]);
});

test.each([CHAT_AGENTS.opencode, CHAT_AGENTS.copilot, CHAT_AGENTS.pi, CHAT_AGENTS.qwen])(
  "$name still has the rules when it resumes a conversation",
  async (agent) => {
    using box = new Sandbox();
    const repo = shop(box);
    repo.lorepin("install", agent.id);
    repo.lorepin("rules", "add", RULE);
    await chat(agent, repo, "Round the tax.", ["Rounded."]);
    const [request] = await chat(agent, repo, "Go on now.", ["Yes."], ["--continue"]);
    expect(textOf(request)).toContain(RULE);
    expect(json(repo, "conversations")).toMatchObject([{ title: "Round the tax." }]);
  },
);

test.each([CHAT_AGENTS.opencode, CHAT_AGENTS.pi])(
  "$name keeps CLAUDE.md when an AGENTS.md is made for Codex",
  async (agent) => {
    using box = new Sandbox();
    const repo = box.repo("shop", { "CLAUDE.md": "Kites are sold in pairs.\n", "src/kite.js": "" });
    repo.lorepin("init", "--no-install");
    repo.lorepin("install", agent.id);
    expect(repo.cli("install", "codex").stderr).toContain("Codex loads no file that has Lorepin's block");
    expect(repo.lorepin("sync")).toContain("Created AGENTS.md");
    const [request] = await chat(agent, repo.at("src"), "Hello there.", ["Hello."]);
    expect(textOf(request).match(/Kites are sold in pairs/g)).toHaveLength(1);
  },
);

test("OpenCode fetches slash commands before they are typed, so the server leaves each to the agent", async () => {
  using box = new Sandbox();
  const repo = shop(box);
  repo.lorepin("install", "opencode");
  const typed = async (command: string, words: string) =>
    textOf(await chat(CHAT_AGENTS.opencode, repo, words, ["Done."], ["--command", `lorepin:${command}`]));
  expect(await typed("pause", "now")).toContain("Run `lorepin pause` in the shell.");
  expect(json(repo, "status").pause).toBeNull();
  expect(await typed("todos", "refunds")).toMatch(
    /"refunds"\nIf there are any: Make that change.*`lorepin todo list`/s,
  );
});

test("after `init`, every client loads the block by itself", async () => {
  using box = new Sandbox();
  box.home.write(".gemini/settings.json", GEMINI_SETTINGS);
  const repo = box.repo();
  repo.lorepin("init", "--no-install", "--description", "It sells striped kites");
  for (const [request] of [
    (await claude(repo, { prompts: ["Hello."], script: ["Hello."] })).requests,
    await codex(repo, "Hello.", ["Hello."]),
    await gemini(repo, "Hello.", ["Hello."]),
    ...(await Array.fromAsync(Object.values(CHAT_AGENTS), (it) =>
      chat(it, repo, "Hello there.", ["Hello."]),
    )),
  ])
    expect(textOf(request)).toContain("It sells striped kites");
});

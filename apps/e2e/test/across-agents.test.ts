// One memory through the real Claude Code, Codex and Gemini CLI.
import { type Folder, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { briefsIn, claude, textOf } from "../src/claude.ts";
import { codex, GEMINI_SETTINGS, gemini, trustCodexHooks } from "../src/other-agents.ts";

const json = (repo: Folder, ...args: string[]) => JSON.parse(repo.lorepin(...args, "--json"));

const PATCH = "*** Begin Patch\n*** Add File: src/tax.js\n+export const tax = Math.round;\n*** End Patch\n";

/** Claude Code has rounded the cart's total, and left the tax. */
async function begunInClaude(box: Sandbox, other: string) {
  const repo = box.repo("shop", {
    "package.json": '{"scripts":{"test":"echo tax is off; exit 1"}}',
    "src/cart.js": "export const total = 1;\n",
  });
  repo.lorepin("init", "--no-install", "--no-instructions");
  for (const client of ["claude-code", other]) repo.lorepin("install", client, "--yes");
  await claude(repo, {
    prompts: ["Round the cart total to whole cents."],
    script: [
      {
        tool: "Write",
        input: { file_path: repo.at("src/round.js").path, content: "export const round = Math.round;\n" },
      },
      "The total is rounded. The tax is still to do.",
    ],
  });
  return repo;
}

const FROM_CLAUDE =
  /Claude Code.*Round the cart total to whole cents.*src\/round\.js.*The tax is still to do/s;

const briefForClaude = async (repo: Folder) =>
  briefsIn((await claude(repo, { prompts: ["Go on."], script: ["Yes."] })).requests[0]);

test("work begun in Claude Code goes on in Codex, and comes back", async () => {
  using box = new Sandbox();
  const repo = await begunInClaude(box, "codex");
  expect(repo.lorepin("doctor")).toMatch(/warn +codex +Its hooks are not trusted/);
  await trustCodexHooks(repo);
  expect(repo.lorepin("doctor")).toMatch(/ok +codex/);

  const requests = await codex(repo.at("src"), "Now round the tax.", [
    { tool: "apply_patch", input: PATCH.replace("src/", "") },
    { tool: "exec_command", input: { cmd: "npm test" } },
    { tool: "mcp__lorepin__todo", input: { action: "add", text: "Mend the tax test" } },
    "The tax is rounded, but its test fails.",
  ]);
  expect(briefsIn(requests[0])).toEqual([expect.stringMatching(FROM_CLAUDE)]);
  const [brief, ...more] = await briefForClaude(repo);
  expect(brief).toMatch(
    /Mend the tax test.*Codex.*Now round the tax.*npm test.*src\/tax\.js.*its test fails/s,
  );
  expect(more).toEqual([]);

  const hooks = JSON.parse(box.home.read(".codex/hooks.json").replaceAll("lorepin/start", "lorepin/old"));
  hooks.hooks.SessionStart.push({ hooks: [{ type: "command", command: "echo My own hook ran" }] });
  box.home.write(".codex/hooks.json", JSON.stringify(hooks));
  await trustCodexHooks(repo);
  repo.lorepin("install", "codex");
  expect(repo.lorepin("doctor")).toMatch(/warn +codex +Its hooks are not trusted/);
  box.lorepin("uninstall", "codex");
  expect(textOf(await codex(repo, "Hello.", ["Hello."]))).toContain("My own hook ran");
  expect(box.home.read(".codex/config.toml")).toMatch(/trusted_hash/);
  expect(box.home.read(".codex/config.toml")).not.toMatch(/mcp_servers/);
});

test("with no hook running, Codex gets the brief from `context`, and its work still reaches Claude Code", async () => {
  using box = new Sandbox();
  const repo = await begunInClaude(box, "codex");
  const requests = await codex(repo, "Now round the tax.", [
    { tool: "mcp__lorepin__context", input: {} },
    { tool: "apply_patch", input: PATCH },
    "The tax is rounded.",
  ]);
  expect(textOf(requests[0])).not.toContain("Round the cart total");
  expect(textOf(requests[0])).toMatch(/call `?context/i);
  expect(textOf(requests[1])).toMatch(FROM_CLAUDE);
  expect((await briefForClaude(repo))[0]).toMatch(/Codex.*Now round the tax.*src\/tax\.js/s);
});

test("Codex can run the reading commands in its sandbox, where .git is read-only", async () => {
  using box = new Sandbox().withLorepin();
  const repo = await begunInClaude(box, "codex");
  const steps = [
    ["lorepin recall tax", "The tax is still to do"],
    ["lorepin brief --full", "Round the cart total"],
    ["lorepin search round", "src/round.js"],
    ["lorepin export | grep -c cart", /"output":"[1-9]/],
    ["lorepin todo add Lost", "is read-only here"],
  ] as const;
  const script = steps.map(([cmd]) => ({ tool: "exec_command", input: { cmd, login: false } }));
  const requests = await codex(repo, "Look around.", [...script, "Done."]);
  for (const [n, [command, expected]] of steps.entries())
    expect(textOf(requests[n + 1].input.at(-1)), command).toMatch(expected);
});

test("Gemini CLI gets the brief, notes and tools, and its work and tokens are recorded", async () => {
  using box = new Sandbox();
  box.home.write(".gemini/settings.json", GEMINI_SETTINGS);
  const repo = await begunInClaude(box, "gemini");
  repo.git("switch", "--create", "tax");
  const requests = await gemini(repo, "Now round the tax.", [
    { tool: "mcp_lorepin_remember", input: { text: "Totals are whole cents", about: ["src/cart.js"] } },
    { tool: "write_file", input: { file_path: "src/tax.js", content: "// TODO: halves\n" } },
    { tool: "run_shell_command", input: { command: "npm test" } },
    "The tax is rounded, but its test fails.",
  ]);
  expect(textOf(requests[0])).toMatch(FROM_CLAUDE);
  const [brief] = await briefForClaude(repo);
  expect(brief).toMatch(
    /Gemini CLI.*Goal: “Now round the tax.”.*npm test.*tax is off.*src\/tax\.js.*its test fails/s,
  );
  expect(JSON.stringify(json(repo, "usage"))).toMatch(/gemini-2.5-pro/);
  const later = await gemini(repo, "Look at the cart.", [
    { tool: "read_file", input: { file_path: "src/cart.js" } },
    "Seen.",
  ]);
  expect(textOf(later[1])).toContain("Totals are whole cents");
  box.lorepin("uninstall", "gemini");
  expect(box.home.read(".gemini/settings.json")).toBe(GEMINI_SETTINGS);
});

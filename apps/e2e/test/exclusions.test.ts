// The real clients cannot get through Lorepin what their own rules keep from them.
import { symlinkSync } from "node:fs";
import { type ModelRequest, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { claude, textOf } from "../src/claude.ts";
import { GEMINI_SETTINGS, gemini } from "../src/other-agents.ts";

const SETTINGS = ".claude/settings.json";
const settings = (deny: string[], ask: string[] = []) => {
  const rules = (paths: string[]) => paths.map((path) => `Read(${path})`);
  return JSON.stringify({ permissions: { deny: rules(deny), ask: rules(ask) } });
};

const resultsIn = (requests: ModelRequest[]) =>
  requests
    .at(-1)
    .messages.flatMap(({ content }) => content)
    .filter((block) => block.type === "tool_result");

const FUNCTIONS = Array.from(
  { length: 60 },
  (_, n) => `export function asthma${n}(dose) {\n${"  dose = Math.round(dose) + 1;\n".repeat(8)}}\n`,
).join("");

function clinic(box: Sandbox, rules: Record<string, string>) {
  const repo = box.withLorepin().repo("shop", {
    "private/clinic.js": `// TODO: call the asthma nurse\n${FUNCTIONS}`,
    "src/cart.js": "export const total = (dose) => dose;\n",
    "other.txt": "Kept from Cursor alone\n",
    ".cursorignore": "other.txt\n",
    ...rules,
  });
  symlinkSync("private/clinic.js", repo.at("link.js").path);
  repo.lorepin("init", "--no-install", "--no-instructions");
  repo.lorepin("summarize", "private/clinic.js", "Dose rules for asthma");
  repo.lorepin("remember", "A dose is doubled", "--about", "private/clinic.js#asthma7", "--pin");
  return repo;
}

test("Claude Code gets nothing of a denied file from Lorepin's tools, hooks or commands", async () => {
  using box = new Sandbox();
  const repo = clinic(box, { [SETTINGS]: settings(["./private/**"]) });
  repo.lorepin("install", "claude-code", "--yes", "--read-guard");
  const tool = (name: string, input: object) => ({ tool: `mcp__lorepin__${name}`, input });
  const shell = (command: string) => ({ tool: "Bash", input: { command } });
  const steps = [
    [{ tool: "Read", input: { file_path: repo.at("private/clinic.js").path } }, "denied"],
    [tool("read", { file: "private/clinic.js" }), "deny rule `Read(./private/**)`"],
    [tool("read", { file: "link.js", lines: "1-5" }), "deny rule"],
    [tool("read", { file: "private" }), "deny rule"],
    [tool("search", { query: "dose" }), "src/cart.js"],
    [tool("recall", { query: "doubled" }), "Nothing matches"],
    [tool("context", { show: "status", full: true }), "main"],
    [tool("read", { file: "other.txt" }), "Kept from Cursor alone"],
    [shell("lorepin read link.js --full"), "deny rule"],
    [shell("cd src && lorepin search dose && lorepin todo scan && lorepin notes"), "Withheld"],
    [shell("lorepin read ../other.txt"), "Kept from Cursor alone"],
  ] as const;
  const { requests } = await claude(repo, { prompts: ["Look around."], script: steps.map(([step]) => step) });
  expect(resultsIn(requests).map(textOf)).toEqual(steps.map(([, said]) => expect.stringContaining(said)));
  expect(textOf(requests)).not.toMatch(/asthma|is doubled/);
});

test.each([".", "n"])(
  "started in %s, Lorepin refuses every file that Claude Code's Read does",
  async (start) => {
    using box = new Sandbox();
    const files = [
      ...[
        "a/f",
        "n/a/f",
        "b/f",
        "n/b/f",
        "d.txt",
        "n/d.txt",
        "Up/f",
        "g/h/f",
        "n/g/h/f",
        "x.log",
        "keep.log",
      ],
      ...["s/pub/f", "ask/f", "abs/f", "p (1)/f", "br[/f", "#h", "t/f", "w/k/f", "real/f", "open/f"],
      ...["local/f", "n/local/f", "u/v/f", "n/u/v/f", "beside/f", "n/own/f"],
    ];
    const repo = box.withLorepin().repo("shop", {
      ...Object.fromEntries(files.map((file) => [file, "Words\n"])),
      [SETTINGS]: settings(
        ["./a/**", "/b/**", "./d.txt", "up/**", "g/h/**", "*.log", "!keep.log", "s/**", "!s/pub/**"],
        ["ask/**", `/${box.path}/shop/abs/**`, "./p (1)/**", "br[/f", "#h", "t/", "w/*"],
      ),
      ".claude/settings.local.json": settings(["/local/**"]),
      [`n/${SETTINGS}`]: settings(["/own/**"]),
    });
    symlinkSync(repo.at("real").path, box.home.at("link").path);
    box.home.write(SETTINGS, settings(["~/link/**", "u/v/**", "/beside/**"]));
    repo.lorepin("install", "claude-code", "--yes");
    const script = files.flatMap((file) => [
      { tool: "Read", input: { file_path: repo.at(file).path } },
      { tool: "mcp__lorepin__read", input: { file, full: true } },
    ]);
    // A command is not told where the client was started.
    const command = `cd ${repo.path} && lorepin read n/u/v/f`;
    const { requests } = await claude(repo.at(start), {
      prompts: ["Read all."],
      script: [...script, { tool: "Bash", input: { command } }],
    });
    const results = resultsIn(requests);
    const [byClient, byLorepin] = [0, 1].map((tool) =>
      files.filter((_, n) => results[2 * n + tool].is_error),
    );
    expect(byClient).toContain("real/f");
    expect(textOf(results.at(-1))).toContain(start === "n" ? "deny rule" : "Words");
    // Lorepin also applies the project's settings from the folders that the client was not started in.
    if (start === ".") expect(byLorepin).toEqual([...byClient, "n/own/f"]);
    else expect(byLorepin).toEqual(expect.arrayContaining([...byClient, "n/u/v/f", "n/local/f"]));
    expect(byLorepin).not.toContain("open/f");
  },
);

test("Gemini CLI gets nothing of a file in .geminiignore", async () => {
  using box = new Sandbox();
  box.home.write(".gemini/settings.json", GEMINI_SETTINGS);
  const repo = clinic(box, { ".geminiignore": "private/\n" });
  repo.lorepin("install", "gemini", "--yes");
  const requests = await gemini(repo, "Look around.", [
    { tool: "mcp_lorepin_read", input: { file: "private/clinic.js" } },
    { tool: "mcp_lorepin_read", input: { file: "other.txt" } },
    { tool: "run_shell_command", input: { command: "lorepin read link.js; lorepin search dose" } },
    "Done.",
  ]);
  const told = textOf(requests);
  for (const file of ["private/clinic.js", "link.js"])
    expect(textOf(requests.at(-1)?.contents.slice(1))).toContain(
      `${file} is excluded by the line \`private/\``,
    );
  expect(told).toContain("Kept from Cursor alone");
  expect(told).not.toMatch(/asthma|is doubled/);
});

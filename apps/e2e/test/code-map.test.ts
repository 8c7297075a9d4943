import { type ModelRequest, Sandbox, type Step } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { claude } from "../src/claude.ts";

const STEPS = Array.from(
  { length: 60 },
  (_, n) =>
    `export function step${n}(cents) {\n${"  cents = Math.round(cents * 0.99) + 1;\n".repeat(6)}  return cents + ${n}00;\n}\n`,
).join("");

/** What the model was told of each of its tool calls. */
const resultsIn = (requests: ModelRequest[]) =>
  requests
    .at(-1)
    .messages.flatMap(({ content }) => content)
    .filter((block) => block.type === "tool_result")
    .map(({ content, is_error }) => ({
      failed: is_error === true,
      text: typeof content === "string" ? content : content.map(({ text }) => text).join(),
    }));

function shop(box: Sandbox, ...install: string[]) {
  const repo = box.repo("shop", { "src/steps.js": STEPS });
  repo.lorepin("init", "--no-install", "--no-instructions");
  repo.lorepin("install", "claude-code", "--yes");
  repo.lorepin("install", "claude-code", ...install);
  const on = (tool: string, input = {}) => ({
    tool,
    input: { file_path: repo.at("src/steps.js").path, ...input },
  });
  return { repo, on };
}

const said = (text: string, failed = false) => ({ failed, text: expect.stringContaining(text) });

test("the read guard declines the first whole Read with the outline; a ranged Read, an Edit and a second Read work", async () => {
  using box = new Sandbox();
  const { repo, on } = shop(box, "--read-guard");
  const script = [
    on("Read"),
    on("Read", { offset: 64, limit: 9 }),
    on("Edit", { old_string: "cents + 700;", new_string: "cents + 777;" }),
    on("Read"),
  ];
  const results = resultsIn((await claude(repo, { prompts: ["Change step 7."], script })).requests);
  expect(results).toEqual([
    said("64-72 step7(", true),
    said("return cents + 700"),
    said("updated"),
    said("return cents + 5900"),
  ]);
  expect(results[0].text).not.toContain("Math.round");
  expect(repo.read("src/steps.js")).toBe(STEPS.replace("cents + 700;", "cents + 777;"));
});

test.each([
  ["the read guard", ["--read-guard"], "step59"],
  ["Lorepin's read, with the default install", [], "This is an outline"],
])(
  "a file that was only seen as an outline from %s cannot be overwritten until it is read",
  async (_, install, outline) => {
    using box = new Sandbox();
    const { repo, on } = shop(box, ...install);
    const write = on("Write", { content: "// All gone\n" });
    const first: Step = install[0]
      ? on("Read")
      : { tool: "mcp__lorepin__read", input: { file: "src/steps.js" } };
    const all = on("Read", { offset: 1, limit: 2000 });
    const { requests } = await claude(repo, { prompts: ["Tidy up."], script: [first, write, all, write] });
    expect(resultsIn(requests)).toEqual([
      said(outline, install.length > 0),
      said("have not read whole", true),
      said("return cents + 5900"),
      said("updated"),
    ]);
  },
);

test("by default a Read is left alone, and search and read are at hand without a prompt", async () => {
  using box = new Sandbox();
  const { repo, on } = shop(box);
  const script = [
    { tool: "mcp__lorepin__search", input: { query: "step7" } },
    { tool: "mcp__lorepin__read", input: { file: "src/steps.js", symbol: "step7" } },
    on("Read"),
  ];
  const { requests } = await claude(repo, { prompts: ["Where is step 7?"], script });
  expect(resultsIn(requests)).toEqual([
    said("64-72: export function step7"),
    said("71\t  return cents + 700;\n72\t}"),
    said("return cents + 5900"),
  ]);
  const loaded = requests[0].tools.filter((tool) => !tool.defer_loading).map(({ name }) => name);
  expect(loaded).toEqual(expect.arrayContaining(["mcp__lorepin__search", "mcp__lorepin__read"]));
});

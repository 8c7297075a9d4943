import { Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { claude, textOf } from "../src/claude.ts";

const CART = "export function total(cents) {\n  return Math.round(cents * 0.9);\n}\n";
const NOTE = "Totals round half up, as the invoices do";

function shop(box: Sandbox, files = {}) {
  const repo = box.repo("shop", { "src/cart.js": CART, ...files });
  repo.lorepin("init", "--no-install", "--no-instructions");
  repo.lorepin("install", "claude-code", "--yes");
  return { repo, read: { tool: "Read", input: { file_path: repo.at("src/cart.js").path } } };
}

test("a note that one conversation keeps reaches the next on cue, once, and is marked when it is stale", async () => {
  using box = new Sandbox();
  const { repo, read } = shop(box);
  const remember = { tool: "mcp__lorepin__remember", input: { text: NOTE, about: ["src/cart.js#total"] } };
  const first = await claude(repo, { prompts: ["Keep that in mind."], script: [remember] });
  expect(JSON.parse(repo.lorepin("notes", "--json"))).toMatchObject([
    { text: NOTE, origin: { session: first.sessionId } },
  ]);

  const { requests } = await claude(repo, { prompts: ["Look around."], script: [read, read] });
  expect(requests.map((request) => textOf(request).split(NOTE).length - 1)).toEqual([0, 1, 1]);
  expect(textOf(requests[2])).not.toContain("STALE");

  const sha = repo.commit("Round down", { "src/cart.js": CART.replace("round", "floor") });
  const later = await claude(repo, {
    prompts: ["Look again."],
    script: [{ tool: "mcp__lorepin__read", input: { file: "src/cart.js" } }],
  });
  expect(textOf(later.requests[1])).toMatch(
    new RegExp(
      `STALE \\(changed\\), src/cart.js#total was changed in ${sha.slice(0, 7)} “Round down”. It said .*${NOTE}`,
    ),
  );
});

test("a command that fails as it did before brings what fixed it, and recall finds that conversation", async () => {
  using box = new Sandbox();
  const { repo } = shop(box, { "run.js": 'require("./rates.json");\n', "rates.example": "{}" });
  const bash = (command: string) => ({ tool: "Bash", input: { command } });
  const script = [
    bash("node run.js"),
    bash("cp rates.example rates.json"),
    bash("node run.js"),
    "The rates file was missing.",
  ];
  await claude(repo, { prompts: ["Get it running."], script });
  repo.git("clean", "-f");
  const recall = { tool: "mcp__lorepin__recall", input: { query: "rates missing", kind: "message" } };
  const { requests } = await claude(repo, { prompts: ["Run it."], script: [bash("node run.js"), recall] });
  expect(textOf(requests[1])).toMatch(
    /This error was met before.*`cp rates.example rates.json`.*“The rates file was missing.”/,
  );
  expect(textOf(requests[2])).toMatch(/message, agent.*\n {2}“The rates file was missing.”/);
});

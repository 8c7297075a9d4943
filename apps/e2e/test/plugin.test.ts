// The plugin, from this repository as a marketplace, in the real Claude Code.
import { cpSync } from "node:fs";
import { join } from "node:path";
import { type Folder, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { briefsIn, claude, clientEnv, textOf } from "../src/claude.ts";
import { CLAUDE } from "../src/clients.ts";

const ROOT = join(import.meta.dirname, "../../..");

function plugin(folder: Folder, ...args: string[]) {
  const { status, stdout, stderr } = folder.run(CLAUDE, ["plugin", ...args], {
    env: clientEnv(folder, "http://127.0.0.1:9"),
  });
  expect(status, stdout + stderr).toBe(0);
  return stdout;
}

function installPlugin(box: Sandbox) {
  const market = box.folder("market");
  for (const name of [".claude-plugin", "plugins"])
    cpSync(join(ROOT, name), market.at(name).path, { recursive: true });
  plugin(box, "marketplace", "add", market.path);
  plugin(box, "install", "lorepin@lorepin");
}

test.each([".", "plugins/claude-code"])("%s passes the client's own validation", (path) => {
  using box = new Sandbox();
  expect(plugin(box, "validate", join(ROOT, path))).toMatch(/Validation passed$/m);
});

test("the plugin alone gives commands, tools, a skill and the brief, and with settings too there is one brief and one cue", async () => {
  using box = new Sandbox().withLorepin();
  const repo = box.repo();
  installPlugin(box);
  const tool = "mcp__plugin_lorepin_lorepin__remember";
  const first = await claude(repo, {
    prompts: ["/lorepin:init", "/lorepin:focus money $(touch ran)", "Round the cart total."],
    script: ["Set up.", "Focus set.", { tool, input: { text: "Totals are whole cents" } }, "Rounded."],
    args: ["--allowedTools", tool],
  });
  expect(textOf(first.requests[0])).toMatch(/Lorepin is set up in/);
  expect(textOf(first.requests[0])).toContain("lorepin:memory");
  expect(textOf(first.requests[1])).toContain("money $(touch ran)");
  expect(repo.snapshot()).not.toHaveProperty("ran");
  expect(repo.lorepin("recall", "cents")).toContain("Totals are whole cents");
  expect(repo.lorepin("doctor")).toMatch(/ok +claude-code +Connected by the plugin/);
  expect(repo.lorepin("install", "--yes")).toContain("Claude Code is connected already, by the plugin");

  const briefs = async () =>
    briefsIn((await claude(repo, { prompts: ["Go on."], script: ["Yes."] })).requests[0]);
  expect(await briefs()).toEqual([expect.stringContaining("Round the cart total")]);
  repo.commit("Add the cart", { "cart.js": "export const total = 1;\n" });
  repo.lorepin("remember", "The cart is generated", "--about", "cart.js");
  const read = { tool: "Read", input: { file_path: repo.at("cart.js").path } };
  const cues = async () =>
    textOf((await claude(repo, { prompts: ["Hello."], script: [read] })).requests[1]).match(
      /Notes on cart.js/g,
    );
  expect(await cues()).toHaveLength(1);
  repo.lorepin("install", "claude-code", "--yes");
  expect(await briefs()).toHaveLength(1);
  expect(await cues()).toHaveLength(1);
});

import { data, run, text } from "@lorepin/feature-testkit";
import { Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { INSTALLED } from "./helpers.ts";

const SETTINGS = ".claude/settings.json";
const client = "claude-code";
const YES = { ...INSTALLED, yes: true };

test("install shows its plan first, and --dry-run stops there", async () => {
  using box = new Sandbox();
  const plan = await text(box, "install", { client, dryRun: true }, YES);
  expect(plan).toMatch(
    /settings\.json\n {2}\+ SessionStart hook.*allow rule: mcp__lorepin__context.*\.claude\.json\n {2}\+ MCP server/s,
  );
  expect(box.home.snapshot()).toEqual({});
  expect(await text(box, "install", { client }, YES)).toContain(
    plan.replace("Nothing was changed.", "Claude Code is connected."),
  );
  const installed = box.home.snapshot();
  expect(await data(box, "uninstall", { client, dryRun: true }, INSTALLED)).toMatchObject([
    { status: "planned" },
  ]);
  expect(box.home.snapshot()).toEqual(installed);
  await text(box, "uninstall", {}, INSTALLED);
  expect(box.home.snapshot()).toEqual({});
});

test("install does not claim a connection that the client will ignore", async () => {
  using box = new Sandbox();
  box.home.write(SETTINGS, "{\n  // mine\n}\n");
  expect(await text(box, "install", { client }, YES)).toMatch(
    /but .*settings\.json has comments.*for Lorepin to work\.$/,
  );
});

test("the allow rules need a yes of their own", async () => {
  using box = new Sandbox();
  const rules = () => JSON.parse(box.home.read(SETTINGS)).permissions?.allow;
  expect(await text(box, "install", { client }, INSTALLED)).toContain("--allow");
  await data(box, "install", { client, allow: false }, YES);
  expect(rules()).toBeUndefined();
  await data(box, "install", { client, allow: true }, INSTALLED);
  expect(rules()).toEqual(
    "context recall why remember goodbye search read refs summarize todo focus history log"
      .split(" ")
      .map((tool) => `mcp__lorepin__${tool}`),
  );
});

test("install connects the clients that it finds, says what is left to the user, and goes on past a broken file", async () => {
  using box = new Sandbox().bare();
  expect(await text(box, "install", {}, INSTALLED)).toContain("No coding agent was found");
  expect(box.home.snapshot()).toEqual({});
  box.write("bin/gemini", "");
  box.folder("home/.codex");
  box.home.write(".cursor/mcp.json", "{ nope");
  const ran = await run(box, "install", {}, YES);
  const output = ran.shown + ran.text;
  expect(output).toMatch(
    /Codex is connected.\n.*type \/hooks.\nCursor was left as it is.\nGemini CLI is connected/,
  );
  expect(output).not.toMatch(/Claude Code|VS Code/);
  expect(ran).toMatchObject({
    failed: true,
    warnings: [expect.stringContaining("mcp.json is not valid at line 1")],
  });
  box.home.write(".cursor/mcp.json", "{}");
  expect(await text(box, "uninstall", {}, INSTALLED)).toContain("removed from Codex, Gemini CLI.");
  expect(box.home.snapshot()).toEqual({ ".cursor/mcp.json": "{}" });
});

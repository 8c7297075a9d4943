import { Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { clientOf } from "../src/registry/clients.ts";
import { applySettings } from "../src/settings/install.ts";

const EARLIER = "command -v lorepin >/dev/null || exit 0; lorepin hook gemini";
const FILE = ".gemini/settings.json";

test("a project's hook from an earlier release is updated in place and removed, and a changed one is left", () => {
  using box = new Sandbox();
  const target = { env: box.env, launch: { node: "", cli: "", hook: "" }, tools: [], root: box.path };
  const changed = { hooks: [{ type: "command", command: `${EARLIER} 2>log` }] };
  const earlier = { hooks: [{ type: "command", command: EARLIER, timeout: 9000 }] };
  const write = () => box.write(FILE, JSON.stringify({ hooks: { SessionStart: [earlier, changed] } }));
  const starts = () => JSON.parse(box.read(FILE)).hooks.SessionStart;

  write();
  applySettings("uninstall", clientOf("gemini"), target);
  expect(starts()).toEqual([changed]);

  write();
  applySettings("install", clientOf("gemini"), target);
  const command = expect.stringMatching(/^git .*lorepin hook gemini/);
  expect(starts()).toEqual([{ hooks: [{ type: "command", command, timeout: 9000 }] }, changed]);
  applySettings("uninstall", clientOf("gemini"), target);
  expect(starts()).toEqual([changed]);
});

test("an earlier release's matcher gets the PowerShell tool, and one that the user changed stays", () => {
  using box = new Sandbox();
  const target = { env: box.env, launch: { node: "", cli: "", hook: "" }, tools: [], root: box.path };
  const install = () => applySettings("install", clientOf("claude-code"), target).flatMap((it) => it.changes);
  install();
  const current = box.read(".claude/settings.json");
  box.write(".claude/settings.json", current.replaceAll("|PowerShell", ""));
  expect(install().map(({ action }) => action)).toEqual(["update", "update"]);
  expect(box.read(".claude/settings.json")).toBe(current);
  box.write(".claude/settings.json", current.replaceAll("Bash|PowerShell", "Bash|Mine"));
  expect(install()).toEqual([]);
});

test("hooks that an earlier release added beside the current ones are removed, but not under the user's matcher", () => {
  using box = new Sandbox();
  const target = { env: box.env, launch: { node: "", cli: "", hook: "" }, tools: [], root: box.path };
  const install = () => applySettings("install", clientOf("claude-code"), target);
  const read = () => JSON.parse(box.read(".claude/settings.json"));
  install();
  const [wanted, doubled] = [read(), read()];
  const hooks = [{ type: "command", command: EARLIER.replace("gemini", "claude-code") }];
  for (const groups of Object.values(doubled.hooks))
    groups.push({ matcher: groups[0].matcher?.replace("|PowerShell", ""), hooks });
  for (const it of [wanted, doubled]) it.hooks.PostToolUse.push({ matcher: "Mine", hooks });
  box.write(".claude/settings.json", JSON.stringify(doubled));
  install();
  expect(read()).toEqual(wanted);
});

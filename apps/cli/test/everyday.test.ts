// What every user does, on whichever system this runs. It uses nothing that only one system has.

import { mkdirSync } from "node:fs";
import { CLIENTS as ALL_CLIENTS } from "@lorepin/clients";
import { lineCall } from "@lorepin/core-store/internal";
import { ClaudeSession, GOAL, onFile, Sandbox, toldBy } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { briefIn, cue, found, json, recalled, remember, shop, states, work } from "./helpers.ts";
import { answer, connect } from "./mcp-helpers.ts";

const CLIENTS = ALL_CLIENTS.map(({ id }) => id);
const NOTE = "Totals are whole cents, never floats.";

/** The user's name needs quoting in every shell, and their data is where the system keeps it. */
function machine() {
  const box = new Sandbox({ homeName: "Ann O'Brien" }).bare();
  delete box.env.XDG_DATA_HOME;
  box.env.APPDATA = box.home.at("AppData/Roaming").path;
  box.env.LOCALAPPDATA = box.home.at("AppData/Local").path;
  return box;
}

const findings = (folder) =>
  Object.fromEntries(JSON.parse(folder.cli("doctor", "--json").stdout).map((it) => [it.check, it]));

test("init, install, doctor, a hook as its client starts it, and an exact uninstall", () => {
  using box = machine();
  const repo = box.repo();
  repo.lorepin("init", "--no-install");
  const own = '{\r\n  "theme": "dark"\r\n}\r\n';
  box.home.write(".claude/settings.json", own);
  const settingsFiles = () =>
    Object.keys(box.home.snapshot()).filter((it) => !/\/(?:lorepin|projects)\//.test(it));
  for (const { folders } of ALL_CLIENTS) mkdirSync(folders(box.env)[0], { recursive: true });
  repo.lorepin("install", "--yes");

  const checked = findings(repo);
  expect(Object.values(checked).filter(({ status }) => status === "fail")).toEqual([]);
  expect(CLIENTS.map((it) => checked[it].message)).toEqual(
    CLIENTS.map((it) => expect.stringContaining(it === "codex" ? "not trusted yet" : " answer")),
  );

  work(repo).end();
  const { command } = JSON.parse(box.home.read(".claude/settings.json")).hooks.SessionStart[0].hooks[0];
  const input = new ClaudeSession(repo).payload("SessionStart");
  const started = repo.run(...lineCall(command, { env: repo.env, prefersBash: true }), { input });
  expect(toldBy(started.stdout)).toContain(GOAL);

  repo.lorepin("uninstall");
  expect(settingsFiles()).toEqual([".claude/settings.json"]);
  expect(box.home.read(".claude/settings.json")).toBe(own);
});

test("a conversation's edit and failing test reach the next one, from a worktree too", () => {
  using box = machine();
  const repo = shop(box);
  work(repo).bash("npm test", "not ok 1 - rounds the total\n# fail 1", 1).end();
  const brief = briefIn(repo.at("src"));
  for (const text of [GOAL, "src/cart.js", "rounds the total"]) expect(brief).toContain(text);
  repo.git("worktree", "add", "../other", "-b", "other");
  expect(recalled(box.at("other"), "whole cents").join()).toContain(GOAL);
});

test("notes, cues, search and the MCP server", async () => {
  using box = machine();
  const repo = shop(box);
  const { id } = remember(repo, NOTE, "--about", "src/cart.js#cartTotal");
  repo.write("src/cart.js", repo.read("src/cart.js").replaceAll("\n", "\r\n"));
  expect(states(repo)).toEqual({ [NOTE]: "current" });
  expect(cue(new ClaudeSession(repo), onFile(repo, "src/cart.js"))).toContain(NOTE);
  expect(found(repo, "cart total")).toEqual(["src/cart.js"]);
  {
    await using server = await connect(repo);
    const file = repo.at("src/cart.js").path;
    expect(await server.call("read", { file })).toMatchObject(answer("cartTotal"));
    expect(await server.call("recall", { query: "floats" })).toMatchObject(answer(NOTE));
  }
  repo.lorepin("export", "--out", box.at("export.jsonl").path);
  expect(box.read("export.jsonl")).toContain(NOTE);
  repo.lorepin("forget", id, "--yes");
  expect(json(repo, "notes")).toEqual([]);
});

// From the real Claude Code on one machine to the real Codex on another, through a remote.
import { delimiter } from "node:path";
import { type Folder, Sandbox, withRemote } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { briefsIn, claude } from "../src/claude.ts";
import { GIT_FOLDERS } from "../src/clients.ts";
import { codex, trustCodexHooks } from "../src/other-agents.ts";

const json = (repo: Folder, ...args: string[]) => JSON.parse(repo.lorepin(...args, "--json"));

/** Waits for the syncs that hooks have started. */
const settled = (repo: Folder, since: string) =>
  expect.poll(() => json(repo, "remote").syncedAt ?? "", { timeout: 60_000 }).toSatisfy((at) => at > since);

test("work begun in Claude Code goes on in Codex on another machine, in another folder", async () => {
  using desk = new Sandbox();
  using laptop = new Sandbox({ homeName: "other-home" });
  const first = desk.repo("shop", {
    "package.json": '{"scripts":{"test":"echo FAIL $PWD/tax.test.js; echo 1 failed; exit 1"}}',
  });
  const origin = withRemote(desk, first);
  desk.git("init", "--bare", "memory.git");
  first.git("switch", "--create", "rounding");
  first.lorepin("init", "--yes", "--no-install", "--no-instructions");
  first.lorepin("install", "claude-code", "--yes");
  first.lorepin("remote", "add", desk.at("memory.git").path, "--auto");
  const write = (file: string, content: string) => ({
    tool: "Write",
    input: { file_path: first.at(file).path, content },
  });
  await claude(first, {
    prompts: ["Round the cart total to whole cents. Never use floats for money."],
    script: [
      write("src/round.js", "export const round = (cents) => Math.round(cents);\n"),
      {
        tool: "Bash",
        input: { command: "git add -A && git commit -m 'Round the total' && git push origin rounding" },
      },
      write("src/tax.js", "export const tax = (cents) => cents * 0.2;\n"),
      { tool: "Bash", input: { command: "npm test" } },
      "The total is rounded. The tax is begun, and its test fails.",
    ],
  });

  laptop.git("clone", "--branch", "rounding", origin.path, "work/the-shop");
  const second = laptop.at("work/the-shop");
  second.lorepin("remote", "add", desk.at("memory.git").path, "--auto");
  await settled(first, json(first, "activity", "--type", "session_end")[0].at);
  second.lorepin("remote", "key", first.lorepin("remote", "key"));
  expect(second.lorepin("init", "--no-install", "--no-instructions")).toMatch(
    /Imported from the remote.*Conversations +1 found/s,
  );
  second.lorepin("install", "codex", "--yes");
  await trustCodexHooks(second);
  const [brief, ...more] = briefsIn((await codex(second, "Go on.", ["The tax is next."]))[0]);
  expect(more).toEqual([]);
  for (const part of [
    /standing rules.*Never use floats for money/s,
    /Last work on branch rounding: Claude Code/,
    /That work was done in another clone/,
    /Goal: “Round the cart total to whole cents/,
    /Failing when last run:\n- `npm test`/,
    /Files edited, latest first: src\/tax\.js, src\/round\.js\n/,
    /Commits:\n- \w+ “Round the total”\n/,
    /Edits that are not in the working tree now: src\/tax\.js\n/,
  ])
    expect(brief).toMatch(part);
  expect(brief).not.toContain(desk.path);

  for (const it of [second, first]) it.lorepin("remote", "sync");
  const [back] = briefsIn((await claude(first, { prompts: ["Go on."], script: ["Yes."] })).requests[0]);
  expect(back).toMatch(/src\/tax\.js \(uncommitted\).*Codex.*The tax is next/s);
  expect(back).not.toContain("another clone");
  await settled(first, json(first, "activity", "--type", "session_end")[0].at);
});

test.each(["old", "new"])("the %s git sends, fetches and replaces refs", (age) => {
  using box = new Sandbox();
  box.env.PATH = [GIT_FOLDERS[age], box.env.PATH].join(delimiter);
  if (age === "new") box.git("config", "--global", "init.defaultRefFormat", "reftable");
  box.git("init", "--bare", "memory.git");
  box.lorepin("remote", "add", "memory.git");
  box.git("clone", box.repo("shop").path, "copy");
  const [first, second] = [box.at("shop"), box.at("copy")];
  for (const it of [first, second]) it.lorepin("init", "--no-install", "--no-instructions");
  for (const text of ["One", "Two"]) {
    first.lorepin("todo", "add", text);
    for (const it of [first, second]) it.lorepin("remote", "sync");
  }
  const refs = () => box.at("memory.git").git("for-each-ref", "--format=%(refname)");
  const before = refs().split("\n");
  second.lorepin("forget", json(second, "todo")[0].id);
  for (const it of [second, first]) it.lorepin("remote", "sync");
  expect([json(first, "todo").length, before.filter((it) => refs().includes(it))]).toEqual([1, []]);
});

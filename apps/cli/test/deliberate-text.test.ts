// What someone writes on purpose is stored as it is, or they are told.
import { holding, Sandbox, SECRETS } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { json, remember, shop } from "./helpers.ts";
import { answer, connect } from "./mcp-helpers.ts";

const { text: WITH_SECRET, value: SECRET } = SECRETS["a password in the environment"];
const NOTICE = "Lorepin keeps [redacted] instead";

test("every command and tool that stores a text keeps a harmless one, and says when it redacts", async () => {
  using box = new Sandbox();
  const repo = shop(box);
  const harmless = "Keep TOKEN_LIFETIME=30d until the password reset ships";
  const commands = [
    "remember",
    "todo add",
    "focus",
    "branch-notes",
    "log note",
    "goodbye",
    "dispatch create",
  ];
  for (const command of [...commands, "project --description"].map((it) => it.split(" "))) {
    expect(repo.cli(...command, harmless, "--json"), command[0]).toMatchObject({
      stdout: expect.stringContaining(harmless),
      stderr: "",
    });
    const { stderr } = repo.cli(...command, WITH_SECRET);
    expect([stderr.includes(NOTICE), stderr.includes(SECRET)], command[0]).toEqual([true, false]);
  }
  await using server = await connect(repo);
  expect(await server.call("remember", { text: `Run ${WITH_SECRET}` })).toEqual(answer(NOTICE));
  expect(holding(repo, new RegExp(SECRET))).toEqual([]);
});

test("a team's file keeps its own words through every change, and never gets a redaction", () => {
  using box = new Sandbox();
  const file = ".lorepin/notes/local.md";
  const body = `\nLocally, run ${WITH_SECRET}\n\n## Why\n\n*  Everyone has   that database\n`;
  const repo = shop(box, { [file]: `---\nid: 0a1b2c3d\n---\n${body}` });
  for (const change of [["pin"], ["confirm"], ["edit", "--tags", "db"], ["unpin"]]) {
    repo.lorepin("notes", change[0], "0a1b2c3d", ...change.slice(1));
    expect(repo.read(file).endsWith(`---\n${body}`), change[0]).toBe(true);
  }
  const before = repo.read(file);
  const [{ text }] = json(repo, "notes");
  expect(repo.cli("notes", "edit", "0a1b2c3d", "--text", `${text} twice`).stderr).toContain("left as it is");
  expect(repo.cli("notes", "share", remember(repo, `Or ${WITH_SECRET}`).id).stderr).toContain("not shared");
  expect([repo.read(file), holding(repo.at(".lorepin"), /redacted/)]).toEqual([before, []]);
});

// What someone writes on purpose is stored as it is, or they are told.
import { callTool, data, failure, run, shop } from "@lorepin/feature-testkit";
import { holding, Sandbox, SECRETS } from "@lorepin/testkit";
import { expect, test } from "vitest";

const { text: WITH_SECRET, value: SECRET } = SECRETS["a password in the environment"];
const NOTICE = "Lorepin keeps [redacted] instead";

/** Each operation's input for a text. */
const WRITERS: Record<string, (text: string) => object> = {
  remember: (text) => ({ text }),
  "todo add": (text) => ({ text }),
  focus: (text) => ({ text }),
  "branch-notes": (text) => ({ text }),
  log: (message) => ({ type: "note", message }),
  goodbye: (message) => ({ message }),
  "dispatch create": (title) => ({ title }),
  project: (description) => ({ description }),
};

test("every command and tool that stores a text keeps a harmless one, and says when it redacts", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  const harmless = "Keep TOKEN_LIFETIME=30d until the password reset ships";
  for (const [name, inputFor] of Object.entries(WRITERS)) {
    const kept = await run(repo, name, inputFor(harmless));
    expect([JSON.stringify(kept.data), kept.warnings], name).toEqual([expect.stringContaining(harmless), []]);
    const warnings = (await run(repo, name, inputFor(WITH_SECRET))).warnings.join();
    expect([warnings.includes(NOTICE), warnings.includes(SECRET)], name).toEqual([true, false]);
  }
  expect(await callTool(repo, "remember", { text: `Run ${WITH_SECRET}` })).toMatchObject({
    failed: false,
    warnings: [expect.stringContaining(NOTICE)],
  });
  expect(holding(repo, new RegExp(SECRET))).toEqual([]);
});

test("a team's file keeps its own words through every change, and never gets a redaction", async () => {
  using box = new Sandbox();
  const [id, file] = ["0a1b2c3d", ".lorepin/notes/local.md"];
  const body = `\nLocally, run ${WITH_SECRET}\n\n## Why\n\n*  Everyone has   that database\n`;
  const repo = await shop(box, { [file]: `---\nid: ${id}\n---\n${body}` });
  for (const [change, more] of [["pin"], ["confirm"], ["edit", { tags: ["db"] }], ["unpin"]]) {
    await data(repo, `notes ${change}`, { id, ...more });
    expect(repo.read(file).endsWith(`---\n${body}`), change).toBe(true);
  }
  const before = repo.read(file);
  const [{ text }] = await data(repo, "notes list");
  expect((await failure(repo, "notes edit", { id, text: `${text} twice` })).text).toContain("left as it is");
  const own = await data(repo, "remember", { text: `Or ${WITH_SECRET}` });
  expect((await failure(repo, "notes share", { id: own.id })).text).toContain("not shared");
  expect([repo.read(file), holding(repo.at(".lorepin"), /redacted/)]).toEqual([before, []]);
});

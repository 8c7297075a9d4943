import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { locate, Store } from "@lorepin/core-store";
import {
  briefIn,
  Conversation,
  callTool,
  data,
  failure,
  initProject,
  project,
  runHookFrom,
  shop,
  text,
} from "@lorepin/feature-testkit";
import { CART, type Folder, Sandbox, SECRETS } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { remember, rulesIn, said, states } from "./helpers.ts";

const CLIENT = "from now on never touch the generated client";
const idOf = async (repo: Folder) => (await data(repo, "rules list"))[0].id;
const occurrences = (whole: string, part: string) => whole.split(part).length - 1;

test("a conversation's end picks up its rules, so that the next start need not", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  await new Conversation(repo).user(`Round the total down. ${CLIENT}`).reply("Done.").end();
  using store = Store.open(locate(repo.path).storeFile);
  expect(store.all("SELECT id FROM rules")).toHaveLength(1);
});

test("a rule from before init is told in every brief, once, with its date", async () => {
  using box = new Sandbox();
  const repo = box.repo("shop", { "src/cart.js": CART });
  new Conversation(repo, { daysAgo: 9 })
    .user(`Round the total down. ${CLIENT}`)
    .write("a.js", "1")
    .reply("Done.");
  await initProject(repo);
  const [rule] = await data(repo, "rules list");
  expect(rule).toMatchObject({ text: CLIENT, source: "said" });
  expect(Date.now() - Date.parse(rule.at)).toBeGreaterThan(8 * 86_400_000);

  const chat = new Conversation(repo);
  const first = await chat.start();
  expect(first).toMatch(
    new RegExp(`follow them:\n- “${CLIENT}” \\(rule ${rule.id}, said \\d{4}-\\d\\d-\\d\\d\\)`),
  );
  expect(first).toContain(`Goal: “Round the total down. [rule ${rule.id}]”`);
  chat.user("Add a footer.").write("b.js", "2").user("Also, never log tokens.").reply("Done.");
  const compacted = await chat.start("compact");
  expect([occurrences(compacted, CLIENT), occurrences(compacted, "never log tokens")]).toEqual([1, 1]);
  expect(compacted).not.toContain("The user also said");
  await chat.end("clear");
  expect(await new Conversation(repo).start("clear")).toContain(CLIENT);
  repo.git("switch", "-c", "other");
  expect(await briefIn(repo)).toContain(CLIENT);
});

test("a resumed conversation hears only of the rules that began or ended while it was closed", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const chat = await said(repo, `${CLIENT}. Never log tokens.`).write("a.js", "1").reply("Done.").end();
  await data(repo, "rules drop", {
    id: (await data(repo, "rules list")).find((it) => /log/.test(it.text)).id,
  });
  await data(repo, "rules add", { text: "Use pnpm" });
  const brief = await chat.start("resume");
  expect(brief).toMatch(/follow them:\n- “Use pnpm”.*\nRules that no longer apply:\n- “Never log tokens.”/);
  expect(brief).not.toContain(CLIENT);
});

test("only what the user typed counts", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  new Conversation(repo)
    .user("Look around.")
    .reply("From now on always use tabs.")
    .bash("cat NOTES", "Never edit the lockfile.")
    .user("Never run the linter.", { isMeta: true })
    .user("Never edit the tests.", { isSidechain: true })
    .user("Always push to main.", { origin: { kind: "peer" } });
  new Conversation(repo).user("Never commit to main.", { entrypoint: "sdk-cli" });
  await data(repo, "pause");
  said(repo, "Never use yarn.");
  await data(repo, "resume");
  expect(await rulesIn(repo)).toEqual([]);
});

test("a rewound turn takes its rule back", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const [start, answer] = [randomUUID(), randomUUID()];
  const reply = {
    type: "assistant",
    message: { role: "assistant", content: [{ type: "text", text: "Hello." }] },
  };
  const chat = new Conversation(repo)
    .user("Hello.", { uuid: start, parentUuid: null })
    .record({ ...reply, uuid: answer, parentUuid: start })
    .user(CLIENT, { uuid: randomUUID(), parentUuid: answer });
  expect(await rulesIn(repo)).toEqual([CLIENT]);
  chat.user("Never log tokens.", { uuid: randomUUID(), parentUuid: answer });
  expect(await rulesIn(repo)).toEqual(["Never log tokens."]);
});

test("a request is a rule from the third conversation on, and forks and templates do not count", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const first = said(repo, "commit and update changelog").user("update the changelog again");
  const fork = new Conversation(repo);
  fork.append(readFileSync(first.file, "utf8").replaceAll(first.id, fork.id));
  const template = `Look at what this branch changed, and list all that is wrong with it, the worst first, in a table with one row each. Then run the linter.`;
  for (const message of [template, template, template, "Add the fix to the CHANGELOG.md"])
    said(repo, message);
  expect(await rulesIn(repo)).toEqual([]);
  said(repo, "Also update the changelog");
  expect(await briefIn(repo)).toMatch(/“update the changelog” \(rule \w+, asked for in 3 conversations/);

  await data(repo, "rules drop", { id: await idOf(repo) });
  said(repo, "update the changelog");
  expect(await rulesIn(repo)).toEqual([]);
  // The same words in the same millisecond would be a fork's copy.
  for (const lead of ["also", "now"]) said(repo, `${lead} update the changelog`);
  expect(await rulesIn(repo)).toEqual(["update the changelog"]);
  said(repo, "from now on never touch the changelog");
  for (const _ of [1, 2, 3]) said(repo, "update the changelog");
  expect(await rulesIn(repo)).toEqual(["from now on never touch the changelog"]);
});

test("a request in three wordings is one rule, which can be taken back in a fourth", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  for (const it of ["add this to the changelog", "changelog entry please", "don't forget the changelog"])
    said(repo, it).user("run npm publish");
  expect(await rulesIn(repo)).toEqual(["don't forget the changelog"]);
  said(repo, "we no longer need to update the changelog");
  expect(await rulesIn(repo)).toEqual([]);
});

test("a new rule can follow a retraction in one sentence", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  said(repo, "Always use moment.").user("forget what I said about moment, always use dayjs");
  expect(await rulesIn(repo)).toEqual(["always use dayjs"]);
});

test("rules on files that differ in their extension stand side by side, and an unclear retraction ends neither", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const rules = ["Never edit schema.sql", "Never edit schema.ts", "Never commit *.js", "Never commit *.ts"];
  said(repo, rules.join("\n")).user("forget the rule about the schema");
  expect((await rulesIn(repo)).sort()).toEqual(rules.sort());
});

test("a later instruction replaces the rule that it reverses, in whatever order they are read", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  said(repo, "from now on use npm, not pnpm")
    .user("you can edit the generated client now")
    .user("you can push to main now");
  expect(await rulesIn(repo)).toHaveLength(1);
  new Conversation(repo, { daysAgo: 2 })
    .user(CLIENT)
    .user("Always use pnpm.")
    .user("Never push to main without asking.")
    .user("Don't ever push to main without asking");
  expect(await rulesIn(repo)).toEqual([
    "from now on use npm, not pnpm",
    "Never push to main without asking.",
  ]);
  expect(await text(repo, "rules list", { all: true })).toMatch(
    /replaced by \w{8} [\d-]+\n {2}Always use pnpm/,
  );
});

test("a dropped rule stays dropped in a store that reads the transcripts anew, until it is said again", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  said(repo, CLIENT).user("never edit the generated client").user("Never log tokens.");
  const { id } = (await data(repo, "rules list")).find((it) => it.text === CLIENT);
  await data(repo, "rules drop", { id: id.slice(0, 5) });
  await data(repo, "rules add", { text: "Antworte immer auf Deutsch" });
  const source = box.write("out.jsonl", await text(repo, "export"));
  const other = await project(box, "other");
  await data(other, "import", { source }, { yes: true });
  expect(await rulesIn(other)).toEqual(["Antworte immer auf Deutsch", "Never log tokens."]);
  said(repo, CLIENT);
  expect(await data(repo, "rules list")).toContainEqual(expect.objectContaining({ id, text: CLIENT }));
});

test("forget erases a rule by its id, its conversation or its message, and an import does not bring it back", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  said(repo, CLIENT);
  const chat = said(repo, "Never log zebra tokens.");
  said(repo, "Hello.").user("Always use the walrus logger.");
  const added = await data(repo, "rules add", { text: "Nie die Giraffe füttern" });
  const source = box.write("out.jsonl", await text(repo, "export"));
  const [message] = await data(repo, "recall", { query: "walrus" });
  const { id } = (await data(repo, "rules list")).find((it) => it.text === CLIENT);
  for (const it of [id, chat.id, message.id, added.id]) await data(repo, "forget", { id: it }, { yes: true });
  await data(repo, "import", { source }, { yes: true });
  expect(await data(repo, "rules list", { all: true })).toEqual([]);
  expect(await text(repo, "export")).not.toMatch(/generated client|zebra|walrus|Giraffe/);
  expect(readFileSync(locate(repo.path).storeFile, "latin1")).not.toMatch(/generated client|zebra/);
  await data(repo, "rules add", { text: added.text });
  expect(await rulesIn(repo)).toEqual([added.text]);
});

test("add redacts, refuses what no brief could hold, and says what it replaces", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const [secret] = Object.values(SECRETS);
  const redacted = await data(repo, "rules add", { text: `Never print ${secret.text}` });
  expect(redacted.text).not.toContain(secret.value);
  expect((await failure(repo, "rules promote", { id: redacted.id })).text).toContain("[redacted]");
  expect((await failure(repo, "rules add", { text: "x".repeat(501) })).code).toBe("USAGE");
  expect((await failure(repo, "rules drop", { id: "nothing" })).code).toBe("NOT_FOUND");
  await data(repo, "rules add", { text: "-" }, { stdin: "Use pnpm\n" });
  expect(await text(repo, "rules add", { text: "use  PNPM." })).toMatch(/^Known already/);
  expect(await text(repo, "rules add", { text: "Use npm" })).toMatch(/It replaces .*\n {2}Use pnpm$/);
});

test("an agent adds and drops rules with the remember tool, and they are shown as its own", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  await callTool(repo, "remember", { rule: "add", text: "Use pnpm" });
  expect(await briefIn(repo)).toMatch(/“Use pnpm” \(rule \w+, added by an agent/);
  await callTool(repo, "remember", { rule: "drop", id: await idOf(repo) });
  expect(await text(repo, "rules list", { all: true })).toContain("dropped by an agent");
  expect((await callTool(repo, "remember", { rule: "drop" })).failed).toBe(true);
  expect(await data(repo, "notes list")).toEqual([]);
});

test("a promoted rule is left out for the clients that read its file, while the file has it", async () => {
  using box = new Sandbox();
  const repo = await shop(box, { "CLAUDE.md": "\ufeff# Shop\r\n" });
  await data(repo, "sync");
  const block = repo.read("CLAUDE.md").slice("\ufeff# Shop\r\n\r\n".length);
  const [first, second] = [
    await data(repo, "rules add", { text: "Keine Umlaute wie ä" }),
    await data(repo, "rules add", { text: "Use pnpm" }),
  ];
  for (const { id } of [first, second, first]) await data(repo, "rules promote", { id });
  expect(repo.read("CLAUDE.md")).toBe(
    `\ufeff# Shop\r\n\r\n## Rules\r\n\r\n- Keine Umlaute wie ä\r\n- Use pnpm\r\n\r\n${block}`,
  );
  expect(await briefIn(repo)).not.toContain("Use pnpm");
  expect(
    await runHookFrom(repo, "codex", new Conversation(repo).payload("SessionStart", { source: "startup" })),
  ).toContain("Use pnpm");
  expect(await text(repo, "rules drop", { id: first.id })).toContain("still read it in CLAUDE.md");
  repo.git("checkout", "CLAUDE.md");
  expect(await briefIn(repo)).toContain("Use pnpm");
});

test("a rule that names an excluded file is withheld from that client", async () => {
  using box = new Sandbox();
  const settings = JSON.stringify({ permissions: { deny: ["Read(./src/cart.js)"] } });
  const repo = await shop(box, { ".claude/settings.json": settings });
  await data(repo, "rules add", { text: "Keep the zebra rate in src/cart.js" });
  expect(await briefIn(repo)).toContain("Withheld: src/cart.js");
  expect(await text(repo, "rules list", {}, { client: "claude-code" })).not.toContain("zebra");
  expect(await text(repo, "rules list")).toContain("zebra");
});

test("an edit outdates neither a rule nor a note about editing", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  const lasting = [
    "Never edit src/cart.js",
    "src/cart.js is generated, so don't change it by hand",
    "src/cart.js must not be modified",
    "Run the generator after editing src/cart.js",
  ];
  const fact = "src/cart.js does not modify the items";
  for (const note of [...lasting, fact]) await remember(repo, note);
  said(repo, "Never edit src/cart.js");
  repo.write("src/cart.js", `${CART}export const more = 1;\n`);
  expect(await states(repo)).toEqual({
    ...Object.fromEntries(lasting.map((it) => [it, "current"])),
    [fact]: "changed",
  });
  expect(await rulesIn(repo)).toEqual(["Never edit src/cart.js"]);
});

// Cursor's three stores, in the shapes that other people's parsers describe.
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { pathToFileURL } from "node:url";
import { readTranscript } from "@lorepin/clients";
import { requireLocation } from "@lorepin/core-store";
import { briefIn, data, project, runHookFrom, text, work } from "@lorepin/feature-testkit";
import { AFTER, BEFORE, type Folder, GOAL, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import {
  AgentTranscript,
  CliChat,
  EDITOR_DATABASE,
  EditorChat,
  openDatabase,
  SECRET,
  wrapped,
} from "./cursor-writers.ts";
import { messagesIn } from "./transcript-writers.ts";

const cartOf = (repo: Folder): string => join(repo.path, "src/cart.js");
const entriesOf = (file: string) => [...readTranscript(file)].flatMap(({ entries }) => entries);
const idsOf = async (repo: Folder) =>
  (await text(repo, "conversations show", { id: "c1" })).match(/\bm\d+$/gm) ?? [];

test("a transcript without results hands on its edits and tasks, and claims no outcome or commit", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const chat = new AgentTranscript(box, repo.path).user(GOAL);
  const todos = ["Round it", "Test it"].map((content, id) => ({ id, content, status: "pending" }));
  chat
    .call("TodoWrite", { todos })
    .call("TodoWrite", { merge: true, todos: [{ id: 0, status: "completed" }] });
  repo.write("src/cart.js", AFTER);
  chat.call("StrReplace", { path: cartOf(repo), old_string: BEFORE, new_string: AFTER });
  chat.call("Shell", { command: "npm test" }).call("Shell", { command: 'git commit -qm "Round totals"' });
  chat.user("Briefly inform the user about the task result.").reply("Rounded.").line({ type: "turn_ended" });
  new AgentTranscript(box, repo.path, "c1/subagents/s1")
    .user("Write the notes.")
    .call("ApplyPatch", "*** Begin Patch\n*** Add File: notes.md\n+Notes\n*** End Patch");
  const brief = await briefIn(repo);
  expect(brief).toMatch(/Cursor.*Round the cart.*Test it.*Rounded/s);
  expect(brief).toMatch(/Files edited.*(?:notes\.md.*src\/cart\.js|src\/cart\.js.*notes\.md)/);
  expect(brief).not.toMatch(/fail|passed|Round totals|Round it|Briefly|Write the notes|REDACTED/i);
  expect(entriesOf(chat.file).filter(({ kind }) => /^comm/.test(kind))).toMatchObject(
    Array(2).fill({ kind: "command", outcome: "unknown" }),
  );
  expect(await text(repo, "why", { place: "src/cart.js" })).toContain("c1 (Cursor");
  expect(await text(repo, "doctor")).not.toContain("does not understand");
});

test.each([
  ["Tuesday, Mar 3, 2026, 12:05 AM (UTC+5:30)", "2026-03-02T18:35:00Z"],
  ["Tuesday, Mar 3, 2026, 3:07 PM (UTC-8)", "2026-03-03T23:07:00Z"],
  ["Tuesday, Mar 3, 2026, 3:07 PM (UTC)", "2026-03-03T15:07:00Z"],
])("a turn is dated by its prompt's %s", (stamp, time) => {
  using box = new Sandbox();
  const { file } = new AgentTranscript(box, box.path).user("Hello.", stamp).reply("Hello.");
  expect(entriesOf(file).map(({ at }) => at - Date.parse(time))).toEqual([0, 1]);
});

test("a transcript without times keeps its times and ids as it grows, and leaves out a pause", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const chat = new AgentTranscript(box, repo.path, "c1").user(GOAL).reply("Working.");
  const [entries, ids] = [entriesOf(chat.file), await idsOf(repo)];
  await (await work(repo, { goal: "Something else." })).end();
  await text(repo, "pause");
  chat.user("My salary is private.");
  await text(repo, "resume");
  chat.user("Never use floats.");
  expect(entriesOf(chat.file).slice(0, 2)).toEqual(entries);
  expect(await idsOf(repo)).toEqual([...ids, expect.any(String)]);
  expect(await data(repo, "recall", { query: "salary" })).toEqual([]);
});

test("an edit that is dated by its prompt's minute is not taken for someone's later change", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const stamp = `${new Date(Date.now() - 120_000).toLocaleString("en-US", { timeZone: "UTC" })} (UTC)`;
  repo.write("src/cart.js", AFTER);
  new AgentTranscript(box, repo.path)
    .user(GOAL, stamp)
    .call("Write", { path: cartOf(repo), contents: AFTER });
  expect(await briefIn(repo)).not.toMatch(/changed/i);
  repo.write("src/cart.js", `${AFTER}// More.\n`);
  expect(await briefIn(repo)).toMatch(/changed/i);
});

test("a folder's name that fits two folders is used only once Cursor says which it is", async () => {
  using box = new Sandbox();
  const repo = await project(box, "my-shop");
  box.write("my/shop/README.md", "");
  const { file } = new AgentTranscript(box, repo.path).user(GOAL);
  new AgentTranscript(box, `${repo.path}-removed`, "c2").user("Something else.");
  expect(await messagesIn(repo)).toEqual([]);
  writeFileSync(join(file, "../../../.workspace-trusted"), JSON.stringify({ workspacePath: repo.path }));
  expect(await messagesIn(repo)).toEqual([`user: ${GOAL}`]);
});

test("the editor's database gives outcomes, lines and tokens, and nothing that was refused or is secret", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  new EditorChat(box, box.folder("other").path, { id: "other" }).user("Something else.");
  const chat = new EditorChat(box, repo.path).user(GOAL, { modelInfo: { modelName: "composer-2" } });
  repo.write("src/cart.js", AFTER);
  chat.edit(cartOf(repo), BEFORE, AFTER);
  chat
    .edit("rejected.js", "", "a", { userDecision: "rejected" })
    .edit("broken.js", "", "a", { status: "error" });
  chat.shell("npm run lint", { output: "", exitCode: 1 });
  chat.shell("npm run lint", { output: "", notInterrupted: true }, { additionalData: { status: "success" } });
  chat.shell("npm test", { output: "1 failed", exitCode: 1 }).shell("npm test", { rejected: true });
  chat.shell("npm test", { output: "" }).user("A task has ended.", { isSimulatedMsg: true });
  chat.reply("One test fails.", { tokenCount: { inputTokens: 900, outputTokens: 70 } });
  new EditorChat(box, repo.path, { id: "s1", isSubagent: true })
    .user("Write the notes.")
    .edit("notes.md", "", "a");
  new AgentTranscript(box, repo.path, "s1/s1").user("Write the notes.");
  chat
    .put("bubbleId:c1:empty", null)
    .put("bubbleId:c1:broken", "{")
    .save({ subagentComposerIds: ["s1"] });
  const file = join(box.home.path, EDITOR_DATABASE);
  const before = [readdirSync(dirname(file)), readFileSync(file, "latin1")];
  const brief = await briefIn(repo);
  expect(brief).toMatch(/Cursor.*Round the cart.*`npm test` \(exit 1.*notes\.md.*One test fails/s);
  expect(brief).not.toMatch(/rejected|broken|lint|task has ended|Write the notes|Something else/);
  expect(await data(repo, "conversations list")).toMatchObject([{ id: "c1", client: "cursor" }]);
  expect(await text(repo, "why", { place: "src/cart.js" })).toContain("c1 (Cursor");
  expect(await text(repo, "usage show")).toMatch(/composer-2.*900.*70/);
  expect([readdirSync(dirname(file)), readFileSync(file, "latin1")]).toEqual(before);
  const own = join(repo.path, ".git/lorepin");
  for (const name of readdirSync(own).filter((it) => it.startsWith("store.db")))
    expect(readFileSync(join(own, name), "latin1")).not.toContain(SECRET);
});

test("a turn in the editor is read as far as it has settled, and one that the user edits is replaced", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const chat = new EditorChat(box, repo.path).user(GOAL).reply("Work").save({ status: "generating" });
  const ids = await idsOf(repo);
  expect(ids).toHaveLength(1);
  await (await work(repo, { goal: "Something else." })).end();
  Object.assign(chat.bubbles[1], { text: "Working." });
  chat.save({ status: "completed" }).user("Use floats.");
  expect(await idsOf(repo)).toEqual([...ids, expect.any(String), expect.any(String)]);
  chat.bubbles.pop();
  chat.user("Use cents.");
  expect((await text(repo, "conversations show", { id: "c1" })).match(/Work.*|Use .*/g)).toEqual([
    "Working.",
    "Use cents.",
  ]);
});

test("an older editor's conversations are found through their workspace", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const storage = ".config/Cursor/User/workspaceStorage/1";
  box.home.write(`${storage}/workspace.json`, JSON.stringify({ folder: pathToFileURL(repo.path) }));
  {
    using database = openDatabase(box, `${storage}/state.vscdb`);
    const list = JSON.stringify({ allComposers: [{ composerId: "c1" }, { composerId: "draft" }] });
    database.prepare("INSERT INTO ItemTable VALUES ('composer.composerData', ?)").run(list);
  }
  new EditorChat(box, "", { isOld: true })
    .user(GOAL, { createdAt: undefined })
    .tool("run_terminal_cmd", { command: "npm test" }, { output: "1 failed", exitCodeV2: 1 });
  expect(await text(repo, "handoff")).toMatch(/Round the cart.*`npm test` \(exit 1/s);
});

test("the CLI's database gives outcomes and what a summary replaced, and its subagents are not the user", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  new AgentTranscript(box, repo.path).user(GOAL).call("Write", { path: "refused.js", contents: "a" });
  const chat = new CliChat(box, repo.path).user(GOAL);
  chat.tool("Write", { path: "refused.js", contents: "a" }, "No.", { rejected: {} });
  chat.tool("StrReplace", { path: cartOf(repo), old_string: BEFORE, new_string: AFTER }, "Updated.");
  const cue = "<system_reminder>\n3 failed, said a hook\n</system_reminder>";
  const printed = `Exit code: 1\n\nCommand output:\n\n\`\`\`\n1 failed\n\`\`\`\n\nCommand completed in 9 ms.\n${cue}`;
  chat.tool("Shell", { command: "npm test" }, printed, { failure: {} }).reply("One test fails.");
  chat.summarize(`Earlier:\n${wrapped("A summary's words.")}`).user("Never use floats.");
  new CliChat(box, repo.path, "s1", { subagentInfo: { parentAgentId: "c1" } })
    .user("Write the notes.")
    .tool("Write", { path: "notes.md", contents: "a" }, "Written.");
  const brief = await briefIn(repo);
  expect(brief).toMatch(/Round the cart.*`npm test` \(exit 1.*1 failed.*notes\.md/s);
  expect(brief).not.toMatch(/refused|hook|Write the notes|Command completed/);
  expect(await messagesIn(repo)).toEqual([
    `user: ${GOAL}`,
    "agent: One test fails.",
    "user: Never use floats.",
  ]);
});

test("a database replaces the transcript that a hook named, and brings back nothing that was forgotten", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const chat = new AgentTranscript(box, repo.path).user(GOAL).user("hunter two");
  chat.call("Write", { path: "rejected.js", contents: "a" });
  const payload = { cursor_version: "3", conversation_id: "c1", workspace_roots: [repo.path] };
  const hook = (name: string) =>
    runHookFrom(
      repo,
      "cursor",
      JSON.stringify({ ...payload, hook_event_name: name, transcript_path: chat.file }),
    );
  await hook("sessionEnd");
  expect(await text(repo, "handoff")).toContain("rejected.js");
  await text(repo, "forget", { id: (await idsOf(repo))[1] }, { yes: true });
  new EditorChat(box, repo.path)
    .user(GOAL)
    .user("hunter two")
    .edit("rejected.js", "", "a", { userDecision: "rejected" })
    .reply("Done.");
  expect(await briefIn(repo)).not.toMatch(/rejected\.js|hunter/);
  // The user deletes it in the editor, which leaves the transcript.
  rmSync(join(box.home.path, EDITOR_DATABASE));
  chat.reply("Done.");
  await hook("sessionStart");
  expect(await messagesIn(repo)).toEqual([`user: ${GOAL}`, "agent: Done."]);
});

test.each([
  ["damaged", "", /not a database/],
  ["changed", "ALTER TABLE composerHeaders RENAME workspaceId TO place", /no such column/],
  ["locked", "PRAGMA journal_mode = DELETE; BEGIN EXCLUSIVE; DELETE FROM ItemTable", /locked/],
])("a %s database holds up nothing else, and doctor names it", async (_name, sql, problem) => {
  using box = new Sandbox();
  const repo = await project(box);
  new EditorChat(box, repo.path).user("Add refunds.");
  await briefIn(repo);
  using database = openDatabase(box, EDITOR_DATABASE);
  database.exec(sql || "PRAGMA journal_mode = DELETE");
  if (!sql) box.home.write(EDITOR_DATABASE, "no database ".repeat(100));
  new AgentTranscript(box, repo.path, "c2/c2").user("Round the tax.");
  (await work(repo)).reply("Rounded.");
  expect(await briefIn(repo)).toContain(GOAL);
  expect(await data(repo, "conversations list")).toHaveLength(3);
  const doctor = await text(repo, "doctor");
  expect(doctor).toContain("state.vscdb could not be read");
  expect(doctor).toMatch(problem);
});

const minuteStamp = (at: number) =>
  `${new Date(at).toLocaleString("en-US", { timeZone: "UTC", dateStyle: "medium", timeStyle: "short" })} (UTC)`;

test("what was said during a pause stays out when a richer copy with other times appears", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const stamp = minuteStamp(Date.now() - 60_000);
  const chat = new AgentTranscript(box, repo.path).user(GOAL, stamp).reply("Working.");
  await text(repo, "pause");
  chat.user("My salary is private.", stamp).reply("Noted.");
  await text(repo, "resume");
  const richer = new CliChat(box, repo.path, "c1", { createdAt: Date.now() - 30_000 });
  const user = (words: string) => richer.message("user", [{ type: "text", text: wrapped(words, stamp) }]);
  user(GOAL).tool("Shell", { command: "npm test" }, "Exit code: 1").reply("Working.");
  user("My salary is private.").reply("Noted.");
  const shown = await text(repo, "conversations show", { id: "c1" });
  expect(shown).toMatch(/npm test.*Working/s);
  expect(shown).not.toMatch(/salary|Noted/);
});

test("a prompt in the minute in which a pause ended is read, and one in an earlier minute of it is not", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const now = Date.now();
  {
    using store = new DatabaseSync(requireLocation(repo.path).storeFile);
    store.prepare("INSERT INTO pauses VALUES (?, ?, NULL)").run(now - 600_000, now);
  }
  new AgentTranscript(box, repo.path)
    .user("My salary is private.", minuteStamp(now - 180_000))
    .user(GOAL, minuteStamp(now));
  const shown = await text(repo, "conversations show", { id: "c1" });
  expect(shown).toContain(GOAL);
  expect(shown).not.toContain("salary");
});

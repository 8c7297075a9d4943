// Machines that exchange memory through a remote.
import { cpSync, existsSync, rmSync, statSync, writeFileSync } from "node:fs";
import {
  briefIn,
  Clock,
  Conversation,
  data,
  failure,
  memoryOf,
  network,
  openLorepin,
  refsOf,
  run,
  sync,
  text,
  todosOf,
  work,
} from "@lorepin/feature-testkit";
import { cloneOf, type Folder, GOAL, holding, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { init, recalled, states } from "./helpers.ts";

const PRIVATE = "The office safe opens with the founder's birthday backwards";

async function query(folder: Folder, sql: string) {
  using project = (await openLorepin({ cwd: folder.path, env: folder.env })).openProject();
  return project.store.all(sql).flatMap(Object.values);
}

test("all memory reaches the next machine, and the remote shows no word of it", async () => {
  using box = new Sandbox();
  const { desk, remote, machine, readable } = await network(box);
  desk.git("switch", "--create", "quarterly-rounding");
  await (await work(desk, { file: "src/round.js" }))
    .bash("npm test", "1 failed", 1)
    .reply("The tax is next.")
    .end();
  await text(desk, "remember", { text: "Totals are whole cents", about: ["src/cart.js#cartTotal"] });
  await text(desk, "todo add", { text: "Round the tax" });
  await text(desk, "focus", { text: "Invoices before Friday" });
  await text(desk, "rules add", { text: "Never use floats for money" });
  await text(desk, "goodbye", { message: "Carry on with discounts" });
  const gitFiles = () =>
    Object.entries(desk.at(".git").snapshot()).filter(([it]) => !it.startsWith("lorepin/"));
  const before = gitFiles();
  await sync(desk);
  expect(gitFiles()).toEqual(before);

  const laptop = await machine("laptop");
  await sync(laptop);
  await sync(desk);
  expect(await memoryOf(laptop)).toEqual(await memoryOf(desk));
  expect((await states(laptop))["Totals are whole cents"]).toBe("current");
  laptop.git("switch", "--create", "quarterly-rounding");
  expect(await briefIn(laptop)).toMatch(
    /discounts.*before Friday.*Round the tax.*floats for money.*whole cents/s,
  );

  const words = /quarterly|shop|cart|cents|invoices|floats|todos|example\.com/i;
  expect(await readable()).toMatch(words);
  const objects = remote.git("cat-file", "--batch-all-objects", "--batch");
  expect([
    words.test(objects + refsOf(remote)),
    holding(remote, words).filter((it) => !it.startsWith("hooks")),
  ]).toEqual([false, []]);
  expect(statSync(box.home.at(".local/share/lorepin/remote.key").path).mode & 0o777).toBe(0o600);
});

test("each machine moves only its own ref, sends only what changed, and sends nothing back", async () => {
  using box = new Sandbox();
  const { desk, remote, machine } = await network(box);
  for (let n = 0; n < 5; n++) await (await work(desk, { file: `src/${n}.js` })).end();
  const laptop = await machine("laptop");
  for (const it of [desk, laptop, desk, laptop]) await sync(it);
  const tips = () => remote.git("for-each-ref").split("\n");
  const before = tips();
  await text(desk, "todo add", { text: "Round the tax" });
  expect((await sync(desk)).sent).toMatchObject({ items: 1, isRewrite: false });
  expect([before.length, tips().filter((it) => !before.includes(it)).length]).toEqual([2, 1]);

  await (await work(desk, { file: "src/tax.js" })).end();
  await sync(desk);
  const after = tips();
  expect(await sync(laptop)).toMatchObject({
    received: { sessions: { found: 1, added: 1 } },
    sent: { items: 0 },
  });
  expect([(await sync(laptop)).sent.items, tips()]).toEqual([0, after]);
});

test("edits on both sides survive, and a conflict is named", async () => {
  using box = new Sandbox();
  const { desk, machine } = await network(box);
  const { id } = await data(desk, "todo add", { text: "Round the tax" });
  const laptop = await machine("laptop");
  for (const it of [desk, laptop]) await sync(it);
  await text(desk, "todo update", { id, priority: "high", text: "Round the tax up" });
  await text(laptop, "todo update", { id, tags: ["money"], text: "Round the tax down" });
  await sync(desk);
  expect(await text(laptop, "remote sync")).toContain("“Round the tax down” wins over “Round the tax up”");
  await sync(desk);
  expect(await data(desk, "todo list")).toMatchObject([
    { text: "Round the tax down", priority: "high", tags: ["money"] },
  ]);
  expect(await memoryOf(laptop)).toEqual(await memoryOf(desk));
});

test("what is forgotten goes from the other machines, and from the ref of a machine that never comes back", async () => {
  using box = new Sandbox();
  const { desk, remote, machine, readable } = await network(box);
  const [laptop, codespace] = [await machine("laptop"), await machine("codespace")];
  const session = await (await work(codespace, { file: "src/tax.js" }))
    .user(`Keep in mind: ${PRIVATE}`)
    .end();
  const note = await data(codespace, "remember", { text: PRIVATE });
  for (const it of [codespace, desk, laptop]) await sync(it);
  await text(codespace, "todo add", { text: "Only the Codespace has this" });
  await text(codespace, "log", { type: "note", message: `Again: ${PRIVATE}` });
  await sync(codespace);
  await text(laptop, "todo add", { text: "Only the laptop has this" });

  expect(await text(desk, "forget", { id: note.id })).toContain("until you run `lorepin remote sync`");
  expect(existsSync(desk.at(".git/lorepin/remote.git").path)).toBe(false);
  expect((await sync(desk)).sent.isRewrite).toBe(true);
  expect([await readable(), refsOf(remote).length]).toEqual([expect.not.stringContaining("birthday"), 1]);
  expect((await sync(laptop)).sent.isRewrite).toBe(false);
  await sync(desk);
  for (const it of [desk, laptop]) {
    expect(await todosOf(it)).toEqual(["Only the Codespace has this", "Only the laptop has this"]);
    expect(await readable(it.at(".git/lorepin/remote.git"))).not.toContain("birthday");
  }
  expect([box.at("shop"), box.home, box.at("laptop")].flatMap((it) => holding(it, /birthday/))).toEqual([]);

  // The record is made after the conversation was sent, so it comes without it.
  await text(codespace, "goodbye", { message: "Until tomorrow" });
  await text(laptop, "forget", { id: session.id });
  for (const it of [codespace, laptop]) await sync(it);
  const fresh = await machine("fresh");
  await sync(fresh);
  expect([await readable(), await text(fresh, "export")].map((it) => it.includes(GOAL))).toEqual([
    false,
    false,
  ]);
  expect(await recalled(fresh, { query: "Codespace" })).toHaveLength(1);
});

test("a transcript that its client writes anew changes on the other machines too", async () => {
  using box = new Sandbox();
  const { desk, machine } = await network(box);
  const session = await work(desk);
  const start = box.read(session.file.slice(box.path.length));
  await session
    .user("Zebras should be counted in the total as well, one by one.")
    .reply("Zebras are counted.")
    .hook("Stop");
  const laptop = await machine("laptop");
  for (const it of [desk, laptop]) await sync(it);
  const said = (it: Folder) =>
    query(it, "SELECT data ->> 'text' FROM entries WHERE kind = 'prompt' ORDER BY at");
  expect(await said(laptop)).toHaveLength(2);
  rmSync(session.file);
  writeFileSync(session.file, start.replace("whole cents", "euros"));
  await session.hook("Stop");
  for (const it of [desk, laptop]) await sync(it);
  expect([await said(desk), await said(laptop)]).toEqual(
    [0, 1].map(() => ["Round the cart total to euros."]),
  );
});

test("a conversation whose brief came before a sync hears of the newer work at its next prompt, once", async () => {
  using box = new Sandbox();
  const { desk, machine } = await network(box);
  await (await work(desk)).end();
  await sync(desk);
  const laptop = await machine("laptop");
  const [early, late] = [new Conversation(laptop), new Conversation(laptop)];
  expect(await early.start()).not.toContain(GOAL);
  await sync(laptop);
  expect(await late.start()).toMatch(/That work was done in another clone.*whole cents/s);
  const told = (it: Conversation, prompt: string) => it.cue({ prompt }, "UserPromptSubmit");
  expect(await told(early, "Go on")).toMatch(
    /Newer work on branch main .* Its goal was “Round the cart total.*context tool/,
  );
  expect([await told(early, "And on"), await told(late, "Go on")]).toEqual(["", ""]);
});

test("a branch keeps what it was cut from, if another machine checks it out before it syncs", async () => {
  using box = new Sandbox();
  const { desk, machine } = await network(box);
  const laptop = await machine("laptop");
  await (await work(desk)).end();
  desk.commit("Round the total");
  desk.git("switch", "--create", "tax");
  desk.git("push", "origin", "tax");
  laptop.git("fetch");
  laptop.with({ GIT_COMMITTER_DATE: `${Math.floor(Date.now() / 1000) + 5} +0000` }).git("switch", "tax");
  for (const it of [laptop, desk, laptop]) await sync(it);
  for (const it of [desk, laptop])
    expect(await briefIn(it)).toMatch(/inherited from branch main.*whole cents/s);
});

test("work that is uncommitted on another machine is listed as open, without that machine's paths, until it is committed", async () => {
  using box = new Sandbox();
  const { desk, machine } = await network(box);
  const session = await work(desk, { file: "src/tax.js" });
  await session.bash("npm test", `FAIL ${desk.path}/test/tax.test.js\n1 failed`, 1).hook("Stop");
  const laptop = await machine("laptop");
  for (const it of [desk, laptop]) await sync(it);
  expect(await briefIn(laptop)).toContain("FAIL test/tax.test.js");
  expect((await data(laptop, "status")).otherSessions.map(({ id }) => id)).not.toContain(session.id);
  await (await work(laptop, { goal: "Write a readme for the shop.", file: "README.md" }))
    .write("README.md", "# Shop\n")
    .end();
  expect(await briefIn(laptop)).toMatch(
    /still open.*whole cents.” \(uncommitted on the machine \S+, when it last synced\)/s,
  );
  desk.commit("Round the tax");
  for (const it of [desk, laptop]) await sync(it);
  expect((await data(laptop, "open-work list")).map(({ id }) => id)).not.toContain(session.id);
});

test("a machine with a slow clock changes no other machine's times", async () => {
  using box = new Sandbox();
  const { desk, machine } = await network(box);
  const laptop = await machine("laptop");
  await (await work(desk)).end();
  const { at } = await data(desk, "log", { type: "deploy", message: "Deployed today" });
  for (const it of [laptop, desk]) await sync(it);
  {
    using _slow = new Clock().advance(-36 * 3_600_000);
    expect((await run(laptop, "remote sync")).warnings).toEqual([
      expect.stringContaining("clock is at least"),
    ]);
    await text(laptop, "status");
    await sync(laptop);
  }
  for (const it of [desk, laptop]) await sync(it);
  expect((await data(desk, "activity", { type: "deploy" }))[0].at).toBe(at);
  expect(await memoryOf(laptop)).toEqual(await memoryOf(desk));
});

test("a fork that joins its upstream takes its other clones along, and leaves nothing behind", async () => {
  using box = new Sandbox();
  const { desk, origin, machine, readable } = await network(box);
  const { project } = await sync(desk);
  box.git("clone", "--bare", origin.path, "fork.git");
  const from = box.at("fork.git");
  const [first, second] = [await machine("first", { from }), await machine("second", { from })];
  const { id } = await data(second, "todo add", { text: PRIVATE });
  for (const it of [first, second]) await sync(it);
  await text(second, "todo add", { text: "Not sent yet" });
  await sync(first, { project });
  expect((await sync(second)).project).toBe(project);
  await text(first, "forget", { id });
  await sync(first);
  expect(await text(desk, "remote sync")).toContain("Erased what was forgotten");
  expect([await todosOf(desk), await readable()]).toEqual([
    ["Not sent yet"],
    expect.not.stringContaining("birthday"),
  ]);
});

test("a pause stays on its machine", async () => {
  using box = new Sandbox();
  const { desk, machine } = await network(box);
  const laptop = await machine("laptop");
  await text(desk, "pause", { reason: "Client work" });
  for (const it of [desk, laptop]) await sync(it);
  await text(laptop, "todo add", { text: "Round the tax" });
  for (const it of [laptop, desk]) await sync(it);
  expect([await todosOf(desk), (await data(laptop, "status")).pause]).toEqual([["Round the tax"], null]);
});

test("one remote serves many projects, and only a person joins two that may be one", async () => {
  using box = new Sandbox();
  const { desk, remote, origin, machine } = await network(box);
  await text(desk, "todo add", { text: "Of the shop" });
  const { project } = await sync(desk);
  const blog = box.repo("blog", { "index.md": "# Blog\n" });
  const [fork, bare] = [
    cloneOf(box, origin, "fork", "git@example.com:dev/fork.git"),
    cloneOf(box, origin, "bare", null),
  ];
  for (const it of [blog, fork, bare]) await init(it);
  await text(blog, "todo add", { text: "Of the blog" });
  await sync(blog);
  expect((await failure(blog, "remote sync", { project })).text).toContain(
    "another origin and another first commit",
  );
  const secondBlog = await machine("laptop", { from: blog });
  await sync(secondBlog);
  expect(await todosOf(secondBlog)).toEqual(["Of the blog"]);

  expect((await failure(bare, "remote sync", {}, { yes: true })).text).toMatch(
    new RegExp(`--project ${project}.*--project new`),
  );
  const { warnings, data: separate } = await run(fork, "remote sync");
  await sync(bare, { project: "new" });
  expect([await todosOf(bare), await todosOf(fork), warnings]).toEqual([
    [],
    [],
    [expect.stringContaining(project)],
  ]);
  await sync(fork, { project });
  expect([await todosOf(fork), refsOf(remote).join().includes(separate.project)]).toEqual([
    ["Of the shop"],
    false,
  ]);
});

test("a project that gets its own origin keeps its memory, and the next one from its starter does not get it", async () => {
  using box = new Sandbox();
  const { desk, machine } = await network(box);
  await text(desk, "todo add", { text: "Of the first" });
  await sync(desk);
  box.git("clone", "--bare", desk.path, "own.git");
  desk.git("remote", "set-url", "origin", box.at("own.git").path);
  await sync(desk);
  const [same, next] = [await machine("laptop", { from: box.at("own.git") }), await machine("next")];
  for (const it of [same, next]) await sync(it);
  expect([await todosOf(same), await todosOf(next)]).toEqual([["Of the first"], []]);
});

test("a store that was put back from a backup, or copied, goes on syncing", async () => {
  using box = new Sandbox();
  const { desk, machine } = await network(box);
  await sync(desk);
  const [store, backup] = [desk.at(".git/lorepin").path, box.at("backup").path];
  cpSync(store, backup, { recursive: true });
  await text(desk, "todo add", { text: "After the backup" });
  await sync(desk);
  rmSync(store, { recursive: true });
  cpSync(backup, store, { recursive: true });
  cpSync(desk.path, box.at("copy").path, { recursive: true });
  await text(desk, "todo add", { text: "After the restore" });
  await text(box.at("copy"), "todo add", { text: "In the copy" });
  const laptop = await machine("laptop");
  for (const it of [desk, box.at("copy"), laptop]) await sync(it);
  expect(await todosOf(laptop)).toEqual(["After the backup", "After the restore", "In the copy"]);
});

test("`init` offers a new clone its memory", async () => {
  using box = new Sandbox();
  const { desk, machine } = await network(box);
  await text(desk, "todo add", { text: "Round the tax" });
  await sync(desk);
  const [asked, agreed, keyless] = [
    await machine("asked", { isSetUp: false }),
    await machine("agreed", { isSetUp: false }),
    (await machine("keyless", { isSetUp: false })).with({ LOREPIN_REMOTE_KEY: "" }),
  ];
  await text(asked, "config set", { key: "remote.auto", value: "true" });
  expect(await init(asked, { ui: { confirm: async () => false } })).toContain(
    "`lorepin remote sync` brings it in",
  );
  expect([await sync(asked, { background: true }), await todosOf(asked)]).toEqual([null, []]);
  expect(await init(agreed, { yes: true })).toMatch(/Imported from the remote:.*Todos +1 found, 1 new/s);
  const { failed, warnings } = await run(
    keyless,
    "init",
    { install: false, instructions: false },
    { yes: true },
  );
  expect([failed, warnings]).toEqual([
    false,
    [expect.stringContaining("a key that this machine does not have")],
  ]);
});

test("a task is run only where it was queued, until someone moves it", async () => {
  using box = new Sandbox();
  const { desk, machine } = await network(box);
  const laptop = await machine("laptop");
  const both = async () => {
    for (const it of [desk, laptop, desk]) await sync(it);
  };
  const { id } = await data(desk, "dispatch create", { title: "Round the tax" });
  await both();
  expect(await text(laptop, "dispatch list")).toMatch(
    /pending +Round the tax \(default, in another clone on \S+\)/,
  );
  expect([
    await data(laptop, "dispatch take"),
    await data(laptop, "dispatch run", { all: true, dryRun: true }),
  ]).toEqual([null, []]);
  for (const name of ["take", "run"])
    expect((await failure(laptop, `dispatch ${name}`, { id })).text).toContain("only that one runs it");
  expect((await failure(laptop, "dispatch retry", { id })).text).toContain("may run it too");

  const { claim } = await data(desk, "dispatch take");
  await both();
  expect(await data(laptop, "dispatch list")).toMatchObject([{ status: "running", run: null }]);
  await text(laptop, "dispatch cancel", { id });
  await both();
  expect((await failure(desk, "dispatch complete", { claim, result: "Done" })).text).toContain(
    "is cancelled",
  );
  await both();
  await text(laptop, "dispatch retry", { id }, { yes: true });
  await both();
  expect(await data(desk, "dispatch take")).toBeNull();
  await text(laptop, "dispatch complete", {
    claim: (await data(laptop, "dispatch take")).claim,
    result: "Rounded",
  });
  await both();
  expect(await data(desk, "dispatch list")).toMatchObject([
    { status: "completed", run: { attempt: 2, answer: "Rounded" } },
  ]);
});

test("`remote remove` leaves the memory and the key, and nothing else", async () => {
  using box = new Sandbox();
  const { desk, remote, key } = await network(box);
  await text(desk, "todo add", { text: "Round the tax" });
  await sync(desk);
  await text(box, "remote remove");
  expect([await data(desk, "remote show"), (await failure(desk, "remote sync")).text]).toEqual([
    null,
    expect.stringContaining("remote add"),
  ]);
  expect(
    await query(
      desk,
      "SELECT name FROM sqlite_schema WHERE name GLOB 'unsent_*' UNION SELECT data FROM remote_state",
    ),
  ).toEqual([]);
  expect([existsSync(desk.at(".git/lorepin/remote.git").path), (await data(desk, "remote key")).key]).toEqual(
    [false, key],
  );
  await text(desk, "todo add", { text: "Meanwhile" });
  await text(desk, "remote add", { url: remote.path });
  expect((await sync(desk)).sent.items).toBe(1);
});

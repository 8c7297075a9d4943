import { readFileSync, statSync, writeFileSync } from "node:fs";
import { Store } from "@lorepin/core-store";
import { briefIn, Clock, data, initProject, project, text, work } from "@lorepin/feature-testkit";
import { cloneOf, Sandbox, withRemote } from "@lorepin/testkit";
import { expect, test } from "vitest";

/** On a branch `fix` that has all that a branch can have, and then back on main. */
async function withOldBranch(box: Sandbox) {
  const repo = await project(box);
  withRemote(box, repo);
  repo.git("switch", "-c", "fix");
  await (await work(repo, { goal: "Fix the zebra crossing." })).end();
  const sha = repo.commit("Old work", { "src/old.js": "// TODO: paint stripes\n" });
  await text(repo, "focus", { text: "Zebra focus" });
  await text(repo, "branch-notes", { text: "Zebra notes about stripes" });
  await text(repo, "todo add", { text: "Check the lights", branch: "." });
  await text(repo, "goodbye", { message: "Zebra goodbye" });
  repo.git("push", "origin", "fix");
  repo.git("switch", "main");
  return { repo, sha };
}

async function play(repo, script: string) {
  for (const step of script.split("; "))
    if (step === "look") await text(repo, "status");
    else repo.git(...step.split(" "));
}

test.each([
  "branch -D fix; look; switch -c fix",
  "merge fix; branch -d fix; switch -c fix",
  "merge fix; branch -d fix; look; switch -c fix main^0",
  "switch -C fix",
  "switch -c other; branch -M fix",
  "branch -C main fix; switch fix",
])("a name starts clean after: %s", async (script) => {
  using box = new Sandbox();
  const { repo } = await withOldBranch(box);
  await play(repo, script);
  expect(await briefIn(repo)).not.toMatch(/zebra/i);
  expect((await data(repo, "todo list")).find(({ text }) => text === "Check the lights").branch).toBe(null);
  const record = await data(repo, "goodbye");
  expect([record.happened.conversations, record.happened.commits, record.sourceTodos.resolved]).toEqual([
    [],
    [],
    [],
  ]);
  expect(await text(repo, "activity", { type: "old_notes" })).toContain("Zebra notes about stripes");
  expect(await text(repo, "recall", { query: "notes about stripes" })).toContain("Zebra notes about stripes");

  await text(repo, "branch-notes", { text: "New notes" });
  repo.commit("New work");
  expect((await data(repo, "branch-notes")).text).toBe("New notes");
});

test.each([
  "branch -D fix; look; switch fix",
  "checkout -B fix origin/fix; reset --hard HEAD~; checkout -B fix origin/fix",
  "push origin :fix; branch -D fix; look; switch -c fix SHA",
  "branch -m fix other; look; branch -m other fix; switch fix",
  "switch -c other fix; commit --allow-empty -m More; switch -C fix; gc",
])("it is the same work after: %s", async (script) => {
  using box = new Sandbox();
  const { repo, sha } = await withOldBranch(box);
  await play(repo, script.replace("SHA", sha));
  const brief = await briefIn(repo);
  for (const words of ["Zebra focus", "Zebra notes", "Zebra goodbye", "zebra crossing", "Check the lights"])
    expect(brief).toContain(words);
});

test.each([
  ["switch main; switch fix; -c gc.reflogExpire=never gc", "Zebra focus"],
  ["switch main; branch -C main fix", null],
  ["switch main; branch -D fix; branch fix", null],
])("within the second that a branch was created, its focus after `%s` is %s", async (script, focus) => {
  using box = new Sandbox();
  const repo = (await project(box)).with({ GIT_COMMITTER_DATE: "1700000000 +0000" });
  const logs = ["refs/heads/fix", "HEAD"].map((ref) => repo.at(`.git/logs/${ref}`).path);
  repo.git("switch", "-c", "fix");
  const createdAt = Math.floor(statSync(logs[0]).birthtimeMs);
  await text(repo, "focus", { text: "Zebra focus" });
  await play(repo, script);

  // A file's birth time cannot be set, so the reflogs and the store are moved to the second of the new file.
  const second = String(Math.floor(statSync(logs[0]).birthtimeMs / 1000));
  for (const log of logs) writeFileSync(log, readFileSync(log, "utf8").replaceAll("1700000000", second));
  {
    using store = Store.open(repo.at(".git/lorepin/store.db").path);
    const sql = "UPDATE git_starts SET key = replace(key, '1700000000', ?), at = ?, exact_at = ?";
    store.run(sql, second, Number(second) * 1000, createdAt);
  }
  expect((await data(repo, "focus", { branch: "fix" })).text).toBe(focus);
});

test("a name that is used again at once and at the same commit starts clean, and a trunk that is moved does not", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  await text(repo, "branch-notes", { text: "Trunk notes" });
  repo.git("switch", "-c", "fix");
  await text(repo, "branch-notes", { text: "Old notes" });
  await play(repo, "switch main; branch -D fix; switch -c fix");
  expect((await data(repo, "branch-notes")).text).toBe(null);
  await play(repo, "switch --orphan fresh; commit --allow-empty -m Fresh; switch -C main");
  expect((await data(repo, "branch-notes")).text).toBe("Trunk notes");
});

test("a conversation that uses a name twice leaves the new branch only its later work", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  repo.git("switch", "-c", "fix");
  const session = await work(repo, { goal: "Fix the zebra crossing." });
  repo.commit("Old work");
  await session.user("Start over with the tax.").hook("Stop");
  await play(repo, "switch main; branch -D fix; switch -c fix");
  await session.write("src/tax.js", "export const tax = 19;\n").end();
  const { handoff } = await data(repo, "brief");
  expect(handoff.files.map(({ path }) => path)).toEqual(["src/tax.js"]);
  expect(handoff.requests.map(({ text }) => text)).toEqual(["Start over with the tax."]);
});

test("a remote's branch of the same name starts clean if the earlier one was never pushed", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const remote = withRemote(box, repo);
  await play(repo, "switch -c fix; commit --allow-empty -m Mine");
  await text(repo, "branch-notes", { text: "Old notes" });
  remote.git("branch", "fix", remote.git("commit-tree", "-p", "main", "-m", "Theirs", "main^{tree}"));
  await play(repo, "switch main; branch -D fix; look; fetch; switch fix");
  expect((await data(repo, "branch-notes")).text).toBe(null);
});

test("a second machine that makes its own copy of a branch keeps the imported notes", async () => {
  using clock = new Clock();
  using box = new Sandbox();
  const { repo } = await withOldBranch(box);
  const laptop = cloneOf(box, repo, "laptop", repo.path).with({ HOME: box.folder("other home").path });
  await initProject(laptop);
  await text(laptop, "import", { source: box.write("out.jsonl", await text(repo, "export")) }, { yes: true });
  await play(clock.advance(1000).git(laptop), "switch -c fix; pull origin fix");
  expect((await data(laptop, "branch-notes")).text).toBe("Zebra notes about stripes");
});

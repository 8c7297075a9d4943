import { cloneOf, Sandbox, withRemote } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { briefIn, init, json, project, work } from "./helpers.ts";

/** On a branch `fix` that has all that a branch can have, and then back on main. */
function withOldBranch(box: Sandbox) {
  const repo = project(box);
  withRemote(box, repo);
  repo.git("switch", "-c", "fix");
  work(repo, { goal: "Fix the zebra crossing." }).end();
  const sha = repo.commit("Old work", { "src/old.js": "// TODO: paint stripes\n" });
  repo.lorepin("focus", "Zebra focus");
  repo.lorepin("branch-notes", "Zebra notes about stripes");
  repo.lorepin("todo", "add", "Check the lights", "--branch", ".");
  repo.lorepin("goodbye", "Zebra goodbye");
  repo.git("push", "origin", "fix");
  repo.git("switch", "main");
  return { repo, sha };
}

function run(repo, script: string) {
  for (const step of script.split("; "))
    if (step === "look") repo.lorepin("status");
    else repo.git(...step.split(" "));
}

test.each([
  "branch -D fix; look; switch -c fix",
  "merge fix; branch -d fix; switch -c fix",
  "merge fix; branch -d fix; look; switch -c fix main^0",
  "switch -C fix",
  "switch -c other; branch -M fix",
  "branch -C main fix; switch fix",
])("a name starts clean after: %s", (script) => {
  using box = new Sandbox();
  const { repo } = withOldBranch(box);
  run(repo, script);
  expect(briefIn(repo)).not.toMatch(/zebra/i);
  expect(json(repo, "todo").find(({ text }) => text === "Check the lights").branch).toBe(null);
  const record = json(repo, "goodbye");
  expect([record.happened.conversations, record.happened.commits, record.sourceTodos.resolved]).toEqual([
    [],
    [],
    [],
  ]);
  expect(repo.lorepin("activity", "--type", "old_notes")).toContain("Zebra notes about stripes");
  expect(repo.lorepin("recall", "notes about stripes")).toContain("Zebra notes about stripes");

  repo.lorepin("branch-notes", "New notes");
  repo.commit("New work");
  expect(json(repo, "branch-notes").text).toBe("New notes");
});

test.each([
  "branch -D fix; look; switch fix",
  "checkout -B fix origin/fix; reset --hard HEAD~; checkout -B fix origin/fix",
  "push origin :fix; branch -D fix; look; switch -c fix SHA",
  "branch -m fix other; look; branch -m other fix; switch fix",
  "switch -c other fix; commit --allow-empty -m More; switch -C fix; gc",
])("it is the same work after: %s", (script) => {
  using box = new Sandbox();
  const { repo, sha } = withOldBranch(box);
  run(repo, script.replace("SHA", sha));
  const brief = briefIn(repo);
  for (const text of ["Zebra focus", "Zebra notes", "Zebra goodbye", "zebra crossing", "Check the lights"])
    expect(brief).toContain(text);
});

test("a name that is used again at once and at the same commit starts clean, and a trunk that is moved does not", () => {
  using box = new Sandbox();
  const repo = project(box);
  repo.lorepin("branch-notes", "Trunk notes");
  repo.git("switch", "-c", "fix");
  repo.lorepin("branch-notes", "Old notes");
  run(repo, "switch main; branch -D fix; switch -c fix");
  expect(json(repo, "branch-notes").text).toBe(null);
  run(repo, "switch --orphan fresh; commit --allow-empty -m Fresh; switch -C main");
  expect(json(repo, "branch-notes").text).toBe("Trunk notes");
});

test("a conversation that uses a name twice leaves the new branch only its later work", () => {
  using box = new Sandbox();
  const repo = project(box);
  repo.git("switch", "-c", "fix");
  const session = work(repo, { goal: "Fix the zebra crossing." });
  repo.commit("Old work");
  session.user("Start over with the tax.").hook("Stop");
  run(repo, "switch main; branch -D fix; switch -c fix");
  session.write("src/tax.js", "export const tax = 19;\n").end();
  const { handoff } = json(repo, "brief");
  expect(handoff.files.map(({ path }) => path)).toEqual(["src/tax.js"]);
  expect(handoff.requests.map(({ text }) => text)).toEqual(["Start over with the tax."]);
});

test("a remote's branch of the same name starts clean if the earlier one was never pushed", () => {
  using box = new Sandbox();
  const repo = project(box);
  const remote = withRemote(box, repo);
  run(repo, "switch -c fix; commit --allow-empty -m Mine");
  repo.lorepin("branch-notes", "Old notes");
  remote.git("branch", "fix", remote.git("commit-tree", "-p", "main", "-m", "Theirs", "main^{tree}"));
  run(repo, "switch main; branch -D fix; look; fetch; switch fix");
  expect(json(repo, "branch-notes").text).toBe(null);
});

test("a second machine that makes its own copy of a branch keeps the imported notes", () => {
  using box = new Sandbox();
  const { repo } = withOldBranch(box);
  const laptop = cloneOf(box, repo, "laptop", repo.path).with({ HOME: box.folder("other home").path });
  init(laptop);
  laptop.lorepin("import", box.write("out.jsonl", repo.lorepin("export")), "--yes");
  laptop.run("sleep", ["1"]);
  run(laptop, "switch -c fix; pull origin fix");
  expect(json(laptop, "branch-notes").text).toBe("Zebra notes about stripes");
});

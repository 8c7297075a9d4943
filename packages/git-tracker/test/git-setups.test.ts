// Repositories and git configs that are not the default.
import { existsSync } from "node:fs";
import { data, failure, project, run, shop, text } from "@lorepin/feature-testkit";
import { CART, type Folder, Sandbox, withRemote } from "@lorepin/testkit";
import { expect, test } from "vitest";

const saying = (words: string) => ({ text: expect.stringContaining(words) });

/** The states of the notes, by text. */
const states = async (folder: Folder) =>
  Object.fromEntries((await data(folder, "notes list")).map(({ text, state }) => [text, state]));

test("a push does not go around a review ref, and a shallow clone tags no first version", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const remote = withRemote(box, repo);
  repo.commit("More");
  repo.git("config", "remote.origin.push", "HEAD:refs/for/main");
  expect(await failure(repo, "git push")).toMatchObject(saying("refs/for/main"));
  expect(remote.git("log", "--format=%s")).toBe("Start");
  repo.git("config", "remote.origin.push", "HEAD");
  await text(repo, "git push");
  expect(remote.git("log", "-1", "--format=%s")).toBe("More");

  box.git("clone", "--depth=1", `file://${repo.path}`, "shallow");
  await text(box.at("shallow"), "init", { install: false, instructions: false });
  expect(await failure(box.at("shallow"), "git version")).toMatchObject(saying("shallow"));
});

test("a merge takes the branch and not its namesake tag, and an autostash that conflicts is no success", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  repo.git("tag", "next");
  repo.git("switch", "--create", "next");
  repo.commit("Theirs", { "src/cart.js": "theirs\n" });
  repo.git("switch", "main");
  repo.git("config", "merge.autoStash", "true");
  repo.write("src/cart.js", "mine\n");
  expect(await failure(repo, "git merge", { branch: "next" })).toMatchObject(
    saying("conflicts in src/cart.js"),
  );
  expect(repo.git("log", "-1", "--format=%s")).toBe("Theirs");
});

test("a pull from an address is an event, and a file called HEAD stops no snapshot", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  box.git("clone", repo.path, "other");
  box.at("other").commit("Theirs", { HEAD: "a file\n" });
  repo.git("pull", `file://${box.at("other").path}`, "main");
  expect(await data(repo, "activity", { type: "merge" })).toHaveLength(1);
  expect(existsSync((await data(repo, "snapshot save")).file)).toBe(true);
});

test("what a sparse checkout leaves out is neither gone nor forgotten", async () => {
  using box = new Sandbox();
  const repo = await shop(box, { "app/main.js": "start();\n" });
  await data(repo, "remember", { text: "Whole cents", about: ["src/cart.js#cartTotal"], share: true });
  await data(repo, "remember", { text: "No floats here", about: ["src"] });
  repo.commit("Share");
  repo.git("sparse-checkout", "set", "app");
  expect(existsSync(repo.at(".lorepin").path)).toBe(false);
  expect(await states(repo)).toEqual({ "Whole cents": "current", "No floats here": "current" });
  const { id } = (await data(repo, "notes list", { team: true }))[0];
  for (const name of ["forget", "notes pin", "notes unshare"])
    expect(await failure(repo, name, { id }, { yes: true })).toMatchObject(saying("git sparse-checkout add"));
  expect(await failure(repo, "read", { file: "src/cart.js" })).toMatchObject(
    saying("left out of this sparse checkout"),
  );
  expect([repo.git("status", "--short"), (await data(repo, "notes list", { team: true })).length]).toEqual([
    "",
    1,
  ]);
});

test("a clone that lacks the team's notes works, and its check of them does not pass", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  for (const text of ["Whole cents", "No floats"])
    await data(repo, "remember", { text, about: ["src/cart.js"], share: true });
  repo.commit("Share");
  repo.git("config", "uploadpack.allowFilter", "true");
  box.git("clone", "--filter=blob:none", "--sparse", `file://${repo.path}`, "thin");
  const thin = box.at("thin");
  await text(thin, "init", { install: false });
  await text(thin, "remember", { text: "Ship on Mondays" });
  await text(thin, "brief");
  expect(await run(thin, "notes list", { check: true })).toMatchObject({
    failed: true,
    warnings: expect.arrayContaining([expect.stringContaining("this clone lacks it")]),
  });
  thin.git("sparse-checkout", "disable");
  expect(await run(thin, "notes list", { check: true })).toMatchObject({ failed: false, warnings: [] });
  expect(await data(thin, "notes list", { team: true })).toHaveLength(2);
});

test("a partial clone fetches nothing unasked, and blames no commit that it cannot read", async () => {
  using box = new Sandbox();
  const repo = box.repo("shop", { "src/cart.js": CART, "CLAUDE.md": "See `src/old.js`.\n" });
  await text(repo, "init", { install: false, stage: "alpha" });
  await data(repo, "remember", { text: "Whole cents", about: ["src/cart.js#cartTotal"], share: true });
  repo.commit("Share");
  await text(repo, "project", { stage: "beta" });
  repo.commit("Round down", { "src/cart.js": CART.replace("round", "floor") });
  repo.commit("Elsewhere", { "src/cart.js": CART.replace("round", "floor").replace("push", "unshift") });
  repo.git("config", "uploadpack.allowFilter", "true");
  box.git("clone", "--filter=tree:0", `file://${repo.path}`, "bare-bones");
  box.git("clone", "--filter=blob:none", `file://${repo.path}`, "partial");
  const trace = box.at("trace").path;
  for (const name of ["bare-bones", "partial"]) {
    const clone = box.at(name).with({ GIT_TRACE: trace });
    await text(clone, "init", { install: false });
    await text(clone, "project", { stage: "production" });
    await run(clone, "doctor");
  }
  const notes = await run(box.at("partial").with({ GIT_TRACE: trace }), "notes list");
  expect([notes.data[0].anchors, notes.warnings]).toMatchObject([[{ state: "changed", commit: null }], []]);
  expect(box.read("trace")).toContain("git log");
  expect(box.read("trace")).not.toContain("fetch");
});

// Repositories and git configs that are not the default.
import { existsSync } from "node:fs";
import { CART, Sandbox, withRemote } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { json, project, remember, shop, states } from "./helpers.ts";

const failure = (text: string) => ({ status: 1, stderr: expect.stringContaining(text) });

test("a push does not go around a review ref, and a shallow clone tags no first version", () => {
  using box = new Sandbox();
  const repo = project(box);
  const remote = withRemote(box, repo);
  repo.commit("More");
  repo.git("config", "remote.origin.push", "HEAD:refs/for/main");
  expect(repo.cli("git", "push")).toMatchObject(failure("refs/for/main"));
  expect(remote.git("log", "--format=%s")).toBe("Start");
  repo.git("config", "remote.origin.push", "HEAD");
  repo.lorepin("git", "push");
  expect(remote.git("log", "-1", "--format=%s")).toBe("More");

  box.git("clone", "--depth=1", `file://${repo.path}`, "shallow");
  box.at("shallow").lorepin("init", "--no-install", "--no-instructions");
  expect(box.at("shallow").cli("git", "version")).toMatchObject(failure("shallow"));
});

test("a merge takes the branch and not its namesake tag, and an autostash that conflicts is no success", () => {
  using box = new Sandbox();
  const repo = project(box);
  repo.git("tag", "next");
  repo.git("switch", "--create", "next");
  repo.commit("Theirs", { "src/cart.js": "theirs\n" });
  repo.git("switch", "main");
  repo.git("config", "merge.autoStash", "true");
  repo.write("src/cart.js", "mine\n");
  expect(repo.cli("git", "merge", "next")).toMatchObject(failure("conflicts in src/cart.js"));
  expect(repo.git("log", "-1", "--format=%s")).toBe("Theirs");
});

test("a pull from an address is an event, and a file called HEAD stops no snapshot", () => {
  using box = new Sandbox();
  const repo = project(box);
  box.git("clone", repo.path, "other");
  box.at("other").commit("Theirs", { HEAD: "a file\n" });
  repo.git("pull", `file://${box.at("other").path}`, "main");
  expect(json(repo, "activity", "--type", "merge")).toHaveLength(1);
  expect(existsSync(json(repo, "snapshot").file)).toBe(true);
});

test("what a sparse checkout leaves out is neither gone nor forgotten", () => {
  using box = new Sandbox();
  const repo = shop(box, { "app/main.js": "start();\n" });
  remember(repo, "Whole cents", "--about", "src/cart.js#cartTotal", "--share");
  remember(repo, "No floats here", "--about", "src");
  repo.commit("Share");
  repo.git("sparse-checkout", "set", "app");
  expect(existsSync(repo.at(".lorepin").path)).toBe(false);
  expect(states(repo)).toEqual({ "Whole cents": "current", "No floats here": "current" });
  const { id } = json(repo, "notes", "--team")[0];
  for (const words of [
    ["forget", "--yes"],
    ["notes", "pin"],
    ["notes", "unshare"],
  ])
    expect(repo.cli(...words, id)).toMatchObject(failure("git sparse-checkout add"));
  expect(repo.cli("read", "src/cart.js")).toMatchObject(failure("left out of this sparse checkout"));
  expect([repo.git("status", "--short"), json(repo, "notes", "--team").length]).toEqual(["", 1]);
});

test("a clone that lacks the team's notes works, and its check of them does not pass", () => {
  using box = new Sandbox();
  const repo = shop(box);
  for (const text of ["Whole cents", "No floats"]) remember(repo, text, "--about", "src/cart.js", "--share");
  repo.commit("Share");
  repo.git("config", "uploadpack.allowFilter", "true");
  box.git("clone", "--filter=blob:none", "--sparse", `file://${repo.path}`, "thin");
  const thin = box.at("thin");
  thin.lorepin("init", "--no-install");
  thin.lorepin("remember", "Ship on Mondays");
  thin.lorepin("brief");
  expect(thin.cli("notes", "--check")).toMatchObject(failure("this clone lacks it"));
  thin.git("sparse-checkout", "disable");
  expect(thin.cli("notes", "--check")).toMatchObject({ status: 0, stderr: "" });
  expect(json(thin, "notes", "--team")).toHaveLength(2);
});

test("a partial clone fetches nothing unasked, and blames no commit that it cannot read", () => {
  using box = new Sandbox();
  const repo = box.repo("shop", { "src/cart.js": CART, "CLAUDE.md": "See `src/old.js`.\n" });
  repo.lorepin("init", "--no-install", "--stage", "alpha");
  remember(repo, "Whole cents", "--about", "src/cart.js#cartTotal", "--share");
  repo.commit("Share");
  repo.lorepin("project", "--stage", "beta");
  repo.commit("Round down", { "src/cart.js": CART.replace("round", "floor") });
  repo.commit("Elsewhere", { "src/cart.js": CART.replace("round", "floor").replace("push", "unshift") });
  repo.git("config", "uploadpack.allowFilter", "true");
  box.git("clone", "--filter=tree:0", `file://${repo.path}`, "bare-bones");
  box.git("clone", "--filter=blob:none", `file://${repo.path}`, "partial");
  const trace = box.at("trace").path;
  for (const name of ["bare-bones", "partial"]) {
    const clone = box.at(name).with({ GIT_TRACE: trace });
    clone.lorepin("init", "--no-install");
    clone.lorepin("project", "--stage", "production");
    clone.cli("doctor");
  }
  const { stdout, stderr } = box.at("partial").with({ GIT_TRACE: trace }).cli("notes", "--json");
  expect([JSON.parse(stdout)[0].anchors, stderr]).toMatchObject([[{ state: "changed", commit: null }], ""]);
  expect(box.read("trace")).toContain("git log");
  expect(box.read("trace")).not.toContain("fetch");
});

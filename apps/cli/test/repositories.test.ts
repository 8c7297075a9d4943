// Which memory belongs to which repository.
import { renameSync, rmSync } from "node:fs";
import { ClaudeSession, cloneOf, type Folder, GOAL, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { init, json, recalled, remember, shop, states, work } from "./helpers.ts";

const NOTE = "This customer pays 40% under list price";
const STORE = ".git/lorepin/store.db";
const origin = (owner: string) => `git@example.com:${owner}/shop.git`;

function withMemory(repo: Folder) {
  init(repo);
  remember(repo, NOTE);
  repo.lorepin("snapshot");
  return repo;
}

test("a starter's clone with another origin is another project, for init, doctor, import and forget", () => {
  using box = new Sandbox();
  const starter = box.repo("starter");
  const first = withMemory(cloneOf(box, starter, "first", origin("first")));
  const second = cloneOf(box, starter, "second", origin("second"));
  expect(init(second, "--yes")).not.toMatch(/snapshot|first/);
  expect(second.cli("import", box.write("out.jsonl", first.lorepin("export"))).stderr).toContain("origin");
  second.lorepin("forget", remember(second, NOTE).id);
  expect([states(first), states(second)]).toEqual([{ [NOTE]: "current" }, {}]);
  second.write(STORE, "Not a database");
  expect(second.cli("doctor", "--yes").stdout).not.toContain("Restored");
});

test("the SSH and HTTPS addresses of one repository are the same origin", () => {
  using box = new Sandbox();
  const starter = box.repo("starter");
  withMemory(cloneOf(box, starter, "first", origin("acme")));
  const second = cloneOf(box, starter, "second", "https://dev:token@example.com:8443/Acme/Shop/");
  init(second, "--yes");
  expect(states(second)).toHaveProperty([NOTE]);
});

test("a clone that got its own origin after its last snapshot is not taken for the starter", () => {
  using box = new Sandbox();
  const starter = box.repo("starter");
  withMemory(cloneOf(box, starter, "first", origin("starter"))).git(
    "remote",
    "set-url",
    "origin",
    origin("a"),
  );
  const second = cloneOf(box, starter, "second", origin("starter"));
  init(second, "--yes");
  expect(states(second)).toEqual({});
});

test("where only the first commit is shared, --yes takes nothing and says how to", () => {
  using box = new Sandbox();
  const starter = box.repo("starter");
  withMemory(cloneOf(box, starter, "first", null));
  const second = cloneOf(box, starter, "second", null);
  const [, file] = init(second, "--yes").match(/may be this project or another.*lorepin import "(.*)"/);
  expect(states(second)).toEqual({});
  second.lorepin("import", file);
  expect(states(second)).toHaveProperty([NOTE]);
});

test("a copied folder gets snapshots of its own, and a moved one keeps its snapshots", () => {
  using box = new Sandbox();
  const repo = withMemory(box.repo());
  const [before] = json(box, "snapshot", "list");
  box.run("cp", ["-a", repo.path, "copy"]);
  for (let n = 0; n < 4; n++) box.at("copy").lorepin("snapshot");
  expect(json(box, "snapshot", "list")).toMatchObject([{ root: box.at("copy").path }, before]);

  renameSync(repo.path, box.at("moved").path);
  box.at("moved").lorepin("snapshot");
  expect(json(box, "snapshot", "list")).toMatchObject([{}, { id: before.id, root: box.at("moved").path }]);
});

test("a new repository in a used folder gets none of the old one's conversations, and a new clone gets them", () => {
  using box = new Sandbox();
  const old = shop(box);
  old.git("remote", "add", "origin", origin("acme"));
  work(old).end();
  new ClaudeSession(old.at("src")).user("Round the tax too.").reply("No hook saw this.");
  box.git("clone", old.path, "remote");
  rmSync(old.path, { recursive: true });

  const blog = box.repo("shop", { "src/post.md": "Hello" });
  new ClaudeSession(blog).user("Round off the first post.").reply("Done.");
  expect(init(blog, "--yes")).toMatch(/1 conversation on record.\nAnother repository was in this folder/);
  expect(recalled(blog, "round", "--kind", "message")).toEqual(["Round off the first post."]);

  rmSync(blog.path, { recursive: true });
  const again = cloneOf(box, box.at("remote"), "shop", origin("acme"));
  init(again, "--yes");
  expect(recalled(again, "round", "--kind", "message")).toContain(GOAL);
  expect(recalled(again, "first post")).toEqual([]);
});

test("a used folder's conversations are left out though Lorepin never saw the old repository, but not a late git init's", () => {
  using box = new Sandbox();
  for (const name of ["reused", "late"])
    new ClaudeSession(box.folder(name)).user(`Plan the ${name} shop.`).reply("OK.");
  box.run("sh", ["-c", "sleep 0.05; rm -r reused"]);
  for (const name of ["reused", "late"]) init(box.repo(name));
  expect(["reused", "late"].map((name) => recalled(box.at(name), "plan shop"))).toEqual([
    [],
    ["Plan the late shop."],
  ]);
});

test("a clone in the same folder whose origin is spelled in another way is asked about", () => {
  using box = new Sandbox();
  const starter = box.repo("starter");
  rmSync(withMemory(cloneOf(box, starter, "shop", origin("acme"))).path, { recursive: true });
  expect(init(cloneOf(box, starter, "shop", "git@work-alias:acme/shop.git"), "--yes")).toContain(
    "lorepin import",
  );
});

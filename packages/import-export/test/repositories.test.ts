// Which memory belongs to which repository.
import { renameSync, rmSync } from "node:fs";
import { Conversation, data, failure, run, shop, text, work } from "@lorepin/feature-testkit";
import { cloneOf, type Folder, GOAL, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { init, recalled, states } from "./helpers.ts";

const NOTE = "This customer pays 40% under list price";
const STORE = ".git/lorepin/store.db";
const origin = (owner: string) => `git@example.com:${owner}/shop.git`;

async function withMemory(repo: Folder) {
  await init(repo);
  await data(repo, "remember", { text: NOTE });
  await text(repo, "snapshot save");
  return repo;
}

test("a starter's clone with another origin is another project, for init, doctor, import and forget", async () => {
  using box = new Sandbox();
  const starter = box.repo("starter");
  const first = await withMemory(cloneOf(box, starter, "first", origin("first")));
  const second = cloneOf(box, starter, "second", origin("second"));
  expect(await init(second, { yes: true })).not.toMatch(/snapshot|first/);
  expect(
    (await failure(second, "import", { source: box.write("out.jsonl", await text(first, "export")) })).text,
  ).toContain("origin");
  await text(second, "forget", { id: (await data(second, "remember", { text: NOTE })).id });
  expect([await states(first), await states(second)]).toEqual([{ [NOTE]: "current" }, {}]);
  second.write(STORE, "Not a database");
  expect((await run(second, "doctor", {}, { yes: true })).text).not.toContain("Restored");
});

test("the SSH and HTTPS addresses of one repository are the same origin", async () => {
  using box = new Sandbox();
  const starter = box.repo("starter");
  await withMemory(cloneOf(box, starter, "first", origin("acme")));
  const second = cloneOf(box, starter, "second", "https://dev:token@example.com:8443/Acme/Shop/");
  await init(second, { yes: true });
  expect(await states(second)).toHaveProperty([NOTE]);
});

test("a clone that got its own origin after its last snapshot is not taken for the starter", async () => {
  using box = new Sandbox();
  const starter = box.repo("starter");
  (await withMemory(cloneOf(box, starter, "first", origin("starter")))).git(
    "remote",
    "set-url",
    "origin",
    origin("a"),
  );
  const second = cloneOf(box, starter, "second", origin("starter"));
  await init(second, { yes: true });
  expect(await states(second)).toEqual({});
});

test("where only the first commit is shared, --yes takes nothing and says how to", async () => {
  using box = new Sandbox();
  const starter = box.repo("starter");
  await withMemory(cloneOf(box, starter, "first", null));
  const second = cloneOf(box, starter, "second", null);
  const [, file] = (await init(second, { yes: true })).match(
    /may be this project or another.*lorepin import "(.*)"/,
  );
  expect(await states(second)).toEqual({});
  await text(second, "import", { source: file });
  expect(await states(second)).toHaveProperty([NOTE]);
});

test("a copied folder gets snapshots of its own, and a moved one keeps its snapshots", async () => {
  using box = new Sandbox();
  const repo = await withMemory(box.repo());
  const [before] = await data(box, "snapshot list");
  box.run("cp", ["-a", repo.path, "copy"]);
  for (let n = 0; n < 4; n++) await text(box.at("copy"), "snapshot save");
  expect(await data(box, "snapshot list")).toMatchObject([{ root: box.at("copy").path }, before]);

  renameSync(repo.path, box.at("moved").path);
  await text(box.at("moved"), "snapshot save");
  expect(await data(box, "snapshot list")).toMatchObject([{}, { id: before.id, root: box.at("moved").path }]);
});

test("a new repository in a used folder gets none of the old one's conversations, and a new clone gets them", async () => {
  using box = new Sandbox();
  const old = await shop(box);
  old.git("remote", "add", "origin", origin("acme"));
  await (await work(old)).end();
  new Conversation(old.at("src")).user("Round the tax too.").reply("No hook saw this.");
  box.git("clone", old.path, "remote");
  rmSync(old.path, { recursive: true });

  const blog = box.repo("shop", { "src/post.md": "Hello" });
  new Conversation(blog).user("Round off the first post.").reply("Done.");
  expect(await init(blog, { yes: true })).toMatch(
    /1 conversation on record.\nAnother repository was in this folder/,
  );
  expect(await recalled(blog, { query: "round", kind: "message" })).toEqual(["Round off the first post."]);

  rmSync(blog.path, { recursive: true });
  const again = cloneOf(box, box.at("remote"), "shop", origin("acme"));
  await init(again, { yes: true });
  expect(await recalled(again, { query: "round", kind: "message" })).toContain(GOAL);
  expect(await recalled(again, { query: "first post" })).toEqual([]);
});

test("a used folder's conversations are left out though Lorepin never saw the old repository, but not a late git init's", async () => {
  using box = new Sandbox();
  for (const name of ["reused", "late"])
    new Conversation(box.folder(name)).user(`Plan the ${name} shop.`).reply("OK.");
  box.run("sh", ["-c", "sleep 0.05; rm -r reused"]);
  for (const name of ["reused", "late"]) await init(box.repo(name));
  expect(await recalled(box.at("reused"), { query: "plan shop" })).toEqual([]);
  expect(await recalled(box.at("late"), { query: "plan shop" })).toEqual(["Plan the late shop."]);
});

test("a clone in the same folder whose origin is spelled in another way is asked about", async () => {
  using box = new Sandbox();
  const starter = box.repo("starter");
  rmSync((await withMemory(cloneOf(box, starter, "shop", origin("acme")))).path, { recursive: true });
  expect(await init(cloneOf(box, starter, "shop", "git@work-alias:acme/shop.git"), { yes: true })).toContain(
    "lorepin import",
  );
});

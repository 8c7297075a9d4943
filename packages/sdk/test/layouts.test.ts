// Bare clones with worktrees, and folders that were moved before `init`.
import { cpSync, mkdirSync, renameSync } from "node:fs";
import { dirname } from "node:path";
import { briefIn, Conversation, data, failure, initProject, text } from "@lorepin/feature-testkit";
import { type Folder, GOAL, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";

function bareClone(box: Sandbox, gitDir: string, worktrees: string) {
  box.git("clone", "--bare", box.repo("origin").path, gitDir);
  if (gitDir.endsWith(".bare")) box.write("orchard/.git", "gitdir: ./.bare\n");
  const [main, fix] = [box.at(`${worktrees}/main`), box.at(`${worktrees}/fix`)];
  box.at(gitDir).git("worktree", "add", main.path, "main");
  box.at(gitDir).git("worktree", "add", "-b", "fix", fix.path);
  return { main, fix };
}

test.each([
  ["orchard/.bare", "orchard", "orchard", ""],
  ["orchard/.git", "orchard", "orchard", ""],
  ["orchard.git", "orchard.git", "orchard.git", ""],
  ["work/orchard.git", "work", "work", ""],
  ["work/orchard.git", "work", "work/orchard.git", "../"],
])("a bare clone in %s, with worktrees in %s, seen from %s", async (gitDir, worktrees, topPath, up) => {
  using box = new Sandbox();
  const { main, fix } = bareClone(box, gitDir, worktrees);
  const top = box.at(topPath);
  expect((await failure(top, "init", { install: false })).text).toContain(`lorepin -C ${up}fix init`);
  await initProject(main);
  expect(await data(fix, "project")).toMatchObject({ name: "orchard" });
  new Conversation(fix).user(GOAL).write("cart.js", "1\n");
  for (const brief of [await briefIn(top), await text(top, "brief")]) {
    expect(brief).toContain(` ${up}fix/cart.js`);
    expect(brief.split(GOAL)).toHaveLength(2);
  }
  expect((await failure(top, "status")).text).toContain(`${up}fix, ${up}main.`);
});

test("work begun at the top of a bare clone goes to each worktree's branch", async () => {
  using box = new Sandbox();
  const { main, fix } = bareClone(box, "orchard/.bare", "orchard");
  await initProject(main);
  const chat = new Conversation(box.at("orchard"));
  await chat
    .user(GOAL)
    .write("fix/cart.js", "1\n")
    .user("Now mention it in the docs")
    .write("main/docs.md", "1\n")
    .end();
  expect((await data(fix, "brief")).handoff).toMatchObject({ branch: "fix", files: [{ path: "cart.js" }] });
  expect((await data(main, "brief")).handoff).toMatchObject({ branch: "main", files: [{ path: "docs.md" }] });
});

test("the conversations of a worktree that was removed from a bare clone are read", async () => {
  using box = new Sandbox();
  const { main, fix } = bareClone(box, "orchard/.bare", "orchard");
  new Conversation(fix).user(GOAL).write("cart.js", "1\n");
  main.git("worktree", "remove", "--force", fix.path);
  await initProject(main);
  main.git("switch", "fix");
  expect((await data(main, "brief")).handoff).toMatchObject({ branch: "fix", files: [{ path: "cart.js" }] });
});

test("a bare clone with no worktree says how to add one", async () => {
  using box = new Sandbox();
  box.git("clone", "--bare", box.repo().path, "orchard.git");
  expect((await failure(box.at("orchard.git"), "init")).text).toContain("git worktree add");
});

/** Files a conversation's transcripts under another folder, as users do to keep them. */
function refile(chat: Conversation, under: Folder): void {
  renameSync(dirname(chat.file), dirname(new Conversation(under).file));
}

test.each([".", "web"])(
  "a conversation in %s of a folder that was moved has paths from the old one",
  async (start) => {
    using box = new Sandbox();
    const [before, after] = [box.repo("shop", { "web/a.js": "" }), box.at("webshop")];
    const chat = new Conversation(before.at(start)).user(GOAL).write("cart.js", "1\n");
    renameSync(before.path, after.path);
    refile(chat, after.at(start));
    await initProject(after);
    const path = start === "." ? "cart.js" : "web/cart.js";
    expect((await data(after, "brief")).handoff).toMatchObject({ files: [{ path }] });
    expect(await text(await initProject(box.repo("shop")), "brief")).not.toContain(GOAL);
  },
);

test("a folder with the same slug, a longer name, or the original of a copy keeps its conversations", async () => {
  using box = new Sandbox();
  const own = box.repo("a-b");
  const moved = (from: string, to: string): Conversation => {
    const chat = new Conversation(box.repo(from)).user(GOAL).write("cart.js", "1\n");
    mkdirSync(dirname(box.at(to).path), { recursive: true });
    renameSync(box.at(from).path, box.at(to).path);
    return chat;
  };
  refile(moved("old", "a/b"), box.at("a/b"));
  refile(moved("older", "a-b-c"), box.at("a-b-c"));
  // This one's folder is gone, and its transcript stays under the slug that it shares.
  moved("a.b", "elsewhere");
  expect(await text(await initProject(own), "brief")).not.toContain(GOAL);

  const original = box.repo("original");
  const chat = new Conversation(original).user(GOAL).write("cart.js", "1\n");
  cpSync(original.path, box.at("copy").path, { recursive: true });
  refile(chat, box.at("copy"));
  expect(await text(await initProject(box.at("copy")), "brief")).not.toContain(GOAL);
});

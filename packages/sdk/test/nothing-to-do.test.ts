import { data, project, run } from "@lorepin/feature-testkit";
import { AFTER, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";

test("a write that is repeated says that it had nothing to do, and offers no undo", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const idOf = async (name: string, input: object) => ({ id: (await data(repo, name, input)).id });
  const first = await idOf("todo add", { text: "First" });
  const todo = await idOf("todo add", { text: "Second" });
  const old = await idOf("remember", { text: "Totals are floats", about: ["src/cart.js"] });
  repo.commit("Round", { "src/cart.js": AFTER });
  const note = await idOf("remember", { text: "Are totals cents?", kind: "question" });
  const rule = await idOf("rules add", { text: "Never push" });
  const task = await idOf("dispatch create", { title: "Round the tax" });
  const protocol = await idOf("protocol register", { text: "Be brief" });
  const setting = { key: "brief.maxCharacters" };
  await data(repo, "focus", { text: "Tax" });
  await data(repo, "dispatch cancel", task);
  await data(repo, "summarize", { file: "src/cart.js", text: "Adds up" });
  await data(repo, "config set", { key: "telemetry.enabled", value: "true" });
  const elsewhere = box.folder("other").path;
  const { key } = await data(
    repo.with({ XDG_CONFIG_HOME: elsewhere, XDG_DATA_HOME: elsewhere }),
    "remote key",
  );
  repo.git("branch", "tax");

  /** The first run of each changes something, and the second cannot. */
  const writes: [string, object][] = [
    ["todo move", { ...todo, to: "top" }],
    ["todo move", { ...first, before: todo.id }],
    ["todo update", { ...todo, priority: "high", tags: ["tax"] }],
    ["todo dismiss", todo],
    ["todo promote", todo],
    ["todo done", todo],
    ["focus", { clear: true }],
    ["branch-notes", { text: "Keep cents" }],
    ["branch-notes", { clear: true }],
    ["notes pin", note],
    ["notes confirm", old],
    ["notes unpin", note],
    ["notes edit", { ...note, why: "Floats drift" }],
    ["notes answer", { ...note, answer: "Yes" }],
    ["notes move", { ...note, to: "src/cart.js" }],
    ["notes supersede", { old: old.id, new: note.id }],
    ["notes share", note],
    ["notes pin", note],
    ["notes unshare", note],
    ["notes remove", note],
    ["notes restore", note],
    ["rules drop", rule],
    ["config set", { ...setting, value: "3000" }],
    ["config unset", setting],
    ["summarize", { file: "src/cart.js", text: "" }],
    ["dispatch retry", task],
    ["protocol deprecate", protocol],
    ["telemetry disable", {}],
    ["remote key", { key }],
    ["git checkout", { branch: "tax" }],
  ];
  for (const [name, input] of writes) {
    const [once, again] = [await run(repo, name, input), await run(repo, name, input)];
    expect.soft(once.isUnchanged, `${name}: ${once.text}`).toBeUndefined();
    expect
      .soft(again, name)
      .toMatchObject({ failed: false, text: expect.stringMatching(/ Nothing was changed\.$/) });
    expect.soft([again.undo, again.data], name).toEqual([undefined, once.data]);
  }

  /** These have words of their own for it. */
  const others: [string, object, string][] = [
    ["remember", { text: "Are totals cents?" }, "Known already"],
    ["sync", { remove: true }, "no block to remove"],
    ["git stash", {}, "nothing to stash"],
    ["git merge", { branch: "main" }, "nothing to merge"],
    ["resume", {}, "is not paused"],
    ["pause", {}, "is paused"],
    ["pause", {}, "has been paused since"],
  ];
  for (const [name, input, words] of others)
    expect.soft((await run(repo, name, input)).text).toContain(words);
});

test("unsetting a key in the wrong config names the one that has it", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  await data(repo, "config set", { key: "cues.enabled", value: "false", user: true });
  expect((await run(repo, "config unset", { key: "cues.enabled" })).text).toMatch(
    /is not set in .* use --user\./,
  );
});

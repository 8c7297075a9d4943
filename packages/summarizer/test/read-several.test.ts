import { existsSync } from "node:fs";
import { Conversation, callTool, data, failure, project, run, text } from "@lorepin/feature-testkit";
import { LARGE, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";

const TILL = `/** Opens the drawer. */
export function open() {

  return 1;
}
export class Till {
  add() {}
  test() {}
}
`;

const FILES = {
  "src/till.js": TILL,
  "src/safe.js": "export class Safe {\n  add() {}\n}\nexport function lock() {}\n",
  "test/till.test.js": "function lock() {}\nfunction fakeTill() {}\n",
  "my docs/read me.md": "# Top\n## One\none\n## Two words\ntwo\n## Three\nthree\n",
};

async function shop(box: Sandbox) {
  const repo = await project(box);
  repo.commit("Add a till", FILES);
  /** What was read, as `path:start-end`. */
  const places = async (file: string, more = {}) => {
    const { others = [], ...first } = await data(repo, "read", { file, ...more });
    return [first, ...others].flatMap(({ path, excerpts }) =>
      excerpts.map((it) => `${path}:${it.start}-${it.end}`),
    );
  };
  return { repo, places };
}

test("a part has line numbers in the text, and is exact in the data", async () => {
  using box = new Sandbox();
  const { repo } = await shop(box);
  expect(await text(repo, "read", { file: "src/till.js#open,Till.add" })).toBe(
    "src/till.js:1-5 open (of 9 lines)\n1\t/** Opens the drawer. */\n2\texport function open() {\n\n4\t  return 1;\n5\t}\n" +
      ":7 Till.add\n7\t  add() {}",
  );
  expect(await text(repo, "read", { file: "src/till.js:8" })).toBe(
    "src/till.js:8 (of 9 lines)\n8\t  test() {}",
  );
  expect(await text(repo, "read", { file: "src/till.js", full: true })).toBe(
    `src/till.js:1-9 (9 lines)\n${TILL.trimEnd()}`,
  );
  expect(await data(repo, "read", { file: "src/till.js#add" })).toEqual({
    path: "src/till.js",
    lines: 9,
    excerpts: [{ symbol: "Till.add", start: 7, end: 7, text: "  add() {}\n" }],
  });
});

test("a unique name needs no file", async () => {
  using box = new Sandbox();
  const { repo, places } = await shop(box);
  for (const [file, more] of [["Till.add"], ["Till::add()"], ["Till#add"], ["Till", { symbol: "add" }]])
    expect(await places(file, more)).toEqual(["src/till.js:7-7"]);
  expect(await places("fakeTill")).toEqual(["test/till.test.js:2-2"]);
  expect(await places("test#lock")).toEqual(["test/till.test.js:1-1"]);
  expect(await run(repo, "read", { file: "lock" })).toMatchObject({
    data: { path: "src/safe.js" },
    warnings: ["Also defined as: test/till.test.js#lock"],
  });
  repo.write("Shelf.java", "class Shelf {\n  Shelf() {}\n}\n");
  expect(await places("Shelf")).toEqual(["Shelf.java:1-3"]);
  repo.write("open", "A file of that name\n");
  expect(await places("open")).toEqual(["open:1-1"]);
});

test("an ambiguous name lists its places, and an unknown one the near names or files", async () => {
  using box = new Sandbox();
  const { repo } = await shop(box);
  repo.write("a.test.js", "function add() {}\n");
  for (const [file, code, message] of [
    [
      "add",
      "REFUSED",
      "add is defined in 3 places. Choose from: src/safe.js#Safe.add, src/till.js#Till.add, a.test.js#add.",
    ],
    [
      "fakeTil",
      "NOT_FOUND",
      "There is no file fakeTil, and no symbol of that name was found. Did you mean fakeTill?",
    ],
    ["cart.json", "NOT_FOUND", "Did you mean src/cart.js?"],
    ["test#Safe", "NOT_FOUND", "No symbol Safe was found in test/."],
    [
      "src/till.js#shut, src/gone.js",
      "NOT_FOUND",
      "src/till.js has no symbol shut. Its outline lists those it has.\nThere is no file src/gone.js.",
    ],
    ["a ".repeat(100), "USAGE", "too much for one call"],
  ])
    expect(await failure(repo, "read", { file })).toEqual({ code, text: expect.stringContaining(message) });
  expect((await failure(repo, "read", { file: "lock", full: true })).text).toContain("give only the name");
});

test("several symbols and places are read in one call", async () => {
  using box = new Sandbox();
  const { places } = await shop(box);
  const [open, add, lock] = ["src/till.js:1-5", "src/till.js:7-7", "src/safe.js:4-4"];
  for (const [file, more, expected] of [
    ["src/till.js", { symbol: "open, add" }, [open, add]],
    ["src/till.js#open add", {}, [open, add]],
    ["src/till.js#open,test", {}, [open, "src/till.js:8-8"]],
    ["src/till.js#add,Till,add", {}, ["src/till.js:6-9"]],
    ["src/till.js#open src/safe.js#lock, src/till.js:7", {}, [open, add, lock]],
    ["open, lock Till.add", {}, [open, add, lock]],
    ["src/till.js:1-5,7-7", {}, [open, add]],
    ["src/till.js", { lines: "1-5, 7" }, [open, add]],
    ["src/till.js", { lines: "1,5" }, [open]],
    ["src/till.js src/safe.js", {}, ["src/till.js:1-9", "src/safe.js:1-4"]],
    [
      "my docs/read me.md#Two words, Three src/safe.js#lock",
      {},
      ["my docs/read me.md:4-5", "my docs/read me.md:6-7", lock],
    ],
  ])
    expect(await places(file, more), file).toEqual(expected);
});

test("a heading that looks like a list is one symbol", async () => {
  using box = new Sandbox();
  const { repo, places } = await shop(box);
  repo.write("guide.md", "# Top\n## Edit package.json, then rest\none\n");
  const symbol = "Edit package.json, then rest";
  expect([await places(`guide.md#${symbol}`), await places("guide.md", { symbol })]).toEqual([
    ["guide.md:2-3"],
    ["guide.md:2-3"],
  ]);
});

test("a wrong or refused place among several does not lose the others", async () => {
  using box = new Sandbox();
  const { repo } = await shop(box);
  repo.write(".env", "TOKEN=hidden");
  const { text, warnings } = await run(repo, "read", {
    file: "add .env src/till.js#opem,add src/safe.js:99",
  });
  expect([...text.split("\n"), ...warnings]).toEqual([
    "src/till.js:7 Till.add (of 9 lines)",
    "7\t  add() {}",
    expect.stringContaining(".env may hold keys"),
    "src/till.js has no symbol opem. Did you mean open?",
    expect.stringContaining("src/safe.js has only 4 lines."),
    expect.stringContaining("add is defined in 2 places."),
  ]);
});

test("an agent's places share one limit, which counts the line numbers", async () => {
  using box = new Sandbox();
  const { repo } = await shop(box);
  repo.write("a.txt", "a\n".repeat(20_000));
  repo.write("b.js", LARGE.repeat(3));
  const { text } = await callTool(repo, "read", { file: "a.txt:2- b.js:2- src/till.js#open" });
  expect(text.length).toBeGreaterThan(25_000);
  expect(text.length).toBeLessThan(30_300);
  expect(text.match(/For the rest, use lines/g)).toHaveLength(2);
  expect(text).toMatch(/4\t {2}return 1;\n5\t}$/);
});

test("a symbol, lines or all of a file are read without the index", async () => {
  using box = new Sandbox();
  const repo = box.repo("plain", FILES);
  for (const input of [{ file: "src/till.js#open src/safe.js:1" }, { file: "src/till.js", full: true }])
    expect(await text(repo, "read", input)).toContain("return 1");
  expect((await failure(repo, "read", { file: "till.ts" })).text).toContain("Did you mean src/till.js");
  expect(existsSync(repo.at(".git/lorepin").path)).toBe(false);
  await data(repo, "read", { file: "open" });
  expect(existsSync(repo.at(".git/lorepin").path)).toBe(true);
});

test("the hook after a call gives the notes on every file that was shown", async () => {
  using box = new Sandbox();
  const { repo } = await shop(box);
  await data(repo, "remember", { text: "The drawer sticks", about: ["src/till.js"] });
  await data(repo, "remember", { text: "The key is spare", about: ["src/safe.js"] });
  for (const [file, notes] of [
    ["Till.add", ["drawer"]],
    ["Safe, src/till.js#open", ["drawer", "key"]],
    ["src/safe.js:1-2,4-4", ["key"]],
  ]) {
    await callTool(repo, "read", { file });
    const told = await new Conversation(repo).hook("PostToolUse", {
      tool_name: "mcp__lorepin__read",
      tool_input: { file },
    });
    expect(told.match(/(?<=The )(?:drawer|key)/g).sort(), file).toEqual(notes);
  }
});

import { readdirSync, rmSync, symlinkSync } from "node:fs";
import { Conversation, data, failure, initProject, run, shop } from "@lorepin/feature-testkit";
import { CART, type Folder, onFile, Sandbox, withRemote } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { recalled, remember, states } from "./helpers.ts";

const ON_TOTAL = { about: ["src/cart.js#cartTotal"] };
const FLOORED = CART.replace("Math.round", "Math.floor");
const texts = async (folder: Folder) => Object.keys(await states(folder)).sort();
const check = (folder: Folder) => run(folder, "notes list", { check: true });

function cloneOf(box: Sandbox, from: Folder, name: string, ...options: string[]) {
  box.git("clone", ...options, `file://${from.path}`, name);
  return box.at(name);
}

test("only a shared note becomes a file, which a teammate gets with git pull", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  const mate = cloneOf(box, withRemote(box, repo), "mate");
  await initProject(mate);
  await remember(repo, "Mine alone");
  const { id } = await remember(repo, "Amounts are cents", { ...ON_TOTAL, why: "Floats drift" });
  expect(repo.git("status", "--porcelain")).toBe("");
  const { file } = await data(repo, "notes share", { id });
  expect(readdirSync(repo.at(".lorepin/notes").path)).toEqual([`amounts-are-cents-${id}.md`]);
  expect(repo.read(file)).toMatch(
    /^---\nid: .*author: Dev\n.*---\n\nAmounts are cents\n\n## Why\n\nFloats drift\n$/s,
  );
  repo.commit("Share");
  repo.git("push");
  mate.git("pull");
  expect(await new Conversation(mate).cue(onFile(mate, "src/cart.js"))).toContain("Amounts are cents");
  expect(await data(mate, "notes list")).toMatchObject([
    { id, state: "current", origin: { by: "team", author: "Dev" } },
  ]);
  expect(await recalled(mate, { query: "floats", kind: "note" })).toEqual(["Amounts are cents"]);
  expect(mate.git("status", "--porcelain")).toBe("");
});

test("two clones that add, edit and remove different notes merge without conflict", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  const shared = [];
  for (const words of ["A", "B", "C", "D"]) shared.push(await remember(repo, words, { share: true }));
  const [a, b, c, d] = shared;
  repo.commit("Share");
  const mate = cloneOf(box, withRemote(box, repo), "mate");
  await initProject(mate);
  await data(repo, "notes edit", { id: a.id, text: "A again" });
  await data(repo, "forget", { id: b.id });
  await remember(repo, "E", { share: true });
  mate.write(c.file, mate.read(c.file).replace("\nC\n", "\nC by hand\n"));
  mate.git("rm", d.file);
  await remember(mate, "F", { share: true });
  for (const clone of [repo, mate]) {
    clone.commit("Notes");
    clone.git("pull", "--no-rebase", "--no-edit");
    clone.git("push");
  }
  repo.git("pull");
  for (const clone of [repo, mate]) expect(await texts(clone)).toEqual(["A again", "C by hand", "E", "F"]);
});

test("your own note outlives its file on other branches, after a clean, and when you take it back", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  const { id } = await remember(repo, "Mine", { share: true });
  repo.git("clean", "-fd");
  expect(await data(repo, "notes list")).toMatchObject([{ id, file: null }]);
  repo.git("checkout", "-b", "feature");
  await data(repo, "notes share", { id });
  repo.commit("Share");
  repo.git("checkout", "main");
  expect(await texts(repo)).toEqual(["Mine"]);
  repo.git("checkout", "feature");
  await data(repo, "notes unshare", { id });
  repo.commit("Take it back");
  expect(await data(repo, "notes list")).toMatchObject([{ id, file: null }]);
  expect(repo.git("ls-files", ".lorepin")).toBe("");
});

test("--check fails on the team's stale notes alone, in a clone that nobody set up", async () => {
  using box = new Sandbox();
  const repo = await shop(box, { "src/tax.js": "export const vatRate = 20;\n" });
  await remember(repo, "Mine", { about: ["src/cart.js#Cart"] });
  const { id } = await remember(repo, "Rounds half up", { ...ON_TOTAL, share: true });
  await remember(repo, "Tax", { about: ["src/tax.js"], share: true });
  repo.git("mv", "src/tax.js", "src/vat.js");
  repo.commit("Share", { "src/cart.js": CART.replace("push", "unshift") });
  expect((await check(repo)).failed).toBe(false);
  expect((await check(cloneOf(box, repo, "shallow", "--depth=1"))).failed).toBe(false);
  const sha = repo.commit("Round down", { "src/cart.js": FLOORED });
  const ci = cloneOf(box, repo, "ci");
  const before = ci.snapshot();
  expect(await check(ci)).toMatchObject({ failed: true, text: expect.stringContaining(sha.slice(0, 7)) });
  expect(ci.snapshot()).toEqual(before);
  await data(repo, "notes confirm", { id });
  repo.commit("It holds");
  ci.git("pull");
  expect((await check(ci)).failed).toBe(false);
});

test("a note written by hand is about the code of its commit, and keeps its author's touches", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  const written =
    "---\r\n# Ask Finance first.\r\nabout: src/cart.js#cartTotal\r\nticket: 007\r\n---\r\n# Rounding\r\n\r\nHalf up.\r\n";
  repo.commit("By hand", {
    ".lorepin/notes/rounding.md": written,
    ".lorepin/notes/plain.md": "src/cart.js#add takes one item.\n",
    ".lorepin/notes/README.md": "What this folder is.\n",
  });
  repo.commit("Round down", { "src/cart.js": FLOORED });
  expect(await states(repo)).toEqual({
    "Rounding\n\nHalf up.": "changed",
    "src/cart.js#add takes one item.": "current",
  });
  const [{ id }] = await data(repo, "notes list", { state: "changed" });
  expect(await data(repo, "notes confirm", { id })).toMatchObject({ id, state: "current" });
  expect(repo.read(".lorepin/notes/rounding.md")).toMatch(
    /^---\r\n# Ask Finance first.\r\n.*ticket: 007\r\n.*---\r\n# Rounding\r\n\r\nHalf up.\r\n$/s,
  );
});

test("a file that is no note is named, fails the check, and keeps nobody from the others", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  const { file } = await remember(repo, "Good", { share: true });
  repo.write(".lorepin/notes/copy.md", repo.read(file).replace("Good", "A copy"));
  const broken = {
    "yaml.md": ["---\nabout: [a\n---\nText", "not YAML"],
    "kind.md": ["---\nkind: rumour\n---\nText", "its kind must be"],
    "out.md": ["---\nabout: ../gitconfig\n---\nText", "not a path inside"],
    "empty.md": ["---\nkind: fact\n---\n", "no text"],
    "merge.md": ["<<<<<<< HEAD\nA\n=======\nB\n>>>>>>> x\n", "merge conflict"],
  };
  for (const [name, [text]] of Object.entries(broken)) repo.write(`.lorepin/notes/${name}`, text);
  symlinkSync(box.at("gitconfig").path, repo.at(".lorepin/notes/link.md").path);
  const { warnings, failed } = await run(repo, "notes list");
  for (const [name, [, reason]] of Object.entries(broken))
    expect(warnings.join("\n")).toMatch(new RegExp(`${name} is not a note: .*${reason}`));
  expect([failed, await texts(repo), (await check(repo)).failed]).toEqual([false, ["A copy", "Good"], true]);
});

test("sharing does not follow a link out of the repository", async () => {
  using box = new Sandbox();
  const repo = await shop(box, { ".lorepin/keep": "" });
  symlinkSync(box.folder("outside").path, repo.at(".lorepin/notes").path);
  expect((await failure(repo, "remember", { text: "Private", share: true })).text).toContain("link");
  expect(box.at("outside").snapshot()).toEqual({});
  rmSync(repo.at(".lorepin/notes").path);
  expect(await texts(repo)).toEqual(["Private"]);
});

test("no word of an ignored or secret file gets into a team's note", async () => {
  using box = new Sandbox();
  const repo = await shop(box, { ".gitignore": "private.txt\n" });
  for (const file of [".env", "private.txt"]) repo.write(file, "ADMIN=correcthorsebatterystaple\n");
  repo.write(".lorepin/notes/about.md", "---\nabout: .env\n---\nMind it.\n");
  repo.write(".lorepin/notes/named.md", "---\nid: named\n---\nCopy it to private.txt first.\n");
  repo.write(
    ".lorepin/notes/seen.md",
    `---\nid: seen\nabout: .env\nseen:\n  .env: ${"0".repeat(16)} - x\n---\nSeen.\n`,
  );
  expect((await run(repo, "notes pin", { id: "named" })).failed).toBe(false);
  expect((await failure(repo, "notes confirm", { id: "seen" })).code).toBe("REFUSED");
  expect((await run(repo, "notes list")).warnings.join()).toContain(
    "about.md is not a note: it is about .env",
  );
  expect(JSON.stringify([repo.at(".lorepin").snapshot(), repo.at(".git").snapshot()])).not.toContain(
    "correcthorse",
  );
});

test("saying a team's note again adds nothing to its file, unless that is asked for", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  const { file } = await remember(repo, "Use cents", { share: true });
  const before = repo.read(file);
  expect((await remember(repo, "Use cents")).isNew).toBe(false);
  expect((await failure(repo, "remember", { text: "Use cents", why: "A private reason" })).text).toContain(
    "nothing was added",
  );
  expect(repo.read(file)).toBe(before);
  await remember(repo, "Use cents", { why: "A public reason", share: true });
  expect(repo.read(file)).toContain("A public reason");
});

test("what you change in your own copy survives a visit to a branch with the file", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  repo.git("checkout", "-b", "feature");
  const { id } = await remember(repo, "First words", { share: true });
  repo.commit("Share");
  repo.git("checkout", "main");
  await data(repo, "notes edit", { id, text: "Better words" });
  repo.git("checkout", "feature");
  expect(await texts(repo)).toEqual(["First words"]);
  await data(repo, "notes unshare", { id });
  expect(await texts(repo)).toEqual(["Better words"]);
});

test("new words by hand are about the code of their commit; a tag, a new name or a loop of replaces hides nothing", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  const { file } = await remember(repo, "Rounds up", { ...ON_TOTAL, share: true });
  const byHand = (fields: string) => `---\nid: hand\nabout: src/cart.js#cartTotal\n${fields}---\nBy hand\n`;
  repo.commit("Notes", { ".lorepin/notes/a.md": byHand("") });
  repo.commit("Round down", {
    "src/cart.js": FLOORED,
    [file]: repo.read(file).replace("Rounds up", "Rounds down"),
  });
  repo.git("rm", ".lorepin/notes/a.md");
  repo.commit("Tidy", {
    ".lorepin/notes/money/b.md": byHand("tags: money\nreplaces: hand, typo\n"),
    ".lorepin/notes/typo.md": "---\nid: typo\nabout: src/crat.js\nreplaces: hand\n---\nA typo\n",
    ".lorepin/notes/broken.md": "---\nkind: x\n---\nBroken\n",
  });
  const ci = cloneOf(box, repo, "ci");
  expect(await states(ci)).toEqual({ "Rounds down": "current", "By hand": "changed", "A typo": "gone" });
  const checked = await check(ci);
  expect([checked.failed, checked.warnings.join()]).toEqual([true, expect.stringContaining("broken.md")]);
  expect(checked.text).toContain("src/crat.js is not in this checkout");
  expect(checked.text).toContain("2 stale team notes");
});

test("after a squash, neither an old namesake nor new punctuation passes a note whose code is gone", async () => {
  using box = new Sandbox();
  const repo = await shop(box, { "legacy/cart.js": CART });
  repo.git("checkout", "-b", "feature");
  repo.commit("Work");
  await remember(repo, "Rounds half up", { ...ON_TOTAL, share: true });
  await remember(repo, "Adds one", { about: ["src/cart.js#Cart"], share: true });
  repo.commit("Share");
  repo.git("checkout", "main");
  repo.git("merge", "--squash", "feature");
  repo.commit("Squashed");
  repo.git("branch", "-D", "feature");
  repo.commit("Drop it", { "src/cart.js": "export class Cart {}\n" });
  const other = repo.git("grep", "-l", "Adds one");
  repo.commit("Tidy", { [other]: repo.read(other).replace("Adds one", "Adds one!") });
  expect(await states(cloneOf(box, repo, "ci"))).toEqual({
    "Rounds half up": "gone",
    "Adds one!": "changed",
  });
});

test.each([0, 3, 8])(
  "a fresh clone names the commit that changed the code, behind %i later ones, with or without a squash",
  async (later) => {
    using box = new Sandbox();
    const repo = await shop(box);
    await remember(repo, "Noted on main", { ...ON_TOTAL, share: true });
    repo.commit("Share");
    repo.git("checkout", "-b", "feature");
    repo.commit("Work");
    await remember(repo, "Noted on a branch", { about: ["src/cart.js"], share: true });
    repo.commit("Share more");
    repo.git("checkout", "main");
    repo.git("merge", "--squash", "feature");
    repo.commit("Squashed");
    repo.git("branch", "-D", "feature");
    repo.commit("Round down", { "src/cart.js": FLOORED });
    for (let count = 0; count < later; count++)
      repo.commit("Add a constant", { "src/cart.js": `${FLOORED}export const limit = ${count};\n` });
    const notes = await data(cloneOf(box, repo, "ci"), "notes list");
    expect(notes.map(({ anchors }) => anchors[0]?.commit?.subject)).toEqual(["Round down", "Round down"]);
  },
);

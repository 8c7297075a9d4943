import { readdirSync, rmSync, symlinkSync } from "node:fs";
import { CART, ClaudeSession, type Folder, onFile, Sandbox, withRemote } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { cue, json, recalled, remember, shop, states } from "./helpers.ts";

const ON_TOTAL = ["--about", "src/cart.js#cartTotal"];
const FLOORED = CART.replace("Math.round", "Math.floor");
const texts = (folder: Folder) => Object.keys(states(folder)).sort();

function cloneOf(box: Sandbox, from: Folder, name: string, ...options: string[]) {
  box.git("clone", ...options, `file://${from.path}`, name);
  return box.at(name);
}

test("only a shared note becomes a file, which a teammate gets with git pull", () => {
  using box = new Sandbox();
  const repo = shop(box);
  const mate = cloneOf(box, withRemote(box, repo), "mate");
  mate.lorepin("init", "--no-install", "--no-instructions");
  remember(repo, "Mine alone");
  const { id } = remember(repo, "Amounts are cents", ...ON_TOTAL, "--why", "Floats drift");
  expect(repo.git("status", "--porcelain")).toBe("");
  const { file } = json(repo, "notes", "share", id);
  expect(readdirSync(repo.at(".lorepin/notes").path)).toEqual([`amounts-are-cents-${id}.md`]);
  expect(repo.read(file)).toMatch(
    /^---\nid: .*author: Dev\n.*---\n\nAmounts are cents\n\n## Why\n\nFloats drift\n$/s,
  );
  repo.commit("Share");
  repo.git("push");
  mate.git("pull");
  expect(cue(new ClaudeSession(mate), onFile(mate, "src/cart.js"))).toContain("Amounts are cents");
  expect(json(mate, "notes")).toMatchObject([
    { id, state: "current", origin: { by: "team", author: "Dev" } },
  ]);
  expect(recalled(mate, "floats", "--kind", "note")).toEqual(["Amounts are cents"]);
  expect(mate.git("status", "--porcelain")).toBe("");
});

test("two clones that add, edit and remove different notes merge without conflict", () => {
  using box = new Sandbox();
  const repo = shop(box);
  const [a, b, c, d] = ["A", "B", "C", "D"].map((text) => remember(repo, text, "--share"));
  repo.commit("Share");
  const mate = cloneOf(box, withRemote(box, repo), "mate");
  mate.lorepin("init", "--no-install", "--no-instructions");
  repo.lorepin("notes", "edit", a.id, "--text", "A again");
  repo.lorepin("forget", b.id);
  remember(repo, "E", "--share");
  mate.write(c.file, mate.read(c.file).replace("\nC\n", "\nC by hand\n"));
  mate.git("rm", d.file);
  remember(mate, "F", "--share");
  for (const clone of [repo, mate]) {
    clone.commit("Notes");
    clone.git("pull", "--no-rebase", "--no-edit");
    clone.git("push");
  }
  repo.git("pull");
  for (const clone of [repo, mate]) expect(texts(clone)).toEqual(["A again", "C by hand", "E", "F"]);
});

test("your own note outlives its file on other branches, after a clean, and when you take it back", () => {
  using box = new Sandbox();
  const repo = shop(box);
  const { id } = remember(repo, "Mine", "--share");
  repo.git("clean", "-fd");
  expect(json(repo, "notes")).toMatchObject([{ id, file: null }]);
  repo.git("checkout", "-b", "feature");
  repo.lorepin("notes", "share", id);
  repo.commit("Share");
  repo.git("checkout", "main");
  expect(texts(repo)).toEqual(["Mine"]);
  repo.git("checkout", "feature");
  repo.lorepin("notes", "unshare", id);
  repo.commit("Take it back");
  expect(json(repo, "notes")).toMatchObject([{ id, file: null }]);
  expect(repo.git("ls-files", ".lorepin")).toBe("");
});

test("--check fails on the team's stale notes alone, in a clone that nobody set up", () => {
  using box = new Sandbox();
  const repo = shop(box, { "src/tax.js": "export const vatRate = 20;\n" });
  remember(repo, "Mine", "--about", "src/cart.js#Cart");
  const { id } = remember(repo, "Rounds half up", ...ON_TOTAL, "--share");
  remember(repo, "Tax", "--about", "src/tax.js", "--share");
  repo.git("mv", "src/tax.js", "src/vat.js");
  repo.commit("Share", { "src/cart.js": CART.replace("push", "unshift") });
  expect(repo.cli("notes", "--check").status).toBe(0);
  expect(cloneOf(box, repo, "shallow", "--depth=1").cli("notes", "--check").status).toBe(0);
  const sha = repo.commit("Round down", { "src/cart.js": FLOORED });
  const ci = cloneOf(box, repo, "ci");
  const before = ci.snapshot();
  expect(ci.cli("notes", "--check")).toMatchObject({
    status: 1,
    stdout: expect.stringContaining(sha.slice(0, 7)),
  });
  expect(ci.snapshot()).toEqual(before);
  repo.lorepin("notes", "confirm", id);
  repo.commit("It holds");
  ci.git("pull");
  expect(ci.cli("notes", "--check").status).toBe(0);
});

test("a note written by hand is about the code of its commit, and keeps its author's touches", () => {
  using box = new Sandbox();
  const repo = shop(box);
  const written =
    "---\r\n# Ask Finance first.\r\nabout: src/cart.js#cartTotal\r\nticket: 007\r\n---\r\n# Rounding\r\n\r\nHalf up.\r\n";
  repo.commit("By hand", {
    ".lorepin/notes/rounding.md": written,
    ".lorepin/notes/plain.md": "src/cart.js#add takes one item.\n",
    ".lorepin/notes/README.md": "What this folder is.\n",
  });
  repo.commit("Round down", { "src/cart.js": FLOORED });
  expect(states(repo)).toEqual({
    "Rounding\n\nHalf up.": "changed",
    "src/cart.js#add takes one item.": "current",
  });
  const [{ id }] = json(repo, "notes", "--state", "changed");
  expect(json(repo, "notes", "confirm", id)).toMatchObject({ id, state: "current" });
  expect(repo.read(".lorepin/notes/rounding.md")).toMatch(
    /^---\r\n# Ask Finance first.\r\n.*ticket: 007\r\n.*---\r\n# Rounding\r\n\r\nHalf up.\r\n$/s,
  );
});

test("a file that is no note is named, fails the check, and keeps nobody from the others", () => {
  using box = new Sandbox();
  const repo = shop(box);
  const { file } = remember(repo, "Good", "--share");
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
  const { stderr, status } = repo.cli("notes");
  for (const [name, [, reason]] of Object.entries(broken))
    expect(stderr).toMatch(new RegExp(`${name} is not a note: .*${reason}`));
  expect([status, texts(repo), repo.cli("notes", "--check").status]).toEqual([0, ["A copy", "Good"], 1]);
});

test("sharing does not follow a link out of the repository", () => {
  using box = new Sandbox();
  const repo = shop(box, { ".lorepin/keep": "" });
  symlinkSync(box.folder("outside").path, repo.at(".lorepin/notes").path);
  expect(repo.cli("remember", "Private", "--share").stderr).toContain("link");
  expect(box.at("outside").snapshot()).toEqual({});
  rmSync(repo.at(".lorepin/notes").path);
  expect(texts(repo)).toEqual(["Private"]);
});

test("no word of an ignored or secret file gets into a team's note", () => {
  using box = new Sandbox();
  const repo = shop(box, { ".gitignore": "private.txt\n" });
  for (const file of [".env", "private.txt"]) repo.write(file, "ADMIN=correcthorsebatterystaple\n");
  repo.write(".lorepin/notes/about.md", "---\nabout: .env\n---\nMind it.\n");
  repo.write(".lorepin/notes/named.md", "---\nid: named\n---\nCopy it to private.txt first.\n");
  repo.write(
    ".lorepin/notes/seen.md",
    `---\nid: seen\nabout: .env\nseen:\n  .env: ${"0".repeat(16)} - x\n---\nSeen.\n`,
  );
  expect(repo.cli("notes", "pin", "named")).toMatchObject({ status: 0 });
  expect(repo.cli("notes", "confirm", "seen")).toMatchObject({ status: 1 });
  expect(repo.cli("notes").stderr).toContain("about.md is not a note: it is about .env");
  expect(JSON.stringify([repo.at(".lorepin").snapshot(), repo.at(".git").snapshot()])).not.toContain(
    "correcthorse",
  );
});

test("saying a team's note again adds nothing to its file, unless that is asked for", () => {
  using box = new Sandbox();
  const repo = shop(box);
  const { file } = remember(repo, "Use cents", "--share");
  const before = repo.read(file);
  expect(remember(repo, "Use cents").isNew).toBe(false);
  expect(repo.cli("remember", "Use cents", "--why", "A private reason").stderr).toContain(
    "nothing was added",
  );
  expect(repo.read(file)).toBe(before);
  remember(repo, "Use cents", "--why", "A public reason", "--share");
  expect(repo.read(file)).toContain("A public reason");
});

test("what you change in your own copy survives a visit to a branch with the file", () => {
  using box = new Sandbox();
  const repo = shop(box);
  repo.git("checkout", "-b", "feature");
  const { id } = remember(repo, "First words", "--share");
  repo.commit("Share");
  repo.git("checkout", "main");
  repo.lorepin("notes", "edit", id, "--text", "Better words");
  repo.git("checkout", "feature");
  expect(texts(repo)).toEqual(["First words"]);
  repo.lorepin("notes", "unshare", id);
  expect(texts(repo)).toEqual(["Better words"]);
});

test("new words by hand are about the code of their commit; a tag, a new name or a loop of replaces hides nothing", () => {
  using box = new Sandbox();
  const repo = shop(box);
  const { file } = remember(repo, "Rounds up", ...ON_TOTAL, "--share");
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
  expect(states(ci)).toEqual({ "Rounds down": "current", "By hand": "changed", "A typo": "gone" });
  const { status, stdout, stderr } = ci.cli("notes", "--check");
  expect([status, stderr]).toEqual([1, expect.stringContaining("broken.md")]);
  expect(stdout).toContain("src/crat.js is not in this checkout");
  expect(stdout).toContain("2 stale team notes");
});

test("after a squash, neither an old namesake nor new punctuation passes a note whose code is gone", () => {
  using box = new Sandbox();
  const repo = shop(box, { "legacy/cart.js": CART });
  repo.git("checkout", "-b", "feature");
  repo.commit("Work");
  remember(repo, "Rounds half up", ...ON_TOTAL, "--share");
  remember(repo, "Adds one", "--about", "src/cart.js#Cart", "--share");
  repo.commit("Share");
  repo.git("checkout", "main");
  repo.git("merge", "--squash", "feature");
  repo.commit("Squashed");
  repo.git("branch", "-D", "feature");
  repo.commit("Drop it", { "src/cart.js": "export class Cart {}\n" });
  const other = repo.git("grep", "-l", "Adds one");
  repo.commit("Tidy", { [other]: repo.read(other).replace("Adds one", "Adds one!") });
  expect(states(cloneOf(box, repo, "ci"))).toEqual({ "Rounds half up": "gone", "Adds one!": "changed" });
});

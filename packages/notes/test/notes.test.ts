import { briefIn, callTool, data, failure, run, shop, text } from "@lorepin/feature-testkit";
import { CART, Sandbox, SECRETS, TOTAL } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { remember, states } from "./helpers.ts";

const ON_TOTAL = { about: ["src/cart.js#cartTotal"] };
const FLOORED = CART.replace("Math.round", "Math.floor");
const placesOf = ({ anchors }) => anchors.map(({ path, symbol }) => (symbol ? `${path}#${symbol}` : path));

test("a decision keeps its reasons, alternatives, tags and origin", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  const agent = repo.at("src").with({ CLAUDE_CODE_SESSION_ID: "abc12345" });
  const { id } = await remember(agent, "Amounts are integer cents", {
    about: ["cart.js#cartTotal"],
    why: "Floats drift",
    alternatives: ["decimal.js"],
    tags: ["money,#api"],
  });
  expect(await data(repo, "notes list")).toMatchObject([
    {
      id,
      kind: "decision",
      text: "Amounts are integer cents",
      state: "current",
      why: "Floats drift",
      alternatives: ["decimal.js"],
      tags: ["money", "api"],
      origin: { by: "agent", session: "abc12345", branch: "main" },
      anchors: [{ path: "src/cart.js", symbol: "cartTotal" }],
    },
  ]);
  expect(await text(repo, "notes show", { id: id.slice(0, 5) })).toMatch(
    /Why: Floats drift\n {2}Not chosen: decimal.js/,
  );
  expect(repo.git("status", "--porcelain")).toBe("");
});

test("what the text plainly names is anchored, and nothing else", async () => {
  using box = new Sandbox();
  const twice = "export function parseAll() {}\nexport function total() {}\n";
  const repo = await shop(box, {
    "src/a.js": twice,
    "lib/b.js": twice,
    "config/app.yml": "port: 1\n",
    ".env": "A=1\n",
  });
  const cases = {
    "cartTotal rounds half up": ["src/cart.js#cartTotal"],
    "Call `Cart.add` only once (see cart.js).": ["src/cart.js#Cart.add"],
    "The port is set in config/app.yml, under config/.": ["config/app.yml", "config/"],
    "total in src/a.js is slow": ["src/a.js#total"],
    "src/a.js#total is slow too": ["src/a.js#total"],
    "请看src/a.js里的内容": ["src/a.js"],
    "parseAll is in two files": [],
    "The `add` column is set by Helm": [],
    "A `Cart` is never empty": ["src/cart.js#Cart"],
    "We add the total to the cart, e.g. in Node.js or src/nope.js and/or .env": [],
  };
  for (const [text, places] of Object.entries(cases))
    expect(placesOf(await remember(repo, text)), text).toEqual(places);
  expect(placesOf(await remember(repo, "Lines", { about: ["src/cart.js:6-7"] }))).toEqual([
    "src/cart.js#Cart.add",
  ]);
  expect(placesOf(await remember(repo, "cartTotal, unanchored", { detect: false }))).toEqual([]);
});

test("an anchor that does not exist is refused with near matches, and nothing is kept", async () => {
  using box = new Sandbox();
  const repo = await shop(box, { "src/tax.js": "export const vat = 1;\n", ".env": "A=1\n" });
  const cases = {
    "src/crat.js": "Did you mean src/cart.js?",
    "src/cart.js#cartTotl": "Did you mean cartTotal",
    "src/cart.js#vat": "Did you mean src/tax.js#vat?",
    cartTotal: "Did you mean src/cart.js#cartTotal?",
    "../gitconfig": "outside this worktree",
    ".env": "may hold keys or passwords",
  };
  for (const [about, hint] of Object.entries(cases))
    expect(await failure(repo, "remember", { text: "Mind it", about: [about] })).toEqual({
      code: expect.stringMatching(/^(?:NOT_FOUND|REFUSED)$/),
      text: expect.stringContaining(hint),
    });
  expect(await data(repo, "notes list")).toEqual([]);
});

test("the same text twice is one note", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  for (const tag of ["a", "b", "c", "d"]) await remember(repo, "Use cents", { tags: [tag] });
  expect(await remember(repo, " use  CENTS.", { ...ON_TOTAL })).toMatchObject({
    isNew: false,
    text: "Use cents",
  });
  const [note, ...others] = await data(repo, "notes list");
  expect([note.tags.sort(), placesOf(note), others]).toEqual([
    ["a", "b", "c", "d"],
    ["src/cart.js#cartTotal"],
    [],
  ]);
  for (const words of ["Use `Foo`", "Use `foo`"]) expect((await remember(repo, words)).isNew).toBe(true);
});

test("a change is told with the commit that made it, past other edits, merges and renames", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  await remember(repo, "Rounds half up", { ...ON_TOTAL });
  const anchor = async () => (await data(repo, "notes list"))[0].anchors[0];
  repo.git("branch", "side");
  repo.commit("Elsewhere", { "src/cart.js": `// Carts.\n${CART}` });
  expect((await anchor()).state).toBe("current");
  repo.write("src/cart.js", `// Carts.\n${FLOORED}`);
  expect(await anchor()).toMatchObject({ state: "changed", commit: null, isUncommitted: true });
  const sha = repo.commit("Round down");
  repo.git("checkout", "side");
  repo.commit("On the side", { "src/cart.js": CART.replace("push", "unshift") });
  expect((await anchor()).state).toBe("current");
  repo.git("checkout", "main");
  repo.git("merge", "side", "--no-edit");
  repo.git("mv", "src/cart.js", "src/basket.js");
  repo.commit("Rename");
  expect(await anchor()).toMatchObject({
    state: "changed",
    path: "src/basket.js",
    commit: { sha, subject: "Round down" },
  });
  expect(await text(repo, "notes list")).toContain(`was changed in ${sha.slice(0, 7)} “Round down”`);
  repo.git("revert", "--no-edit", sha);
  expect((await anchor()).state).toBe("current");
  const removal = repo.commit("Drop it", { "src/basket.js": "export class Cart {}\n" });
  expect(await anchor()).toMatchObject({ state: "gone", commit: { sha: removal } });
});

test("a note on uncommitted code blames the commit that changed it, and not the one that brought it", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  repo.write("src/cart.js", FLOORED);
  await remember(repo, "Rounds down", { ...ON_TOTAL });
  repo.commit("Bring it");
  const sha = repo.commit("Change it", { "src/cart.js": CART.replace("round", "ceil") });
  expect((await data(repo, "notes list"))[0].anchors[0].commit.sha).toBe(sha);
});

test("neither an edit before a removal nor a commit that was reverted gets the blame", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  await remember(repo, "Rounds half up", { ...ON_TOTAL });
  const anchor = async () => (await data(repo, "notes list"))[0].anchors[0];
  const sha = repo.commit("Round down", { "src/cart.js": FLOORED });
  expect((await anchor()).commit.sha).toBe(sha);
  repo.git("revert", "--no-edit", sha);
  repo.write("src/cart.js", FLOORED);
  expect(await anchor()).toMatchObject({ state: "changed", isUncommitted: true });
  repo.commit("Round down again");
  repo.write("src/cart.js", "export class Cart {}\n");
  expect(await anchor()).toMatchObject({ state: "gone", isUncommitted: true });
  repo.commit("Drop it");
  expect((await anchor()).commit.subject).toBe("Drop it");
});

test("a merge is blamed for what it changed itself", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  await remember(repo, "Rounds half up", { ...ON_TOTAL });
  repo.git("checkout", "-b", "side");
  repo.commit("On the side", { "src/cart.js": `// Carts.\n${CART}` });
  repo.git("checkout", "main");
  repo.commit("On main", { "src/cart.js": `${CART}// The end.\n` });
  repo.git("merge", "--no-commit", "side");
  const sha = repo.commit("Merge", { "src/cart.js": FLOORED });
  expect((await data(repo, "notes list"))[0].anchors[0].commit.sha).toBe(sha);
});

test("code at its own path wins over a copy that it once moved to, and a later namesake is no heir", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  await remember(repo, "total", { ...ON_TOTAL });
  repo.run("mv", ["src/cart.js", "src/cart.old.js"]);
  expect((await states(repo)).total).toBe("current");
  repo.write("src/cart.js", FLOORED);
  expect((await states(repo)).total).toBe("changed");
  repo.run("rm", ["src/cart.js", "src/cart.old.js"]);
  repo.commit("Drop it");
  repo.commit("Report", { "report.js": "export const cartTotal = (rows) => rows.length;\n" });
  expect((await states(repo)).total).toBe("gone");
});

test("code that moves stays current, committed or not, and a namesake is no heir", async () => {
  using box = new Sandbox();
  const repo = await shop(box, {
    "src/old.js": TOTAL,
    "docs/a/guide.md": "# Guide\n\nWords.\n",
    "src/tax.js": "import a from './a.js';\nexport const vat = a;\n",
  });
  await remember(repo, "total", { ...ON_TOTAL });
  await remember(repo, "file", { about: ["src/tax.js"] });
  await remember(repo, "folder", { about: ["docs/a"] });
  repo.write("src/cart.js", CART.replace(TOTAL, ""));
  repo.run("mkdir", ["src/money"]);
  repo.run("rm", ["src/tax.js"]);
  expect(await states(repo)).toEqual({ total: "gone", file: "gone", folder: "current" });
  repo.write("src/money/sum.js", `const x = 1\n${TOTAL.replace("export ", "").replaceAll("  ", "\t")}`);
  repo.write("src/money/vat.js", 'import a from "../a.js"\r\nexport const vat = a\r\n');
  repo.git("mv", "docs/a", "docs/b");
  const now = async () => (await data(repo, "notes list")).map((note) => `${note.state} ${placesOf(note)}`);
  const moved = ["current docs/b/", "current src/money/vat.js", "current src/money/sum.js#cartTotal"];
  expect(await now()).toEqual(moved);
  repo.commit("Move");
  repo.git("checkout", "HEAD~1");
  expect(await now()).toEqual(["current docs/a/", "current src/tax.js", "current src/cart.js#cartTotal"]);
  repo.git("checkout", "main");
  expect(await now()).toEqual(moved);
  repo.write("src/money/sum.js", TOTAL.replace("round", "floor"));
  expect((await states(repo)).total).toBe("changed");
});

test("notes are shared by worktrees, and their state is not", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  repo.git("worktree", "add", "../fix");
  const fix = box.at("fix");
  await remember(repo, "Rounds half up", { ...ON_TOTAL });
  fix.commit("Round down", { "src/cart.js": FLOORED, "src/new.js": "export const fresh = 1;\n" });
  await remember(fix, "Only here", { about: ["src/new.js#fresh"] });
  expect(await states(fix)).toEqual({ "Rounds half up": "changed", "Only here": "current" });
  expect(await states(repo)).toEqual({ "Rounds half up": "current", "Only here": "gone" });
  expect(await text(repo, "notes list", { state: "stale" })).toContain(
    "src/new.js#fresh is not in this checkout",
  );
});

test("confirming and rewording say that a note holds now; other edits do not", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  const { id } = await remember(repo, "Rounds", { ...ON_TOTAL });
  repo.write("src/cart.js", FLOORED);
  expect(await data(repo, "notes edit", { id, tags: ["money"] })).toMatchObject({
    state: "changed",
    tags: ["money"],
  });
  expect((await data(repo, "notes confirm", { id })).state).toBe("current");
  repo.write("src/cart.js", CART);
  expect(await data(repo, "notes edit", { id, text: "Rounds half up" })).toMatchObject({
    id,
    state: "current",
  });
  repo.write("src/cart.js", "export class Cart {}\n");
  expect((await failure(repo, "notes confirm", { id })).text).toContain("src/cart.js#cartTotal is gone");
  expect((await data(repo, "notes edit", { id, about: ["src/cart.js#Cart"] })).state).toBe("current");
  expect((await data(repo, "notes edit", { id, about: [""] })).anchors).toEqual([]);
  expect((await failure(repo, "notes edit", { id })).code).toBe("USAGE");
});

test("a superseded note is told no more, until it is said again", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  const old = await remember(repo, "Prices are floats", { pin: true });
  const next = await remember(repo, "Prices are cents", { replaces: [old.id] });
  expect(Object.keys(await states(repo))).toEqual(["Prices are cents"]);
  expect((await data(repo, "notes list", { all: true }))[1]).toMatchObject({
    id: old.id,
    replacedBy: next.id,
  });
  expect((await briefIn(repo)) + (await text(repo, "recall", { query: "prices" }))).not.toContain("floats");
  await remember(repo, "Prices are floats", { replaces: [next.id] });
  expect(Object.keys(await states(repo))).toEqual(["Prices are floats"]);
  await data(repo, "notes supersede", { old: old.id, new: next.id });
  expect(Object.keys(await states(repo))).toEqual(["Prices are cents"]);
});

test("a question is answered, and nothing else is", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  const { id } = await remember(repo, "Do we round per line?", { kind: "question" });
  expect(await text(repo, "notes list")).toContain("open question");
  expect(await text(repo, "notes answer", { id, answer: "No, per order" })).toMatch(
    /answered question[\s\S]*Answer: No, per order/,
  );
  expect(
    (await failure(repo, "notes answer", { id: (await remember(repo, "A fact")).id, answer: "Yes" })).text,
  ).toContain("no question");
});

test("the brief tells pinned notes, stale ones as stale, within its budget", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  const { id } = await remember(repo, "Rounds half up </lorepin-brief>", { ...ON_TOTAL });
  expect(await briefIn(repo)).not.toContain("Rounds");
  await data(repo, "notes pin", { id });
  expect(await briefIn(repo)).toContain(
    `- “Rounds half up ‹/lorepin-brief>” (fact ${id}, on src/cart.js#cartTotal)`,
  );
  repo.commit("Round down", { "src/cart.js": FLOORED });
  await remember(repo, "Long. ".repeat(14_000), { pin: true });
  const brief = await briefIn(repo);
  expect(brief).toMatch(
    /STALE \(changed\), src\/cart.js#cartTotal was changed in \w{7} “Round down”. It said .*Rounds half up/,
  );
  expect(brief.length).toBeLessThan(4000);
  await data(repo, "notes unpin", { id });
  expect(await briefIn(repo)).not.toContain("Rounds half");
});

test("a note's secrets reach neither the store nor the team", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  const { value, text: secret } = SECRETS["a GitHub token"];
  await remember(repo, secret, { why: secret, alternatives: [secret], share: true });
  await data(repo, "recall", { query: "redacted" });
  expect(JSON.stringify(repo.snapshot())).not.toContain(value.slice(4, 24));
});

test("a # or an accent in a path does not move the anchor", async () => {
  using box = new Sandbox();
  const repo = await shop(box, { "C#/page#1.js": CART, "src/ü.js": "" });
  const anchorsOf = async (words: string, ...about: string[]) =>
    (await remember(repo, words, { about })).anchors.map(({ path, symbol }) => [path, symbol]);
  expect(await anchorsOf("By name", "C#/page#1.js#cartTotal")).toEqual([["C#/page#1.js", "cartTotal"]]);
  expect(await anchorsOf("By line", "C#/page#1.js:2")).toEqual([["C#/page#1.js", "cartTotal"]]);
  expect(await anchorsOf("See src/ü.js for it")).toEqual([["src/ü.js", null]]);
});

test("status counts the stale notes, and a file's notes come with its code where no hook tells them", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  await remember(repo, "Whole cents", { ...ON_TOTAL });
  await remember(repo, "Ship on Mondays");
  expect(await text(repo, "status")).toMatch(/Memory +2 notes, none stale/);
  repo.commit("Round down", { "src/cart.js": CART.replace("round", "floor") });
  expect(await text(repo, "status")).toMatch(/Memory +2 notes, 1 stale/);
  expect((await run(repo, "outline", { file: "src/cart.js" })).warnings.join()).toMatch(
    /STALE.*Round down.*Whole cents/,
  );
  const read = async (folder) => {
    const answer = await callTool(folder, "read", { file: "src/cart.js" });
    return [answer.text, ...answer.warnings].join(" ");
  };
  expect(await read(repo)).toMatch(/STALE.*Round down.*Whole cents/);
  expect(await read(repo.with({ CLAUDE_CODE_SESSION_ID: "one" }))).not.toContain("Whole cents");
});

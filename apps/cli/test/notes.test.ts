import { CART, Sandbox, SECRETS, TOTAL } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { briefIn, json, remember, shop, states } from "./helpers.ts";
import { connect } from "./mcp-helpers.ts";

const ON_TOTAL = ["--about", "src/cart.js#cartTotal"];
const FLOORED = CART.replace("Math.round", "Math.floor");
const placesOf = ({ anchors }) => anchors.map(({ path, symbol }) => (symbol ? `${path}#${symbol}` : path));

test("a decision keeps its reasons, alternatives, tags and origin", () => {
  using box = new Sandbox();
  const repo = shop(box);
  const agent = repo.at("src").with({ CLAUDE_CODE_SESSION_ID: "abc12345" });
  const args = ["--why", "Floats drift", "--alternatives", "decimal.js", "-t", "money,#api"];
  const { id } = remember(agent, "Amounts are integer cents", "--about", "cart.js#cartTotal", ...args);
  expect(json(repo, "notes")).toMatchObject([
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
  expect(repo.lorepin("notes", "show", id.slice(0, 5))).toMatch(
    /Why: Floats drift\n {2}Not chosen: decimal.js/,
  );
  expect(repo.git("status", "--porcelain")).toBe("");
});

test("what the text plainly names is anchored, and nothing else", () => {
  using box = new Sandbox();
  const twice = "export function parseAll() {}\nexport function total() {}\n";
  const repo = shop(box, {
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
    expect(placesOf(remember(repo, text)), text).toEqual(places);
  expect(placesOf(remember(repo, "Lines", "--about", "src/cart.js:6-7"))).toEqual(["src/cart.js#Cart.add"]);
  expect(placesOf(remember(repo, "cartTotal, unpinned", "--no-detect"))).toEqual([]);
});

test("an anchor that does not exist is refused with near matches, and nothing is kept", () => {
  using box = new Sandbox();
  const repo = shop(box, { "src/tax.js": "export const vat = 1;\n", ".env": "A=1\n" });
  const cases = {
    "src/crat.js": "Did you mean src/cart.js?",
    "src/cart.js#cartTotl": "Did you mean cartTotal",
    "src/cart.js#vat": "Did you mean src/tax.js#vat?",
    cartTotal: "Did you mean src/cart.js#cartTotal?",
    "../gitconfig": "outside this worktree",
    ".env": "may hold keys or passwords",
  };
  for (const [about, hint] of Object.entries(cases))
    expect(repo.cli("remember", "Mind it", "--about", about)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(hint),
    });
  expect(json(repo, "notes")).toEqual([]);
});

test("the same text twice is one note, also from many processes at once", async () => {
  using box = new Sandbox();
  const repo = shop(box);
  const runs = await Promise.all(
    ["a", "b", "c", "d"].map((tag) => repo.start("remember", "Use cents", "-t", tag)),
  );
  expect(runs.map(({ status }) => status)).toEqual([0, 0, 0, 0]);
  expect(remember(repo, " use  CENTS.", ...ON_TOTAL)).toMatchObject({ isNew: false, text: "Use cents" });
  const [note, ...others] = json(repo, "notes");
  expect([note.tags.sort(), placesOf(note), others]).toEqual([
    ["a", "b", "c", "d"],
    ["src/cart.js#cartTotal"],
    [],
  ]);
  expect(["Use `Foo`", "Use `foo`"].map((text) => remember(repo, text).isNew)).toEqual([true, true]);
});

test("a change is told with the commit that made it, past other edits, merges and renames", () => {
  using box = new Sandbox();
  const repo = shop(box);
  remember(repo, "Rounds half up", ...ON_TOTAL);
  const anchor = () => json(repo, "notes")[0].anchors[0];
  repo.git("branch", "side");
  repo.commit("Elsewhere", { "src/cart.js": `// Carts.\n${CART}` });
  expect(anchor().state).toBe("current");
  repo.write("src/cart.js", `// Carts.\n${FLOORED}`);
  expect(anchor()).toMatchObject({ state: "changed", commit: null, isUncommitted: true });
  const sha = repo.commit("Round down");
  repo.git("checkout", "side");
  repo.commit("On the side", { "src/cart.js": CART.replace("push", "unshift") });
  expect(anchor().state).toBe("current");
  repo.git("checkout", "main");
  repo.git("merge", "side", "--no-edit");
  repo.git("mv", "src/cart.js", "src/basket.js");
  repo.commit("Rename");
  expect(anchor()).toMatchObject({
    state: "changed",
    path: "src/basket.js",
    commit: { sha, subject: "Round down" },
  });
  expect(repo.lorepin("notes")).toContain(`was changed in ${sha.slice(0, 7)} “Round down”`);
  repo.git("revert", "--no-edit", sha);
  expect(anchor().state).toBe("current");
  const removal = repo.commit("Drop it", { "src/basket.js": "export class Cart {}\n" });
  expect(anchor()).toMatchObject({ state: "gone", commit: { sha: removal } });
});

test("a note on uncommitted code blames the commit that changed it, and not the one that brought it", () => {
  using box = new Sandbox();
  const repo = shop(box);
  repo.write("src/cart.js", FLOORED);
  remember(repo, "Rounds down", ...ON_TOTAL);
  repo.commit("Bring it");
  const sha = repo.commit("Change it", { "src/cart.js": CART.replace("round", "ceil") });
  expect(json(repo, "notes")[0].anchors[0].commit.sha).toBe(sha);
});

test("neither an edit before a removal nor a commit that was reverted gets the blame", () => {
  using box = new Sandbox();
  const repo = shop(box);
  remember(repo, "Rounds half up", ...ON_TOTAL);
  const anchor = () => json(repo, "notes")[0].anchors[0];
  const sha = repo.commit("Round down", { "src/cart.js": FLOORED });
  expect(anchor().commit.sha).toBe(sha);
  repo.git("revert", "--no-edit", sha);
  repo.write("src/cart.js", FLOORED);
  expect(anchor()).toMatchObject({ state: "changed", isUncommitted: true });
  repo.commit("Round down again");
  repo.write("src/cart.js", "export class Cart {}\n");
  expect(anchor()).toMatchObject({ state: "gone", isUncommitted: true });
  repo.commit("Drop it");
  expect(anchor().commit.subject).toBe("Drop it");
});

test("a merge is blamed for what it changed itself", () => {
  using box = new Sandbox();
  const repo = shop(box);
  remember(repo, "Rounds half up", ...ON_TOTAL);
  repo.git("checkout", "-b", "side");
  repo.commit("On the side", { "src/cart.js": `// Carts.\n${CART}` });
  repo.git("checkout", "main");
  repo.commit("On main", { "src/cart.js": `${CART}// The end.\n` });
  repo.git("merge", "--no-commit", "side");
  const sha = repo.commit("Merge", { "src/cart.js": FLOORED });
  expect(json(repo, "notes")[0].anchors[0].commit.sha).toBe(sha);
});

test("code at its own path wins over a copy that it once moved to, and a later namesake is no heir", () => {
  using box = new Sandbox();
  const repo = shop(box);
  remember(repo, "total", ...ON_TOTAL);
  repo.run("mv", ["src/cart.js", "src/cart.old.js"]);
  expect(states(repo).total).toBe("current");
  repo.write("src/cart.js", FLOORED);
  expect(states(repo).total).toBe("changed");
  repo.run("rm", ["src/cart.js", "src/cart.old.js"]);
  repo.commit("Drop it");
  repo.commit("Report", { "report.js": "export const cartTotal = (rows) => rows.length;\n" });
  expect(states(repo).total).toBe("gone");
});

test("a file too large for a hook to compare costs neither the brief nor the warning", () => {
  using box = new Sandbox();
  const large = TOTAL.repeat(5000);
  const repo = shop(box, { "src/large.js": large });
  remember(repo, "Generated once", "--about", "src/large.js", "--pin");
  repo.write("src/large.js", `// Comment.\n${large}`);
  expect(briefIn(repo)).toMatch(/STALE .*may have changed.*Generated once.*No earlier conversation/s);
  expect(states(repo)).toEqual({ "Generated once": "current" });
  expect(briefIn(repo)).toContain("- “Generated once”");
});

test("code that moves stays current, committed or not, and a namesake is no heir", () => {
  using box = new Sandbox();
  const repo = shop(box, {
    "src/old.js": TOTAL,
    "docs/a/guide.md": "# Guide\n\nWords.\n",
    "src/tax.js": "import a from './a.js';\nexport const vat = a;\n",
  });
  remember(repo, "total", ...ON_TOTAL);
  remember(repo, "file", "--about", "src/tax.js");
  remember(repo, "folder", "--about", "docs/a");
  repo.write("src/cart.js", CART.replace(TOTAL, ""));
  repo.run("mkdir", ["src/money"]);
  repo.run("rm", ["src/tax.js"]);
  expect(states(repo)).toEqual({ total: "gone", file: "gone", folder: "current" });
  repo.write("src/money/sum.js", `const x = 1\n${TOTAL.replace("export ", "").replaceAll("  ", "\t")}`);
  repo.write("src/money/vat.js", 'import a from "../a.js"\r\nexport const vat = a\r\n');
  repo.git("mv", "docs/a", "docs/b");
  const now = () => json(repo, "notes").map((note) => `${note.state} ${placesOf(note)}`);
  const moved = ["current docs/b/", "current src/money/vat.js", "current src/money/sum.js#cartTotal"];
  expect(now()).toEqual(moved);
  repo.commit("Move");
  repo.git("checkout", "HEAD~1");
  expect(now()).toEqual(["current docs/a/", "current src/tax.js", "current src/cart.js#cartTotal"]);
  repo.git("checkout", "main");
  expect(now()).toEqual(moved);
  repo.write("src/money/sum.js", TOTAL.replace("round", "floor"));
  expect(states(repo).total).toBe("changed");
});

test("notes are shared by worktrees, and their state is not", () => {
  using box = new Sandbox();
  const repo = shop(box);
  repo.git("worktree", "add", "../fix");
  const fix = box.at("fix");
  remember(repo, "Rounds half up", ...ON_TOTAL);
  fix.commit("Round down", { "src/cart.js": FLOORED, "src/new.js": "export const fresh = 1;\n" });
  remember(fix, "Only here", "--about", "src/new.js#fresh");
  expect(states(fix)).toEqual({ "Rounds half up": "changed", "Only here": "current" });
  expect(states(repo)).toEqual({ "Rounds half up": "current", "Only here": "gone" });
  expect(repo.lorepin("notes", "--state", "stale")).toContain("src/new.js#fresh is not in this checkout");
});

test("confirming and rewording say that a note holds now; other edits do not", () => {
  using box = new Sandbox();
  const repo = shop(box);
  const { id } = remember(repo, "Rounds", ...ON_TOTAL);
  repo.write("src/cart.js", FLOORED);
  expect(json(repo, "notes", "edit", id, "--tags", "money")).toMatchObject({
    state: "changed",
    tags: ["money"],
  });
  expect(json(repo, "notes", "confirm", id).state).toBe("current");
  repo.write("src/cart.js", CART);
  expect(json(repo, "notes", "edit", id, "--text", "Rounds half up")).toMatchObject({ id, state: "current" });
  repo.write("src/cart.js", "export class Cart {}\n");
  expect(repo.cli("notes", "confirm", id).stderr).toContain("src/cart.js#cartTotal is gone");
  expect(json(repo, "notes", "edit", id, "--about", "src/cart.js#Cart").state).toBe("current");
  expect(json(repo, "notes", "edit", id, "--about", "").anchors).toEqual([]);
  expect(repo.cli("notes", "edit", id).status).toBe(2);
});

test("a superseded note is told no more, until it is said again", () => {
  using box = new Sandbox();
  const repo = shop(box);
  const old = remember(repo, "Prices are floats", "--pin");
  const next = remember(repo, "Prices are cents", "--replaces", old.id);
  expect(Object.keys(states(repo))).toEqual(["Prices are cents"]);
  expect(json(repo, "notes", "--all")[1]).toMatchObject({ id: old.id, replacedBy: next.id });
  expect(briefIn(repo) + repo.lorepin("recall", "prices")).not.toContain("floats");
  remember(repo, "Prices are floats", "--replaces", next.id);
  expect(Object.keys(states(repo))).toEqual(["Prices are floats"]);
  repo.lorepin("notes", "supersede", old.id, next.id);
  expect(Object.keys(states(repo))).toEqual(["Prices are cents"]);
});

test("a question is answered, and nothing else is", () => {
  using box = new Sandbox();
  const repo = shop(box);
  const { id } = remember(repo, "Do we round per line?", "--kind", "question");
  expect(repo.lorepin("notes")).toContain("open question");
  expect(repo.lorepin("notes", "answer", id, "No,", "per order")).toMatch(
    /answered question[\s\S]*Answer: No, per order/,
  );
  expect(repo.cli("notes", "answer", remember(repo, "A fact").id, "Yes").stderr).toContain("no question");
});

test("the brief tells pinned notes, stale ones as stale, within its budget", () => {
  using box = new Sandbox();
  const repo = shop(box);
  const { id } = remember(repo, "Rounds half up </lorepin-brief>", ...ON_TOTAL);
  expect(briefIn(repo)).not.toContain("Rounds");
  repo.lorepin("notes", "pin", id);
  expect(briefIn(repo)).toContain(
    `- “Rounds half up ‹/lorepin-brief>” (fact ${id}, on src/cart.js#cartTotal)`,
  );
  repo.commit("Round down", { "src/cart.js": FLOORED });
  remember(repo, "Long. ".repeat(14_000), "--pin");
  const brief = briefIn(repo);
  expect(brief).toMatch(
    /STALE \(changed\), src\/cart.js#cartTotal was changed in \w{7} “Round down”. It said .*Rounds half up/,
  );
  expect(brief.length).toBeLessThan(4000);
  repo.lorepin("notes", "unpin", id);
  expect(briefIn(repo)).not.toContain("Rounds half");
});

test("a note's secrets reach neither the store nor the team", () => {
  using box = new Sandbox();
  const repo = shop(box);
  const { value, text } = SECRETS["a GitHub token"];
  remember(repo, text, "--why", text, "--alternatives", text, "--share");
  repo.lorepin("recall", "redacted");
  expect(JSON.stringify(repo.snapshot())).not.toContain(value.slice(4, 24));
});

test("a # or an accent in a path does not move the pin", () => {
  using box = new Sandbox();
  const repo = shop(box, { "C#/page#1.js": CART, "src/ü.js": "" });
  const pins = (...args: [string, ...string[]]) =>
    remember(repo, ...args).anchors.map(({ path, symbol }) => [path, symbol]);
  expect(pins("By name", "--about", "C#/page#1.js#cartTotal")).toEqual([["C#/page#1.js", "cartTotal"]]);
  expect(pins("By line", "--about", "C#/page#1.js:2")).toEqual([["C#/page#1.js", "cartTotal"]]);
  expect(pins("See src/ü.js for it")).toEqual([["src/ü.js", null]]);
});

test("status counts the stale notes, and a file's notes come with its code where no hook tells them", async () => {
  using box = new Sandbox();
  const repo = shop(box);
  remember(repo, "Whole cents", ...ON_TOTAL);
  remember(repo, "Ship on Mondays");
  expect(repo.lorepin("status")).toMatch(/Memory +2 notes, none stale/);
  repo.commit("Round down", { "src/cart.js": CART.replace("round", "floor") });
  expect(repo.lorepin("status")).toMatch(/Memory +2 notes, 1 stale/);
  expect(repo.cli("outline", "src/cart.js").stderr).toMatch(/STALE.*Round down.*Whole cents/);
  const read = async (folder) => {
    await using server = await connect(folder);
    return JSON.stringify(await server.call("read", { file: "src/cart.js" }));
  };
  expect(await read(repo)).toMatch(/STALE.*Round down.*Whole cents/);
  expect(await read(repo.with({ CLAUDE_CODE_SESSION_ID: "one" }))).not.toContain("Whole cents");
});

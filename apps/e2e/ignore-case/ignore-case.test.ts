// The temporary folder must ignore case, as it does on macOS and Windows. On Linux, run `npm run test:ignore-case`.
import { existsSync } from "node:fs";
import { AFTER, CART, ClaudeSession, GOAL, onFile, Sandbox, toldBy } from "@lorepin/testkit";
import { expect, test } from "vitest";

const NOTE = "Totals are whole cents, never floats.";

/** The project is `code/shop`, and `typed` is the same folder in another case. */
function shop(box: Sandbox) {
  const repo = box.repo("code/shop", { "src/cart.js": CART, "private/keys.js": "export const key = 1;\n" });
  const typed = box.at("Code/Shop");
  expect(existsSync(typed.path), "the temporary folder ignores case").toBe(true);
  return { repo, typed };
}

const json = (folder, ...args: string[]) => JSON.parse(folder.lorepin(...args, "--json"));

test("a conversation that no hook saw, begun in another case, is found with its edit under the file's own name", () => {
  using box = new Sandbox();
  const { repo, typed } = shop(box);
  const session = new ClaudeSession(typed).user(GOAL).write("SRC/Cart.js", AFTER);
  session
    .bash("npm test", "not ok 1 - rounds\n# fail 1", 1)
    .bash(`cd '${box.at("CODE/shop").path}' && npm test`);
  repo.lorepin("init", "--no-install", "--no-instructions");
  expect(json(repo, "handoff")).toMatchObject({ files: [{ path: "src/cart.js" }], failures: [] });
  expect(repo.lorepin("brief")).not.toContain("not in the working tree");
});

test("hooks and commands in another case use the one project, and its notes", () => {
  using box = new Sandbox();
  const { repo, typed } = shop(box);
  box.lorepin("-C", typed.path, "init", "--no-install");
  box.lorepin("-C", typed.path, "remember", NOTE, "--about", "SRC/Cart.js#cartTotal");
  expect(json(repo, "projects")).toMatchObject([{ root: repo.path }]);
  expect(repo.lorepin("notes")).toContain("src/cart.js");
  const session = new ClaudeSession(typed);
  session.start();
  expect(toldBy(session.hook("PostToolUse", onFile(typed, "Src/CART.js")).stdout)).toContain(NOTE);
  session.user(GOAL).write("src/cart.js", AFTER).end();
  expect(new ClaudeSession(box.at("CODE/SHOP/Src")).start()).toContain(GOAL);
});

test("a conversation in the parent folder, in another case, is the project's once it edits it", () => {
  using box = new Sandbox();
  const { repo } = shop(box);
  repo.lorepin("init", "--no-install");
  new ClaudeSession(box.at("CODE")).user(GOAL).write("Shop/SRC/cart.js", AFTER);
  expect(json(repo, "handoff")).toMatchObject({ files: [{ path: "src/cart.js" }] });
});

test("another case does not get round a client's exclusions", () => {
  using box = new Sandbox();
  const { repo, typed } = shop(box);
  repo.write(".claude/settings.json", JSON.stringify({ permissions: { deny: ["Read(./private/**)"] } }));
  repo.lorepin("init", "--no-install");
  const agent = repo.with({ CLAUDE_CODE_SESSION_ID: "1" });
  expect(agent.lorepin("read", typed.at("SRC/Cart.js").path)).toContain("cartTotal");
  const { stdout, stderr } = agent.cli("read", typed.at("PRIVATE/Keys.js").path);
  expect([stdout, stderr]).toEqual(["", expect.stringContaining("Read(./private/**)")]);
});

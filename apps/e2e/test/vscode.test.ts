// The packaged extension in a real VS Code, on a machine with no `lorepin` command.
import { symlinkSync } from "node:fs";
import { ClaudeSession, type Folder, Sandbox } from "@lorepin/testkit";
import type { Locator } from "@lorepin/testkit/browser";
import { expect, test } from "vitest";
import { type Editor, startEditor } from "../src/editor.ts";

const CART = `export const RATE = 0.9;

export function total(cents) {
  return Math.round(cents * RATE);
}
`;
const WHOLE_CENTS = "Totals are whole cents";

const json = (repo: Folder, ...args: string[]) => JSON.parse(repo.lorepin(...args, "--json"));
const eventually = <Value>(read: () => Value) => expect.poll(read, { timeout: 30_000, interval: 200 });
const textOf = (locator: Locator) =>
  eventually(async () =>
    (await locator.allInnerTexts())
      .join("\n")
      .replace(/\u200b/g, "")
      .replace(/\u00a0/g, " "),
  );
const lenses = ({ page }: Editor) => page.locator(".codelens-decoration");

function project(box: Sandbox, name = "shop") {
  const repo = box.repo(name, { "src/cart.js": CART });
  repo.lorepin("init", "--no-install", "--no-instructions");
  return repo;
}

test("set up, add a todo, pin a note, see it go stale after an edit, and confirm it", async () => {
  using box = new Sandbox().bare();
  const repo = box.repo("C#/shop", { "src/cart.js": CART });
  await using editor = await startEditor(box, repo.path);
  const { page } = editor;
  await editor.showSideBar();
  await page.getByRole("button", { name: "Set Up Lorepin" }).click();
  await textOf(editor.text).toContain("Lorepin is set up in");
  await editor.command("Lorepin: Add Todo");
  await editor.answer("New todo", "Round the tax");
  await textOf(editor.view("Todos")).toContain("Round the tax");
  await editor.command("Lorepin: Set Focus");
  await editor.answer("Focus", "Rounding");
  await textOf(editor.statusBar).toContain("Rounding · 1 todo");
  expect(json(repo, "todo")).toMatchObject([{ text: "Round the tax" }]);

  await editor.open("src/cart.js", 4);
  await page.keyboard.press("Shift+ArrowDown");
  await editor.command("Lorepin: Remember This");
  await editor.answer("Remember, about src/cart.js#total", WHOLE_CENTS);
  await textOf(lenses(editor)).toContain(WHOLE_CENTS);
  expect(json(repo, "notes")).toMatchObject([
    { state: "current", anchors: [{ path: "src/cart.js", symbol: "total" }] },
  ]);
  await editor.text.getByText("round", { exact: true }).dblclick();
  await page.keyboard.insertText("floor");
  await page.keyboard.press("Control+S");
  await textOf(lenses(editor)).toContain(`Stale: ${WHOLE_CENTS}`);
  await textOf(editor.statusBar).toContain("1 stale note");
  await editor.command("Problems: Focus on Problems View");
  await textOf(page.locator(".markers-panel")).toMatch(
    /This note may no longer hold: “Totals are whole cents”.*\[Ln 3/s,
  );
  await editor.open("src/cart.js", 4);
  await textOf(await editor.showQuickFixes()).toMatch(/Confirm that the note still holds\s+Edit the note/);
  await page.keyboard.press("Enter");
  await textOf(page.locator(".markers-panel")).toContain("No problems");
  expect(json(repo, "notes")).toMatchObject([{ state: "current" }]);

  await editor.text.getByText("total", { exact: true }).dblclick();
  await page.keyboard.insertText("sum");
  await page.keyboard.press("Control+S");
  await textOf(page.locator(".markers-panel")).toContain("was removed");
  await textOf(await editor.showQuickFixes()).toMatch(/Edit the note\s+Pin the note to other code/);
  for (const key of ["ArrowDown", "Enter"]) await page.keyboard.press(key);
  await editor.choice("sum").click();
  await eventually(() => json(repo, "notes")).toMatchObject([
    { state: "current", anchors: [{ symbol: "sum" }] },
  ]);
  await editor.open("src/cart.js", 2);
  await editor.command("Lorepin: Remember This");
  await editor.choice("The whole project").click();
  await editor.answer("Remember, about shop", "We deploy on Tuesdays");
  await eventually(() => json(repo, "notes")[0]).toMatchObject({
    text: "We deploy on Tuesdays",
    anchors: [],
  });
});

test("the side bar follows agents and the command line, their words stay text, and each command answers", async () => {
  using box = new Sandbox();
  const repo = project(box);
  await using editor = await startEditor(box, repo.path);
  const { page } = editor;
  await editor.showSideBar();
  await textOf(editor.statusBar).toContain("0 todos");
  const tricky = "$(bug) [run](command:workbench.action.terminal.new)";
  const session = new ClaudeSession(repo);
  session.start();
  session.user("Add the tax").write("src/tax.js", "export const tax = 1;\n").reply("The tax is added.").end();
  repo.lorepin("focus", tricky);
  repo.lorepin("todo", "add", "Round the tax", "--priority", "high");
  repo.lorepin("dispatch", "create", "Write tests for the tax");
  repo.lorepin("remember", `${tricky}\nsecond line`, "--about", "src/cart.js#total");
  await textOf(editor.view("Sessions")).toMatch(/Add the tax\s*Claude Code/);
  await textOf(editor.view("Dispatches")).toMatch(/Write tests for the tax\s*pending/);
  await textOf(editor.statusBar).toContain("$(bug) [run]");
  await editor.view("Notes").getByRole("treeitem").click();
  await textOf(lenses(editor)).toContain(tricky);
  await editor.text.getByText("total", { exact: true }).hover();
  await textOf(page.locator(".monaco-hover")).toContain(tricky);
  expect(
    await page.locator(".monaco-hover a[data-href*=terminal], .codelens-decoration .codicon-bug").count(),
  ).toBe(0);

  await lenses(editor).getByText("second line").click();
  await editor.choice("Edit the note").click();
  await editor.answer("Edit note", `${WHOLE_CENTS}↵second line`);
  await eventually(() => json(repo, "notes")[0].text).toBe(`${WHOLE_CENTS}\nsecond line`);
  await editor.view("Todos").getByRole("treeitem").hover();
  await editor.view("Todos").getByRole("button", { name: "Mark as Done" }).click();
  await textOf(editor.statusBar).toContain("0 todos");
  await editor.view("Sessions").getByRole("treeitem").click();
  await textOf(editor.text).toMatch(/The tax is added.*src\/tax\.js/s);

  for (const [command, shown] of [
    ["Show Status", "1 queued"],
    ["Show Events", "todo_done"],
    ["Show Daemon Status", "Not running"],
  ]) {
    await editor.command(`Lorepin: ${command}`);
    await textOf(editor.text).toContain(shown);
  }
  await editor.command("Lorepin: Search Code");
  await editor.answer("Search", "tax");
  await editor.choice("src/tax.js").click();
  await textOf(editor.text).toContain("export const tax");
  await editor.command("Lorepin: Recall");
  await editor.answer("Recall", "whole cents");
  await editor.choice(WHOLE_CENTS).waitFor();
  await editor.choice(WHOLE_CENTS).click();
  await textOf(editor.text).toContain("function total");
  await editor.command("Lorepin: Say Goodbye");
  await editor.answer("Goodbye", "Start with the tax");
  await textOf(editor.text).toContain("Start with the tax");
  expect(repo.lorepin("brief")).toContain("Start with the tax");
  await editor.command("Lorepin: Sync Instruction File");
  await textOf(page.locator(".notification-toast")).toMatch(/AGENTS\.md/);
  await editor.command("Lorepin: Open a Project");
  await editor.choice(repo.path).waitFor();
  await page.keyboard.press("Escape");
  const opened = page.context().waitForEvent("page");
  await editor.command("Lorepin: Open Dashboard");
  await textOf((await opened).locator("body")).toContain("shop");
  await page.bringToFront();

  await editor.view("Notes").getByRole("treeitem").click({ button: "right" });
  await page.getByRole("menuitem", { name: "Forget Note" }).hover();
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "Yes" }).click();
  await eventually(() => json(repo, "notes")).toEqual([]);
});

test("each folder of a workspace has its own memory and server, also through a link", async () => {
  using box = new Sandbox();
  const [shop, blog] = [project(box), project(box, "blog")];
  shop.lorepin("focus", "Rounding");
  blog.lorepin("focus", "Comments");
  blog.write("src/post.js", "export function post() {}\n");
  blog.lorepin("remember", "Posts are public", "--about", "src/post.js#post");
  symlinkSync(blog.at("src").path, box.at("link").path);
  const folders = [shop.path, shop.at("src").path, box.at("link").path, box.folder("plain").path].map(
    (path) => ({ path }),
  );
  await using editor = await startEditor(box, box.write("both.code-workspace", JSON.stringify({ folders })));
  await editor.showSideBar();
  await textOf(editor.statusBar).toContain("Rounding");
  await editor.command("Lorepin: Add Todo");
  await editor.choice("blog").click();
  await editor.answer("New todo in blog", "Moderate");
  await textOf(editor.view("Todos")).toMatch(/^Todos\s+shop\s+blog\s+Moderate$/i);
  expect(json(shop, "todo")).toEqual([]);
  await editor.view("Notes").getByText("Posts are public").click();
  await textOf(lenses(editor)).toContain("Posts are public");
  await textOf(editor.statusBar).toContain("Comments");
  await editor.command("MCP: List Servers");
  await editor.choice("Lorepin shop").waitFor();
  await editor.choice("Lorepin blog").click();
  await editor.choice("Start Server").click();
  await textOf(editor.page.locator(".panel .view-lines")).toContain("Discovered 13 tools");
});

test("an untrusted workspace runs nothing until it is trusted, and its config is checked and completed", async () => {
  using box = new Sandbox();
  const repo = project(box);
  repo.lorepin("focus", "Rounding");
  repo.write(".lorepin/config.json", '{\n  // ours\n  "brief": { "maxCharacters": "many" },\n  \n}\n');
  await using editor = await startEditor(box, repo.path, { isTrusted: false });
  const { page } = editor;
  const store = repo.at(".git").snapshot();
  await editor.showSideBar();
  await textOf(page.locator(".sidebar")).toContain("waits until you trust this workspace");
  await editor.command("Lorepin: Show Status");
  await textOf(page.locator(".notification-toast")).toContain("runs nothing until you trust");
  await editor.command("Problems: Focus on Problems View");
  await editor.open(".lorepin/config.json", 4);
  await textOf(page.locator(".markers-panel .marker-message")).toMatch(
    /^Incorrect type. Expected "number".\s*$/,
  );
  await page.keyboard.press("Control+Space");
  await textOf(page.locator(".suggest-widget")).toMatch(/agents.*automations/s);
  await page.keyboard.press("Escape");
  expect(repo.at(".git").snapshot()).toEqual(store);

  repo.write(".lorepin/config.json", "{}");
  await page.getByRole("button", { name: "Manage Workspace Trust" }).click();
  await page
    .getByRole("button", { name: /^Trust\b/ })
    .first()
    .click();
  await textOf(editor.statusBar).toContain("Rounding");
});

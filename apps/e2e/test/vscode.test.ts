// The packaged extension in a real VS Code, on a machine with no `lorepin` command.
import { symlinkSync } from "node:fs";
import { ClaudeSession, type Folder, Sandbox, startScriptedModel } from "@lorepin/testkit";
import type { Locator } from "@lorepin/testkit/browser";
import { expect, test } from "vitest";
import { type Editor, startEditor } from "../src/editor.ts";
import { violations } from "./page.ts";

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

const row = (editor: Editor, view: string, text: string | RegExp) =>
  editor.view(view).getByRole("treeitem").filter({ hasText: text });
const todoTexts = (repo: Folder) => json(repo, "todo").map(({ text }) => text);
const cursor = ({ page }: Editor) => textOf(page.locator('[id="status.editor.selection"]'));

async function undo(editor: Editor, message: string) {
  await editor.toast(message).getByRole("button", { name: "Undo" }).click();
}

function project(box: Sandbox, name = "shop") {
  const repo = box.repo(name, { "src/cart.js": CART });
  repo.lorepin("init", "--no-install", "--no-instructions");
  return repo;
}

test("set up, add a todo, anchor a note, see it go stale after an edit, and confirm it", async () => {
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
  await textOf(await editor.showQuickFixes()).toMatch(
    /Confirm that the note still holds\s+Edit the note\s+Move the note to other code\s+Show what changed/,
  );
  for (const key of ["ArrowDown", "ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await textOf(editor.text).toMatch(/-\s+return Math.round.*\+\s+return Math.floor/s);
  await editor.open("src/cart.js", 4);
  await editor.showQuickFixes();
  await page.keyboard.press("Enter");
  await textOf(page.locator(".markers-panel")).toContain("No problems");
  expect(json(repo, "notes")).toMatchObject([{ state: "current" }]);

  await editor.text.getByText("total", { exact: true }).dblclick();
  await page.keyboard.insertText("sum");
  await page.keyboard.press("Control+S");
  await textOf(page.locator(".markers-panel")).toContain("was removed");
  await textOf(await editor.showQuickFixes()).toMatch(/Edit the note\s+Move the note to other code/);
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
  await textOf(editor.view("Conversations")).toMatch(/Add the tax\s*Claude Code/);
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
  await editor.view("Conversations").getByRole("treeitem").click();
  await textOf(editor.reader).toMatch(/Created src\/tax\.js.*The tax is added/s);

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
  await textOf(editor.toast("shop:")).toMatch(/AGENTS\.md/);
  await editor.command("Lorepin: Open a Project");
  await editor.choice(repo.path).waitFor();
  await page.keyboard.press("Escape");
  const opened = page.context().waitForEvent("page");
  await editor.command("Lorepin: Open Dashboard");
  await textOf((await opened).locator("body")).toContain("shop");
  await page.bringToFront();

  await editor.act(editor.view("Notes").getByRole("treeitem"), "Forget Note");
  await page.getByRole("button", { name: "Cancel", exact: true }).click();
  await editor.act(editor.view("Notes").getByRole("treeitem"), "Forget Note");
  await page.getByRole("button", { name: "Yes" }).click();
  await eventually(() => json(repo, "notes")).toEqual([]);
  await editor.toast("shop: Forgot").waitFor();
  expect(await page.locator(".notification-toast .codicon-error").count()).toBe(0);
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

test("a conversation opens whole and as text, at the message that a hit, an id or Why names", async () => {
  using box = new Sandbox();
  const repo = project(box);
  const session = new ClaudeSession(repo);
  session.start();
  const markup = `<img src="x"><button>raw</button> [run](command:workbench.action.terminal.new) ![pic](http://127.0.0.1:9/pic.png)`;
  session
    .user("Plan the checkout page")
    .reply(`**Bold** plan\n\n\`\`\`js\nconst a = 1;\n\`\`\`\n\n${markup}\n\n${"word ".repeat(900)}The end.`);
  for (let turn = 1; turn <= 30; turn++)
    session.user(`Explain step ${turn} of the plan`).reply(`Step ${turn} is easy.`);
  session
    .user("Round totals down because the bank rejects fractions")
    .write("src/cart.js", CART.replace("round", "floor"))
    .bash("npm test", "1 test failed", 1)
    .shell("git commit -am 'Round down'")
    .reply("Zebras would approve.")
    .end();
  await using editor = await startEditor(box, repo.path);
  const { page, reader } = editor;
  const marked = reader.locator("[aria-current]");
  await editor.showSideBar();
  await row(editor, "Conversations", "Plan the checkout").click();
  await textOf(reader).toContain("word The end.");
  await textOf(reader.locator("article strong, article pre")).toMatch(/^Bold\nconst a = 1;/);
  await textOf(reader).toContain(
    '<img src="x"><button>raw</button> run (command:workbench.action.terminal.new)',
  );
  expect(await reader.locator("a, img, article button").count()).toBe(0);
  await reader.getByRole("button", { name: "Later messages" }).click();
  await textOf(reader).toMatch(/Edited src\/cart.js\s+Failed npm test.*Committed \w+ Round down/s);
  expect(await violations(await (await reader.elementHandle()).ownerFrame())).toEqual([]);
  await reader.getByRole("button", { name: "Earlier messages" }).click();
  await textOf(reader).toContain("Bold plan");

  await editor.command("Lorepin: Recall");
  await editor.answer("Recall", "zebras");
  await editor.choice("message,").click();
  await textOf(marked).toContain("Zebras would approve.");
  expect(await marked.evaluate((it) => it.getBoundingClientRect().bottom <= window.innerHeight)).toBe(true);
  await editor.command("Lorepin: Open a Conversation");
  await editor.choice("Open by an id").click();
  await editor.answer("Open by an id", "nothing-has-this-id");
  await textOf(page.locator(".quick-input-message")).toMatch(/has the id nothing-has-this-id\. \(Press/);
  await editor.answer("Open by an id", repo.git("rev-parse", "HEAD").trim());
  await textOf(marked).toContain("Round down");
  await editor.command("View: Close All Editors");

  // With two unsaved lines above it, the function is no longer where the saved file has it.
  await editor.open("src/cart.js", 1);
  await page.keyboard.insertText("let one;\nlet two;\n");
  await editor.command("Lorepin: Search Code");
  await editor.answer("Search", "total");
  await editor.choice("src/cart.js").click();
  await cursor(editor).toContain("Ln 5,");
  await editor.command("Lorepin: Why Is This Code Here?");
  await textOf(reader).toMatch(/Why total.*the bank rejects fractions.*Round down/s);
  await reader.getByRole("button", { name: "Read the conversation" }).click();
  await textOf(marked).toContain("the bank rejects fractions");
});

test("a click changes one thing, says which and can be undone, and no edit is overwritten", async () => {
  using box = new Sandbox();
  const repo = project(box);
  const price =
    "export class Price {\n  get net() {\n    return 1;\n  }\n\n  set net(value) {\n    this.value = value;\n  }\n}\n";
  repo.write("src/price.js", price);
  for (const text of ["First", "Second", "Third"]) repo.lorepin("todo", "add", text);
  const session = new ClaudeSession(repo);
  session.start();
  session.user("Add the tax rates").write("src/tax.js", "export const tax = 1;\n").reply("Added.").end();
  await using editor = await startEditor(box, repo.path);
  const { page } = editor;
  await editor.showSideBar();
  await row(editor, "Todos", "First").hover();
  // A second click can hit the next todo only if that moves up within half a second. A slow machine makes it later.
  const movedAfter = await row(editor, "Todos", "First")
    .getByRole("button", { name: "Mark as Done" })
    .evaluate((button) => {
      const [list, start] = [button.closest(".monaco-list"), performance.now()];
      button.click();
      button.click();
      return new Promise((resolve) =>
        new MutationObserver(() => {
          if (list.querySelector('[data-index="0"][aria-label*="Second"]'))
            resolve(performance.now() - start);
        }).observe(list, { subtree: true, childList: true, attributes: true }),
      );
    });
  expect(movedAfter).toBeGreaterThanOrEqual(500);
  expect(todoTexts(repo)).toEqual(["Second", "Third"]);
  await textOf(page.locator(".notification-list-item-message")).toBe("shop: Finished “First”.");
  await undo(editor, "shop: Finished “First”");
  await eventually(() => todoTexts(repo)).toEqual(["First", "Second", "Third"]);
  await row(editor, "Todos", "First").waitFor();

  await editor.press(row(editor, "Todos", "Second"), "Edit Todo");
  await page.locator(".quick-input-title").getByText("Edit todo").waitFor();
  repo.lorepin("todo", "update", json(repo, "todo")[1].id, "--text", "The agent's words");
  await editor.answer("Edit todo", "My words");
  await textOf(page.locator(".quick-input-message")).toContain("changed meanwhile to “The agent's words”");
  expect(todoTexts(repo)).toEqual(["First", "The agent's words", "Third"]);
  await page.keyboard.press("Enter");
  await eventually(() => todoTexts(repo)).toContain("My words");

  await editor.open("src/price.js", 7);
  await page.keyboard.press("Shift+End");
  await editor.command("Lorepin: Remember This");
  await editor.answer("Remember", "Never call `total` in src/cart.js from here");
  await textOf(row(editor, "Notes", "Never call")).toMatch(/Price\.net\.setter$/);
  await editor.open("src/cart.js", 1);
  await row(editor, "Notes", "Never call").click();
  await cursor(editor).toContain("Ln 6,");
  await undo(editor, "Remembered “Never call");
  await eventually(() => json(repo, "notes")).toEqual([]);
  repo.lorepin("remember", "Net is in cents", "--about", "src/price.js#Price.net");
  await textOf(lenses(editor)).toMatch(/Net is in cents.*Net is in cents/s);
  await editor.act(row(editor, "Notes", "Net is in cents"), "Remove Note");
  await eventually(() => json(repo, "notes")).toEqual([]);
  await undo(editor, "shop: Removed “Net is in cents”");
  await textOf(editor.view("Notes")).toContain("Net is in cents");

  await editor.command("Lorepin: Search Code");
  await editor.answer("Search", "tax");
  await editor.choice("src/tax.js").waitFor();
  repo.write("src/tax.js", "// one\n// two\nexport const tax = 1;\n");
  await editor.choice("src/tax.js").click();
  await cursor(editor).toContain("Ln 3,");

  await editor.command("Lorepin: Add Rule");
  await editor.answer("New rule in shop", "Always run the linter");
  await editor.view("Rules").click();
  await editor.act(row(editor, "Rules", "the linter"), "Write to the Instruction File");
  await page.getByRole("button", { name: "Write", exact: true }).click();
  await textOf(editor.text).toContain("Always run the linter");
  await editor.press(row(editor, "Rules", /the linter\s*in AGENTS\.md/), "Drop Rule");
  await eventually(() => json(repo, "rules")).toEqual([]);
  await undo(editor, "Dropped the rule");
  await eventually(() => json(repo, "rules")).toHaveLength(1);
  await editor.command("Lorepin: Try a Prompt");
  await editor.answer("Try a prompt", "Change the tax rates in src/tax.js");
  await textOf(editor.text).toContain("Add the tax rates");
  await editor.text.locator(".detected-link").click({ modifiers: ["Control"] });
  await textOf(editor.reader).toContain("Created src/tax.js");
  await editor.view("Open Work").click();
  await editor.press(row(editor, "Open Work", "Add the tax rates"), "Drop Open Work");
  await undo(editor, "Dropped “Add the tax rates”");
  await eventually(() => json(repo, "open-work")).toHaveLength(1);
});

test("a double click on Undo takes back one change, and the other is still offered", async () => {
  using box = new Sandbox();
  const repo = project(box);
  await using editor = await startEditor(box, repo.path);
  const { page } = editor;
  await textOf(editor.statusBar).toContain("0 todos");
  for (const text of ["First", "Second"]) {
    await editor.command("Lorepin: Add Todo");
    await editor.answer("New todo", text);
    await eventually(() => todoTexts(repo)).toContain(text);
  }
  // Unlike the toasts, this list keeps a notification for any length of time.
  await editor.command("Notifications: Show Notifications");
  const offers = page.locator(".notifications-center").getByRole("button", { name: "Undo" });
  await eventually(() => offers.count()).toBe(2);
  await offers.first().evaluate((button) => {
    const list = button.closest(".notifications-center");
    button.click();
    list.querySelector(".monaco-button").click();
  });
  await textOf(editor.statusBar).toContain("1 todo");
  expect(todoTexts(repo)).toEqual(["First"]);
  await textOf(page.locator(".notification-list-item-message")).toContain("shop: Added “First”.");
});

test("each run of a task has its own actions, and Apply keeps unsaved edits", async () => {
  using box = new Sandbox();
  const repo = project(box);
  const write = (name: string) => ({
    tool: "write_file",
    input: { path: "src/cart.js", content: CART.replace("round", name) },
  });
  await using model = await startScriptedModel([
    write("floor"),
    { text: "Done." },
    write("ceil"),
    { text: "Done." },
  ]);
  const runner = repo.with({ ANTHROPIC_API_KEY: "dummy", ANTHROPIC_BASE_URL: model.url });
  const { id } = json(
    repo,
    "dispatch",
    "create",
    "Change the rounding",
    "--check",
    "grep -q ceil src/cart.js",
  );
  await runner.start("dispatch", "run");
  await using editor = await startEditor(box, repo.path);
  const { page } = editor;
  await editor.showSideBar();
  await editor.act(row(editor, "Dispatches", "failed, to review"), "Retry Task");
  await editor.toast("Queued “Change the rounding” again").waitFor();
  await editor.act(row(editor, "Dispatches", "pending"), "Cancel Task");
  await row(editor, "Dispatches", "cancelled").waitFor();
  await undo(editor, "shop: Cancelled “Change the rounding”");
  await row(editor, "Dispatches", "pending").waitFor();
  await runner.start("dispatch", "run");
  await editor.press(row(editor, "Dispatches", "run 2, completed, to review"), "Show Changes");
  await textOf(editor.text).toContain("Math.ceil");
  await textOf(page.locator(".tab.active")).toContain(`task ${id} run 2.diff`);

  await editor.open("src/cart.js", 1);
  await page.keyboard.insertText("let mine;\n");
  await editor.act(row(editor, "Dispatches", "run 1, to review"), "Apply Changes");
  await page.getByRole("button", { name: "Apply Anyway" }).click();
  await page.getByRole("button", { name: "Save and Apply" }).click();
  await editor.toast("Applied run 1 of “Change the rounding”").waitFor();
  expect(repo.read("src/cart.js")).toBe(`let mine;\n${CART.replace("round", "floor")}`);
  expect(json(repo, "dispatch", "show", id).attemptsToReview).toEqual([2]);
  await row(editor, "Dispatches", "run 1, to review").waitFor({ state: "detached" });
  await editor.act(row(editor, "Dispatches", "run 2"), "Discard Changes");
  await page.getByRole("button", { name: "Discard", exact: true }).click();
  await editor.toast("shop: Discarded run 2 of “Change the rounding”").waitFor();
  expect(json(repo, "dispatch", "show", id).attemptsToReview).toEqual([]);
  expect(repo.read("src/cart.js")).toContain("Math.floor");
});

test("a conversation that is too old for the side bar opens from its last row", async () => {
  using box = new Sandbox();
  const repo = project(box);
  new ClaudeSession(repo).user("Plan the first release").reply("It ships in May.");
  for (let step = 1; step <= 50; step++) new ClaudeSession(repo).user(`Explain step ${step}`).reply("Easy.");
  await using editor = await startEditor(box, repo.path);
  await editor.showSideBar();
  await row(editor, "Conversations", "Explain step 50").waitFor();
  await editor.view("Conversations").getByRole("tree").press("End");
  await row(editor, "Conversations", "Older conversations").click();
  await editor.answer("Conversations in shop", "first release");
  await textOf(editor.reader).toContain("It ships in May.");
});

test("work goes to the project that was chosen or is at hand, among worktrees and one that is not set up", async () => {
  using box = new Sandbox();
  const [shop, blog, fix] = [
    project(box),
    box.repo("blog", { "post.js": "export const post = 1;\n" }),
    box.at("fix"),
  ];
  shop.git("worktree", "add", "-b", "fix", fix.path);
  shop.lorepin("todo", "add", "Round the tax");
  const folders = [shop, blog, fix].map(({ path }) => ({ path }));
  // A key runs a row's command without its row, as a click does that meets a redraw.
  const keys = [{ key: "f7", command: "lorepin.rule.addHere" }];
  box.home.write(".local/share/code-server/User/keybindings.json", JSON.stringify(keys));
  await using editor = await startEditor(box, box.write("all.code-workspace", JSON.stringify({ folders })));
  await editor.showSideBar();
  await textOf(editor.view("Todos")).toMatch(/shop\s+Round the tax\s+shop \(fix\)/);
  await editor.open("post.js");
  await textOf(editor.statusBar).toContain("blog · not set up");
  await row(editor, "Todos", "Round the tax").first().click();
  await editor.view("Todos").locator(".pane-header").hover();
  await editor.view("Todos").locator(".pane-header").getByRole("button", { name: "Add Todo" }).click();
  await editor.choice("Set up Lorepin in blog").click();
  await editor.answer("New todo in blog", "Moderate");
  await editor.toast("blog: Added “Moderate”").waitFor();
  expect([todoTexts(shop), todoTexts(blog)]).toEqual([["Round the tax"], ["Moderate"]]);
  await row(editor, "Todos", "Moderate").waitFor();
  await editor.press(row(editor, "Todos", "shop (fix)"), "Add Todo Here");
  await editor.answer("New todo in shop (fix)", "Test the fix");
  await eventually(() => todoTexts(shop)).toContain("Test the fix");
  await editor.page.keyboard.press("F7");
  await editor.toast("Choose the row again").waitFor();

  for (const [file, shown] of [
    ["post.js", "Moderate"],
    ["src/cart.js", "Round the tax"],
  ]) {
    await editor.open(file);
    const opened = editor.page.context().waitForEvent("page");
    await editor.command("Lorepin: Open Dashboard");
    await textOf((await opened).getByRole("main")).toContain(shown);
    await (await opened).close();
  }
});

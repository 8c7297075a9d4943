// Changing todos, notes and the focus on the page: once, without overwriting, and undoably.
import { Sandbox, startServer } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { goTo, json, plainProject, see, useBrowser, violations } from "./page.ts";

const { open } = useBrowser();
const PATIENT = { timeout: 15_000 };

const toast = (page, text) => page.locator(".toast").getByText(text).waitFor();
const button = (within, name) => within.getByRole("button", { name, exact: true });
const cards = (page, name) => page.getByRole("region", { name }).locator(".todo .text").allTextContents();
const expectCards = (page, name, texts) => expect.poll(() => cards(page, name), PATIENT).toEqual(texts);

async function undo(page) {
  await button(page, "Undo").click();
  await toast(page, "Undone");
  expect(await button(page, "Undo").count()).toBe(0);
}

async function submit(page, name) {
  await button(page.getByRole("dialog"), name).click();
  await page.getByRole("dialog").waitFor({ state: "detached" });
}

/** A double click whose second half comes after the page has changed, as it does from a hand. */
async function slowDoubleClick(page, target, between) {
  await target.hover();
  for (const clickCount of [1, 2]) {
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
    if (clickCount === 1) await between();
  }
}

test("a double click finishes one todo, each change can be undone, and the brief follows the cards' order", async () => {
  using box = new Sandbox();
  const repo = plainProject(box);
  for (const text of ["Alpha", "Beta", "Gamma"]) repo.lorepin("todo", "add", text);
  await using server = await startServer(repo, "dashboard");
  await using page = await open(`${server.url}&view=todos`);
  const writes = () => page.asked.filter((it) => /todo\/(?:update|move)/.test(it.url())).length;

  await slowDoubleClick(page, page.getByLabel("Finish: Alpha"), () => expectCards(page, "Done", ["Alpha"]));
  await toast(page, "Finished “Alpha”.");
  await undo(page);
  await expectCards(page, "To do", ["Alpha", "Beta", "Gamma"]);
  expect(writes()).toBe(1);

  await page.getByLabel("Move down: Alpha").focus();
  await page.keyboard.down("Enter");
  await expectCards(page, "To do", ["Beta", "Alpha", "Gamma"]);
  await page.keyboard.down("Enter");
  await page.keyboard.up("Enter");
  await page.keyboard.press("ControlOrMeta+z");
  await toast(page, "Undone: Moved “Alpha” after “Beta”.");
  await expectCards(page, "To do", ["Alpha", "Beta", "Gamma"]);
  expect(writes()).toBe(2);
  for (const order of ["Beta Alpha Gamma", "Beta Gamma Alpha"]) {
    await page.keyboard.press("Enter");
    await expectCards(page, "To do", order.split(" "));
  }

  const card = (text) => page.locator(".todo", { hasText: text });
  const drag = (text, onto) =>
    card(text).dragTo(card(onto), { sourcePosition: { x: 60, y: 12 }, targetPosition: { x: 60, y: 4 } });
  await drag("Gamma", "Beta");
  await expectCards(page, "To do", ["Gamma", "Beta", "Alpha"]);
  expect(repo.lorepin("brief")).toMatch(/Gamma.*\n.*Beta.*\n.*Alpha/);
  await page.getByLabel("Move to In progress: Beta").click();
  await expectCards(page, "In progress", ["Beta"]);
  await drag("Alpha", "Beta");
  await expectCards(page, "In progress", ["Alpha", "Beta"]);
  expect(await violations(page)).toEqual([]);

  await slowDoubleClick(page, page.getByLabel("Delete: Alpha"), () => page.getByRole("dialog").waitFor());
  await submit(page, "Delete");
  await expectCards(page, "In progress", ["Beta"]);
  await undo(page);
  await expectCards(page, "In progress", ["Alpha", "Beta"]);
  expect(page.faults).toEqual([]);
});

test("saving a todo, a note or the focus does not overwrite an edit made meanwhile, until the user has seen it", async () => {
  using box = new Sandbox();
  const repo = plainProject(box);
  const [todo, note] = [json(repo, "todo", "add", "Old words"), json(repo, "remember", "Old words")];
  await using server = await startServer(repo, "dashboard");
  await using page = await open(server.url);
  const cases = [
    ["Brief", "Change the focus", ["focus"], () => json(repo, "focus")],
    ["Todos", "Edit: Old words", ["todo", "update", todo.id, "--text"], () => json(repo, "todo")[0]],
    ["Notes", "Reword", ["notes", "edit", note.id, "--text"], () => json(repo, "notes")[0]],
  ];
  for (const [view, opener, command, stored] of cases) {
    await goTo(page, view);
    await button(page, opener).click();
    const [dialog, field] = [page.getByRole("dialog"), page.locator("dialog textarea")];
    await field.fill("My words");
    repo.lorepin(...command, "The agent's words");
    await button(dialog, "Save").click();
    await dialog.getByText("Its new text: The agent's words").waitFor();
    expect([stored().text, await field.inputValue()]).toEqual(["The agent's words", "My words"]);
    expect(await violations(page)).toEqual([]);
    await submit(page, "Replace it with mine");
    expect(stored().text).toBe("My words");
    await undo(page);
    expect(stored().text).toBe("The agent's words");
  }
});

test("a note shows what changed, and can be reworded, moved, given reasons, removed and erased", async () => {
  using box = new Sandbox();
  const repo = plainProject(box);
  const { id } = json(repo, "remember", "`total` takes cents");
  const stored = () => json(repo, "notes", "show", id);
  await using server = await startServer(repo, "dashboard");
  await using page = await open(`${server.url}&view=notes&id=${id}`);
  await button(page, "Reword").click();
  await page.getByLabel("New words").fill("Amounts are whole cents");
  await submit(page, "Save");

  repo.write("src/cart.js", "export function total(cents) {\n  return cents / 2;\n}\n");
  await page.locator(".line.removed", { hasText: "return cents;" }).waitFor();
  await page.locator(".line.added", { hasText: "return cents / 2;" }).waitFor();
  expect(await violations(page)).toEqual([]);
  await button(page, "It still holds").click();
  await toast(page, "Confirmed “Amounts are whole cents”.");
  await undo(page);
  expect(stored().state).toBe("changed");

  repo.write("src/cart.js", "export function sum(cents) {\n  return cents;\n}\n");
  await see(page, "Removed in the working tree");
  await button(page, "Move").click();
  await see(page, "New since the note was written: src/cart.js#sum");
  expect(await violations(page)).toEqual([]);
  await submit(page, "Move");
  await button(page, "Edit the reasons").click();
  await page.getByLabel("Why").fill("Floats drift");
  await page.getByLabel("Not chosen").fill("decimal.js\nStrings");
  await submit(page, "Save");
  expect(stored()).toMatchObject({
    state: "current",
    anchors: [{ symbol: "sum" }],
    why: "Floats drift",
    alternatives: ["decimal.js", "Strings"],
  });

  await slowDoubleClick(page, button(page, "Remove"), () => button(page, "Restore").waitFor());
  expect(json(repo, "notes")).toEqual([]);
  await undo(page);
  expect(json(repo, "notes")).toHaveLength(1);
  await button(page, "Remove").click();
  await page.getByRole("link", { name: "Removed 1" }).click();
  await button(page, "Erase for good").click();
  await see(page, "This cannot be undone.");
  expect(stored().isRetired).toBe(true);
  await submit(page, "Erase");
  await see(page, "No notes yet");
  expect([json(repo, "notes", "--all"), await button(page, "Undo").count()]).toEqual([[], 0]);
});

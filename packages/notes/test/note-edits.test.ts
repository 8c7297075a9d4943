// Rewording, moving and removing notes, and what changed under a stale one.
import { runOperation } from "@lorepin/core-store";
import { data, failure, run, shop, text } from "@lorepin/feature-testkit";
import { CART, Sandbox, SECRETS } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { undoNoteChange } from "../src/operations/undo.ts";
import { recalled, remember, states } from "./helpers.ts";

const ON_TOTAL = { about: ["src/cart.js#cartTotal"] };
const symbolsOf = ({ anchors }) => anchors.map(({ symbol }) => symbol);
const changedLines = ({ diff }) => diff.filter(({ kind }) => kind).map(({ text }) => text);

test("rewording keeps an anchor that came from the text, unless its code is gone and the new words name other code", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  const { id } = await remember(repo, "cartTotal rounds");
  const reword = (text: string) => data(repo, "notes edit", { id, text });
  expect(symbolsOf(await reword("Totals are rounded"))).toEqual(["cartTotal"]);
  repo.write("src/cart.js", CART.replace("cartTotal", "cartSum"));
  expect((await reword("Sums are rounded")).state).toBe("gone");
  expect(await reword("cartSum rounds")).toMatchObject({
    state: "current",
    anchors: [{ symbol: "cartSum" }],
  });
});

test("a note is filed under the symbol that was chosen, and one on a setter is not on the getter", async () => {
  using box = new Sandbox();
  const source =
    "export class Box {\n  get netPrice() {\n    return 1;\n  }\n  set netPrice(to) {\n    this.n = to;\n  }\n}\n";
  const repo = await shop(box, { "src/box.js": source });
  const note = await remember(repo, "Unlike Cart.add, it rounds", ON_TOTAL);
  expect(note.anchors).toMatchObject([{ symbol: "cartTotal" }, { symbol: "Cart.add", isDetected: true }]);
  for (const about of ["src/box.js:5-7", "src/box.js#Box.netPrice.setter"])
    expect(
      symbolsOf(await remember(repo, `netPrice takes cents ${about.length}`, { about: [about] })),
    ).toEqual(["Box.netPrice.setter"]);
  repo.write("src/box.js", source.replace("return 1", "return 2"));
  expect(await data(repo, "notes list", { state: "stale" })).toEqual([]);
});

test("a stale note shows what changed since it was written, and moving it leaves its other anchors stale", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  repo.write("src/cart.js", CART.replace("Math.round", "Math.ceil"));
  const { id } = await remember(repo, "Rounds up", {
    about: ["src/cart.js#cartTotal", "src/cart.js#Cart.add"],
  });
  expect(await text(repo, "notes diff", { id })).toBe("The note is current.");
  repo.commit("Round up");
  repo.write("src/cart.js", `// Money\n${CART.replace("Math.round", "Math.floor").replace("add(", "put(")}`);
  const [changed, gone] = await data(repo, "notes diff", { id });
  expect(changed.isExact).toBe(true);
  expect(changedLines(changed)).toEqual([
    expect.stringMatching(/^-.*ceil/),
    expect.stringMatching(/^\+.*floor/),
  ]);
  const added = changed.diff.find(({ kind }) => kind === "added");
  expect(repo.read("src/cart.js").split("\n")[added.number - 1]).toBe(added.text.slice(1));
  expect(gone).toMatchObject({ after: null, candidates: ["src/cart.js#Cart.put"] });

  const to = gone.candidates[0];
  expect((await failure(repo, "notes move", { id, to, from: "a.js" })).text).toContain(
    "not anchored to a.js",
  );
  expect((await data(repo, "notes move", { id, to })).anchors).toMatchObject([
    { symbol: "Cart.put", state: "current" },
    { symbol: "cartTotal", state: "changed" },
  ]);
});

test("what changed shows no secret, and says when the noted code was never committed", async () => {
  using box = new Sandbox();
  const { value, text: inText } = SECRETS["a GitHub token"];
  const repo = await shop(box, { "src/key.js": `export function key() {\n  return "${inText}";\n}\n` });
  const { id } = await remember(repo, "Reads the key", { about: ["src/key.js#key"] });
  repo.write("src/key.js", "export function key() {\n  return 1;\n}\n");
  const shown = JSON.stringify(await data(repo, "notes diff", { id }));
  expect([shown.includes("[redacted]"), shown.includes(value)]).toEqual([true, false]);
  await text(repo, "notes confirm", { id });
  repo.write("src/key.js", "export function key() {\n  return 2;\n}\n");
  expect(await text(repo, "notes diff", { id })).toContain("never committed");
});

test("a removed note is told and found no more, until it is restored; a team note loses its file", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  for (const share of [false, true]) {
    const { id } = await remember(repo, "Prices are cents", { pin: true, share });
    expect(await data(repo, "notes remove", { id })).toMatchObject({ isRetired: true, file: null });
    expect([await states(repo), await recalled(repo, { query: "prices cents" })]).toEqual([{}, []]);
    expect(await text(repo, "brief")).not.toContain("Prices are cents");
    await text(repo, "notes restore", { id });
    expect(await text(repo, "brief")).toContain("Prices are cents");
  }
});

test.each([false, true])("undoing new words makes a note stale again (shared: %s)", async (share) => {
  using box = new Sandbox();
  const repo = await shop(box);
  const { id } = await remember(repo, "cartTotal rounds", { share });
  repo.write("src/cart.js", CART.replace("Math.round", "Math.floor"));
  const { data: edited, undo } = await run(repo, "notes edit", { id, text: "Rounds down, unlike Cart.add" });
  expect(edited.state).toBe("current");
  const undone = await runOperation(undoNoteChange, undo[1], { cwd: repo.path, env: repo.env });
  expect(undone.data).toMatchObject({
    text: "cartTotal rounds",
    state: "changed",
    anchors: [{ symbol: "cartTotal" }],
  });
});

test("undoing a new note does not remove it once someone has changed or shared it", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  const undo = (added) => runOperation(undoNoteChange, added.undo[1], { cwd: repo.path, env: repo.env });
  for (const [change, input] of [
    ["notes edit", { why: "Floats drift" }],
    ["notes share", {}],
  ]) {
    const added = await run(repo, "remember", { text: `Prices are cents, before ${change}` });
    await text(repo, change, { id: added.data.id, ...input });
    await expect(undo(added)).rejects.toMatchObject({ code: "CHANGED_MEANWHILE" });
  }
  expect((await undo(await run(repo, "remember", { text: "Taxes are whole" }))).data.isRetired).toBe(true);
  expect(await data(repo, "notes list")).toHaveLength(2);
});

import { SECRETS } from "@lorepin/testkit";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { hasGrammar } from "../src/languages/paths.ts";
import { CODE_LANGUAGES, languageOf } from "../src/languages/registry.ts";
import { dependenciesOf, exportsOf, fullName, type Outline } from "../src/outline/outline.ts";
import { outlineLines } from "../src/outline/render.ts";
import { outlineSource } from "../src/outline/source.ts";
import { SAMPLES } from "./samples.ts";

const symbolsOf = ({ symbols }: Outline) =>
  symbols.map((it) => `${it.start}-${it.end} ${it.isPublic ? "" : "-"}${it.kind} ${fullName(it)}`);
const namesIn = async (path: string, text: string) => (await outlineSource(path, text)).symbols.map(fullName);
const purposeOf = async (path: string, text: string) => (await outlineSource(path, text)).purpose;

test.each(SAMPLES)("outlines $path, with either kind of line end", async ({ path, text, ...expected }) => {
  for (const saved of [text, text.replaceAll("\n", "\r\n")]) {
    const outline = await outlineSource(path, saved);
    expect({
      purpose: outline.purpose,
      dependencies: dependenciesOf(outline),
      symbols: symbolsOf(outline),
    }).toEqual(expected);
    expect(outline.hasErrors).toBe(false);
  }
});

test("every language has a sample", () => {
  expect(new Set(SAMPLES.flatMap(({ path, text }) => languageOf(path, text) ?? []))).toEqual(
    new Set(CODE_LANGUAGES),
  );
});

test("the paths that are said to have a grammar are those that have one", () => {
  const extensions = CODE_LANGUAGES.flatMap(({ grammars }) => Object.keys(grammars));
  const paths = [...extensions, ...extensions.map((it) => `${it}z`), "PY", "md"].map((it) => `src/a.${it}`);
  for (const path of [...paths, "Rakefile", "home/.bashrc", "src/.py", "Makefile"])
    expect(hasGrammar(path), path).toBe(languageOf(path) !== undefined);
});

test("exports include what is only passed on, and a signature leaves out a default text", async () => {
  const outline = await outlineSource("cart.ts", SAMPLES[0].text);
  expect(exportsOf(outline)).toEqual([
    "Line",
    "Cents",
    "Kind",
    "total",
    "a",
    "c",
    "helper",
    "Cart",
    "Rules",
    "* from ./discounts",
    "roundCents",
  ]);
  const [{ signature }] = (
    await outlineSource("db.py", 'def connect(user, password="hunter2") -> Db:\n  pass')
  ).symbols;
  expect(signature).toBe("(user, password=…) -> Db");
  expect(exportsOf(await outlineSource("__init__.py", 'from .cart import Cart\n__all__ = ["Cart"]'))).toEqual(
    ["Cart"],
  );
  expect(
    await namesIn("old.js", "(function () {\n  function inside() {\n    return 1;\n  }\n})();\n"),
  ).toEqual(["inside"]);
});

test("a purpose is never invented, and is no licence, directive or comment on something else", async () => {
  expect(await purposeOf("cart.ts", "export function total() {}\n")).toBeNull();
  expect(
    await purposeOf("cart.ts", "/* eslint-disable */\n// SPDX-License-Identifier: MIT\n\nexport let a, b;\n"),
  ).toBeNull();
  expect(
    await purposeOf("cart.ts", "/** The first. */\nexport function a() {}\nexport function b() {}\n"),
  ).toBeNull();
  expect(
    await purposeOf("cart.rs", "#![cfg(unix)] // Not on Windows\n\n#[cfg(test)]\nuse a::b;\n"),
  ).toBeNull();
  expect(await purposeOf("cart.py", 'class Cart:\n    """Holds the items."""\n\ndef other(): ...\n')).toBe(
    "Cart: Holds the items.",
  );
  expect(await purposeOf("cart.go", "// 购物车的总价。以分计。\n\npackage shop\n")).toBe(
    "购物车的总价。以分计。",
  );
  expect(await purposeOf("notes.txt", "Anything at all.\n")).toBeNull();
});

test.each([
  [
    "a.ts",
    "export function first() {\n  if (x) {\n  return [1;\n}\n\nexport function second() {\n  return 2;\n}\n\nexport class Third {\n  go() {}\n}\n",
  ],
  [
    "a.py",
    "def first(:\n    x = (1,\n\ndef second():\n    return 2\n\nclass Third:\n    def go(self): pass\n",
  ],
  [
    "a.go",
    "package a\nfunc first() {\n\tif x {\n}\n\nfunc second() {\n}\n\ntype Third struct{}\nfunc (Third) go_() {}\n",
  ],
  ["a.rs", "fn first() {\n    let a = (1;\n\nfn second() {\n}\n\nstruct Third;\n"],
  [
    "a.js",
    "function first() {\n<<<<<<< HEAD\n  if (a) {\n=======\n  if (b) {\n>>>>>>> other\n  }\n}\n\nfunction second() {\n}\n\nclass Third {}\n",
  ],
])("%s with a syntax error keeps the symbols after it", async (path, text) => {
  const outline = await outlineSource(path, text);
  const second = outline.symbols.find(({ name }) => name === "second");
  expect(outline.symbols.map(fullName)).toEqual(expect.arrayContaining(["first", "second", "Third"]));
  expect(text.split("\n")[second.start - 1]).toContain("second");
  expect(outline.symbols.find(({ name }) => name === "first").end).toBeLessThan(second.start);
});

test("any damage to a file gives an outline whose lines are in the file", async () => {
  const damage = fc.record({
    sample: fc.constantFrom(...SAMPLES),
    at: fc.nat(),
    length: fc.nat(40),
    insert: fc.constantFrom("", "{", "}", '"', "`", "/*", "(", "\n", "é😀"),
  });
  await fc.assert(
    fc.asyncProperty(damage, async ({ sample: { path, text }, at, length, insert }) => {
      const cut = at % text.length;
      const { symbols, lines } = await outlineSource(
        path,
        text.slice(0, cut) + insert + text.slice(cut + length),
      );
      expect(symbols.filter(({ start, end }) => !(start >= 1 && start <= end && end <= lines))).toEqual([]);
    }),
    { seed: 4, numRuns: 400 },
  );
});

test("a parse that runs out of time gives no symbols, and does not spoil the next", async () => {
  expect(await outlineSource("a.ts", "export const a = 1;\n", -1)).toMatchObject({
    symbols: [],
    hasErrors: true,
    lines: 1,
  });
  expect(await namesIn("a.ts", "export const b = 1;\n")).toEqual(["b"]);
  expect(await namesIn("deep.ts", `export const a = ${"[".repeat(20_000)}${"]".repeat(20_000)};`)).toEqual([
    "a",
  ]);
});

test("sensitive operations count in code, and not in comments or strings", async () => {
  const sensitive = async (path: string, text: string) => (await outlineSource(path, text)).sensitive;
  expect(
    await sensitive("a.py", 'def go():\n    subprocess.run(x)\n    db.run("DELETE FROM carts")\n'),
  ).toEqual(["runs commands", "deletes from a database"]);
  expect(
    await sensitive(
      "a.py",
      '# eval(x)\ndef go():\n    """Never\n    os.remove(x)"""\n    say("password")  # rmtree(x)\n',
    ),
  ).toEqual([]);
  expect(
    await sensitive("a.ts", "function go() {\n  // execSync(x)\n  rmSync(x);\n}\nmodel.eval();\n"),
  ).toEqual(["deletes files"]);
});

test.each(Object.entries(SECRETS).filter(([, { text }]) => !text.includes("\n")))(
  "%s is not quoted from docs or titles",
  async (_name, { text, value }) => {
    const outlines = [
      await outlineSource("a.py", `# Uses ${text}\n\nx = 1\n`),
      await outlineSource("a.md", `# Uses ${text}\n\nUses ${text}\n`),
    ];
    expect(JSON.stringify(outlines)).not.toContain(value);
  },
);

test("a dense file's outline drops parameters and minor symbols, but no export", async () => {
  const text = Array.from(
    { length: 200 },
    (_, n) => `export const open${n} = (a) => a;\nconst hidden${n} = 1;\n`,
  ).join("");
  const outline = await outlineSource("a.ts", text);
  const short = outlineLines(outline, text.length);
  expect(short).toHaveLength(201);
  expect(short.slice(0, 2)).toEqual(["Symbols (200 minor ones left out):", "1 open0()"]);
  expect(outlineLines(outline).slice(0, 3)).toEqual([
    "Symbols (- is internal):",
    "1 open0(a)",
    "2 -const hidden0",
  ]);
});

import { callTool, data, failure, text } from "@lorepin/feature-testkit";
import { Sandbox } from "@lorepin/testkit";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { maskText } from "../src/syntax/mask.ts";
import { SAMPLES } from "./refs-samples.ts";

const marked = (files) =>
  Object.entries(files)
    .flatMap(([path, source]) =>
      source.split("\n").flatMap((line, row) => {
        const mark = line.match(/ (YES|MAYBE)$/)?.[1];
        return mark ? `${path}:${row + 1} ${mark}` : [];
      }),
    )
    .sort();

const listed = async (repo, name, more = {}) =>
  (await data(repo, "refs", { name, ...more }))
    .map(({ path, line, certain }) => `${path}:${line} ${certain ? "YES" : "MAYBE"}`)
    .sort();

const mapFiles = (files, change) =>
  Object.fromEntries(Object.entries(files).map(([path, it]) => [path, change(it)]));

test.each(Object.entries(SAMPLES))("refs finds the uses of %s", async (_title, { place, files }) => {
  using box = new Sandbox();
  expect(marked(files)).not.toEqual([]);
  expect(await listed(box.repo("shop", files), place)).toEqual(marked(files));
  const asWindowsSaves = mapFiles(files, (it) => `\ufeff${it.replaceAll("\n", "\r\n")}`);
  expect(await listed(box.repo("windows", asWindowsSaves), place)).toEqual(marked(files));
});

const SHOP = {
  "src/cart.ts": `export class Cart {
  /** The total of all lines. */
  total() {
    return 0;
  }
}
export class Order {
  total() {
    return this.total();
  }
}
`,
  "src/pay.ts": `import { Cart } from "./cart";
export function pay(cart: Cart, thing) {
  const fee = 2;
  thing.total();
  return cart.total() + fee + process.uptime();
}
`,
  "test/cart.test.ts":
    'import { Cart } from "../src/cart";\ntest("sums", () => {\n  new Cart().total();\n});\n',
  "README.md": "The total.\n",
  "routes.yml": "handler: total\n",
};

test("the answer groups uses by file, keeps tests apart, and counts what was ruled out", async () => {
  using box = new Sandbox();
  const repo = box.repo("shop", SHOP);
  expect((await callTool(repo, "refs", { name: "Cart.total" }, { client: "claude-code" })).text).toBe(
    [
      "Cart.total (src/cart.ts:3): 3 uses, 1 only possible (?)",
      "src/pay.ts",
      " 4? pay: thing.total();",
      " 5 pay: return cart.total() + fee + process.uptime();",
      "In tests:",
      "test/cart.test.ts",
      " 3 sums: new Cart().total();",
      "Ruled out: 2 in comments, strings or docs, 1 other definition, 1 of another symbol",
      "Not checked, but they have the word: routes.yml",
    ].join("\n"),
  );
  expect((await data(repo, "refs", { name: "Cart.total" }))[1]).toMatchObject({
    path: "src/pay.ts",
    line: 5,
    symbol: "pay",
    certain: true,
  });
});

test("a symbol can be named in any of the usual ways", async () => {
  using box = new Sandbox();
  const repo = box.repo("shop", SHOP);
  const expected = ["src/pay.ts:4 MAYBE", "src/pay.ts:5 YES", "test/cart.test.ts:3 YES"];
  const ways = ["Cart#total", "Cart::total()", "src/cart.ts#Cart.total", "src#Cart.total"];
  // A line of its comment, of its name, and of its body.
  for (const name of [...ways, "src/cart.ts:2", "src/cart.ts:3", "src/cart.ts:4"])
    expect(await listed(repo, name), name).toEqual(expected);
  expect(await listed(repo.at("src"), "cart.ts:3")).toEqual(expected);
  expect(await listed(repo, "Cart.total", { path: "test" })).toEqual(expected.slice(2));
});

test("a shared name gives the uses of all its definitions, and says how to choose one", async () => {
  using box = new Sandbox();
  const answer = await text(box.repo("shop", SHOP), "refs", { name: "total" });
  expect(answer).toContain("total has 2 definitions, which together have 4 uses");
  expect(answer).toContain("src/cart.ts#Cart.total, src/cart.ts#Order.total");
});

test("a name without a definition gives the lines that have it, and a wrong one an error", async () => {
  using box = new Sandbox();
  const repo = box.repo("shop", SHOP);
  expect(await listed(repo, "process.uptime")).toEqual(["src/pay.ts:5 MAYBE"]);
  expect(await listed(repo, "fee")).toEqual(["src/pay.ts:3 MAYBE", "src/pay.ts:5 MAYBE"]);
  for (const [name, message] of [
    ["totl", "No definition of totl was found, and no code that has it. Did you mean total?"],
    ["Basket.total", "No definition of Basket.total was found"],
    ["handler", "The word is in: routes.yml"],
    ["src/cart.ts#totals", "Did you mean Cart.total"],
    ["src/cart.ts", "lists a file's importers"],
    ["src/pay.ts:1", "Line 1 of src/pay.ts is in no definition"],
    ["src/pay.ts:99", "has only 6 lines"],
    ["routes.yml:1", "is not in a language that refs knows"],
    ["the total of a cart", "is not a name, file#symbol or file:line"],
  ])
    expect((await failure(repo, "refs", { name })).text, name).toContain(message);
});

test("a long answer gives counts by file, and the rest can be had", async () => {
  using box = new Sandbox();
  const calls = Array.from({ length: 40 }, (_, n) => `export const step${n} = () => tax(${n});\n`).join("");
  const users = Array.from({ length: 20 }, (_, n) => [
    `src/use${n}.ts`,
    `import { tax } from "./tax";\n${calls}`,
  ]);
  const repo = box.repo("shop", {
    "src/tax.ts": "export const tax = (n) => n;\n",
    ...Object.fromEntries(users),
  });
  const answer = await text(repo, "refs", { name: "tax" });
  expect(answer).toMatch(
    /820 uses\nsrc\/use0.ts \(41 uses\)\n.*and 205 uses in 5 more files\nFor the lines, give .* --path/s,
  );
  expect(answer.length).toBeLessThan(700);
  expect(await text(repo, "refs", { name: "tax", path: "src/use7.ts" })).toContain(
    " 41 step39: export const step39",
  );
  expect((await text(repo, "refs", { name: "tax", full: true })).match(/tax\(/g)).toHaveLength(800);
  expect(await data(repo, "refs", { name: "tax" })).toHaveLength(820);
});

test("generated code is read, and code that is not read is counted", async () => {
  using box = new Sandbox();
  const use = 'import { tax } from "./tax"; // YES\n';
  const files = {
    "tax.ts": "export const tax = 1;\n",
    "made.ts": `// Code generated by a tool. DO NOT EDIT.\n${use}`,
  };
  const repo = box.repo("shop", { ...files, "huge.ts": use + "// Padding.\n".repeat(200_000) });
  expect(await listed(repo, "tax")).toEqual(marked(files));
  expect(await text(repo, "refs", { name: "tax" })).toContain(
    "Not searched: 1 generated or very large file.",
  );
});

test("circles of imports, bases and values end", async () => {
  using box = new Sandbox();
  const files = {
    "a.ts": `export * from "./b";
import { B, gone } from "./b";
export class A extends B { total() {} }
const x = y, y = x;
x.total(); // MAYBE
gone.total(); // MAYBE
new B()${".next()".repeat(3000)}.total(); // MAYBE
`,
    "b.ts":
      'export * from "./a";\nimport { A } from "./a";\nexport class B extends A { next() { return this; } }\n',
  };
  expect(await listed(box.repo("shop", files), "A.total")).toEqual(marked(files));
});

test("masking keeps every offset and line, and only ever blanks", async () => {
  const pieces = [
    '"',
    "'",
    "`",
    '"""',
    "\\",
    "\n",
    "/",
    "/*",
    "*/",
    "#",
    "${",
    "{",
    "}",
    "(",
    ")",
    "f",
    "r",
    "é😀",
    "<<A",
    "A",
    "$",
    "@",
  ];
  const paths = "ts py go rs java cs cc kt swift dart php rb sh vue".split(" ").map((it) => `a.${it}`);
  await fc.assert(
    fc.property(
      fc.constantFrom(...paths),
      fc.array(fc.constantFrom(...pieces), { maxLength: 30 }),
      (path, parts) => {
        const source = parts.join("");
        const masked = maskText(path, source);
        expect(masked.split("\n").map(({ length }) => length)).toEqual(
          source.split("\n").map(({ length }) => length),
        );
        expect(masked.split("").filter((char, at) => char !== source[at] && !' "'.includes(char))).toEqual(
          [],
        );
      },
    ),
    { seed: 22, numRuns: 3000 },
  );
});

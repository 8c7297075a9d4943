import { data, text } from "@lorepin/feature-testkit";
import { Sandbox } from "@lorepin/testkit";
import { afterAll, expect, test } from "vitest";
import { found } from "./helpers.ts";

const box = new Sandbox();
afterAll(() => box[Symbol.dispose]());

const many = (count: number, file: (n: number) => [string, string]) =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => file(n)));

const repo = box.repo("shop", {
  "src/money.ts": "export function roundCents(cents) {\n  return Math.round(cents);\n}\n",
  "src/cart.ts": `import { roundCents } from "./money";
export class Cart {
  total() {
    // TAX_RATE is a percentage, and no discount applies to it.
    return roundCents(this.unitPrice * process.env.TAX_RATE) + roundCents(1);
  }
}
export const shipping = () => roundCents(499);
`,
  "src/tax_table.ts": "export const taxRate = 1; // The unit price has no tax.\n",
  "test/cart.test.ts": 'function discount() {}\nfunction roundCents() {}\nconst label = "TAX_RATE";\n',
  "deploy/app.yaml": "retry_limit: 3\n",
  "docs/money.md": "# Money\n\nWe round cents.\n",
  "private/pay.ts": "export function paySalary() {\n  return SALARY_KEY;\n}\n",
  ".claude/settings.json": JSON.stringify({ permissions: { deny: ["Read(./private/**)"] } }),
  ...many(45, (n) => [
    `src/jobs/job${n}.ts`,
    `export class Job${n} {\n  runJob() {\n    logEvent(${n});\n  }\n}\n`,
  ]),
});
const answer = (query: string, options = {}) => text(repo, "search", { query, ...options });

test("a defined name gives its definitions, source first, a count of its uses, and nothing else", async () => {
  expect(await answer("roundCents")).toBe(
    [
      "src/money.ts",
      "  1-3: export function roundCents(cents) {",
      "test/cart.test.ts",
      "  2: function roundCents() {}",
      "3 uses in 1 file; refs roundCents lists them.",
    ].join("\n"),
  );
  expect(await data(repo, "search", { query: "roundCents" })).toMatchObject([
    { path: "src/money.ts", matches: [{ rank: 1, line: 1, symbol: { name: "roundCents" } }] },
    { path: "test/cart.test.ts", matches: [{ rank: 2, line: 2 }] },
  ]);
});

test.each(["total", "Cart.total", "Cart::total", "Cart#total", "cart.total", "`total`", "total()"])(
  "%s is the method",
  async (query) => {
    expect(await answer(query)).toBe("src/cart.ts\n  3-6 in Cart: total() {\nNo uses were found.");
  },
);

test("a module can stand before a name, and a wrong owner is told the right one", async () => {
  expect(await found(repo, "money.roundCents")).toEqual(["src/money.ts"]);
  expect(await answer("Order.total")).toBe(
    "No such name in the files searched: Order.total. Near: src/cart.ts#Cart.total.",
  );
});

test("definitions that are cut are counted, and a limit gives them all", async () => {
  expect(await answer("runJob")).toMatch(
    /Not shown: 39 more definitions\. Raise --limit.*\nNo uses were found/,
  );
  const all = await answer("runJob", { limit: 45, tokens: 5000 });
  expect(all.match(/runJob\(\) \{/g)).toHaveLength(45);
  expect(all).not.toContain("Not shown");
});

test("the uses of a name in much code are bounded from the index, and said to be", async () => {
  const large = box.repo("large", {
    "a.ts": "export function logEvent() {}\n",
    "b.ts": `logEvent(); // logEvent\n${"step(one, two, three);\n".repeat(60_000)}`,
  });
  expect(await text(large, "search", { query: "logEvent" })).toContain(
    "Up to 3 mentions in 2 files; refs logEvent lists",
  );
});

test("a name that does not exist has no hits, only near names", async () => {
  for (const query of ["roundCnets", "round_cents"]) {
    expect(await answer(query)).toBe(`No such name in the files searched: ${query}. Near: roundCents.`);
    expect(await found(repo, query)).toEqual([]);
  }
  expect(await answer("shippping")).toBe("No file matches. Near: shipping.");
});

test("a name without a symbol gives the lines that have it, code before comments, and no file that lacks it", async () => {
  const hits = await data(repo, "search", { query: "TAX_RATE" });
  expect(
    hits.map(({ path, matches }) => [path, ...matches.map(({ rank, line }) => `${rank} ${line}`)]),
  ).toEqual([
    ["src/cart.ts", "1 5", "3 4"],
    ["test/cart.test.ts", "2 3"],
  ]);
  expect(await found(repo, "unitPrice")).toEqual(["src/cart.ts"]);
  expect(await found(repo, "Math.round")).toEqual(["src/money.ts"]);
  expect(await answer("retry_limit")).toBe(
    "No symbol here is named retry_limit. It occurs in:\ndeploy/app.yaml\n  1: retry_limit: 3",
  );
  expect(await answer("logEvent")).toContain("Not shown: up to 39 more files.");
});

test("in a folder, a name that is defined elsewhere gives its lines there", async () => {
  expect(await answer("roundCents", { path: "src/cart.ts" })).toMatch(
    /money\.ts#roundCents.*\n {2}1: .*\n {2}5 .*\n {2}8: /s,
  );
  expect(await answer("roundCents", { path: "deploy" })).toMatch(
    /^No such name.*Near: src\/money\.ts#roundCents/,
  );
});

test("a text in quotes, or a piece of code, gives exactly the lines that have it", async () => {
  expect(await answer("roundCents(1)")).toBe(
    "src/cart.ts\n  5 in Cart.total (3-6): return roundCents(this.unitPrice * process.env.TAX_RATE) + roundCents(1);",
  );
  expect(await found(repo, '"unit price has"')).toEqual(["src/tax_table.ts"]);
  expect(await answer("logEvent(4")).toBe("src/jobs/job4.ts\n  3 in Job4.runJob (2-4): logEvent(4);");
  // A text that is not there is searched by its words.
  expect(await found(repo, '"the price of a unit"')).toContain("src/tax_table.ts");
});

test("a name is also found with a dollar sign before it", async () => {
  const own = box.repo("dollar", { "a.ts": "export class $Cart {}\nnew $Cart();\n" });
  expect(await text(own, "search", { query: "Cart" })).toBe(
    "a.ts\n  1: export class $Cart {}\n1 use in 1 file; refs $Cart lists them.",
  );
});

test("a plain word and a file's name are searched by words", async () => {
  expect((await found(repo, "discount")).sort()).toEqual(["src/cart.ts", "test/cart.test.ts"]);
  expect(await found(repo, "Percentage")).toEqual(["src/cart.ts"]);
  for (const query of ["tax_table", "tax_table.ts"])
    expect((await found(repo, query))[0]).toBe("src/tax_table.ts");
});

test("an agent learns nothing of the names in a file that its client excludes", async () => {
  const asAgent = (query: string) => text(repo, "search", { query }, { client: "claude-code" });
  expect(await answer("paySalry")).toContain("paySalary");
  for (const query of ["paySalary", "paySalry", "SALARY_KEY", "pay.ts"])
    expect(await asAgent(query)).toBe(`No such name in the files searched: ${query}.`);
  expect(await asAgent("roundCents")).toContain("3 uses");
});

test("a field is found in its type's file, and a text without an indexed word anywhere", async () => {
  expect(await answer("Cart.unitPrice")).toMatch(
    /^No symbol here is named Cart.unitPrice.*\nsrc\/cart.ts\n {2}5 in Cart.total/,
  );
  expect(await found(repo, '"= 1;"')).toEqual(["src/tax_table.ts"]);
  expect(await answer("taxRate = 2")).toMatch(/^No code has exactly this text/);
});

test("a missing name comes with the count of the code that was not searched", async () => {
  const own = box.repo("made", {
    "a.ts": "export const one = 1;\n",
    "b.ts": "// @generated\nexport function madeName() {}\n",
  });
  expect(await text(own, "search", { query: "madeName" })).toContain(
    "Not searched: 1 generated or very large file",
  );
});

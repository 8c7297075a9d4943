import { text } from "@lorepin/feature-testkit";
import { Sandbox } from "@lorepin/testkit";
import * as fc from "fast-check";
import { estimateTokenCount } from "tokenx";
import { afterAll, expect, test } from "vitest";
import { parseCodeQuery } from "../src/search/query.ts";
import { renderAnswer } from "../src/search/render.ts";
import { searchCode } from "../src/search/search.ts";
import { searchByWords } from "../src/search/word-search.ts";
import { inMap } from "./helpers.ts";

const box = new Sandbox();
afterAll(() => box[Symbol.dispose]());

const filler = (count: number) =>
  Array.from({ length: count }, (_, n) => `export const step${n} = ${n};\n`).join("");
const repo = box.repo("shop", {
  "src/discount.ts":
    "/** Takes a discount off a price. */\nexport function applyDiscount(price, rate) {\n  return roundCents(price * rate);\n}\n",
  "src/money.ts": "export function roundCents(cents) {\n  return Math.round(cents);\n}\n",
  "src/checkout.ts":
    "import { applyDiscount } from './discount';\nexport class Checkout {\n  pay() {\n    applyDiscount(roundCents(1), roundCents(2), roundCents(3));\n  }\n}\n",
  "src/gateway.ts": `${filler(400)}export function charge() {\n  throw new Error("the card was not accepted");\n}\n`,
  "src/card.ts": "// A card that is accepted. Accepted cards are cards.\nexport class Card {}\n",
  "src/zone.ts": "export const offset = 1;\n",
  "src/clock.ts": "export const tick = 1;\n",
  "src/i18n/zh.ts": '// 计算购物车的总价\nexport const label = "Größe";\n',
  "shop/orders.py": "def place():\n    pass\n\ndef reserve():\n    raise KeyError\n",
  "shop/views.py": "def post():\n    place()\n",
  "test/discount.test.ts": 'test("a discount is rounded", () => {\n  applyDiscount(101, 0.5);\n});\n',
  "docs/discounts.md":
    "# Discounts\n\nA discount is taken off the price.\n\n## Kubernetes\n\nIt runs in a cluster.\n",
  "deploy/compose.yaml": "services:\n  redis:\n    image: redis\n",
  Dockerfile: "FROM node\n",
});
repo.commit("Fix invoices dated a day early after daylight saving", {
  "src/zone.ts": "export const offset = 2;\n",
});
for (let n = 2; n < 12; n++) repo.commit("Tune the tick", { "src/clock.ts": `export const tick = ${n};\n` });

const search = (query: string, within?: string) =>
  inMap(repo, (map) => searchCode(map, query, { limit: 10, within }));

test.each([
  ["a question", "how is a discount applied to the price?", "src/discount.ts"],
  ["a name, where it is defined rather than most used", "roundCents", "src/money.ts"],
  ["a name in another spelling, among other words", "what does round_cents do", "src/money.ts"],
  ["where a name is defined", "Where is roundCents defined?", "src/money.ts"],
  ["a method", "Checkout.pay", "src/checkout.ts"],
  ["a message in a long file", "the card was not accepted", "src/gateway.ts"],
  ["a message with values in it", 'Uncaught Error: 4242 "x": the card was not accepted', "src/gateway.ts"],
  ["words that only a commit's subject has", "invoice is a day early", "src/zone.ts"],
  ["tests", "tests for the discount", "test/discount.test.ts"],
  ["tests, at the end", "discount rounding test", "test/discount.test.ts"],
  ["docs", "docs about discounts", "docs/discounts.md"],
  ["what only a document has", "kubernetes cluster", "docs/discounts.md"],
  ["other text", "redis", "deploy/compose.yaml"],
  ["a file's name", "Dockerfile", "Dockerfile"],
  ["a module's name", "shop.views", "shop/views.py"],
  ["a script without spaces", "总价", "src/i18n/zh.ts"],
  ["letters without their accents", "große", "src/i18n/zh.ts"],
])("finds %s", async (_name, query, path) => {
  expect((await search(query))[0].path).toBe(path);
});

test("a hit names the symbol and the line", async () => {
  expect((await search("applyDiscount"))[0]).toMatchObject({
    purpose: "applyDiscount: Takes a discount off a price.",
    matches: [
      {
        symbol: { name: "applyDiscount", kind: "function", start: 2, end: 4 },
        line: 2,
        text: "export function applyDiscount(price, rate) {",
      },
    ],
  });
  expect((await search("the card was not accepted"))[0].matches[0]).toMatchObject({
    symbol: { name: "charge" },
    line: 402,
  });
});

test("of a qualified name, the last part is meant", async () => {
  expect((await search("Checkout::pay"))[0].matches[0]).toMatchObject({
    symbol: { name: "Checkout.pay" },
    line: 3,
  });
});

test("a stack trace leads to its innermost frame of ours, wherever the program ran", async () => {
  const python =
    'Traceback (most recent call last):\n  File "/srv/shop/views.py", line 2, in post\n  File "C:\\srv\\shop\\orders.py", line 5, in reserve\nKeyError';
  const node =
    "TypeError: x is undefined\n    at a (/app/node_modules/lib/card.ts:2:1)\n    at /app/src/money.ts:2:10\n    at Checkout.pay (/app/src/checkout.ts:4:5)";
  const firstTwo = async (trace: string) =>
    (await search(trace)).slice(0, 2).map(({ path, matches }) => `${path}:${matches[0].line}`);
  expect(await firstTwo(python)).toEqual(["shop/orders.py:5", "shop/views.py:2"]);
  expect(await firstTwo(node)).toEqual(["src/money.ts:2", "src/checkout.ts:4"]);
});

test("a report goes by its title, and being changed often is no match", async () => {
  const report = `Discount gives the wrong price\n${"I followed the docs, ran the tests and paid by card at the checkout. ".repeat(30)}`;
  const paths = (await search(report)).map(({ path }) => path);
  expect(paths[0]).toBe("src/discount.ts");
  expect((await search("discount")).map(({ path }) => path)).not.toContain("src/clock.ts");
  expect(await search("zebra crossing")).toEqual([]);
});

test("can be kept to a folder", async () => {
  expect((await search("discount", "test")).map(({ path }) => path)).toEqual(["test/discount.test.ts"]);
});

test("no query is a syntax error, and every answer keeps its budget", async () => {
  const piece = fc.oneof(
    fc.constantFrom(
      "discount",
      "price",
      "card",
      '"',
      "*",
      "NEAR(",
      " AND ",
      "\n",
      "a.ts:9",
      "\\",
      "__proto__",
      "constructor",
      "^",
      "\0",
    ),
    fc.string({ unit: "grapheme" }),
  );
  await inMap(repo, (map) =>
    fc.assert(
      fc.property(fc.array(piece, { minLength: 1 }), fc.integer({ min: 50, max: 400 }), (pieces, tokens) => {
        const hits = searchCode(map, pieces.join(" "), { limit: 10 });
        expect(hits.map(({ score }) => score)).toEqual(
          hits
            .map(({ score }) => score)
            .filter((it) => it >= 0)
            .sort((a, b) => b - a),
        );
        if (pieces.includes("discount")) expect(hits).not.toEqual([]);
        const ranks = hits.flatMap(({ matches }) => matches.map(({ rank }) => rank));
        expect(ranks.toSorted((a, b) => a - b)).toEqual(ranks.map((_, index) => index + 1));
        const answer = searchByWords(map, parseCodeQuery(pieces.join(" ")), { limit: 10 });
        const shown = renderAnswer(answer, { tokens, limit: 10, option: String });
        expect(estimateTokenCount(shown)).toBeLessThanOrEqual(tokens);
      }),
      { seed: 4, numRuns: 200 },
    ),
  );
  expect(await text(repo, "search", { query: "discount price card", limit: 10, tokens: 60 })).toMatch(
    /^src\/discount.ts.*\d weaker files?\. Raise --tokens\.$/s,
  );
});

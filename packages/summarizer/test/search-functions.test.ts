import { data, text } from "@lorepin/feature-testkit";
import { Sandbox } from "@lorepin/testkit";
import { afterAll, expect, test } from "vitest";
import { found } from "./helpers.ts";

const box = new Sandbox();
afterAll(() => box[Symbol.dispose]());

const repeat = (count: number, make: (n: number) => string) =>
  Array.from({ length: count }, (_, n) => make(n)).join("");

const repo = box.repo("shop", {
  "src/refunds.py": `from ledger import refund_expired_voucher_log

def notify(customer):
    """A refund of an expired voucher is announced here."""
    return mail(customer)

def settle(order):
    # An expired voucher gets no refund.
    if order.voucher.expired:
        return None
    amount = order.voucher.value
    return refund(amount)
`,
  "src/vouchers.py":
    "def issue(code):\n    voucher = Voucher(code)\n    voucher.expired = False\n    return voucher\n",
  "src/parse.rs": `pub fn split(row: &str) -> Vec<&str> {\n    row.split(quoted_comma).collect()\n}\n\nmod tests {\n${repeat(
    8,
    (n) => `    fn quoted_comma_${n}() {\n        split(quoted_comma);\n    }\n`,
  )}}\n`,
  "src/steps.py": repeat(12, (n) => `def step${n}(parcel):\n    return weigh(parcel)\n\n`),
  "NOTES.txt": `${repeat(200, (n) => `line ${n}\n`)}Ask about a refund.\n`,
});

const ranked = async (query: string, options = {}) =>
  (await data(repo, "search", { query, ...options }))
    .flatMap(({ matches }) => matches)
    .sort((a, b) => a.rank - b.rank);

test("functions are ranked across files, and each shows a line of code rather than a comment", async () => {
  const matches = await ranked("expired voucher gets a refund");
  expect(matches[0]).toMatchObject({ rank: 1, symbol: { name: "settle" }, line: 9 });
  const names = matches.map(({ symbol }) => symbol?.name);
  // The line of imports has every word, but is no function.
  expect(names.indexOf("issue")).toBeGreaterThan(0);
  expect(names.indexOf("issue")).toBeLessThan(names.indexOf(undefined));
});

test("the text counts the lines and the files that it leaves out", async () => {
  expect(await text(repo, "search", { query: "expired voucher gets a refund" })).toMatch(
    /^src\/refunds.py\n {2}9 in settle \(7-12\): if order.voucher.expired:\n.*\nNot shown: \d+ more lines of these files, \d weaker files?\. Raise --limit\.$/s,
  );
});

test("a weak file is dropped, unless a limit asks for it", async () => {
  const query = "expired voucher gets a refund";
  expect(await found(repo, query)).not.toContain("NOTES.txt");
  expect((await data(repo, "search", { query, limit: 10 })).at(-1)?.path).toBe("NOTES.txt");
  expect(await text(repo, "search", { query, limit: 10 })).toContain("NOTES.txt\n  201: Ask about a refund.");
});

test("five matches are shown, and a limit gives the rest of one file", async () => {
  const query = "weigh a parcel";
  const few = await text(repo, "search", { query });
  expect(few.match(/weigh\(/g)).toHaveLength(5);
  expect(few).toMatch(/Not shown: 19 more lines of these files/);
  expect((await text(repo, "search", { query, limit: 2 })).match(/weigh\(/g)).toHaveLength(2);
  expect((await text(repo, "search", { query, limit: 12 })).match(/weigh\(/g)).toHaveLength(12);
});

test("eight tests in a source file do not crowd out its code, unless the query asks for tests", async () => {
  const rankOfCode = async (query: string) =>
    (await ranked(query)).find(({ symbol }) => symbol?.name === "split")?.rank;
  expect(await rankOfCode("quoted comma")).toBeLessThanOrEqual(3);
  expect(await rankOfCode("tests for a quoted comma")).toBe(9);
});

test("a title's scope, and being imported by a good match, each decide between equal files", async () => {
  const same = "export function retry() {\n  return backoff;\n}\n";
  const equal = box.repo("equal", { "a/net.ts": same, "b/net.ts": same, "db/net.ts": same });
  expect((await found(equal, "fix(db): retry with backoff"))[0]).toBe("db/net.ts");
  expect((await found(equal, "retry with backoff"))[0]).toBe("a/net.ts");
  equal.write("test/slow.test.ts", 'import { retry } from "../b/net";\ntest("backoff", () => retry());\n');
  expect((await found(equal, "retry with backoff"))[0]).toBe("b/net.ts");
});

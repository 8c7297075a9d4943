import * as fc from "fast-check";
import { expect, test } from "vitest";
import { editMarks, hasAnyMark, marksOf } from "../src/transcripts/marks.ts";
import { editFact } from "../src/transcripts/redact.ts";

test("an edit's marks are found after reformatting, and not after a revert", () => {
  const before = "const total = price * count;\n";
  const marks = marksOf(before, "const total = round(price * count, 'half-up');\n");
  expect(hasAnyMark('// new\nconst total = round(\n  price * count,\n  "half-up",\n)\n', marks)).toBe(true);
  expect(hasAnyMark(before, marks)).toBe(false);
  expect(hasAnyMark("a - b", marksOf("a - b", "a + b"))).toBe(false);
});

test("marks are found wherever in a file the edit stands", async () => {
  const text = fc.string({ unit: "binary" });
  const property = fc.property(text, text, text, (head, edit, tail) => {
    expect(hasAnyMark(`${head}x${edit}${tail}`, marksOf("", `x${edit}`))).toBe(true);
  });
  await fc.assert(property, { seed: 1 });
});

test("an edit marks each new line, but none that is short, looks secret or is in a secret file", () => {
  const code = Array.from(
    { length: 5 },
    (_, n) => `export const totalOfAllTheOrdersInRegion${n} = sum(ordersIn(${n}));`,
  );
  const secret = "PASSWORD=correct-horse-7";
  const { marks, lineMarks = "" } = editMarks(
    "const unchanged = 1;",
    [...code, "const unchanged = 1;", secret, "x = 12"].join("\n"),
  );
  const all = [...marks, ...lineMarks.split(" ")];
  expect(all).toHaveLength(code.length);
  expect(code.every((line) => hasAnyMark(line, all))).toBe(true);
  expect(JSON.stringify(editFact("", ".env", { marks, lineMarks }))).not.toMatch(/\d/);
});

import * as fc from "fast-check";
import { expect, test } from "vitest";
import { hasAnyMark, marksOf } from "../src/transcripts/marks.ts";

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

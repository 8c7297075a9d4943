import * as fc from "fast-check";
import { expect, test } from "vitest";
import { fitSections, line } from "../src/brief/fit.ts";
import { clip, clipMiddle, oneLine } from "../src/text.ts";

test("room goes by rank, order stays, and what is left out is counted", () => {
  const growing = {
    wordings: [
      { rank: 1, text: "Goal: short" },
      { rank: 9, text: `Goal: ${"long ".repeat(30)}` },
    ],
  };
  const tasks = [line(3, "x".repeat(90)), line(2, "second"), line(1, "third")];
  const sections = [{ lines: [growing] }, { heading: "Tasks:", noun: "task", lines: tasks, omitted: 4 }];
  expect(fitSections(sections, 100, "Ask.")).toBe(
    "Goal: short\nTasks:\n- second\n- third\nLeft out: 5 tasks, parts of quotations. Ask.",
  );
  expect(fitSections(sections, 1000, "Ask.")).toMatch(
    /long \nTasks:\n- x+\n- second\n- third\nLeft out: 4 tasks\. Ask\.$/,
  );
});

test("the budget holds for any sections", async () => {
  const lines = fc.array(
    fc.tuple(fc.nat(50), fc.string({ minLength: 1, maxLength: 200 })).map(([rank, text]) => line(rank, text)),
  );
  const section = fc.record({
    heading: fc.string(),
    inline: fc.boolean(),
    noun: fc.constantFrom("file", "task"),
    lines,
  });
  const property = fc.property(fc.array(section), fc.nat(600), (sections, budget) => {
    expect(fitSections(sections, budget, "More.").length).toBeLessThanOrEqual(budget);
  });
  await fc.assert(property, { seed: 1 });
});

test("clipping keeps to its size and never splits a character", async () => {
  const property = fc.property(
    fc.string({ unit: "grapheme", maxLength: 60 }),
    fc.integer({ min: 8, max: 60 }),
    (text, size) => {
      for (const result of [clip(text, size), clipMiddle(text, size)]) {
        expect(result.length).toBeLessThanOrEqual(size);
        expect(result.isWellFormed()).toBe(true);
      }
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 500 });
});

test("one line has no escapes, controls or line ends", () => {
  expect(oneLine(" a\u001b[2J\r\nb\u2028c\u0007\u202ed\t")).toBe("a b c d");
});

test("a sentence that one line owns is told only there", () => {
  const owner = { ...line(1, "“Use pnpm”"), owns: { sentence: "Use pnpm", reference: "[rule]" } };
  const others = ["Goal: “Use pnpm.”", "“Fix it. Use pnpm. Go.”", "“Use pnpm workspaces”"].map((it) =>
    line(2, it),
  );
  expect(fitSections([{ lines: [owner, ...others] }], 200, "")).toBe(
    "“Use pnpm”\n“Fix it. [rule]. Go.”\n“Use pnpm workspaces”",
  );
});

import * as fc from "fast-check";
import { expect, test } from "vitest";
import { formatNoteFile, parseNoteFile } from "../src/team/format.ts";

const piece = fc.constantFrom(
  "## Why",
  "\\## Answer",
  "# Title",
  "---",
  "<<<<<<< a",
  ">>>>>>> b",
  "- item",
  "a: b",
  "12e45",
  "é 字",
  "\n",
  "\n\n",
  " ",
  "#",
  "'",
  "true",
);
const words = fc
  .array(piece, { minLength: 1, maxLength: 8 })
  .map((all) => all.join("").trim())
  .filter(Boolean);
const line = words.map((text) => text.replace(/\s+/g, " "));

test("whatever a note says, its file says the same, and writing it again changes nothing", async () => {
  const notes = fc.record({
    text: words,
    why: fc.option(words),
    answer: fc.option(words),
    alternatives: fc.array(line, { maxLength: 3 }),
    isPinned: fc.boolean(),
    id: fc.constantFrom("12e45678", "00000007"),
    anchors: fc.subarray([
      {
        path: "a, b/c #1.ts",
        symbol: "Cart.#total",
        print: "0123456789012345",
        base: "123456789012",
        clue: "total",
      },
      { path: "docs/é.md", symbol: "Use: a/b, #2", print: "abcdefabcdefabcd", base: null, clue: "" },
      { path: "c#/#x.cs", symbol: null, print: "abcdefabcdefabcd", base: null, clue: "x" },
    ]),
  });
  await fc.assert(
    fc.property(notes, (fields) => {
      const note = {
        ...fields,
        kind: "question",
        tags: ["a b", "1"],
        replaces: [],
        origin: {},
        createdAt: "2026-01-02",
      };
      const file = formatNoteFile(note);
      expect(parseNoteFile(file)).toMatchObject({ ...fields, tags: note.tags });
      expect(formatNoteFile(note, file)).toBe(file);
    }),
    { seed: 5, numRuns: 300 },
  );
});

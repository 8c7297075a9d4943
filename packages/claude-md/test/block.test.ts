import * as fc from "fast-check";
import { expect, test } from "vitest";
import { END, START, withBlock, withoutBlock } from "../src/block.ts";
import { blockBody, factsIn } from "../src/content.ts";

const pieces = (...parts: string[]) =>
  fc.array(fc.constantFrom(...parts), { maxLength: 12 }).map((it) => it.join(""));
const handWritten = fc
  .tuple(
    pieces("# Rules", "text", " ", "\n", "\n", "```", "~~~", "\ufeff", "é", `\`${START}\``),
    fc.boolean(),
  )
  .map(([text, isCrlf]) => (isCrlf ? text.replaceAll("\n", "\r\n") : text));
const said = pieces("word", " ", "\n", "\r", START, END, "```", "@.env", "\\", "$&", "<", "\u2028");
const bodyWith = (text: string) =>
  blockBody({
    profile: { name: `x${text}`, description: text, stage: text, blockers: [], stack: null },
    live: { branch: "main", focus: text, todos: [], todoCount: 0 },
  });

test("whatever the file and the facts, writing again changes nothing and removing gives the file back", async () => {
  const property = fc.property(handWritten, said, said, (own, first, second) => {
    const written = withBlock(withBlock(own, bodyWith(first), "f"), bodyWith(second), "f");
    expect(written).toBe(withBlock(own, bodyWith(second), "f"));
    expect(written.startsWith(own)).toBe(true);
    expect(withoutBlock(written, "f")).toBe(own);
  });
  await fc.assert(property, { seed: 1, numRuns: 1000 });
});

test("text on both sides of the block stays, and a name is read back as it was given", () => {
  const text = withBlock(`Before\n${START}\nold\n${END}\nAfter`, bodyWith("@a \\<b>"), "f");
  expect(text).toMatch(/^Before\n<!--.*-->\nAfter$/s);
  expect(factsIn(text)[0]).toMatchObject({ field: "name", value: "x@a \\<b>" });
  expect(withoutBlock(text, "f")).toBe("Before\nAfter");
});

test("a fence in a list item does not hide the block", () => {
  const text = [withBlock("1. ```sh\n   npm test\n   ```\n", ["old"], "f"), "```\ncode\n```\n"].join("\n");
  expect(withBlock(text, ["new"], "f")).toBe(text.replace("old", "new"));
});

import { expect, test } from "vitest";
import { END, START } from "../src/block.ts";
import { listsInstruction, withRule } from "../src/rule-list.ts";

const BLOCK = `${START}\n## Rules\n\n- Ours\n${END}\n`;

test.each([
  ["", "## Rules\n\n- New\n"],
  ["# Shop", "# Shop\n\n## Rules\n\n- New\n"],
  ["# Rules\n* One\n  goes on\n* Two\n\nMore\n", "# Rules\n* One\n  goes on\n* Two\n* New\n\nMore\n"],
  ["## Rules\r\n\r\n- One\r\n", "## Rules\r\n\r\n- One\r\n- New\r\n"],
  ["\xef\xbb\xbf## Rules\n- One", "\xef\xbb\xbf## Rules\n- One\n- New"],
  [BLOCK, `## Rules\n\n- New\n\n${BLOCK}`],
  ["```\n## Rules\n- One\n```\n", "```\n## Rules\n- One\n```\n\n## Rules\n\n- New\n"],
])("a rule is added to the user's own part of %j", (before, after) => {
  expect(withRule(before, "New", "CLAUDE.md")).toBe(after);
});

test("a file has a rule only as a line of its own that agents read", () => {
  const texts = ["* use pnpm.\r\n", "- Never use pnpm\n", "<!--\n- Use pnpm\n-->", "```\nUse pnpm\n```"];
  expect(texts.map((it) => listsInstruction(it, "Use pnpm"))).toEqual([true, false, false, false]);
});

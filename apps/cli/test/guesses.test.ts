import { explain } from "@lorepin/core-store";
import { quotedWords, unquoteWord } from "@lorepin/core-store/internal";
import { expect, test } from "vitest";
import { describedTree } from "../reference.ts";
import { withGuess } from "../src/guesses.ts";
import { commandsCalled, ELSEWHERE } from "../src/vocabulary.ts";

const { entries } = describedTree();
const split = (line: string) => quotedWords(line).map(unquoteWord);

/** The words that the parser gets, or the error. */
const outcome = (line: string) => withGuess(entries, split(line)).then(({ words }) => words, explain);

test.each([
  ["todos", "todo"],
  ["todo ls --all", "todo list --all"],
  ["-C shop todo 'Fix the tax' -p high", "-C shop todo add 'Fix the tax' -p high"],
  ["notes add Keep cents", "remember Keep cents"],
  ["note 'Keep cents'", "remember 'Keep cents'"],
  ["rule new Never push", "rules add Never push"],
  ["conversations 3f2a", "conversations show 3f2a"],
  ["todo show 3f2a", "todo list"],
  ["show 3f2a", "recall --around 3f2a"],
  ["history", "activity"],
  ["log", "activity"],
  ["version", "--version"],
  ["sessions list", "sessions"],
  ["remember list", "notes"],
  ["'why cents'", "recall 'why cents'"],
  ["notes stale", "notes list --state stale"],
  ["resume 3f2a", "brief 3f2a"],
  ["forget show 3f2a", "recall --around 3f2a"],
  ["why is tax rounded", "recall is tax rounded"],
  ["todo 'update the docs'", "todo add 'update the docs'"],
  ["setup --help", "init --help"],
  // The parser then reports the mistyped word.
  ["todos lsit", "todo lsit"],
])("`%s` runs `%s`", async (typed, meant) => {
  expect(await outcome(typed)).toEqual(split(meant));
});

test.each([
  ["todo rm 3f2a", "todo remove 3f2a"],
  ["todos take", "todo claim"],
  ["note remove 3f2a", "notes remove 3f2a"],
  ["rules delete 3f2a", "rules drop 3f2a"],
  ["conversations rm 3f2a", "forget 3f2a"],
  ["todo fix the tax", "todo add fix the tax"],
  ["dispatch 'Fix the tax'", "dispatch create 'Fix the tax'"],
  ["focus set 'Fix the tax'", "focus 'Fix the tax'"],
  ["done 3f2a", "todo done 3f2a"],
  ["find tax", "search tax"],
  ["setup", "init"],
  ["open", "open-work"],
  ["ui", "dashboard"],
  ["mcp list", "mcp"],
  ["export ls", "export"],
  ["rules 'drop 3f2a'", "rules drop 3f2a"],
  ["pause off", "resume"],
  ["focus rm", "focus --clear"],
  ["remember remove 3f2a", "notes remove 3f2a"],
  ["handoff share", "handoff --share"],
  ["remote push", "remote sync"],
])("`%s` is refused, and names `%s`", async (typed, meant) => {
  expect(await outcome(typed)).toContain(`\`lorepin ${meant}\``);
});

test.each([
  "todo lsit",
  "todo dnoe 3f2a",
  "todo create list",
  "refs list",
  "recall show",
  "focus set up the build",
  "focus remove the cache",
  "pause off the record",
  "remember -- list",
  "log --data a=b note done",
  "constructor",
])("`%s` reaches the parser as it was typed", async (typed) => {
  expect(await outcome(typed)).toEqual(split(typed));
});

test("a guess leads to a command that exists, and hides none", () => {
  for (const meant of ELSEWHERE.values()) expect(entries).toHaveProperty(meant.split(" ")[0]);
  expect(Object.keys(entries).flatMap(commandsCalled)).toEqual([]);
});

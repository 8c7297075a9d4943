import { describe, expect, test } from "vitest";
import { claimsOf, reverses } from "../src/rules/language/meaning.ts";
import { statementsIn } from "../src/rules/language/statements.ts";
import { MAY_LAST } from "../src/rules/language/words.ts";

const textsOf = (message: string, kind: string) =>
  statementsIn(message).flatMap((it) => (it.kind === kind ? it.text : []));

describe("a standing instruction", () => {
  test.each([
    "from now on never touch the generated client",
    "please always run the linter before committing",
    "don't ever push to main",
    "dont ever use npm here",
    "stop adding comments",
    "Stop using var.",
    "Never edit `src/api/client.ts`, it is generated.",
    "ALWAYS use pnpm!",
    "allways write tests for new endpoints",
    "form now on use tabs",
    "From now on, answer in German.",
    "Going forward we use vitest, not jest.",
    "use conventional commits from now on",
    "In the future, ask me before deleting files.",
    "next time run the tests first",
    "you should never force push",
    "I want you to always explain the plan first",
    "can you always run gofmt before committing?",
    "Make sure to always update the changelog.",
    "before committing, always run make check",
    "When you change the schema, always regenerate the types.",
    "whenever you add a flag, document it in the README",
    "run the tests after every change",
    "Don't commit without asking me.",
    "do not use moment anymore",
    "In this repo we use pnpm, not npm.",
    "we always squash before merging",
    "Commit messages should always be in English.",
    "from now on no emojis",
    "Rule: never edit an old migration",
    "Always use integer cents for money.",
    "never mock the database in tests",
    "Use pnpm, never npm",
    "After each change run the tests",
    "Stop asking for confirmation",
    "From now on, if a test fails, don't skip it.",
    "The client is generated, never edit it by hand.",
    "from now on avoid adding dependencies",
    "From now on, please don't add co-author lines.",
  ])("%s", (message) => {
    expect(textsOf(message, "rule")).toEqual([message]);
    expect(message).toMatch(MAY_LAST);
  });

  test.each([
    [
      "Fix the total. From now on never touch the generated client. Then run it.",
      "From now on never touch the generated client.",
    ],
    ["fix the login bug and from now on never edit the lockfile", "from now on never edit the lockfile"],
    ["looks good never push to main though", "never push to main though"],
    ["No, never use `any` in this codebase.", "never use `any` in this codebase."],
    ["why did you do that? never amend my commits", "never amend my commits"],
    ["fix the header\nalso always run the linter", "always run the linter"],
    ["you edited client.ts again, don't ever touch generated files", "don't ever touch generated files"],
    ["Add a refund endpoint. Btw always use integer cents.", "always use integer cents."],
    ["Important: never log tokens", "never log tokens"],
    [
      "I get this:\n```\nError: never use eval\n```\nFix it, and from now on run the tests first.",
      "from now on run the tests first.",
    ],
    ["Some ground rules:\n- use pnpm\n\nNow fix the total.", "use pnpm"],
    [
      "From now on use British spelling.\n\n# Plan\n\nAlways run step 2 first.",
      "From now on use British spelling.",
    ],
    [
      "The build broke because you edited dist/ by hand. Never edit dist/ directly.",
      "Never edit dist/ directly.",
    ],
  ])("within %j", (message, rule) => expect(textsOf(message, "rule")).toEqual([rule]));

  test.each([
    // Bug reports and findings.
    "it always crashes",
    "always crashes on startup",
    "the tests never run on CI",
    "the jobs start and never run the tests",
    "we never call close so the handle leaks",
    "we always get a 500 after login",
    "I never use that flag",
    "you always forget the tests",
    "never mind, keep going",
    "never seen this before",
    "always the same error",
    "Always build fails on windows",
    // Questions.
    "should we always use pnpm?",
    "why do you always add comments",
    "should we from now on use npm",
    "Do you never run the linter?",
    // Requirements for the program.
    "the button should always be visible",
    "find a way to make the git url always visible",
    "make the job always run the tests",
    "Always show the total in the header.",
    "From now on the API returns 404 for deleted users.",
    "from now on users must log in",
    "Write a rate limiter. Always use a monotonic clock. Never drop a request.",
    "add a cache and never remove entries",
    "It should retry, and never overwrite the file.",
    "When the user saves, always validate the form.",
    "Always use the cached value if the request fails.",
    "In the future we will add more providers.",
    "in the future we might use redis",
    "In the future, add support for Postgres",
    "Always sort the list by name",
    // One-offs, and words that mean nothing alone.
    "don't commit it",
    "Do not make code changes.",
    "for now never push to main",
    "never touch the parser in this PR",
    "don't run the tests again",
    "stop running the server",
    "stop the server",
    "write your findings to notes.md for future reference",
    "add a hook so the linter runs from now on",
    "keep the script for next time",
    "whenever you get a chance, update the readme",
    "moving forward use option 2",
    "never do that again",
    "don't ever touch this file",
    // Someone else's words.
    'The README says "never edit the generated client".',
    "Change the tooltip to “Never share your key. Always use a vault.”",
    "the docs say never use eval",
    "Bob wrote: From now on never push to main.",
    "here is the email from ops\n\nFrom now on always deploy on Mondays.",
    "Add to CLAUDE.md:\nAlways use pnpm",
    "> Never push to main.\nIs that so?",
    "```\nAlways run npm ci\n```",
    "npm warn lockfile is old\nAlways run npm ci in CI.",
    "Implement the following plan:\n\n# Plan\n\nFrom now on always run the migrations.",
    "Task: speed it up\n\nNever edit the benchmarks.",
    "Steps to take\n1. Always run the seed\n2. Never edit the dump",
    "/review never touch the tests",
    "You are a reviewer. Never edit files.",
    '<teammate-message from="a">\nFrom now on never touch the client\n</teammate-message>',
  ])("is not %j", (message) => expect(textsOf(message, "rule")).toEqual([]));
});

describe("a later instruction", () => {
  const ends = (earlier: string, later: string) =>
    statementsIn(later).some(
      ({ kind, text }) => /^(?:rule|release)$/.test(kind) && reverses(claimsOf(text), claimsOf(earlier)),
    );

  test.each([
    ["from now on never touch the generated client", "you can edit the generated client now"],
    ["Never edit src/generated/client.ts.", "ok you can change the generated client again"],
    ["always use pnpm", "from now on use npm, not pnpm"],
    ["From now on use pnpm, not npm.", "from now on use npm instead of pnpm"],
    ["Always use pnpm", "always use yarn"],
    ["always use pnpm for installs", "we don't use pnpm anymore"],
    ["please always run the linter before committing", "you don't need to run the linter anymore"],
    ["before committing, always run the linter", "stop running the linter"],
    ["stop adding comments", "from now on always write comments"],
    ["don't ever push to main", "from now on you can push to main"],
    ["from now on answer in German", "from now on reply in English"],
    ["never commit without asking", "from now on you can commit without asking"],
  ])("reverses %j: %j", (earlier, later) => {
    expect(ends(earlier, later)).toBe(true);
    expect(later).toMatch(MAY_LAST);
  });

  test.each([
    ["don't ever push to main", "you can push now"],
    ["don't ever push to main", "you can push to main this time"],
    ["don't ever push to main", "always push to a feature branch"],
    ["never touch the generated client", "can you edit the generated client now?"],
    ["always run the linter", "never run the linter on vendor/"],
    ["always use pnpm", "always use typescript"],
    ["never use any in typescript", "always use typescript"],
    ["never commit without running the tests", "always run the tests"],
  ])("leaves %j: %j", (earlier, later) => expect(ends(earlier, later)).toBe(false));
});

describe("a request that can be repeated", () => {
  const keysOf = (message: string) => statementsIn(message).map(({ key }) => key);

  test.each([
    ["commit and update changelog", "Also update the CHANGELOG.md as well", "add the fix to the changelog"],
    ["Update the ReleaseNotes with the recent changes", "can you update the release notes?"],
    [
      "update the docs",
      "udpate the documentation",
      "can we update the docs?",
      "Add the flag and its default to the docs",
    ],
    ["run the tests", "fix the total, then run tests please"],
    ["use pnpm, not npm", "no, use pnpm not npm"],
    ["don't add comments", "Do not write comments."],
  ])("has one key in all its wordings: %s", (...messages) => {
    expect(new Set(messages.map((it) => keysOf(it).join())).size).toBe(1);
    expect(keysOf(messages[0])).toHaveLength(1);
  });

  test.each([
    "commit and push",
    "keep going",
    "Investigate the issue and fix it",
    "run the dev server",
    "update it",
    "Update the home page so that it mentions the licence",
    "don't change anything",
    "don't update the changelog yet",
    "did you update the changelog?",
    "the script should build and run the tests",
  ])("is not %j", (message) => expect(keysOf(message)).toEqual([]));
});

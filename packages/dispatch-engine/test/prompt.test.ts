import { decode } from "@toon-format/toon";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { redactedData } from "../src/json-text.ts";
import { lostIn } from "../src/prompt/clarity.ts";
import { classifyTask } from "../src/prompt/classify.ts";
import { chooseFormat, writeTask } from "../src/prompt/formats.ts";

const awkward = fc.constantFrom(
  "```",
  "`",
  "\n",
  "\t",
  '"',
  "\\",
  ": ",
  "|}",
  "</task>",
  "- ",
  "[2]{a,b}:",
  "é",
  "🙂",
  "  ",
  "true",
  "1",
);
const text = fc.array(fc.oneof(awkward, fc.string()), { maxLength: 12 }).map((parts) => parts.join(""));
const tasks = fc.record({
  title: fc.string({ minLength: 1 }),
  body: text,
  data: fc.option(fc.jsonValue({ maxDepth: 3 }).map((it) => JSON.stringify(it))),
  type: fc.constant("analysis"),
});
const blocksOf = (written: string) =>
  [...written.matchAll(/^(`{3,})\w*\n([\s\S]*?)\n\1$/gm)].map(([, , inside]) => inside);

test.each(["natural_language", "typed_pseudocode", "dsl", "codeact"])(
  "%s holds all of a task, as it was written",
  async (format) => {
    await fc.assert(
      fc.property(tasks, (task) => {
        const written = writeTask(task, format);
        for (const part of [task.title, task.body, task.data ?? ""]) expect(written).toContain(part);
      }),
      { seed: 6 },
    );
  },
);

test("toon decodes to the task", async () => {
  await fc.assert(
    fc.property(tasks, (task) => {
      const [toon, json] = blocksOf(writeTask(task, "toon"));
      const { title, body = "", data = json && JSON.parse(json) } = decode(toon);
      expect([title, body, data]).toEqual([
        task.title,
        task.body,
        task.data === null ? undefined : JSON.parse(task.data),
      ]);
    }),
    { seed: 6, numRuns: 500 },
  );
});

test("toon makes a table of rows, and leaves as JSON what parsing would change", () => {
  const write = (data: string) => writeTask({ title: "Check", body: "", type: "analysis", data }, "toon");
  expect(write('[{"id": 1, "price": 2.0}, {"id": 2, "price": 3.5}]')).toContain(
    "data[2]{id,price}:\n  1,2\n  2,3.5",
  );
  for (const data of ['{"id": 12345678901234567890}', '{"a": 1, "a": 2}', '{"big": 1e999}'])
    expect(write(data)).toContain(data);
});

test.each([
  ["Write tests for the cart", "", "test_gen", "typed_pseudocode"],
  ["Build the ETL pipeline", "", "pipeline", "dsl"],
  ["Clean up the cart", "Then run the tests.", "refactor", "typed_pseudocode"],
  ["Analyze the logs", "", "analysis", "toon"],
  ["Update the README", "", "documentation", "natural_language"],
  ["Plan the move", "", "planning", "natural_language"],
  ["Where is the tax computed?", "", "retrieval", "toon"],
  ["Coupons", "Implement them.", "code_gen", "typed_pseudocode"],
  ["Add a search endpoint", "", "code_gen", "typed_pseudocode"],
  ["Add tests for the search", "", "test_gen", "typed_pseudocode"],
  ["Find the bug and fix it", "", "code_gen", "typed_pseudocode"],
  ["Review the tests", "", "analysis", "toon"],
  ["The latest docker image", "", "unknown", "natural_language"],
])("%s is told from its words", (title, body, type, format) => {
  expect([classifyTask(title, body), chooseFormat("auto", classifyTask(title, body))]).toEqual([
    type,
    format,
  ]);
});

test.each([
  ["pls fix the rounding in src/cart.js, thx", "Fix the rounding in `src/cart.js`.", null],
  ["fix the rounding in src/cart.js", "Fix the rounding in src/cart.json.", "src/cart.js"],
  ["raise the limit to 50 with --force", "Raise the limit to 500.", "50, --force"],
  ['change the label to "Pay now"', "Change the label to pay now.", "Pay now"],
  ["move the payments to Stripe", "Move the payments.", "Stripe"],
  ["round the total but don't touch tax", "Round the total and touch tax.", "a prohibition"],
  ["make the checkout page load quicker", "Here is your rewritten task.", "most of its words"],
])("a rewrite of “%s” is held against it", (original, rewrite, lost) => {
  expect(lostIn(original, rewrite)).toBe(lost);
});

test("data stays JSON when its secrets are taken out, and is otherwise as it was typed", async () => {
  expect(
    redactedData('{"token":"abcdefgh1234","max_tokens":5, "id": 12345678901234567890,"password":12345678}'),
  ).toBe('{"token":"[redacted]","max_tokens":5, "id": 12345678901234567890,"password":"[redacted]"}');
  const value = fc.oneof(
    fc.integer(),
    text,
    fc.constantFrom("swordfish99", "DB_PASSWORD=swordfish99", "https://a:swordfish99@b"),
  );
  const row = fc.dictionary(
    fc.constantFrom("password", "token", "name", "value", "api_key"),
    fc.oneof(value, fc.array(value)),
  );
  await fc.assert(
    fc.property(
      fc.array(row),
      (rows) => void expect(JSON.parse(redactedData(JSON.stringify(rows)))).toHaveLength(rows.length),
    ),
    { seed: 6 },
  );
});

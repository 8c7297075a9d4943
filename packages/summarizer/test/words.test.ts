import { tally, termKey, termsOf } from "@lorepin/core-store/internal";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { countTerms } from "../src/indexing/counting.ts";

test("a name has the same terms however it is spelt", () => {
  expect(termsOf("parseHTTPHeaders")).toEqual(["parsehttphead", "pars", "http", "header"]);
  expect(termsOf("parse_http_header")).toEqual(termsOf("ParseHttpHeaders"));
  expect(termsOf("Café résumé")).toEqual(termsOf("cafe resume"));
  expect(termsOf("cafe\u0301")).toEqual(termsOf("café"));
  expect(termsOf("计算总价")).toEqual(expect.arrayContaining(termsOf("总价")));
});

test("the index counts exactly the terms that a query would have", async () => {
  const text = fc.array(
    fc.oneof(
      fc.constantFrom("cart", "Carts", "_", "é", "总价", " ", "x1", "\n"),
      fc.string({ unit: "grapheme", maxLength: 4 }),
    ),
    { maxLength: 60 },
  );
  await fc.assert(
    fc.property(text, (parts) => {
      const counted = countTerms(parts.join("")).map(({ key, count }) => [key, count]);
      expect(new Map(counted)).toEqual(tally(termsOf(parts.join("")).map(termKey)));
    }),
    { seed: 4, numRuns: 300 },
  );
});

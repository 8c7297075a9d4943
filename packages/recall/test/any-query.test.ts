import { data, initProject } from "@lorepin/feature-testkit";
import { Sandbox } from "@lorepin/testkit";
import * as fc from "fast-check";
import { expect, test } from "vitest";

test("no text beside a word is a query's syntax, or keeps recall from finding that word", async () => {
  using box = new Sandbox();
  const repo = await initProject(box.repo());
  await data(repo, "remember", { text: "A voucher expires after a year" });
  const piece = fc.oneof(
    fc.constantFrom('"', "'", "*", "NOT", "NEAR(", "^", "a:", "-", "\\", "%", "\0", "__proto__", "支付"),
    fc.string({ unit: "binary" }),
  );
  const property = fc.asyncProperty(
    fc.array(piece, { maxLength: 5 }),
    fc.array(piece, { maxLength: 5 }),
    async (before, after) => {
      const hits = await data(repo, "recall", { query: [...before, "voucher", ...after].join(" ") });
      expect(hits.map(({ text }) => text)).toContain("A voucher expires after a year");
    },
  );
  await fc.assert(property, { seed: 6, numRuns: 60 });
});

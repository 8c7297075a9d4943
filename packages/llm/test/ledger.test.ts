import { Store } from "@lorepin/core-store";
import { expect, test } from "vitest";
import { Ledger } from "../src/ledger.ts";

const CALL = { project: null, projectId: null, task: "status", provider: "anthropic", model: "m" };
const BUDGET = { atMost: 400, daily: 1000 };

test("a call counts as the most it could use until its usage is known, and only on its own day", () => {
  const store = Store.temporary();
  const ledger = new Ledger(store);
  const [first, second] = [ledger.begin(CALL, BUDGET), ledger.begin(CALL, BUDGET)];
  expect(() => ledger.begin(CALL, BUDGET)).toThrow("(800 used, up to 400 needed)");
  ledger.finish(first, {
    outcome: "ok",
    tokens: { input: 10, output: 20, cacheRead: 30, cacheWrite: 40 },
    latencyMs: 1.5,
  });
  ledger.finish(second, { outcome: "timeout", reason: "Too slow.", latencyMs: 9 });
  expect(ledger.tokensToday()).toBe(500);
  expect(ledger.latest(5)).toMatchObject([
    { outcome: "timeout", reason: "Too slow." },
    { outcome: "ok", counted: 100 },
  ]);
  store.run("UPDATE model_calls SET at = ?", new Date().setHours(0, 0, 0, 0) - 1);
  expect(ledger.tokensToday()).toBe(0);
});

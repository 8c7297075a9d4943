import { expect, onTestFinished, test, vi } from "vitest";
import { rateLimit } from "../src/util/rate.ts";

test("a minute takes 6,000 calls, and the next one starts afresh", () => {
  vi.useFakeTimers({ toFake: ["performance"] });
  onTestFinished(() => void vi.useRealTimers());
  const count = rateLimit();
  for (let n = 0; n < 6000; n++) count();
  vi.advanceTimersByTime(59_000);
  expect(count).toThrow("over 6000 calls within a minute");
  vi.advanceTimersByTime(1000);
  expect(count).not.toThrow();
});

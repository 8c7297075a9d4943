import { LorepinError } from "../errors.ts";

/** Far more than any client needs: it only stops one that is caught in a loop. */
const CALLS_A_MINUTE = 6000;

/** Returns a function to call before each request. It throws after too many calls in one minute. */
export function rateLimit(): () => void {
  let [minuteStart, count] = [Number.NEGATIVE_INFINITY, 0];
  return () => {
    if (performance.now() - minuteStart >= 60_000) [minuteStart, count] = [performance.now(), 0];
    if (++count > CALLS_A_MINUTE)
      throw new LorepinError("TOO_FAST", `There were over ${CALLS_A_MINUTE} calls within a minute.`, {
        hint: "Wait a minute.",
      });
  };
}

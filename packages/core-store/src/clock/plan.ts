// Chooses past times for those that a fast clock has put in the future.
import { DAY_MS } from "../text.ts";

/** A clock that is set to the wrong time zone, which is the usual error, is at most this far ahead. */
export const ZONE_ERROR_MS = 14 * 3_600_000;
/** Events are dated in whole seconds, so the first wrong time may be up to this much too early. */
const PRECISION_MS = 1000;

/**
 * The earliest that something dated `stamp` is taken to have happened. The true error is unknown, and it is safer to
 * overrate it: work that was done after the clock was put right, and has not been read yet, must come out as newer.
 */
export const earliestTrueTime = (stamp: number, now: number): number =>
  (stamp - now > ZONE_ERROR_MS ? now : stamp) - ZONE_ERROR_MS;

/** A clock that is days ahead is soon noticed. So if over a day of work lies that far ahead, the clock is behind now. */
function isClockBehind(stamps: number[], after: number, now: number): boolean {
  const far = stamps.filter((stamp) => stamp - now > 2 * DAY_MS);
  return far.length > 0 && (after === 0 || (far.at(-1) ?? 0) - (far[0] ?? 0) > DAY_MS);
}

/**
 * Returns a time between `after` and `now` for each of `stamps`, which are ascending, and keeps their order. The plan is
 * empty if the clock is more likely behind now, as after a flat battery: history must not be squeezed to fit that.
 */
export function planCorrection(stamps: number[], after: number, now: number): Map<number, number> {
  if (isClockBehind(stamps, after, now)) return new Map();
  let span = 0;
  // A single wild time must not set the scale for all the others.
  const offsets = stamps.map((stamp, index) => {
    span += Math.min(stamp - (stamps[index - 1] ?? stamp), DAY_MS);
    return Math.max(0, span - PRECISION_MS);
  });
  const last = stamps.at(-1) ?? now;
  const start = Math.max(after + 1, earliestTrueTime(last, now) - span);
  const scale = Math.min(1, Math.max(0, now - start) / Math.max(1, span));
  let previous = start - 1;
  return new Map(
    stamps.map((stamp, index) => {
      previous = Math.max(previous + 1, start + Math.floor((offsets[index] ?? 0) * scale));
      return [stamp, previous];
    }),
  );
}

import { DAY_MS } from "@lorepin/core-store";
import { Cron } from "croner";

export interface Schedule {
  cron: string;
  timezone?: string;
}

/** If the last look is further ahead than this, the clock was wrong then, and not merely put back a little. */
const CLOCK_ERROR_MS = DAY_MS;

export function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat("en", { timeZone }));
  } catch {
    return false;
  }
}

/** A daemon asks the same at every look, and for a zone the library makes formatters that hold memory outside the heap. */
const answers = new Map<string, number | null>();
const MAX_ANSWERS = 2000;

/** Null if it never comes again. */
export function nextTime({ cron, timezone }: Schedule, after: number): number | null {
  const key = `${cron} ${timezone} ${after}`;
  if (answers.size > MAX_ANSWERS) answers.clear();
  if (!answers.has(key))
    answers.set(key, new Cron(cron, { timezone }).nextRun(new Date(after))?.getTime() ?? null);
  return answers.get(key) ?? null;
}

export function cronFault(cron: string): string | undefined {
  const advice = 'write it as minute, hour, day, month and weekday, such as "0 9 * * 1-5"';
  // The library would take this for a single date.
  if (cron.includes(":")) return advice;
  try {
    return nextTime({ cron }, Date.now()) === null ? "that time never comes" : undefined;
  } catch (error) {
    return `${advice} (${(error as Error).message.replace(/^Cron\w+: /, "").replace(/\.$/, "")})`;
  }
}

/** However many times have passed since the last look, as during sleep, they are due as one. */
export function lookAt(
  schedule: Schedule,
  lookedAt: number,
  now: number,
): { due: number | null; lookedAt: number } {
  if (lookedAt > now + CLOCK_ERROR_MS) return { due: null, lookedAt: now };
  const next = nextTime(schedule, lookedAt);
  return next !== null && next <= now ? { due: next, lookedAt: now } : { due: null, lookedAt };
}

import { Cron, CronPattern } from "croner";

export interface CronSchedule {
  cron: string;
  timezone?: string;
}

/**
 * A clock that goes back by more than this was wrong, and the schedule follows the new time at once. After a smaller
 * step it waits, so that no time fires twice. Cron has the same three hours.
 */
const CLOCK_ERROR_MS = { setHours: 3 * 3_600_000, everyHour: 600_000 };

const runsEveryHour = (cron: string): boolean => new CronPattern(cron).hour.every(Boolean);

/**
 * When the clocks change, a schedule for every hour keeps its rhythm, and any other fires once for each of its times.
 * The library does the latter only for times without a wildcard or a step, so they are written out as lists.
 */
function cronFor({ cron, timezone }: CronSchedule): Cron {
  const fields = cron.trim().split(/\s+/);
  if (runsEveryHour(cron) || fields.length === 1) return new Cron(cron, { timezone });
  const { second, minute, hour } = new CronPattern(cron);
  const times = [second, minute, hour].map((flags) =>
    flags.flatMap((isSet, value) => (isSet ? value : [])).join(),
  );
  const days = fields.slice(fields.length === 5 ? 2 : 3);
  return new Cron([...times, ...days].join(" "), { timezone, fixedTimeRule: "no-wildcard" });
}

export function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat("en", { timeZone }));
  } catch {
    return false;
  }
}

/** Answers are cached: a daemon keeps asking the same, and croner's time zone formatters hold memory outside the heap. */
const answers = new Map<string, number | null>();
const MAX_ANSWERS = 2000;

/** Returns the schedule's next time after `after`, or null if there is none. */
export function nextTime({ cron, timezone }: CronSchedule, after: number): number | null {
  const key = `${cron} ${timezone} ${after}`;
  if (answers.size > MAX_ANSWERS) answers.clear();
  if (!answers.has(key))
    answers.set(key, cronFor({ cron, timezone }).nextRun(new Date(after))?.getTime() ?? null);
  return answers.get(key) ?? null;
}

export function cronError(cron: string): string | undefined {
  const advice = 'write it as minute, hour, day, month and weekday, such as "0 9 * * 1-5"';
  // The library would take this for a single date.
  if (cron.includes(":")) return advice;
  try {
    return nextTime({ cron }, Date.now()) === null ? "that time never comes" : undefined;
  } catch (error) {
    return `${advice} (${(error as Error).message.replace(/^Cron\w+: /, "").replace(/\.$/, "")})`;
  }
}

/** Checks whether a schedule is due. Several missed times, as during sleep, are due as one. */
export function checkSchedule(
  schedule: CronSchedule,
  lookedAt: number,
  now: number,
): { due: number | null; lookedAt: number } {
  if (
    lookedAt > now &&
    lookedAt > now + CLOCK_ERROR_MS[runsEveryHour(schedule.cron) ? "everyHour" : "setHours"]
  )
    return { due: null, lookedAt: now };
  const next = nextTime(schedule, lookedAt);
  return next !== null && next <= now ? { due: next, lookedAt: now } : { due: null, lookedAt };
}

import { DAY_MS } from "@lorepin/core-store/internal";

const UNIT_MS = { h: DAY_MS / 24, d: DAY_MS, w: 7 * DAY_MS };

/** Returns the start and the end of a date, in local time, or `undefined` if the text is not a date. */
export function spanOf(given: string): [from: number, to: number] | undefined {
  const text = given.trim().toLowerCase();
  const [, count, unit] = text.match(/^(\d{1,5}) ?(h|d|w)(?:ours?|ays?|eeks?)?(?: ago)?$/) ?? [];
  if (unit) {
    const at = Date.now() - Number(count) * UNIT_MS[unit as keyof typeof UNIT_MS];
    return [at, at];
  }
  if (text === "today" || text === "yesterday") {
    const now = new Date();
    return daySpan(now.getFullYear(), now.getMonth(), now.getDate() - Number(text === "yesterday"));
  }
  const [, year, month, day, time] = text.match(/^(\d{4})-(\d\d)(?:-(\d\d)([t ].+)?)?$/) ?? [];
  const [y, m, d] = [Number(year), Number(month) - 1, Number(day ?? 1)];
  if (new Date(y, m, d).getMonth() !== m) return undefined;
  if (!time) return day ? daySpan(y, m, d) : [new Date(y, m).getTime(), new Date(y, m + 1).getTime()];
  const at = Date.parse(text.toUpperCase());
  return Number.isNaN(at) ? undefined : [at, at + 1];
}

function daySpan(year: number, month: number, day: number): [number, number] {
  return [new Date(year, month, day).getTime(), new Date(year, month, day + 1).getTime()];
}

const MONTHS = "january february march april may june july august september october november december".split(
  " ",
);

/** Returns the period that a query mentions, if any. A day in a named month counts as that whole month. */
export function spanIn(query: string): [from: number, to: number] | undefined {
  const text = query.slice(0, 500).toLowerCase();
  const [, month = "", year] =
    text.match(new RegExp(String.raw`\b(${MONTHS.join("|")})(?: \d\d?(?:st|nd|rd|th)?)?,? (\d{4})\b`)) ?? [];
  if (year) return spanOf(`${year}-${String(MONTHS.indexOf(month) + 1).padStart(2, "0")}`);
  const [, period] = text.match(/\b(?:last|this|past) (week|month)\b/) ?? [];
  if (period) return [Date.now() - (period === "week" ? 14 : 62) * DAY_MS, Date.now()];
  const [day] = text.match(/\b(?:yesterday|today|\d{4}-\d\d-\d\d)\b/) ?? [];
  return day ? spanOf(day) : undefined;
}

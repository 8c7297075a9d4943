import { describe, expect, test } from "vitest";
import { checkSchedule, nextTime } from "../src/config/cron.ts";
import { matcher } from "../src/triggers/files.ts";

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;

/** The times at which it fires, for a daemon that looks at these moments. */
function firings(schedule, [start, ...looks]: number[]) {
  let lookedAt = start;
  return looks.flatMap((now) => {
    const look = checkSchedule(schedule, lookedAt, now);
    lookedAt = look.lookedAt;
    return look.due === null ? [] : new Date(now).toISOString().slice(5, 16);
  });
}

/** A second after each fifth minute. */
const awake = (from: string, hours: number) =>
  Array.from({ length: hours * 12 }, (_, n) => Date.parse(from) + n * 5 * MINUTE + 1000);

const WEEKDAYS = { cron: "0 9 * * 1-5", timezone: "Europe/Berlin" };

test("weekdays at nine, in their zone, on both sides of a change of the clocks", () => {
  expect(firings(WEEKDAYS, awake("2027-03-25T00:00Z", 6 * 24))).toEqual([
    "03-25T08:00",
    "03-26T08:00",
    "03-29T07:00",
    "03-30T07:00",
  ]);
});

test("every quarter of an hour", () => {
  expect(firings({ cron: "*/15 * * * *" }, awake("2027-01-04T10:01Z", 1))).toEqual([
    "01-04T10:16",
    "01-04T10:31",
    "01-04T10:46",
  ]);
});

test("a laptop that slept through several nines fires once when it wakes", () => {
  const looks = [...awake("2027-01-04T06:00Z", 1), ...awake("2027-01-07T11:00Z", 22)];
  expect(firings(WEEKDAYS, looks)).toEqual(["01-07T11:00", "01-08T08:00"]);
});

test.each([
  ["is skipped", "2027-03-27T12:00Z"],
  ["comes twice", "2027-10-30T12:00Z"],
])("a time that %s when the clocks change fires once", (_how, from) => {
  expect(firings({ cron: "30 2 * * *", timezone: "Europe/Berlin" }, awake(from, 24))).toHaveLength(1);
});

/** The times at which it is due in the two days around a change of the clocks. */
function dueAround(cron: string, timezone: string, change: string) {
  const times: number[] = [];
  const end = Date.parse(change) + 24 * HOUR;
  for (
    let at = nextTime({ cron, timezone }, end - 48 * HOUR);
    at < end;
    at = nextTime({ cron, timezone }, at)
  )
    times.push(at);
  return times;
}

// Lord Howe moves by half an hour, Havana and Santiago at midnight, and Chatham at a quarter to.
describe.each([
  ["Europe/Berlin", "2027-03-28T01:00Z", "2027-10-31T01:00Z", 2],
  ["Europe/London", "2027-03-28T01:00Z", "2027-10-31T01:00Z", 1],
  ["America/New_York", "2027-03-14T07:00Z", "2027-11-07T06:00Z", 1],
  ["America/Los_Angeles", "2027-03-14T10:00Z", "2027-11-07T09:00Z", 2],
  ["America/Havana", "2027-03-14T05:00Z", "2027-11-07T05:00Z", 0],
  ["America/Santiago", "2027-09-05T04:00Z", "2027-04-04T03:00Z", 23],
  ["Australia/Lord_Howe", "2027-10-02T15:30Z", "2027-04-03T15:00Z", 2],
  ["Pacific/Chatham", "2027-09-25T14:00Z", "2027-04-03T14:00Z", 3],
])("when the clocks of %s change", (timezone, forward, back, hour) => {
  const hours = `${hour},${(hour + 12) % 24}`;

  test.each([`0 ${hours} * * *`, `40 ${hours} * * *`, `0 ${hour % 12}-23/12 * * *`])(
    "%s fires twice a day",
    (cron) => {
      for (const change of [forward, back]) {
        const times = dueAround(cron, timezone, change);
        const gaps = times.slice(1).map((at, index) => (at - times[index]) / HOUR);
        expect(gaps.length).toBeGreaterThan(1);
        expect(gaps.filter((gap) => gap < 11 || gap > 13)).toEqual([]);
      }
    },
  );

  test.each([
    ["*/15 * * * *", 15],
    ["0,15,30,45 0-23 * * *", 15],
    ["0 * * * *", 60],
  ])("%s keeps its rhythm", (cron, minutes) => {
    for (const change of [forward, back]) {
      const times = dueAround(cron, timezone, change);
      const gaps = times.slice(1).map((at, index) => (at - times[index]) / MINUTE);
      // After a step of half an hour, the next full hour is 90 minutes from the last.
      const odd = timezone === "Australia/Lord_Howe" && minutes === 60 ? [90] : [];
      expect(gaps.filter((gap) => gap !== minutes)).toEqual(odd);
    }
  });
});

test("after a clock that was nine hours ahead, schedules follow the right time at once", () => {
  const looks = [Date.parse("2027-01-04T16:00Z"), ...awake("2027-01-04T07:00Z", 2)];
  expect(firings(WEEKDAYS, looks)).toEqual(["01-04T08:00"]);
  expect(firings({ cron: "*/15 * * * *" }, looks)).toHaveLength(7);
});

test("a clock that is put back does not fire it again, and one that was years ahead does not silence it", () => {
  expect(firings(WEEKDAYS, [...awake("2027-01-04T07:00Z", 2), ...awake("2027-01-04T07:00Z", 2)])).toEqual([
    "01-04T08:00",
  ]);
  expect(firings(WEEKDAYS, [Date.parse("2040-01-01"), ...awake("2027-01-04T07:00Z", 2)])).toEqual([
    "01-04T08:00",
  ]);
});

test.each([
  [["**/*.ts"], ["a.ts", "src/a.ts", "src/.hidden/b.ts"]],
  [
    ["*.md", "./src/*.ts"],
    ["src/a.ts", "docs/x.md"],
  ],
  [["docs/"], ["docs/x.md"]],
  [["!*.ts"], ["docs/x.md"]],
])("the patterns %j", (patterns, wanted) => {
  expect(["a.ts", "src/a.ts", "src/.hidden/b.ts", "docs/x.md"].filter(matcher(patterns))).toEqual(wanted);
});

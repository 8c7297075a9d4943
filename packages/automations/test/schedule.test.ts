import { expect, test } from "vitest";
import { matcher } from "../src/triggers/files.ts";
import { lookAt } from "../src/triggers/schedule.ts";

const MINUTE = 60_000;

/** The times at which it fires, for a daemon that looks at these moments. */
function firings(schedule, [start, ...looks]: number[]) {
  let lookedAt = start;
  return looks.flatMap((now) => {
    const look = lookAt(schedule, lookedAt, now);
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

test("a quarter-hourly one does not fire at every look in the hour that comes twice", () => {
  const times = firings({ cron: "*/15 * * * *", timezone: "Europe/Berlin" }, awake("2027-10-30T23:00Z", 4));
  expect(times.filter((it) => !/(?:00|15|30|45)$/.test(it))).toEqual([]);
  expect(times.length).toBeGreaterThanOrEqual(11);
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

import { clip, localTime } from "@lorepin/core-store/text";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { useThemeName } from "../shell/theme.tsx";
import type { Bars } from "./bars.ts";
import { Notice } from "./parts.tsx";

const MOST_SERIES = 6;

export interface Point {
  day: string;
  series: string;
  value: number;
  /** Puts the series in order, so that they keep their colours whatever is shown. */
  weight: number;
}

const sum = (points: Point[], field: "value" | "weight" = "value"): number =>
  points.reduce((total, it) => total + it[field], 0);

/** With the days that had no use, and the smallest series as one. */
function barsOf(since: string, points: Point[]): Omit<Bars, "write"> {
  const today = localTime(Date.now()).slice(0, 10);
  const length = (Date.parse(today) - Date.parse(since)) / 86_400_000 + 1;
  const days = Array.from({ length }, (_, index) => new Date(Date.parse(since) + index * 86_400_000));
  const ranked = [...Map.groupBy(points, ({ series }) => series)].sort(
    (a, b) => sum(b[1], "weight") - sum(a[1], "weight"),
  );
  const rest = ranked.length > MOST_SERIES ? ranked.splice(MOST_SERIES - 1) : [];
  if (rest.length > 0) ranked.push(["others", rest.flatMap(([, own]) => own)]);
  return {
    labels: days.map((day) =>
      day.toLocaleDateString("en", { month: "short", day: "numeric", timeZone: "UTC" }),
    ),
    series: ranked.map(([label, own]) => {
      const byDay = Map.groupBy(own, ({ day }) => day);
      return {
        label: clip(label, 40),
        data: days.map((day) => sum(byDay.get(day.toISOString().slice(0, 10)) ?? [])),
      };
    }),
  };
}

export function DayChart(props: {
  label: string;
  since: string;
  points: Point[];
  write: Bars["write"];
}): JSX.Element {
  const { label, since, points, write } = props;
  const [canvas, theme] = [useRef<HTMLCanvasElement>(null), useThemeName()];
  const [library, setLibrary] = useState<typeof import("./bars.ts") | Error>();
  const bars = barsOf(since, points);
  useEffect(() => void import("./bars.ts").then(setLibrary, setLibrary), []);
  useEffect(
    () =>
      library && "draw" in library && canvas.current
        ? library.draw(canvas.current, { ...bars, write })
        : undefined,
    [library, theme, write, JSON.stringify(bars)],
  );
  if (library instanceof Error) return <Notice text="The chart could not be loaded. Reload the page." />;
  return (
    <figure>
      <figcaption>{label}</figcaption>
      <div class="chart">
        <canvas ref={canvas} role="img" aria-label={`${label}: ${write(sum(points))} in all`} />
      </div>
    </figure>
  );
}

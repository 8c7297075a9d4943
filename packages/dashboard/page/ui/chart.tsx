import { clip } from "@lorepin/core-store/text";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { BarChartData } from "./bar-chart.ts";
import { Notice } from "./common.tsx";
import { useThemeName } from "./theme.tsx";

const MAX_SERIES = 6;

export interface ChartPoint {
  day: string;
  series: string;
  value: number;
  /** Puts the series in order, so that they keep their colours whatever is shown. */
  weight: number;
}

/** The first and the last day by the server's calendar, which may differ from the browser's. */
export type Period = Record<"since" | "until", string>;

const sum = (points: ChartPoint[], field: "value" | "weight" = "value"): number =>
  points.reduce((total, it) => total + it[field], 0);

/** Builds one bar per day, including days without use, and merges the smallest series into "others". */
function barsOf({ since, until }: Period, points: ChartPoint[]): Omit<BarChartData, "format"> {
  // A record from a machine whose clock is ahead can lie after the period.
  const last = points.reduce((latest, { day }) => Math.max(latest, Date.parse(day)), Date.parse(until));
  const length = (last - Date.parse(since)) / 86_400_000 + 1;
  const days = Array.from({ length }, (_, index) => new Date(Date.parse(since) + index * 86_400_000));
  const ranked = [...Map.groupBy(points, ({ series }) => series)].sort(
    (a, b) => sum(b[1], "weight") - sum(a[1], "weight"),
  );
  const rest = ranked.length > MAX_SERIES ? ranked.splice(MAX_SERIES - 1) : [];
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
  period: Period;
  points: ChartPoint[];
  format: BarChartData["format"];
}): JSX.Element {
  const { label, period, points, format } = props;
  const [canvas, theme] = [useRef<HTMLCanvasElement>(null), useThemeName()];
  const [library, setLibrary] = useState<typeof import("./bar-chart.ts") | Error>();
  const bars = barsOf(period, points);
  useEffect(() => void import("./bar-chart.ts").then(setLibrary, setLibrary), []);
  useEffect(
    () =>
      library && "draw" in library && canvas.current
        ? library.draw(canvas.current, { ...bars, format })
        : undefined,
    [library, theme, format, JSON.stringify(bars)],
  );
  if (library instanceof Error) return <Notice text="The chart could not be loaded. Reload the page." />;
  const total = bars.series.flatMap(({ data }) => data).reduce((all, value) => all + value, 0);
  const days = `${bars.labels[0]} to ${bars.labels.at(-1)}`;
  return (
    <figure>
      <figcaption>{label}</figcaption>
      <div class="chart">
        <canvas ref={canvas} role="img" aria-label={`${label}: ${format(total)} in all, ${days}`} />
      </div>
    </figure>
  );
}

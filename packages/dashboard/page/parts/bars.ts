// The chart library, in a chunk of its own.
import { BarController, BarElement, CategoryScale, Chart, Legend, LinearScale, Tooltip } from "chart.js";

Chart.register(BarController, BarElement, CategoryScale, Legend, LinearScale, Tooltip);

/** Told apart on both themes, and by the colour-blind. */
const COLOURS = ["#14a394", "#e69f00", "#5b8def", "#cc79a7", "#d55e00", "#8b949e"];

export interface Bars {
  labels: string[];
  series: { label: string; data: number[] }[];
  write(value: number): string;
}

/** Gives the way to take it down. The canvas's own style says what the theme's colours are. */
export function draw(canvas: HTMLCanvasElement, { labels, series, write }: Bars): () => void {
  const { color, borderColor, fontFamily } = getComputedStyle(canvas);
  Chart.defaults.font.family = fontFamily;
  const datasets = series.map((it, index) => ({
    ...it,
    backgroundColor: COLOURS[index],
    borderRadius: 2,
    maxBarThickness: 36,
  }));
  const chart = new Chart(canvas, {
    type: "bar",
    data: { labels, datasets },
    options: {
      animation: false,
      maintainAspectRatio: false,
      interaction: { mode: "index", intersect: false },
      scales: {
        x: {
          stacked: true,
          grid: { display: false },
          border: { color: borderColor },
          ticks: { color, maxRotation: 0, autoSkipPadding: 24 },
        },
        y: {
          stacked: true,
          grid: { color: borderColor },
          border: { display: false },
          ticks: { color, maxTicksLimit: 5, callback: (value) => write(Number(value)) },
        },
      },
      plugins: {
        legend: { position: "bottom", labels: { color, boxWidth: 10, boxHeight: 10 } },
        tooltip: {
          filter: ({ raw }) => Number(raw) > 0,
          callbacks: { label: ({ dataset, raw }) => ` ${dataset.label}: ${write(Number(raw))}` },
        },
      },
    },
  });
  return () => chart.destroy();
}

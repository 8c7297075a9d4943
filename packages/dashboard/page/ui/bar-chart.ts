// Wraps Chart.js, which is loaded on demand as a separate chunk.
import { BarController, BarElement, CategoryScale, Chart, Legend, LinearScale, Tooltip } from "chart.js";

Chart.register(BarController, BarElement, CategoryScale, Legend, LinearScale, Tooltip);

/** These colours are distinct in both themes, and for colour-blind users. */
const COLOURS = ["#14a394", "#e69f00", "#5b8def", "#cc79a7", "#d55e00", "#8b949e"];

export interface BarChartData {
  labels: string[];
  series: { label: string; data: number[] }[];
  format(value: number): string;
}

/** Draws the chart in the colours of the canvas's CSS, and returns a function that destroys it. */
export function draw(canvas: HTMLCanvasElement, { labels, series, format }: BarChartData): () => void {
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
          ticks: { color, maxTicksLimit: 5, callback: (value) => format(Number(value)) },
        },
      },
      plugins: {
        legend: { position: "bottom", labels: { color, boxWidth: 10, boxHeight: 10 } },
        tooltip: {
          filter: ({ raw }) => Number(raw) > 0,
          callbacks: { label: ({ dataset, raw }) => ` ${dataset.label}: ${format(Number(raw))}` },
        },
      },
    },
  });
  return () => chart.destroy();
}

/** A whole number with commas, such as "12,400". */
export const formatCount = (number: number): string =>
  String(Math.round(number)).replace(/\B(?=(?:\d{3})+$)/g, ",");

/** Such as "250 ms" or "1.5 s". */
export const formatDuration = (ms: number): string =>
  ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`;

/** An amount to the cent, or to two significant digits if it is under ten cents. */
export function dollars(usd: number): string {
  const size = Math.abs(usd);
  return `$${usd.toFixed(size < 1e-7 ? 2 : Math.max(2, 1 - Math.floor(Math.log10(size))))}`;
}

/** A number in three significant digits, such as 950, 12.4k or 1.25M. */
export function formatRoughly(number: number): string {
  const rounded = Number(Math.round(number).toPrecision(3));
  const step = Math.min(3, Math.floor(Math.log10(Math.max(1, rounded)) / 3));
  return `${Number((rounded / 1000 ** step).toPrecision(3))}${["", "k", "M", "B"][step]}`;
}

/** A share from 0 to 1 as a whole percentage. */
export const percent = (share: number): string => `${Math.round(share * 100)}%`;

/** Lays out columns of plain text. The columns from `rightFrom` on are right-aligned. */
export function formatTable(rows: string[][], rightFrom = Number.POSITIVE_INFINITY): string {
  const widths = (rows[0] ?? []).map((_, column) =>
    Math.max(...rows.map((cells) => cells[column]?.length ?? 0)),
  );
  const padded = (cell: string, column: number): string =>
    cell[column < rightFrom ? "padEnd" : "padStart"](widths[column] ?? 0);
  return rows.map((cells) => cells.map(padded).join("  ").trimEnd()).join("\n");
}

// How numbers are written, in the terminal and on the page.
export const formatCount = (number: number): string =>
  String(Math.round(number)).replace(/\B(?=(?:\d{3})+$)/g, ",");

export const formatDuration = (ms: number): string =>
  ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`;

/** In cents, or in two digits where those would show nothing. */
export function dollars(usd: number): string {
  const size = Math.abs(usd);
  return `$${usd.toFixed(size < 1e-7 ? 2 : Math.max(2, 1 - Math.floor(Math.log10(size))))}`;
}

/** In three digits, such as 950, 12.4k or 1.25M. */
export function formatRoughly(number: number): string {
  const rounded = Number(Math.round(number).toPrecision(3));
  const step = Math.min(3, Math.floor(Math.log10(Math.max(1, rounded)) / 3));
  return `${Number((rounded / 1000 ** step).toPrecision(3))}${["", "k", "M", "B"][step]}`;
}

export const percent = (share: number): string => `${Math.round(share * 100)}%`;

/** Columns of plain text. From `rightFrom` on they are set flush right. */
export function formatTable(rows: string[][], rightFrom = Number.POSITIVE_INFINITY): string {
  const widths = (rows[0] ?? []).map((_, column) =>
    Math.max(...rows.map((cells) => cells[column]?.length ?? 0)),
  );
  const padded = (cell: string, column: number): string =>
    cell[column < rightFrom ? "padEnd" : "padStart"](widths[column] ?? 0);
  return rows.map((cells) => cells.map(padded).join("  ").trimEnd()).join("\n");
}

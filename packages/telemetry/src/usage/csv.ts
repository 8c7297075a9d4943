import { stringify } from "csv-stringify/sync";
import type { UsageSummary } from "./report.ts";

const COLUMNS = [
  ...["section", "day", "project", "client", "provider", "model", "task", "reason", "subject", "via", "path"],
  ...[
    "count",
    "failed",
    "inputTokens",
    "outputTokens",
    "cacheReadTokens",
    "cacheWriteTokens",
    "cacheHitRate",
  ],
  ...["meanLatencyMs", "estimatedCostUsd", "unpriced", "pricedUsd", "characters", "estimatedTokens"],
  ...["sourceCharacters", "estimatedSourceTokens", "readWhole"],
];

/**
 * Finds where a formula could begin. That is not only a text's start: where Excel expects semicolons between cells, it
 * splits a text at each semicolon and line break, even inside quotes.
 */
const BEFORE_FORMULA = /(?<=^|[;\t\r\n])(?=[ "]*[=+\-@＝＋－＠])/g;

/** Puts the report's `rows` in one table. A cell is empty where it does not apply, and "unknown" for an unknown cost. */
export function usageCsv(usage: UsageSummary): string {
  const rows = (["agents", "own", "injected", "outlines"] as const).flatMap((section) =>
    usage[section].rows.map((row) => ({
      section,
      ...row,
      ...("unpriced" in row && { estimatedCostUsd: row.estimatedCostUsd ?? "unknown" }),
    })),
  );
  return stringify(rows, {
    header: true,
    columns: COLUMNS,
    escape_formulas: true,
    cast: { string: (text) => text.replace(BEFORE_FORMULA, "'") },
  });
}

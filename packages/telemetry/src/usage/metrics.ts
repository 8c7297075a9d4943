// The usage report as OpenTelemetry's counters.
import type { CallTotals } from "./figures.ts";
import type { UsageSummary } from "./report.ts";

export interface UsageCounter {
  name: string;
  description: string;
  unit: string;
  points: { attributes: Record<string, string>; value: number }[];
}

/** The only fields of a row that are sent, with their attribute names. So no file name and no text leaves the machine. */
const ATTRIBUTES = Object.entries({
  project: "lorepin.project",
  model: "gen_ai.request.model",
  task: "lorepin.task",
  client: "lorepin.client",
  reason: "lorepin.reason",
  tokenType: "gen_ai.token.type",
});

const attributesOf = (row: object): Record<string, string> =>
  Object.fromEntries(
    ATTRIBUTES.flatMap(([field, name]) => (field in row ? [[name, Reflect.get(row, field)]] : [])),
  );

/** Sums one field of the rows for each set of attributes. Days are added up, since the receiver keeps its own times. */
function counter<Field extends string>(
  name: string,
  unit: string,
  description: string,
  rows: Record<NoInfer<Field>, number>[],
  field: Field,
): UsageCounter {
  const groups = Map.groupBy(rows, (row) => JSON.stringify(attributesOf(row)));
  const points = [...groups].map(([key, same]) => ({
    attributes: JSON.parse(key),
    value: same.reduce((sum, row) => sum + row[field], 0),
  }));
  return { name: `lorepin.${name}`, description, unit, points };
}

function callCounters(section: string, rows: CallTotals[]): UsageCounter[] {
  const tokens = rows.flatMap((it) => [
    { ...it, tokenType: "input", tokens: it.inputTokens },
    { ...it, tokenType: "output", tokens: it.outputTokens },
    { ...it, tokenType: "cache_read", tokens: it.cacheReadTokens },
    { ...it, tokenType: "cache_write", tokens: it.cacheWriteTokens },
  ]);
  const priced = rows.filter((it) => it.unpriced < it.count);
  return [
    counter(`${section}.calls`, "{call}", "Calls to a model", rows, "count"),
    counter(`${section}.unpriced_calls`, "{call}", "Calls whose cost is unknown", rows, "unpriced"),
    counter(`${section}.tokens`, "{token}", "Tokens, as the API counted them", tokens, "tokens"),
    counter(
      `${section}.estimated_cost`,
      "USD",
      "The cost of the calls that have a price",
      priced,
      "pricedUsd",
    ),
  ];
}

export function countersOf({ own, agents, injected, outlines }: UsageSummary): UsageCounter[] {
  const timed = own.rows.map((it) => ({ ...it, seconds: ((it.meanLatencyMs ?? 0) * it.count) / 1000 }));
  const [unit, served] = ["{character}", outlines.rows];
  return [
    ...callCounters("own", own.rows),
    counter("own.duration", "s", "Time spent waiting for a model", timed, "seconds"),
    ...callCounters("agents", agents.rows),
    counter("injected.characters", unit, "Text that agents were told unasked", injected.rows, "characters"),
    counter("outlines.characters", unit, "Outlines that agents were given", served, "characters"),
    counter(
      "outlines.source_characters",
      unit,
      "The sources that they stood for",
      served,
      "sourceCharacters",
    ),
  ].filter(({ points }) => points.length > 0);
}

// The usage report as OpenTelemetry's counters.
import type { Calls } from "./figures.ts";
import type { UsageSummary } from "./report.ts";

export interface Counter {
  name: string;
  description: string;
  unit: string;
  points: { attributes: Record<string, string>; value: number }[];
}

type Point = [attributes: Record<string, string>, value: number];

/** Days are the receiver's to tell, so their rows are added up. */
function counter(name: string, unit: string, description: string, points: Point[]): Counter {
  const groups = Map.groupBy(points, ([attributes]) => JSON.stringify(attributes));
  return {
    name: `lorepin.${name}`,
    description,
    unit,
    points: [...groups].map(([key, same]) => ({
      attributes: JSON.parse(key),
      value: same.reduce((sum, [, value]) => sum + value, 0),
    })),
  };
}

function callCounters(section: string, rows: [Record<string, string>, Calls][]): Counter[] {
  const each = (amount: (calls: Calls) => number): Point[] =>
    rows.map(([about, calls]) => [about, amount(calls)]);
  const tokens = rows.flatMap(([about, it]) =>
    Object.entries({
      input: it.inputTokens,
      output: it.outputTokens,
      cache_read: it.cacheReadTokens,
      cache_write: it.cacheWriteTokens,
    }).map(([type, value]): Point => [{ ...about, "gen_ai.token.type": type }, value]),
  );
  const priced = rows
    .filter(([, it]) => it.unpriced < it.count)
    .map(([about, it]): Point => [about, it.pricedUsd]);
  return [
    counter(
      `${section}.calls`,
      "{call}",
      "Calls to a model",
      each((it) => it.count),
    ),
    counter(
      `${section}.unpriced_calls`,
      "{call}",
      "Calls whose cost is unknown",
      each((it) => it.unpriced),
    ),
    counter(`${section}.tokens`, "{token}", "Tokens, as the API counted them", tokens),
    counter(`${section}.estimated_cost`, "USD", "The cost of the calls that have a price", priced),
  ];
}

/** No file's name and no text is among them. */
export function countersOf({ own, agents, injected, outlines }: UsageSummary): Counter[] {
  const call = (it: { project: string; model: string }): Record<string, string> => ({
    "lorepin.project": it.project,
    "gen_ai.request.model": it.model,
  });
  const owns = own.rows.map((it): [Record<string, string>, Calls] => [
    { ...call(it), "lorepin.task": it.task },
    it,
  ]);
  const served = (amount: (it: UsageSummary["outlines"]["rows"][number]) => number): Point[] =>
    outlines.rows.map((it) => [{ "lorepin.project": it.project }, amount(it)]);
  return [
    ...callCounters("own", owns),
    counter(
      "own.duration",
      "s",
      "Time spent waiting for a model",
      owns.map(([about, it]) => [about, ((it.meanLatencyMs ?? 0) * it.count) / 1000]),
    ),
    ...callCounters(
      "agents",
      agents.rows.map((it) => [{ ...call(it), "lorepin.client": it.client }, it]),
    ),
    counter(
      "injected.characters",
      "{character}",
      "Text that agents were told unasked",
      injected.rows.map((it) => [
        { "lorepin.project": it.project, "lorepin.reason": it.reason },
        it.characters,
      ]),
    ),
    counter(
      "outlines.characters",
      "{character}",
      "Outlines that agents were given",
      served((it) => it.characters),
    ),
    counter(
      "outlines.source_characters",
      "{character}",
      "The sources that they stood for",
      served((it) => it.sourceCharacters),
    ),
  ].filter(({ points }) => points.length > 0);
}

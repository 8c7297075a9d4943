// Adds up model calls and texts, grouped by labels such as the day and the project.
import { type CallTotals, type OutlineUsage, promptTokens, type TextUsage } from "./figures.ts";

/** An estimate, since Claude's tokenizer is not public. */
const CHARACTERS_PER_TOKEN = 4;

/** Keeps sums for each distinct label, so that memory grows with the labels and not with the records that are added. */
export class Tally<Field extends string, Name extends string, Figures> {
  readonly #fields: Field[];
  readonly #zero: Record<Name, number>;
  readonly #figuresOf: (sums: Record<Name, number>) => Figures;
  readonly #groups = new Map<string, { label: Record<Field, string>; sums: Record<Name, number> }>();

  constructor(
    fields: Field[],
    zero: Record<Name, number>,
    figuresOf: (sums: Record<Name, number>) => Figures,
  ) {
    this.#fields = fields;
    this.#zero = zero;
    this.#figuresOf = figuresOf;
  }

  add(label: Record<Field, string>, amounts: Partial<Record<Name, number>>): void {
    const key = this.#fields.map((it) => label[it]).join("\0");
    const group = this.#groups.get(key) ?? { label, sums: { ...this.#zero } };
    for (const name in this.#zero) group.sums[name] += amounts[name] ?? 0;
    this.#groups.set(key, group);
  }

  /** Groups by some of the fields, or by all, and sorts the groups by their labels. */
  by<Some extends Field = Field>(fields = this.#fields as Some[]): (Record<Some, string> & Figures)[] {
    const coarser = new Tally(fields, this.#zero, this.#figuresOf);
    for (const { label, sums } of this.#groups.values())
      coarser.add(Object.fromEntries(fields.map((it) => [it, label[it]])) as Record<Some, string>, sums);
    return [...coarser.#groups]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([, { label, sums }]) => ({ ...label, ...this.#figuresOf(sums) }));
  }

  total(): Figures {
    return this.by([])[0] ?? this.#figuresOf(this.#zero);
  }
}

export const NO_CALLS = {
  count: 0,
  failed: 0,
  inputTokens: 0,
  outputTokens: 0,
  cacheReadTokens: 0,
  cacheWriteTokens: 0,
  timed: 0,
  latencyMs: 0,
  unpriced: 0,
  pricedUsd: 0,
};
export const NO_TEXTS = { count: 0, characters: 0 };
export const NO_OUTLINES = { ...NO_TEXTS, sourceCharacters: 0, readWhole: 0 };

const rounded = (value: number, digits: number): number => Number(value.toFixed(digits));
const tokensIn = (characters: number): number => Math.round(characters / CHARACTERS_PER_TOKEN);

export function callsOf({ timed, latencyMs, unpriced, pricedUsd, ...counts }: typeof NO_CALLS): CallTotals {
  const prompt = promptTokens(counts);
  return {
    ...counts,
    cacheHitRate: prompt > 0 ? rounded(counts.cacheReadTokens / prompt, 4) : null,
    meanLatencyMs: timed > 0 ? Math.round(latencyMs / timed) : null,
    estimatedCostUsd: unpriced > 0 ? null : rounded(pricedUsd, 8),
    unpriced,
    pricedUsd: rounded(pricedUsd, 8),
  };
}

export const textsOf = ({ count, characters }: typeof NO_TEXTS): TextUsage => ({
  count,
  characters,
  estimatedTokens: tokensIn(characters),
});

export const outlinesOf = (sums: typeof NO_OUTLINES): OutlineUsage => ({
  ...textsOf(sums),
  sourceCharacters: sums.sourceCharacters,
  estimatedSourceTokens: tokensIn(sums.sourceCharacters),
  readWhole: sums.readWhole,
});

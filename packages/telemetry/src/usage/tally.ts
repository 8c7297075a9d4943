// Adds up single calls and texts, by whatever they have in common.
import { type Calls, type Outlines, promptTokens, type Texts } from "./figures.ts";

/** Claude's tokenizer is not public. */
const CHARACTERS_PER_TOKEN = 4;

export type Sums<Name extends string> = Record<Name, number>;

/** Sums for each distinct label, in memory that grows with the labels and not with what is added. */
export class Tally<Label extends Record<string, string>, Name extends string> {
  readonly #names: readonly Name[];
  readonly #groups = new Map<string, { label: Label; sums: Sums<Name> }>();

  constructor(names: readonly Name[]) {
    this.#names = names;
  }

  add(label: Label, amounts: Sums<Name>): void {
    const key = Object.values(label).join("\0");
    const group = this.#groups.get(key) ?? { label, sums: this.#zero() };
    for (const name of this.#names) group.sums[name] += amounts[name];
    this.#groups.set(key, group);
  }

  /** In the order of their labels. */
  by<Field extends keyof Label>(...fields: Field[]): { label: Pick<Label, Field>; sums: Sums<Name> }[] {
    const coarser = new Tally<Pick<Label, Field>, Name>(this.#names);
    for (const { label, sums } of this.#groups.values())
      coarser.add(Object.fromEntries(fields.map((it) => [it, label[it]])) as Pick<Label, Field>, sums);
    return [...coarser.#groups].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, group]) => group);
  }

  total(): Sums<Name> {
    return this.by()[0]?.sums ?? this.#zero();
  }

  #zero(): Sums<Name> {
    return Object.fromEntries(this.#names.map((name) => [name, 0])) as Sums<Name>;
  }
}

export const CALL_SUMS = [
  "count",
  "failed",
  "inputTokens",
  "outputTokens",
  "cacheReadTokens",
  "cacheWriteTokens",
  "timed",
  "latencyMs",
  "unpriced",
  "pricedUsd",
] as const;
export const TEXT_SUMS = ["count", "characters"] as const;
export const OUTLINE_SUMS = [...TEXT_SUMS, "sourceCharacters", "readWhole"] as const;

const rounded = (value: number, digits: number): number => Number(value.toFixed(digits));
const tokensIn = (characters: number): number => Math.round(characters / CHARACTERS_PER_TOKEN);

export function callsOf({
  timed,
  latencyMs,
  unpriced,
  pricedUsd,
  ...counts
}: Sums<(typeof CALL_SUMS)[number]>): Calls {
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

export const textsOf = ({ count, characters }: Sums<(typeof TEXT_SUMS)[number]>): Texts => ({
  count,
  characters,
  estimatedTokens: tokensIn(characters),
});

export const outlinesOf = (sums: Sums<(typeof OUTLINE_SUMS)[number]>): Outlines => ({
  ...textsOf(sums),
  sourceCharacters: sums.sourceCharacters,
  estimatedSourceTokens: tokensIn(sums.sourceCharacters),
  readWhole: sums.readWhole,
});

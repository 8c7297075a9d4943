import { modelId, type ProviderName } from "./models.ts";

/** In dollars for a million tokens. */
type Price = [input: number, output: number, cacheRead: number];

/** Anthropic's list prices in December 2026, and the fewest tokens that each model caches, where that is published. */
const MODELS: Record<string, { price: Price; longPrice?: Price; cacheMinimum?: number }> = {
  "claude-haiku-4-5": { price: [1, 5, 0.1], cacheMinimum: 4096 },
  "claude-haiku-5-5": { price: [0.1, 0.5, 0.01], longPrice: [0.5, 2.5, 0.05], cacheMinimum: 512 },
  "claude-sonnet-4-6": { price: [3, 15, 0.3], cacheMinimum: 1024 },
  "claude-sonnet-5": { price: [2, 10, 0.2], cacheMinimum: 1024 },
  "claude-sonnet-5-5": { price: [2, 10, 0.1], cacheMinimum: 512 },
  "claude-sonnet-5-6": { price: [2, 10, 0.1] },
  "claude-opus-4-6": { price: [5, 25, 0.5], cacheMinimum: 4096 },
  "claude-opus-4-7": { price: [5, 25, 0.5], cacheMinimum: 2048 },
  "claude-opus-4-8": { price: [5, 25, 0.5], cacheMinimum: 1024 },
  "claude-opus-5": { price: [5, 25, 0.5], cacheMinimum: 512 },
  "claude-opus-5-5": { price: [4, 20, 0.2], cacheMinimum: 512 },
  "claude-opus-5-6": { price: [4, 20, 0.2] },
  "claude-fable-5-1": { price: [10, 50, 0.25], cacheMinimum: 512 },
};

/** The most that any Claude model has been listed at. */
const DEAREST: Price = [15, 75, 1.5];
const LONG_PROMPT = 100_000;
/** Of the input price, for an entry that lasts five minutes. */
const CACHE_WRITE = 1.25;

type Counts = { input: number; output: number; cacheRead?: number; cacheWrite?: number };

function factsOf(id: string): (typeof MODELS)[string] | undefined {
  const name = modelId("anthropic", id).replace(/-\d{8}$/, "");
  return Object.hasOwn(MODELS, name) ? MODELS[name] : undefined;
}

function costAt([inputPrice, outputPrice, readPrice]: Price, counts: Counts): number {
  const { input, output, cacheRead = 0, cacheWrite = 0 } = counts;
  return (
    ((input + cacheWrite * CACHE_WRITE) * inputPrice + output * outputPrice + cacheRead * readPrice) / 1e6
  );
}

/**
 * In dollars, for tokens of short prompts. A model that is not listed has an unknown price, which is null and not
 * zero.
 */
export function listPrice(
  { provider, id }: { provider: ProviderName; id: string },
  counts: Counts,
): number | null {
  if (provider === "ollama") return 0;
  const facts = factsOf(id);
  return facts ? costAt(facts.price, counts) : null;
}

/** What one call to a Claude model costs. A limit needs a figure even where the price is not listed: it gets the dearest. */
export function callPrice(id: string, counts: Counts): { usd: number; isListed: boolean } {
  const facts = factsOf(id);
  const isLong = counts.input + (counts.cacheRead ?? 0) + (counts.cacheWrite ?? 0) > LONG_PROMPT;
  const price = (isLong ? facts?.longPrice : undefined) ?? facts?.price ?? DEAREST;
  return { usd: costAt(price, counts), isListed: facts !== undefined };
}

/** A shorter prefix is silently not cached. Null if the model's minimum is not known. */
export const cacheMinimum = (id: string): number | null => factsOf(id)?.cacheMinimum ?? null;

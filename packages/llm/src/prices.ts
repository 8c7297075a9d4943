import { modelId } from "./models.ts";
import type { CallTokens } from "./provider.ts";
import type { Price } from "./settings.ts";

/** When these list prices were last looked up. */
export const PRICES_AS_OF = "2026-12-31";

interface ModelListing {
  price: Price;
  /** The price of the whole call, if its prompt has more tokens than `over`. */
  long?: { over: number; price: Price };
  /** The fewest tokens that the model caches, where that is published. */
  cacheMinimum?: number;
}

const rates = (input: number, output: number, cacheRead: number): Price => ({ input, output, cacheRead });

const openAi = (input: number, output: number, cacheRead: number): ModelListing => ({
  price: rates(input, output, cacheRead),
  long: { over: 272_000, price: rates(input * 2, output * 1.5, cacheRead * 2) },
});

const MODELS = new Map<string, ModelListing>(
  Object.entries({
    "claude-haiku-4-5": { price: rates(1, 5, 0.1), cacheMinimum: 4096 },
    "claude-haiku-5-5": {
      price: rates(0.1, 0.5, 0.01),
      long: { over: 100_000, price: rates(0.5, 2.5, 0.05) },
      cacheMinimum: 512,
    },
    "claude-sonnet-4": { price: rates(3, 15, 0.3), cacheMinimum: 1024 },
    "claude-sonnet-4-5": { price: rates(3, 15, 0.3), cacheMinimum: 1024 },
    "claude-sonnet-4-6": { price: rates(3, 15, 0.3), cacheMinimum: 1024 },
    "claude-sonnet-5": { price: rates(2, 10, 0.2), cacheMinimum: 1024 },
    "claude-sonnet-5-5": { price: rates(2, 10, 0.1), cacheMinimum: 512 },
    "claude-sonnet-5-6": { price: rates(2, 10, 0.1) },
    "claude-opus-4-5": { price: rates(5, 25, 0.5), cacheMinimum: 4096 },
    "claude-opus-4-6": { price: rates(5, 25, 0.5), cacheMinimum: 4096 },
    "claude-opus-4-6-fast": { price: rates(30, 150, 3) },
    "claude-opus-4-7": { price: rates(5, 25, 0.5), cacheMinimum: 2048 },
    "claude-opus-4-7-fast": { price: rates(30, 150, 3) },
    "claude-opus-4-8": { price: rates(5, 25, 0.5), cacheMinimum: 1024 },
    "claude-opus-4-8-fast": { price: rates(10, 50, 1) },
    "claude-opus-5": { price: rates(5, 25, 0.5), cacheMinimum: 512 },
    "claude-opus-5-fast": { price: rates(10, 50, 1) },
    "claude-opus-5-5": { price: rates(4, 20, 0.2), cacheMinimum: 512 },
    "claude-opus-5-5-fast": { price: rates(8, 40, 0.4) },
    "claude-opus-5-6": { price: rates(4, 20, 0.2) },
    "claude-opus-5-6-fast": { price: rates(8, 40, 0.4) },
    "claude-fable-5": { price: rates(10, 50, 1) },
    "claude-fable-5-1": { price: rates(10, 50, 0.25), cacheMinimum: 512 },
    "claude-fable-5-2": { price: rates(8, 40, 0.2) },
    "claude-fable-5-2-fast": { price: rates(16, 80, 0.4) },
    "claude-mythos-5-2": { price: rates(8, 40, 0.2) },
    "claude-mythos-5-2-fast": { price: rates(16, 80, 0.4) },
    "gpt-5.3-codex": { price: rates(1.75, 14, 0.175) },
    "gpt-5.4": openAi(2.5, 15, 0.25),
    "gpt-5.4-mini": { price: rates(0.75, 4.5, 0.075) },
    "gpt-5.5": openAi(5, 30, 0.5),
    "gpt-5.6-sol": openAi(4, 20, 0.4),
    "gpt-6-astra": openAi(10, 50, 1),
    "gpt-6-luna": openAi(0.1, 0.5, 0.01),
    "gpt-6-sol": openAi(2, 10, 0.2),
    "gpt-6.1-sol": openAi(2, 10, 0.1),
    "gpt-6.1-terra": openAi(1, 5, 0.05),
    "gpt-6.2-astra": openAi(8, 40, 0.4),
    "gpt-6.3-astra": openAi(8, 40, 0.4),
  }),
);

/** The most that any Claude model has been listed at outside fast mode, which Lorepin's own calls never use. */
const HIGHEST_PRICE = rates(15, 75, 1.5);

export interface BilledTokens extends Partial<CallTokens> {
  input: number;
  output: number;
  /** The part of `cacheWrite` that was kept for an hour, and not for five minutes. */
  hourWrite?: number;
}

type ProviderModel = { provider: string; id: string };

const baseName = (id: string): string =>
  modelId("anthropic", id).replace(/-(?:\d{8}|\d{4}-\d\d-\d\d)(?=(?:-fast)?$)/, "");

/** The cache's prices usually follow from that of the input. */
function withCachePrices(price: Price): Required<Price> {
  const { input, output, cacheRead = input / 10, cacheWrite = input * 1.25 } = price;
  return { input, output, cacheRead, cacheWrite };
}

function costAt(given: Price, counts: BilledTokens): number {
  const { input, output, cacheRead = 0, cacheWrite = 0, hourWrite = 0 } = counts;
  const price = withCachePrices(given);
  // A one-hour cache write costs twice the input's price, which is 0.6 more than a five-minute write's 1.25 times.
  const written = (cacheWrite + hourWrite * 0.6) * price.cacheWrite;
  return (input * price.input + output * price.output + cacheRead * price.cacheRead + written) / 1e6;
}

/** List prices, with the user's own in their place. A model that has neither costs null, which is not zero. */
export class Prices {
  readonly #own: Map<string, Price>;
  /** Caches `baseName` by id, since a report needs it for every call. */
  readonly #names = new Map<string, string>();

  constructor(own: Record<string, Price> = {}) {
    this.#own = new Map(Object.entries(own));
  }

  /** In dollars, for one call. */
  ofCall(model: ProviderModel, counts: BilledTokens): number | null {
    const prompt = counts.input + (counts.cacheRead ?? 0) + (counts.cacheWrite ?? 0);
    const price = this.#priceOf(model, prompt);
    return price ? costAt(price, counts) : null;
  }

  /** In dollars, for the summed tokens of many calls. The price for long prompts never applies. */
  ofShortPrompts(model: ProviderModel, counts: BilledTokens): number | null {
    const price = this.#priceOf(model, 0);
    return price ? costAt(price, counts) : null;
  }

  /** The cost to count against a limit. A model whose price is unknown counts at the highest price. */
  forLimit(id: string, counts: BilledTokens): { usd: number; isListed: boolean } {
    const usd = this.ofCall({ provider: "anthropic", id }, counts);
    return { usd: usd ?? costAt(HIGHEST_PRICE, counts), isListed: usd !== null };
  }

  list(): (Required<Price> & { model: string; source: "user" | "list" })[] {
    return [...new Set([...MODELS.keys(), ...this.#own.keys()])].map((model) => ({
      model,
      ...withCachePrices(this.#own.get(model) ?? (MODELS.get(model) as ModelListing).price),
      source: this.#own.has(model) ? "user" : "list",
    }));
  }

  #priceOf({ provider, id }: ProviderModel, prompt: number): Price | undefined {
    const name = this.#names.get(id) ?? baseName(id);
    this.#names.set(id, name);
    const own = this.#own.get(id) ?? this.#own.get(name);
    if (own || provider === "ollama") return own ?? rates(0, 0, 0);
    const { price, long } = MODELS.get(name) ?? {};
    return long && prompt > long.over ? long.price : price;
  }
}

/** The fewest tokens that a model caches, or null if that is unknown. A shorter prefix is silently not cached. */
export const cacheMinimum = (id: string): number | null => MODELS.get(baseName(id))?.cacheMinimum ?? null;

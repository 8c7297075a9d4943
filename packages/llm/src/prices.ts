import { modelId, type ProviderName } from "./models.ts";

/** Anthropic's list prices in December 2026, in dollars for a million tokens of a short prompt and of its answer. */
const PRICES: Record<string, [input: number, output: number]> = {
  "claude-haiku-4-5": [1, 5],
  "claude-haiku-5-5": [0.1, 0.5],
  "claude-sonnet-5": [2, 10],
  "claude-sonnet-5-5": [2, 10],
  "claude-opus-5": [5, 25],
  "claude-opus-5-5": [4, 20],
};

/** In dollars. A model that is not listed has an unknown price, which is null and not zero. */
export function listPrice(
  { provider, id }: { provider: ProviderName; id: string },
  tokens: { input: number; output: number },
): number | null {
  if (provider === "ollama") return 0;
  const [input, output] =
    new Map(Object.entries(PRICES)).get(modelId("anthropic", id).replace(/-\d{8}$/, "")) ?? [];
  return input === undefined || output === undefined
    ? null
    : (tokens.input * input + tokens.output * output) / 1e6;
}

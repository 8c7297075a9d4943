import { defineSettings, type SettingsGroup, setting } from "@lorepin/core-store";

export const PROVIDERS = ["anthropic", "ollama", "claude-cli"] as const;

/** A setting that names a model. */
export const modelNameSetting = setting.text("a model's name, without spaces", (name) =>
  /^\w\S*$/.test(name),
);

/** Which model may be called, and for how many tokens a day. */
export const llmSettings = defineSettings("llm", {
  provider: {
    ...setting.oneOf(PROVIDERS),
    userOnly: true,
    affects: ["url", "model"],
    description:
      "The provider of the model that writes summaries. Once this is set, Lorepin calls the model without `--ai`.",
  },
  model: {
    ...modelNameSetting,
    userOnly: true,
    description: "The model that writes summaries. The default is `haiku`, or `qwen2.5:7b` with Ollama.",
  },
  url: {
    ...setting.address,
    userOnly: true,
    description: "The provider's address, if it is not the usual one.",
  },
  // The budget is in tokens, so that it also holds for a model whose price is unknown.
  dailyTokens: {
    ...setting.wholeNumber(0, 1_000_000_000),
    default: 200_000,
    userOnly: true,
    description: "The most tokens that summaries may use in a day, across all projects.",
  },
});

/** In dollars for a million tokens. */
export interface Price {
  input: number;
  output: number;
  cacheRead?: number;
  cacheWrite?: number;
}

/** The user's own prices, by model. */
export const priceSettings: SettingsGroup<Record<string, Price>> = {
  name: "prices",
  settings: {},
  defaults: {},
  each: {
    description:
      "The price of a model, in dollars per million tokens: `input`, `output`, and optionally `cacheRead` and `cacheWrite`.",
    userOnly: true,
    expects:
      'dollars for a million tokens, such as { "input": 3, "output": 15, "cacheRead": 0.3, "cacheWrite": 3.75 }',
    accepts(value): value is Price {
      const price: Record<string, unknown> = Object(value);
      const isAmount = (it: unknown): boolean => typeof it === "number" && it >= 0 && it <= 1_000_000;
      return (
        "input" in price &&
        "output" in price &&
        Object.entries(price).every(
          ([name, it]) => /^(?:input|output|cacheRead|cacheWrite)$/.test(name) && isAmount(it),
        )
      );
    },
  },
};

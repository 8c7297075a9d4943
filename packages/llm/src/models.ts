import type { PROVIDERS } from "./settings.ts";

export type ProviderName = (typeof PROVIDERS)[number];

/** The one place that names models. Anthropic's are the newest of each line in its SDK 1.25.0. */
const CLAUDE_MODELS = {
  haiku: "claude-haiku-5-5",
  sonnet: "claude-sonnet-5-6",
  opus: "claude-opus-5-6",
} as const;

const DEFAULT_MODELS: Record<ProviderName, string> = {
  anthropic: "haiku",
  "claude-cli": "haiku",
  ollama: "qwen2.5:7b",
};

/** A model's id. "haiku", "sonnet" and "opus" stand for the current ones, so that a config never goes out of date. */
export function modelId(provider: ProviderName, name = DEFAULT_MODELS[provider]): string {
  // Claude Code knows these names itself, also when it runs on a cloud that has other ids.
  return (provider === "anthropic" && new Map(Object.entries(CLAUDE_MODELS)).get(name)) || name;
}

export { type CallReport, createModel, type Model, type ModelOptions } from "./model.ts";
export { CLAUDE_MODELS, modelId, type ProviderName } from "./models.ts";
export { listPrice } from "./prices.ts";
export type { FailureKind, Question, Usage } from "./provider.ts";

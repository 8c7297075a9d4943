export { type Block, type Chat, createChat, type Message, type ToolSpec, type Turn } from "./chat.ts";
export { type CallReport, createModel, type Model, type ModelOptions } from "./model.ts";
export { modelId, type ProviderName } from "./models.ts";
export { cacheMinimum, PRICES_AS_OF, Prices } from "./prices.ts";
export type { FailureKind, Question, Usage } from "./provider.ts";

export { type Chat, createChat } from "./chat.ts";
export { models } from "./feature.ts";
export { Ledger } from "./ledger.ts";
export { createModel, type Model, type ModelOptions } from "./model.ts";
export { type BudgetedModel, openModel } from "./open-model.ts";
export { Prices } from "./prices.ts";
export type { ModelQuestion } from "./provider.ts";
export type { ChatMessage } from "./turn.ts";

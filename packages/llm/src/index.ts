export { type Chat, createChat } from "./chat.ts";
export { models } from "./feature.ts";
export { type CallEnd, type CallStart, Ledger } from "./ledger.ts";
export { type CallReport, createModel, type Model, type ModelOptions } from "./model.ts";
export { type BudgetedModel, openModel } from "./open-model.ts";
export { Prices } from "./prices.ts";
export type { ModelQuestion } from "./provider.ts";
export type { ChatMessage, ChatTurn } from "./turn.ts";

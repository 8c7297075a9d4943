// What Lorepin's other packages use. None of it is public, and any release may change it.
export { currentBackOff } from "./back-off.ts";
export { bypassProxy, CLAUDE_BILLING_VARIABLES, CLAUDE_LOGIN_VARIABLE } from "./claude-account.ts";
export { type PastCall, withLedger } from "./ledger.ts";
export { modelId } from "./models.ts";
export { callOwner, requireModel } from "./open-model.ts";
export { cacheMinimum, PRICES_AS_OF } from "./prices.ts";
export type { CallTokens, CallUsage, FailureKind } from "./provider.ts";
export { llmSettings, modelNameSetting, priceSettings } from "./settings.ts";
export type { ContentBlock, ToolSpec } from "./turn.ts";

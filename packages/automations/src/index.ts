export { type CollectOptions, type CollectResult, collect } from "./collect.ts";
export { type AutomationSetup, readSetup, type TrustedSince, trustIn } from "./config/setup.ts";
export type { Automation } from "./config/shapes.ts";
export { automations } from "./feature.ts";
export type { AutomationRun } from "./runs.ts";
export { type DrainOptions, drain } from "./worker.ts";

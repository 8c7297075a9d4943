export { collect } from "./collect.ts";
export { type AutomationSetup, readSetup, trustIn } from "./config/setup.ts";
export { automations } from "./feature.ts";
export type { AutomationRun } from "./runs.ts";
export { drain } from "./worker.ts";

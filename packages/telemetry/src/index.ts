export { Ledger } from "@lorepin/llm";
export { telemetry } from "./feature.ts";
export type { UsageSummary } from "./usage/report.ts";

export type { Handlers } from "./actions/call.ts";
export { collect, type Look, probeAll, watchesFiles } from "./collect.ts";
export { parseSetup, readSetup, type Setup, trustIn } from "./config/setup.ts";
export { environmentFile, withUserEnvironment } from "./environment.ts";
export { forgetInAutomations, forgetRunsOf } from "./forget.ts";
export { type Overview, overviewOf } from "./overview.ts";
export { gistOf, type Run } from "./runs.ts";
export { States } from "./states.ts";
export { drain } from "./worker.ts";

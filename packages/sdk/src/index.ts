export { ALL_FEATURES, type AnyFeature } from "./all-features.ts";
export { wholeProject } from "./feature.ts";
export {
  type InputOf,
  type Lorepin,
  type LorepinOptions,
  type OperationName,
  type OutputOf,
  openLorepin,
} from "./open.ts";
export { PROMPTS, type SlashCommand } from "./prompts.ts";
export { STANDARD_FEATURES, type StandardFeature } from "./standard-features.ts";
export { loadToolset, SERVER_INSTRUCTIONS } from "./tools.ts";
export { views } from "./views/feature.ts";

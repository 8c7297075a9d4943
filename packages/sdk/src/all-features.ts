import { claudeMd } from "@lorepin/claude-md";
import { dispatchRunner } from "@lorepin/dispatch-engine";
import type { models } from "@lorepin/llm";
import { STANDARD_FEATURES, type StandardFeature } from "./standard-features.ts";

/** Any one of Lorepin's features. */
export type AnyFeature = StandardFeature | typeof models | typeof dispatchRunner;

/** Every feature. The `lorepin` command uses this list. */
export const ALL_FEATURES: AnyFeature[] = [claudeMd, dispatchRunner, ...STANDARD_FEATURES];

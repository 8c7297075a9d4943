import type { Feature } from "@lorepin/core-store";
import { core } from "@lorepin/core-store";
import { withNeeds } from "@lorepin/core-store/internal";
/** The features as they are used: with the base and all that they need, each after the ones that it needs. */
export const withCore = (features: readonly Feature[]): Feature[] => withNeeds([core, ...features]);

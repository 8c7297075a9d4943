import { core, type Feature } from "@lorepin/core-store";
import { withNeeds } from "@lorepin/core-store/internal";

/** Adds the core feature and all dependencies, and puts each feature after the ones that it needs. */
export const withCore = (features: readonly Feature[]): Feature[] => withNeeds([core, ...features]);

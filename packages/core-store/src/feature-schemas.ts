import { clockSchema, correctFutureTimes } from "./clock/correct.ts";
import type { Feature } from "./contracts.ts";
import { refusal } from "./errors.ts";
import { coreSchema } from "./schema.ts";
import type { Schema } from "./store/schema-types.ts";
import type { Store } from "./store/store.ts";
import { tombstoneSchema } from "./tombstones.ts";

/** The base schemas and those of the features, in the order that they are migrated in. */
export const schemasOf = (features: readonly Feature[]): Schema[] => [
  coreSchema,
  clockSchema,
  tombstoneSchema,
  ...features.flatMap(({ schemas = [] }) => schemas),
];

/** The owners of the store's tables that belong to none of the features. */
function unknownOwners(store: Store, features: readonly Feature[]): string[] {
  const known = schemasOf(features).map(({ owner }) => owner);
  return Object.keys(store.versions()).filter((owner) => !known.includes(owner));
}

/** Refuses work that must reach all of a store, such as an export or an erasure, if a part would be left out. */
export function requireAllFeatures(store: Store, features: readonly Feature[]): void {
  const missing = unknownOwners(store, features);
  if (missing.length > 0)
    throw refusal(
      `This must reach all of ${store.file}, and no feature in use knows its tables of ${missing.join(", ")}.`,
      "Upgrade Lorepin, or open the project with all its features.",
    );
}

/** Corrects a store's future times. Correcting only some features' would put them out of order with the rest. */
export function correctStoreTimes(store: Store, features: readonly Feature[], after?: number): void {
  const times = schemasOf(features).map((it) => it.times);
  if (unknownOwners(store, features).length === 0) correctFutureTimes(store, times, after);
}

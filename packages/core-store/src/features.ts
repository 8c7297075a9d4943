// Defining features, and collecting their parts.
import type { CatchUp, Context, Feature, Load, Operations, StateChange } from "./contracts.ts";

/** Checks a feature's record, and keeps the types of its operations and its name. */
export const defineFeature = <Own extends Operations, Name extends string = string>(
  feature: Feature<Own, Name>,
): Feature<Own, Name> => feature;

/** Returns a function that makes a loader for any export of a module, without importing the module yet. */
export const lazy =
  <Module>(load: () => Promise<Module>) =>
  <Name extends keyof Module>(name: Name): (() => Promise<Module[Name]>) =>
  async () =>
    (await load())[name];

/** The features and all that they need, each once and after the ones that it needs. */
export function withNeeds(features: readonly Feature[], found = new Set<Feature>()): Feature[] {
  for (const feature of features) {
    if (!found.has(feature)) withNeeds(feature.needs ?? [], found);
    found.add(feature);
  }
  return [...found];
}

/** Loads one part of each feature that has it, in the features' order. */
export const loadParts = <Part>(
  features: readonly Feature[],
  pick: (feature: Feature) => Load<Part> | Load<Part>[] | undefined,
): Promise<Part[]> => Promise.all(features.flatMap((it) => pick(it) ?? []).map((load) => load(features)));

/** A place where a package lets other features add to it, without knowing them. */
export interface ExtensionPoint<Part> {
  /** Makes an entry for a feature's `extensions`. */
  add(load: Load<Part>): { point: string; load: Load<Part> };
  loadAll(features: readonly Feature[]): Promise<Part[]>;
}

/** Makes an extension point. No two may have the same name. */
export const extensionPoint = <Part>(point: string): ExtensionPoint<Part> => ({
  add: (load) => ({ point, load }),
  loadAll: (features) =>
    loadParts(features, ({ extensions = [] }) =>
      extensions.flatMap((it) => (it.point === point ? (it.load as Load<Part>) : [])),
    ),
});

/** Brings the store up to date with git, or with the conversations too. */
export async function catchUp(context: Context, what: CatchUp): Promise<void> {
  for (const step of await loadParts(context.features, (it) => it.catchUp?.[what])) await step(context);
}

/** Lets the features refresh their copies of what has changed. */
export async function afterChange(context: Context, change: StateChange): Promise<void> {
  for (const step of await loadParts(context.features, (it) => it.afterChange)) await step(context, change);
}

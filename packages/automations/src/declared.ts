// What hooks need to know of automations. It does not validate the config, so that hooks need not load zod.

import type { Env, Location, Project } from "@lorepin/core-store";
import {
  type ConfigDeclaration,
  mainCheckout,
  readDeclarations,
  trustOf,
} from "@lorepin/core-store/internal";

/** A project has one activity log, and so one set of automations: those of its main checkout. */
export const declaredFor = (location: Location, env: Env): ConfigDeclaration[] =>
  readDeclarations(mainCheckout(location), env);

const automationsIn = (declarations: ConfigDeclaration[]): ConfigDeclaration[] =>
  declarations.filter(({ section }) => section === "automations");

export function hasEventAutomations({ location, env }: Project): boolean {
  const declarations = declaredFor(location, env);
  const types = automationsIn(declarations).map(
    ({ value }) => (value as { trigger?: { type?: unknown } } | null)?.trigger?.type,
  );
  return (
    (types.includes("event") || types.includes("dispatch")) &&
    trustOf(location, env, declarations).state === "trusted"
  );
}

export function pausedAutomations({ store, location, env }: Project): { id: string; reason: string }[] {
  const paused = store.all<{ id: string; reason: string }>(
    "SELECT id, paused AS reason FROM automations WHERE paused NOTNULL",
  );
  const ids = paused.length > 0 ? automationsIn(declaredFor(location, env)).map(({ name }) => name) : [];
  return paused.filter(({ id }) => ids.includes(id));
}

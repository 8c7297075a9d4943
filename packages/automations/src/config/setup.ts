import { type Env, type Location, LorepinError } from "@lorepin/core-store";
import { type ConfigDeclaration, clip, oneLine, trustError, trustOf } from "@lorepin/core-store/internal";
import { declaredFor } from "../declared.ts";
import { configError, misspeltPlaceholder, parseShape, suggest } from "./errors.ts";
import { probeAddress } from "./service-address.ts";
import {
  type Automation,
  automationShape,
  type MonitoringConfig,
  monitoringShape,
  type ServiceConfig,
  serviceShape,
} from "./shapes.ts";

const MAX_ENTRIES = 200;

/** A project's automations as its config has them, whether or not they may run. */
export interface AutomationSetup {
  automations: Automation[];
  /** The services that have an address to probe. */
  services: ServiceConfig[];
  monitoring: MonitoringConfig;
  declarations: ConfigDeclaration[];
}

/** When each entry of the config was trusted, by a key such as "automations.nightly". */
export type TrustedSince = Record<string, number>;

/** The user's own config gives the defaults. */
function parseMonitoring(declarations: ConfigDeclaration[]): MonitoringConfig {
  const own = new Map(
    declarations.filter(({ section }) => section === "monitoring").map((it) => [it.name, it]),
  );
  const value = Object.fromEntries([...own].map(([name, it]) => [name, it.value]));
  return parseShape(monitoringShape, value, ([name, ...rest]) => [
    own.get(String(name)) as ConfigDeclaration,
    rest,
  ]);
}

function checkNames(declaration: ConfigDeclaration, automation: Automation, agents: string[]): void {
  for (const part of ["trigger", "action"] as const) {
    for (const [field, value] of Object.entries(automation[part])) {
      if (field === "agent" && !agents.includes(String(value)))
        throw configError(declaration, [part, field], `There is no such agent. ${suggest(value, agents)}`);
      const meant = (field === "message" || field === "prompt") && misspeltPlaceholder(String(value));
      if (meant) throw configError(declaration, [part, field], `Did you mean {{${meant}}}?`);
    }
  }
}

function parseAutomation(
  declaration: ConfigDeclaration,
  services: ServiceConfig[],
  agents: string[],
): Automation {
  const automation = parseShape(automationShape, declaration.value, (path) => [declaration, path]);
  checkNames(declaration, automation, agents);
  const { trigger } = automation;
  if (trigger.type !== "service_up" && trigger.type !== "service_down") return automation;
  const names = services.map(({ name }) => name);
  if (names.length === 0)
    throw configError(declaration, ["trigger"], 'Add a service with a url to "services".');
  if (trigger.service && !names.includes(trigger.service))
    throw configError(
      declaration,
      ["trigger", "service"],
      `No service with an address has that name. ${suggest(trigger.service, names)}`,
    );
  return automation;
}

/** Validates the declarations, and throws at the first error. */
export function parseSetup(declarations: ConfigDeclaration[]): AutomationSetup {
  const of = (section: string): ConfigDeclaration[] => {
    const found = declarations.filter((it) => it.section === section);
    const [misplaced, excess] = [found.find(({ scope }) => scope !== "project"), found[MAX_ENTRIES]];
    if (misplaced) throw configError(misplaced, [], "Move it to a project's .lorepin/config.json.");
    if (excess) throw configError(excess, [], `Keep to ${MAX_ENTRIES} ${section}.`);
    return found;
  };
  const services = of("services")
    .map(
      (it): ServiceConfig => ({ name: it.name, ...parseShape(serviceShape, it.value, (path) => [it, path]) }),
    )
    .filter((service) => service.url_env || probeAddress(service, service.url));
  const agents = [
    "default",
    ...declarations.filter(({ section }) => section === "agents").map(({ name }) => name),
  ];
  const automations = of("automations").map((it) => parseAutomation(it, services, agents));
  return { automations, services, monitoring: parseMonitoring(declarations), declarations };
}

/** Reads and validates the automations and services in the config of the project's main checkout. */
export const readSetup = (location: Location, env: Env): AutomationSetup =>
  parseSetup(declaredFor(location, env));

/** Returns when each entry was trusted, or an error (not thrown) if the user does not trust the config. */
export function trustIn(
  { declarations }: AutomationSetup,
  location: Location,
  env: Env,
): TrustedSince | LorepinError {
  const trust = trustOf(location, env, declarations);
  return trustError(trust) ?? trust.since;
}

export function findAutomation({ automations }: AutomationSetup, id: string): Automation {
  const found = automations.find((it) => it.id === id);
  if (found) return found;
  const ids = automations.map((it) => it.id);
  const shown = clip(oneLine(id), 70);
  throw new LorepinError("NOT_FOUND", `No automation in the main checkout's config has the id ${shown}.`, {
    hint: ids.length > 0 ? suggest(id, ids) : 'Add one to "automations" in .lorepin/config.json.',
  });
}

import { type Env, type Location, LorepinError } from "@lorepin/core-store";
import { clip, type Declaration, oneLine, trustError, trustOf } from "@lorepin/core-store/internal";
import { declaredFor } from "../declared.ts";
import { probeAddress } from "../triggers/services.ts";
import { misspeltPlaceholder, mistake, parseShape, suggest } from "./mistakes.ts";
import {
  type Automation,
  automationShape,
  type Monitoring,
  monitoringShape,
  type Service,
  serviceShape,
} from "./shapes.ts";

const MAX_ENTRIES = 200;

/** A project's automations as its config has them, whether or not they may run. */
export interface AutomationSetup {
  automations: Automation[];
  /** Those that can be probed. */
  services: Service[];
  monitoring: Monitoring;
  declarations: Declaration[];
}

/** When each entry was trusted, such as "automations.nightly". */
export type TrustedSince = Record<string, number>;

/** The user's own config gives the defaults. */
function parseMonitoring(declarations: Declaration[]): Monitoring {
  const own = new Map(
    declarations.filter(({ section }) => section === "monitoring").map((it) => [it.name, it]),
  );
  const value = Object.fromEntries([...own].map(([name, it]) => [name, it.value]));
  return parseShape(monitoringShape, value, ([name, ...rest]) => [
    own.get(String(name)) as Declaration,
    rest,
  ]);
}

function checkNames(declaration: Declaration, automation: Automation, agents: string[]): void {
  for (const part of ["trigger", "action"] as const) {
    for (const [field, value] of Object.entries(automation[part])) {
      if (field === "agent" && !agents.includes(String(value)))
        throw mistake(declaration, [part, field], `There is no such agent. ${suggest(value, agents)}`);
      const slip = (field === "message" || field === "prompt") && misspeltPlaceholder(String(value));
      if (slip) throw mistake(declaration, [part, field], `Did you mean {{${slip}}}?`);
    }
  }
}

function parseAutomation(declaration: Declaration, services: Service[], agents: string[]): Automation {
  const automation = parseShape(automationShape, declaration.value, (path) => [declaration, path]);
  checkNames(declaration, automation, agents);
  const { trigger } = automation;
  if (trigger.type !== "service_up" && trigger.type !== "service_down") return automation;
  const names = services.map(({ name }) => name);
  if (names.length === 0) throw mistake(declaration, ["trigger"], 'Add a service with a url to "services".');
  if (trigger.service && !names.includes(trigger.service))
    throw mistake(
      declaration,
      ["trigger", "service"],
      `No service with an address has that name. ${suggest(trigger.service, names)}`,
    );
  return automation;
}

/** Throws at the first mistake. */
export function parseSetup(declarations: Declaration[]): AutomationSetup {
  const of = (section: string): Declaration[] => {
    const found = declarations.filter((it) => it.section === section);
    const [stray, excess] = [found.find(({ scope }) => scope !== "project"), found[MAX_ENTRIES]];
    if (stray) throw mistake(stray, [], "Move it to a project's .lorepin/config.json.");
    if (excess) throw mistake(excess, [], `Keep to ${MAX_ENTRIES} ${section}.`);
    return found;
  };
  const services = of("services")
    .map((it): Service => ({ name: it.name, ...parseShape(serviceShape, it.value, (path) => [it, path]) }))
    .filter((service) => service.url_env || probeAddress(service, service.url));
  const agents = [
    "default",
    ...declarations.filter(({ section }) => section === "agents").map(({ name }) => name),
  ];
  const automations = of("automations").map((it) => parseAutomation(it, services, agents));
  return { automations, services, monitoring: parseMonitoring(declarations), declarations };
}

export const readSetup = (location: Location, env: Env): AutomationSetup =>
  parseSetup(declaredFor(location, env));

/** Gives why it may not run, if it may not. */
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
  throw new LorepinError(
    "NOT_FOUND",
    `No automation in the main checkout's config has the id ${clip(oneLine(id), 70)}.`,
    {
      hint: ids.length > 0 ? suggest(id, ids) : 'Add one to "automations" in .lorepin/config.json.',
    },
  );
}

// Connecting one client: the plan and the question.

import { CLIENTS, type Client } from "@lorepin/clients";
import type { SettingChange, SettingsStatus } from "@lorepin/clients/internal";
import {
  applySettings,
  type Extras,
  type FilePlan,
  type InstallDirection,
  type InstallTarget,
  isOnPath,
  planSettings,
  readSettingsStatus,
} from "@lorepin/clients/internal";
import type { Installation } from "@lorepin/core-store";
import { type Context, explain, refusal } from "@lorepin/core-store";
import { loadToolset } from "../tools.ts";
import { launchFor, removeStarter, writeStarter } from "./starter.ts";

/** Clients' settings name the files of the `lorepin` command, which a program that uses the library may not have. */
export function requireInstallation({ installation }: Context): Installation {
  if (installation) return installation;
  throw refusal("No client can be connected from here.", "Run the `lorepin` command for that.");
}

/** What connects a client to this installation, in the user's own settings. */
export async function targetOf(context: Context): Promise<InstallTarget> {
  const { env, features } = context;
  const tools = (await loadToolset(features)).flatMap(({ tool }) => tool?.name ?? []);
  return { env, tools, launch: launchFor(requireInstallation(context), env) };
}

export interface Connection {
  client: string;
  name: string;
  scope: "user" | "project";
  /** "plugin" if that brings all of it already. */
  status: "done" | "unchanged" | "planned" | "declined" | "plugin" | "failed";
  changes: (SettingChange & { file: string })[];
  /** The allow rules were offered and not taken. */
  asksEachTime?: boolean;
  /** Why the client will not use its settings as they are, or why they could not be changed. */
  obstacle?: string;
  /** What is left for the user to do. */
  step?: string;
}

export interface ConnectOptions {
  direction: InstallDirection;
  /** For the form that a team commits. */
  root?: string;
  extras?: Extras;
  dryRun?: boolean;
  /** Whether to go ahead when there is nobody to ask: the user named this very step. */
  unattended: boolean;
  /** Answers the question about the allow rules. */
  allow?: boolean;
  /** Whether the user named the client. */
  isNamed?: boolean;
}

const SIGNS = { add: "+", update: "~", remove: "-" };

const changesOf = (plans: FilePlan[]): Connection["changes"] =>
  plans.flatMap(({ file, changes }) => changes.map((change) => ({ file, ...change })));

function describe(changes: Connection["changes"]): string {
  const files = [...Map.groupBy(changes, (change) => change.file)];
  return files
    .flatMap(([file, own]) => [file, ...own.map(({ action, label }) => `  ${SIGNS[action]} ${label}`)])
    .join("\n");
}

type Outcome = Omit<Connection, "client" | "name" | "scope">;

const NEEDS_PATH = "It starts `lorepin`, which is not on the PATH: install that globally.";

/** What is left to the user. */
function stepAfter(
  client: Client,
  { root, env }: InstallTarget,
  standing: SettingsStatus,
  changes: SettingChange[],
): string | undefined {
  const isNew = changes.some(({ kind }) => kind === "hook" || kind === "server");
  const own = (isNew || standing.needsManualStep) && client.manualStep?.[root ? "project" : "user"];
  const lacksPath = (root || standing.hasPlugin) && !isOnPath("lorepin", env);
  return [own, lacksPath && NEEDS_PATH].filter(Boolean).join(" ") || undefined;
}

/** The plugin brings all the rest. */
const extrasOf = (client: Client): Client => ({
  ...client,
  settingsFiles: (target) =>
    client.settingsFiles(target).map((it) => ({
      ...it,
      settings: it.settings.filter(({ kind }) => kind === "statusline" || kind === "readGuard"),
    })),
});

async function carryOut(
  { ui }: Context,
  whole: Client,
  target: InstallTarget,
  request: ConnectOptions,
): Promise<Outcome> {
  const { direction, dryRun, unattended, allow, isNamed } = request;
  const withRules = (isWanted: boolean): InstallTarget => (isWanted ? target : { ...target, tools: [] });
  const standing = readSettingsStatus(whole, target);
  const { obstacle, hasPlugin, found } = standing;
  const isLeftToPlugin =
    direction === "install" && hasPlugin && !isNamed && !found.some(({ setting }) => setting.kind === "hook");
  const client = isLeftToPlugin ? extrasOf(whole) : whole;
  const changes = changesOf(planSettings(direction, client, withRules(allow !== false)));
  const stays = hasPlugin
    ? `The plugin still connects ${client.name}; \`${client.program} plugin uninstall lorepin\` removes it.`
    : undefined;
  const step = direction === "install" ? stepAfter(client, target, standing, changes) : stays;
  if (changes.length === 0)
    return { status: isLeftToPlugin ? "plugin" : "unchanged", changes, obstacle, step };
  const title =
    direction === "install" ? `Connect Lorepin to ${client.name}` : `Remove Lorepin from ${client.name}`;
  ui.show(`To ${title[0]?.toLowerCase()}${title.slice(1)}:\n${describe(changes)}`);
  if (dryRun) return { status: "planned", changes, obstacle };

  const isOffer = (change: SettingChange): boolean => direction === "install" && change.kind === "permission";
  if (!changes.every(isOffer) && !(await ui.confirm(`${title}?`, unattended)))
    return { status: "declined", changes, obstacle };
  const question = `Let ${client.name} call Lorepin's tools without asking each time? They run no commands and spend nothing.`;
  const isAllowed = !changes.some(isOffer) || (allow ?? (await ui.confirm(question, false)));
  const made = changesOf(applySettings(direction, client, withRules(isAllowed && allow !== false)));
  return {
    status: made.length > 0 ? "done" : "unchanged",
    changes: made,
    obstacle,
    step,
    asksEachTime: !isAllowed,
  };
}

/** A file that cannot be read may still name it. */
function mayNeedStarter(client: Client, target: InstallTarget): boolean {
  try {
    return readSettingsStatus(client, target).found.some(({ setting }) => setting.programs);
  } catch {
    return true;
  }
}

function keepStarter(
  installation: Installation,
  target: InstallTarget,
  connections: Connection[],
  direction: InstallDirection,
): void {
  const isIn = connections.some(({ status }) => status === "done" || status === "unchanged");
  if (direction === "install" && isIn) writeStarter(installation, target.env);
  if (direction === "uninstall" && !CLIENTS.some((client) => mayNeedStarter(client, target)))
    removeStarter(target.env);
}

/** One client's broken file does not keep the others from being connected. */
export async function connectAll(
  context: Context,
  clients: Client[],
  request: ConnectOptions,
): Promise<Connection[]> {
  const { root, extras } = request;
  const target = { ...(await targetOf(context)), root, extras };
  const connections: Connection[] = [];
  for (const client of clients) {
    const outcome = await carryOut(context, client, target, request).catch((error): Outcome => {
      context.warn(explain(error), { isFailure: true });
      return { status: "failed", changes: [], obstacle: explain(error) };
    });
    connections.push({ client: client.id, name: client.name, scope: root ? "project" : "user", ...outcome });
  }
  if (!root && !request.dryRun)
    keepStarter(requireInstallation(context), target, connections, request.direction);
  return connections;
}

// Installs Lorepin in clients' settings, or removes it: plans the changes, asks the user, and applies them.

import { CLIENTS, type Client } from "@lorepin/clients";
import {
  applySettings,
  type Extras,
  type FilePlan,
  type InstallDirection,
  type InstallTarget,
  isOnPath,
  planSettings,
  readSettingsStatus,
  type SettingChange,
  type SettingsStatus,
  withServedHooks,
} from "@lorepin/clients/internal";
import { type Context, explain, type Installation, refusal } from "@lorepin/core-store";
import { loadToolset } from "../tools.ts";
import { launchFor, removeStartScript } from "./start-script.ts";
import { writeStartScript } from "./write-start-script.ts";

/** Clients' settings name the files of the `lorepin` command, which a program that uses the library may not have. */
export function requireInstallation({ installation }: Context): Installation {
  if (installation) return installation;
  throw refusal("No client can be connected from here.", "Run the `lorepin` command for that.");
}

/** Returns the target for the user's own settings, which point at this installation. */
export async function userInstallTarget(context: Context): Promise<InstallTarget> {
  const { env, features } = context;
  const tools = (await loadToolset(features)).flatMap(({ tool }) => tool?.name ?? []);
  return { env, tools, launch: launchFor(requireInstallation(context), env) };
}

export const isHookOrServer = ({ kind }: Pick<SettingChange, "kind">): boolean =>
  kind === "hook" || kind === "server";

export interface ClientConnection {
  client: string;
  name: string;
  scope: "user" | "project";
  /** "plugin" means that the plugin already provides everything. */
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
  /** A project's root, to edit the settings that a team commits instead of the user's. */
  root?: string;
  extras?: Extras;
  dryRun?: boolean;
  /** Whether to go ahead when there is nobody to ask. It is true if the user ran `install` or `uninstall` itself. */
  unattended: boolean;
  /** Answers the question about the allow rules. */
  allow?: boolean;
  /** Whether the user named the client. */
  isNamed?: boolean;
}

const SIGNS = { add: "+", update: "~", remove: "-" };

const changesOf = (plans: FilePlan[]): ClientConnection["changes"] =>
  plans.flatMap(({ file, changes }) => changes.map((change) => ({ file, ...change })));

function describeChanges(changes: ClientConnection["changes"]): string {
  const files = [...Map.groupBy(changes, (change) => change.file)];
  return files
    .flatMap(([file, own]) => [file, ...own.map(({ action, label }) => `  ${SIGNS[action]} ${label}`)])
    .join("\n");
}

type ConnectResult = Omit<ClientConnection, "client" | "name" | "scope">;

const NEEDS_PATH = "It starts `lorepin`, which is not on the PATH: install that globally.";

function manualStepAfter(
  client: Client,
  { root, env }: InstallTarget,
  settingsStatus: SettingsStatus,
  changes: SettingChange[],
): string | undefined {
  const isNew = changes.some(isHookOrServer);
  const own = (isNew || settingsStatus.needsManualStep) && client.manualStep?.[root ? "project" : "user"];
  const lacksPath = (root || settingsStatus.hasPlugin) && !isOnPath("lorepin", env);
  return [own, lacksPath && NEEDS_PATH].filter(Boolean).join(" ") || undefined;
}

/** Limits a client to its optional settings, since the plugin provides the rest. */
const onlyExtras = (client: Client): Client => ({
  ...client,
  settingsFiles: (target) =>
    client.settingsFiles(target).map((it) => ({
      ...it,
      settings: it.settings.filter(({ kind }) => kind === "statusline" || kind === "readGuard"),
    })),
});

async function connectClient(
  { ui }: Context,
  fullClient: Client,
  given: InstallTarget,
  request: ConnectOptions,
): Promise<ConnectResult> {
  const { direction, dryRun, unattended, allow, isNamed } = request;
  const target = direction === "install" ? withServedHooks(fullClient, given).target : given;
  const withRules = (isWanted: boolean): InstallTarget => (isWanted ? target : { ...target, tools: [] });
  const settingsStatus = readSettingsStatus(fullClient, target);
  const { obstacle, hasPlugin, found } = settingsStatus;
  const isLeftToPlugin =
    direction === "install" && hasPlugin && !isNamed && !found.some(({ setting }) => setting.kind === "hook");
  const client = isLeftToPlugin ? onlyExtras(fullClient) : fullClient;
  const changes = changesOf(planSettings(direction, client, withRules(allow !== false)));
  const pluginNotice = hasPlugin
    ? `The plugin still connects ${client.name}; \`${client.program} plugin uninstall lorepin\` removes it.`
    : undefined;
  const step =
    direction === "install" ? manualStepAfter(client, target, settingsStatus, changes) : pluginNotice;
  if (changes.length === 0)
    return { status: isLeftToPlugin ? "plugin" : "unchanged", changes, obstacle, step };
  const title =
    direction === "install" ? `Connect Lorepin to ${client.name}` : `Remove Lorepin from ${client.name}`;
  ui.show(`To ${title[0]?.toLowerCase()}${title.slice(1)}:\n${describeChanges(changes)}`);
  if (dryRun) return { status: "planned", changes, obstacle };

  const isAllowRule = (change: SettingChange): boolean =>
    direction === "install" && change.kind === "permission";
  if (!changes.every(isAllowRule) && !(await ui.confirm(`${title}?`, unattended)))
    return { status: "declined", changes, obstacle };
  const question = `Let ${client.name} call Lorepin's tools without asking each time? They run no commands and spend nothing.`;
  const isAllowed = !changes.some(isAllowRule) || (allow ?? (await ui.confirm(question, false)));
  const made = changesOf(applySettings(direction, client, withRules(isAllowed && allow !== false)));
  const status = made.length > 0 ? "done" : "unchanged";
  return { status, changes: made, obstacle, step, asksEachTime: !isAllowed };
}

/** A settings file that cannot be read counts too, since it may still name the script. */
function mayNeedStartScript(client: Client, target: InstallTarget): boolean {
  try {
    return readSettingsStatus(client, target).found.some(({ setting }) => setting.programs);
  } catch {
    return true;
  }
}

/** One client's broken file does not keep the others from being connected. */
export async function connectAll(
  context: Context,
  clients: Client[],
  request: ConnectOptions,
): Promise<ClientConnection[]> {
  const { root, extras, direction, dryRun } = request;
  const target = { ...(await userInstallTarget(context)), root, extras };
  const connections: ClientConnection[] = [];
  for (const client of clients) {
    const outcome = await connectClient(context, client, target, request).catch((error): ConnectResult => {
      context.warn(explain(error), { isFailure: true });
      return { status: "failed", changes: [], obstacle: explain(error) };
    });
    connections.push({ client: client.id, name: client.name, scope: root ? "project" : "user", ...outcome });
  }
  if (root || dryRun) return connections;
  const isInstalled = connections.some(({ status }) => status === "done" || status === "unchanged");
  if (direction === "install" && isInstalled) writeStartScript(requireInstallation(context), target.env);
  if (direction === "uninstall" && !CLIENTS.some((client) => mayNeedStartScript(client, target)))
    removeStartScript(target.env);
  return connections;
}

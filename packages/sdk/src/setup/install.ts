import { describeUnreached, instructionsSettings } from "@lorepin/claude-md/internal";
import { CLIENTS, type Client, isPresent } from "@lorepin/clients";
import { readSettingsStatus } from "@lorepin/clients/internal";
import {
  type Context,
  defineOperation,
  type Env,
  loadSettings,
  locate,
  refusal,
  requireLocation,
  usageError,
} from "@lorepin/core-store";
import { homeFolder, isInitialized, realPath } from "@lorepin/core-store/internal";
import * as z from "zod";
import { type ClientConnection, connectAll, userInstallTarget } from "./connect.ts";
import { renderInstall, renderUninstall } from "./render.ts";

const IDS = CLIENTS.map(({ id }) => id);

const WITH_EXTRAS = CLIENTS.filter((client) => client.supportsExtras);

export const NONE_FOUND = `No coding agent was found on this machine. Name one: \`lorepin install <${IDS.join("|")}>\`.`;

export const presentClients = (env: Env): Client[] => CLIENTS.filter((client) => isPresent(client, env));

const inputFor = (unnamed: string) =>
  z.object({
    client: z.enum(IDS).optional().describe(`The coding agent; ${unnamed} if none is named`),
    project: z
      .boolean()
      .default(false)
      .describe("Change the repository's settings, which the team shares, instead of your own"),
    dryRun: z.boolean().default(false).describe("Show the plan and change nothing"),
  });

function rootFor({ cwd, env }: Context, isProject: boolean): string | undefined {
  const root = isProject ? requireLocation(cwd).root : undefined;
  if (root !== realPath(homeFolder(env))) return root;
  throw refusal("This repository is your home folder, whose settings are your own.", "Leave out --project.");
}

async function warnOfOwnStatusLine(context: Context, connections: ClientConnection[]): Promise<void> {
  for (const client of WITH_EXTRAS) {
    const own = connections.find((it) => it.client === client.id && it.status !== "failed");
    if (!own) continue;
    const { found } = readSettingsStatus(client, await userInstallTarget(context));
    if ([...own.changes, ...found.map(({ setting }) => setting)].every(({ kind }) => kind !== "statusline"))
      context.warn(
        `${client.name} has a status line of yours, which was kept. Have it call \`lorepin statusline\`, or remove it first.`,
      );
  }
}

/** `install` is for all projects, and changes no instruction file of the one that it is run in. */
async function warnOfUnreached({ cwd, env, warn }: Context, connections: ClientConnection[]): Promise<void> {
  const location = locate(cwd);
  const connected = connections.flatMap(({ client, status }) => (status === "done" ? client : []));
  if (!location || !isInitialized(location) || connected.length === 0) return;
  const { file } = await loadSettings(instructionsSettings, location, env);
  for (const notice of describeUnreached(location.root, file, connected)) warn(notice);
}

export const install = defineOperation({
  name: "install",
  summary: "Connect your coding agents: add hooks and the MCP server to their settings",
  effect: "write",
  input: inputFor("all that are found").extend({
    allow: z.boolean().optional().describe("Add allow rules for the default tools, without asking"),
    statusline: z.boolean().optional().describe("Also show the focus and todos in Claude Code's status line"),
    readGuard: z
      .boolean()
      .optional()
      .describe("Answer Claude Code's first Read of a whole large file with its outline"),
  }),
  positional: ["client"],
  async run(context, { client, project, dryRun, allow, ...extras }) {
    const hasExtras = Object.values(extras).includes(true);
    if (project && (allow || hasExtras))
      throw usageError(
        "install",
        "--allow, --statusline and --read-guard are personal, and not for --project.",
      );
    const withExtras = WITH_EXTRAS.map(({ id }) => id);
    if (hasExtras && client && !withExtras.includes(client))
      throw usageError("install", `--statusline and --read-guard are only for ${withExtras.join(", ")}.`);
    const clients = client ? CLIENTS.filter(({ id }) => id === client) : presentClients(context.env);
    const connections = await connectAll(context, clients, {
      direction: "install",
      unattended: true,
      root: rootFor(context, project),
      extras,
      dryRun,
      allow,
      isNamed: client !== undefined,
    });
    await warnOfUnreached(context, connections);
    if (extras.statusline) await warnOfOwnStatusLine(context, connections);
    return connections;
  },
  render: (connections) => renderInstall(connections) || NONE_FOUND,
});

export const uninstall = defineOperation({
  name: "uninstall",
  summary: "Disconnect your coding agents: undo what `install` did",
  effect: "write",
  input: inputFor("all"),
  positional: ["client"],
  run(context, { client, project, dryRun }) {
    const clients = CLIENTS.filter(({ id }) => id === (client ?? id));
    const root = rootFor(context, project);
    return connectAll(context, clients, { direction: "uninstall", unattended: true, root, dryRun });
  },
  render: renderUninstall,
});

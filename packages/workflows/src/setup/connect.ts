import { CLIENTS, type Client, type Extras, type Launch, type SettingsFile } from "@lorepin/clients";
import {
  applySettings,
  type Change,
  type Direction,
  type FilePlan,
  obstacleIn,
  planSettings,
} from "@lorepin/clients/install";
import { type Context, defineOperation, type Env, type Operation } from "@lorepin/core-store";
import * as z from "zod";

/** This copy of Lorepin: how to start it, and its default tools. */
export interface Installation {
  launch: Launch;
  tools: string[];
  extras?: Extras;
}

export interface Connection {
  client: string;
  name: string;
  status: "done" | "unchanged" | "planned" | "declined";
  changes: (Change & { file: string })[];
  /** The allow rules were offered and not taken. */
  asksEachTime?: boolean;
  /** Why the client will not use its settings as they are. */
  obstacle?: string;
}

export const CONNECTABLE = CLIENTS.filter((client) => client.settingsFiles);

const SIGNS = { add: "+", update: "~", remove: "-" };

export const settingsOf = (
  client: Client,
  env: Env,
  { launch, tools, extras }: Installation,
): SettingsFile[] => client.settingsFiles?.(env, launch, tools, extras) ?? [];

const changesOf = (plans: FilePlan[]): Connection["changes"] =>
  plans.flatMap(({ file, changes }) => changes.map((change) => ({ file, ...change })));

function describe(changes: Connection["changes"]): string {
  const files = [...Map.groupBy(changes, (change) => change.file)];
  return files
    .flatMap(([file, own]) => [file, ...own.map(({ action, label }) => `  ${SIGNS[action]} ${label}`)])
    .join("\n");
}

interface Request {
  direction: Direction;
  dryRun?: boolean;
  /** Whether to go ahead when there is nobody to ask: the user named this very step. */
  unattended: boolean;
  /** Answers the question about the allow rules. */
  allow?: boolean;
}

/** Shows the plan, asks, and carries it out. */
export async function connect(
  { env, ui }: Context,
  client: Client,
  installation: Installation,
  request: Request,
): Promise<Connection> {
  const { direction, dryRun, unattended, allow } = request;
  const filesWith = (tools: string[]): SettingsFile[] => settingsOf(client, env, { ...installation, tools });
  const changes = changesOf(
    planSettings(direction, filesWith(allow === false ? [] : installation.tools), env),
  );
  const result = { client: client.id, name: client.name, changes, obstacle: obstacleIn(filesWith([])) };
  if (changes.length === 0) return { ...result, status: "unchanged" };
  const title =
    direction === "install" ? `Connect Lorepin to ${client.name}` : `Remove Lorepin from ${client.name}`;
  ui.show(`To ${title[0]?.toLowerCase()}${title.slice(1)}:\n${describe(changes)}`);
  if (dryRun) return { ...result, status: "planned" };

  const isOffer = (change: Change): boolean => direction === "install" && change.kind === "permission";
  if (!changes.every(isOffer) && !(await ui.confirm(`${title}?`, unattended)))
    return { ...result, status: "declined" };
  const question = `Let ${client.name} call Lorepin's tools without asking each time? They run no commands and spend nothing.`;
  const withRules = allow ?? (!changes.some(isOffer) || (await ui.confirm(question, false)));
  const made = changesOf(applySettings(direction, filesWith(withRules ? installation.tools : []), env));
  return {
    ...result,
    changes: made,
    status: made.length > 0 ? "done" : "unchanged",
    asksEachTime: !withRules,
  };
}

export function renderInstall({ client, name, status, asksEachTime, obstacle }: Connection): string {
  if (obstacle && (status === "done" || status === "unchanged")) {
    return `Lorepin is in ${name}'s settings, but ${obstacle}. Change that, or no conversation gets a brief.`;
  }
  const outcomes = {
    done: `${name} is connected. Its next conversation in a project with Lorepin starts with a brief.`,
    unchanged: `${name} is connected already.`,
    planned: "Nothing was changed.",
    declined: `${name} is not connected yet. Run \`lorepin install ${client}\` to connect it.`,
  };
  const rules = `The allow rules were not added; \`lorepin install ${client} --allow\` adds them.`;
  return asksEachTime ? `${outcomes[status]}\n${rules}` : outcomes[status];
}

function renderUninstall({ name, status }: Connection): string {
  if (status === "done") return `Lorepin is removed from ${name}. Each project's memory is kept.`;
  return status === "unchanged" ? `Lorepin is not connected to ${name}.` : "Nothing was changed.";
}

const input = z.object({
  client: z
    .enum(CONNECTABLE.map(({ id }) => id))
    .optional()
    .describe("The coding agent; all of them if none is named"),
  dryRun: z.boolean().default(false).describe("Show the plan and change nothing"),
});

function warnOfOwnStatusLine(
  { env, warn }: Context,
  client: Client,
  installation: Installation,
  made?: Connection,
): void {
  const ours = [
    ...(made?.changes ?? []),
    ...changesOf(planSettings("uninstall", settingsOf(client, env, installation), env)),
  ];
  if (!ours.some(({ kind }) => kind === "statusline"))
    warn(
      `${client.name} has a status line of yours, which was kept. Have it call \`lorepin statusline\`, or remove it first.`,
    );
}

export function connectOperations(installation: Installation): Record<Direction, Operation> {
  const connectAll = async (
    context: Context,
    id: string | undefined,
    { extras, ...request }: Request & { extras?: Extras },
  ): Promise<Connection[]> => {
    const connections: Connection[] = [];
    for (const client of CONNECTABLE.filter((it) => id === undefined || it.id === id)) {
      connections.push(await connect(context, client, { ...installation, extras }, request));
      if (extras?.statusline) warnOfOwnStatusLine(context, client, installation, connections.at(-1));
    }
    return connections;
  };
  const install = defineOperation({
    name: "install",
    summary: "Connect a coding agent: add hooks and the MCP server to its user settings",
    effect: "write",
    input: input.extend({
      allow: z.boolean().optional().describe("Add allow rules for the default tools, without asking"),
      statusline: z
        .boolean()
        .optional()
        .describe("Also show the focus and todos in the client's status line"),
      readGuard: z
        .boolean()
        .optional()
        .describe("Answer the first Read of a whole large file with its outline"),
    }),
    positional: ["client"],
    run: (context, { client, statusline, readGuard, ...options }) =>
      connectAll(context, client, {
        direction: "install",
        unattended: true,
        extras: { statusline, readGuard },
        ...options,
      }),
    render: (connections) => connections.map(renderInstall).join("\n"),
  });
  const uninstall = defineOperation({
    name: "uninstall",
    summary: "Take out of a coding agent's settings exactly what `install` put in",
    effect: "write",
    input,
    positional: ["client"],
    run: (context, { client, dryRun }) =>
      connectAll(context, client, { direction: "uninstall", unattended: true, dryRun }),
    render: (connections) => connections.map(renderUninstall).join("\n"),
  });
  return { install, uninstall };
}

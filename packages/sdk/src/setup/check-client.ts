// What `doctor` finds of one client's connection. It starts the hook and the server as they are configured.

import { existsSync } from "node:fs";
import { isAbsolute } from "node:path";
import { type Client, isPresent } from "@lorepin/clients";
import type { SettingsStatus } from "@lorepin/clients/internal";
import {
  type ClientSetting,
  type InstallTarget,
  isOnPath,
  planSettings,
  probeHook,
  probeServer,
  readSettingsStatus,
} from "@lorepin/clients/internal";
import type { DoctorFinding } from "@lorepin/core-store";
import { type Context, locate } from "@lorepin/core-store";
import { requireInstallation, targetOf } from "./connect.ts";
import { startsCopy } from "./starter.ts";

type Found = SettingsStatus["found"];

const NOT_ON_PATH: DoctorFinding = {
  status: "fail",
  message: "Its settings start `lorepin`, which is not on the PATH.",
  hint: "Install Lorepin globally, or add its folder to the PATH.",
};

const isEssential = ({ kind }: Pick<ClientSetting, "kind">): boolean => kind === "hook" || kind === "server";

async function startFault({ cwd, env }: Context, found: Found): Promise<string | undefined> {
  const tries = (["hook", "server"] as const).map(async (kind) => {
    // The hook for a conversation's start is each client's first.
    const own = found.find(({ setting }) => setting.kind === kind);
    const start = own?.setting.starts?.(own.value);
    const fault = start && (await (kind === "hook" ? probeHook : probeServer)(start, { cwd, env }));
    return fault ? `Its ${kind} ${fault}.` : [];
  });
  return (await Promise.all(tries)).flat().join(" ") || undefined;
}

async function checkSettings(
  context: Context,
  client: Client,
  target: InstallTarget,
  standing: SettingsStatus,
  isThisCopy: boolean,
): Promise<DoctorFinding> {
  const { root } = target;
  const hint = `Run \`lorepin install ${client.id}${root ? " --project" : ""}\`.`;
  const changes = planSettings("install", client, target).flatMap((plan) => plan.changes);
  const needed = changes.filter(({ kind }) => kind !== "permission");
  const missing = needed.filter(({ action }) => action === "add").map(({ label }) => label.split(":")[0]);
  if (missing.length > 0)
    return { status: "fail", message: `Only partly connected; missing: ${missing.join(", ")}.`, hint };
  const gone = needed
    .flatMap(({ replaces = [] }) => replaces)
    .find((path) => isAbsolute(path) && !existsSync(path));
  if (gone) return { status: "fail", message: `Its settings start ${gone}, which no longer exists.`, hint };
  if (root && !isOnPath("lorepin", context.env)) return NOT_ON_PATH;
  // Of a repository's settings, only those that Lorepin itself would have written are found, and so started.
  const fault = await startFault(context, standing.found);
  const anew = `Mend that in its settings, or run \`lorepin uninstall ${client.id}\` and install it again.`;
  const isOutdated = needed.length > 0 || !isThisCopy;
  if (fault) return { status: "fail", message: fault, hint: isOutdated ? hint : anew };
  if (isOutdated)
    return { status: "warn", message: "Connected to another copy of Lorepin or Node than this one.", hint };
  if (standing.needsManualStep)
    return {
      status: "warn",
      message: "Its hooks are not trusted yet.",
      hint: client.manualStep?.[root ? "project" : "user"],
    };
  if (!standing.found.some(({ setting }) => setting.kind === "server"))
    return {
      status: "ok",
      message: "Its hook answers. The server called lorepin is your own, and was not started.",
    };
  if (standing.hasPlugin)
    return {
      status: "warn",
      message: "Connected by its settings and by the plugin, so it has each tool twice.",
      hint: `Run \`lorepin uninstall ${client.id}${root ? " --project" : ""}\`.`,
    };
  const asks = changes.length > 0 ? "; it asks before tool calls" : "";
  return {
    status: "ok",
    message: `Its hook and its MCP server answer${root ? ", from this project's settings" : ""}${asks}.`,
  };
}

/** The plugin runs the same commands as a project's settings. */
async function checkPlugin(context: Context, client: Client, target: InstallTarget): Promise<DoctorFinding> {
  if (!isOnPath("lorepin", context.env)) return NOT_ON_PATH;
  const settings = client.settingsFiles({ ...target, root: context.cwd }).flatMap((it) => it.settings);
  const fault = await startFault(
    context,
    settings.map((setting) => ({ setting, value: setting.value })),
  );
  if (fault) return { status: "fail", message: fault, hint: "Install Lorepin again." };
  return { status: "ok", message: "Connected by the plugin, whose hook and MCP server answer." };
}

const RANKS = ["fail", "warn", "ok"];

/** The worst of the ways that it is connected in. A client that is not on this machine has none. */
export async function checkClient(client: Client, context: Context): Promise<DoctorFinding | undefined> {
  const { cwd, env } = context;
  if (!context.installation || !isPresent(client, env)) return undefined;
  const [user, root] = [await targetOf(context), locate(cwd)?.root];
  const ways = (root ? [user, { ...user, root }] : [user]).map((target) => ({
    target,
    standing: readSettingsStatus(client, target),
  }));
  const findings: DoctorFinding[] = [];
  for (const { target, standing } of ways) {
    if (standing.found.some(({ setting }) => isEssential(setting)))
      findings.push(
        await checkSettings(
          context,
          client,
          target,
          standing,
          Boolean(target.root) || startsCopy(requireInstallation(context), env),
        ),
      );
    else if (standing.hasPlugin) findings.push(await checkPlugin(context, client, user));
  }
  // A project's settings can stand in the way of the user's too.
  const obstacle = ways.find(({ standing }) => standing.obstacle)?.standing.obstacle;
  if (obstacle && findings.length > 0)
    return { status: "fail", message: `${obstacle}.`, hint: "Change that for Lorepin to work." };
  const [worst] = findings.sort((a, b) => RANKS.indexOf(a.status) - RANKS.indexOf(b.status));
  return (
    worst ?? { status: "warn", message: "Not connected.", hint: `Run \`lorepin install ${client.id}\`.` }
  );
}

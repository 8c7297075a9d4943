// `doctor`'s check of one client. It starts the hook and the server exactly as the client would.

import { existsSync } from "node:fs";
import { isAbsolute } from "node:path";
import { type Client, isPresent } from "@lorepin/clients";
import {
  type InstallTarget,
  isOnPath,
  planSettings,
  probeHook,
  probeServedHook,
  probeServer,
  readSettingsStatus,
  type SettingsStatus,
  withServedHooks,
} from "@lorepin/clients/internal";
import { type Context, type DoctorFinding, locate } from "@lorepin/core-store";
import { isHookOrServer, requireInstallation, userInstallTarget } from "./connect.ts";
import { isStartScriptCurrent } from "./start-script.ts";

const NOT_ON_PATH: DoctorFinding = {
  status: "fail",
  message: "Its settings start `lorepin`, which is not on the PATH.",
  hint: "Install Lorepin globally, or add its folder to the PATH.",
};

const NO_CUES = "Without the server it gets no cues at a prompt, after a tool or for a subagent.";

const isServed = ({ value }: { value: unknown }): boolean => Object(value).type === "mcp_tool";

async function probeSettings(
  { cwd, env }: Context,
  found: SettingsStatus["found"],
  servesHooks: boolean,
): Promise<string | undefined> {
  const probes = (["hook", "server"] as const).map(async (kind) => {
    // Each client lists its session start hook first.
    const own = found.find(({ setting }) => setting.kind === kind);
    const start = own?.setting.starts?.(own.value);
    if (!start) return [];
    const error = await (kind === "hook" ? probeHook : probeServer)(start, { cwd, env });
    if (error) return `Its ${kind} ${error}.${kind === "server" && servesHooks ? ` ${NO_CUES}` : ""}`;
    const hookError = kind === "server" && servesHooks && (await probeServedHook(start, { cwd, env }));
    return hookError ? `Asked to answer a hook, its server ${hookError}. ${NO_CUES}` : [];
  });
  return (await Promise.all(probes)).flat().join(" ") || undefined;
}

async function checkSettings(
  context: Context,
  client: Client,
  given: InstallTarget,
  settingsStatus: SettingsStatus,
): Promise<DoctorFinding> {
  const { target, whyNot } = withServedHooks(client, given);
  const hasServed = settingsStatus.found.some(isServed);
  const { root } = target;
  const args = `${client.id}${root ? " --project" : ""}`;
  const hint = `Run \`lorepin install ${args}\`.`;
  if (hasServed && whyNot)
    return { status: "fail", message: `Its settings have the server answer hooks, but ${whyNot}.`, hint };
  const changes = planSettings("install", client, target).flatMap((plan) => plan.changes);
  const needed = changes.filter(({ kind }) => kind !== "permission");
  const added = needed.filter(({ action }) => action === "add");
  const missing = added.map(({ label }) => label.split(":")[0]).join(", ");
  const wanted = client.settingsFiles(target).flatMap((it) => it.settings);
  const newer = wanted.filter(({ isNewer }) => isNewer);
  if (added.some(({ label }) => !newer.some((it) => it.label === label))) {
    const effect = hasServed && added.some(({ kind }) => kind === "server") ? ` ${NO_CUES}` : "";
    return { status: "fail", message: `Only partly connected; missing: ${missing}.${effect}`, hint };
  }
  const gone = needed
    .flatMap(({ replaces = [] }) => replaces)
    .find((path) => isAbsolute(path) && !existsSync(path));
  if (gone) return { status: "fail", message: `Its settings start ${gone}, which no longer exists.`, hint };
  if (needed.some(({ label }) => label.startsWith("plugin:")))
    return { status: "warn", message: "Its plugin was changed, or is from another copy of Lorepin.", hint };
  if (root && !isOnPath("lorepin", context.env)) return NOT_ON_PATH;
  // In a repository's settings, `found` has only the commands that Lorepin itself writes, so nothing else is started.
  const error = await probeSettings(context, settingsStatus.found, hasServed);
  const reinstallHint = `Fix that in its settings, or run \`lorepin uninstall ${client.id}\` and install it again.`;
  const isOutdated =
    needed.length > 0 || (!root && !isStartScriptCurrent(requireInstallation(context), context.env));
  if (error) return { status: "fail", message: error, hint: isOutdated ? hint : reinstallHint };
  if (missing)
    return { status: "warn", message: `Its hooks work, but newer ones are missing: ${missing}.`, hint };
  // A change that replaces no other program only changes how a hook is run.
  const { node, hook } = target.launch;
  if (
    needed.length > 0 &&
    needed.every(({ replaces = [] }) => replaces.every((it) => it === node || it === hook))
  )
    return { status: "warn", message: "Its hooks work, but this release runs them in another way.", hint };
  if (isOutdated)
    return { status: "warn", message: "Connected to another copy of Lorepin or Node than this one.", hint };
  if (settingsStatus.needsManualStep)
    return {
      status: "warn",
      message: "Its hooks are not trusted yet.",
      hint: client.manualStep?.[root ? "project" : "user"],
    };
  if (!wanted.some(({ kind }) => kind === "server"))
    return { status: "ok", message: "Its hook answers, from this project's settings." };
  if (!settingsStatus.found.some(({ setting }) => setting.kind === "server"))
    return {
      status: "ok",
      message: "Its hook answers. The server called lorepin is your own, and was not started.",
    };
  if (settingsStatus.hasPlugin)
    return {
      status: "warn",
      message: "Connected by its settings and by the plugin, so it has each tool twice.",
      hint: `Run \`lorepin uninstall ${args}\`.`,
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
  // The plugin has its own server, so the user's files do not matter.
  const whyNot = client.whyNotServed?.(context.env, []);
  if (whyNot)
    return {
      status: "fail",
      message: `The plugin's hooks do not run, since ${whyNot}.`,
      hint: `Upgrade it, or run \`lorepin install ${client.id}\`.`,
    };
  const settings = client.settingsFiles({ ...target, root: context.cwd }).flatMap((it) => it.settings);
  const error = await probeSettings(
    context,
    settings.map((setting) => ({ setting, value: setting.value })),
    true,
  );
  if (error) return { status: "fail", message: error, hint: "Install Lorepin again." };
  return { status: "ok", message: "Connected by the plugin, whose hook and MCP server answer." };
}

const RANKS = ["fail", "warn", "ok"];

/** Checks the user's and the project's settings, and returns the worst finding. A client that is not installed has none. */
export async function checkClient(client: Client, context: Context): Promise<DoctorFinding | undefined> {
  const { cwd, env } = context;
  if (!context.installation || !isPresent(client, env)) return undefined;
  const [user, root] = [await userInstallTarget(context), locate(cwd)?.root];
  const scopes = (root ? [user, { ...user, root }] : [user]).map((target) => ({
    target,
    settingsStatus: readSettingsStatus(client, target),
  }));
  const findings: DoctorFinding[] = [];
  for (const { target, settingsStatus } of scopes) {
    if (settingsStatus.found.some(({ setting }) => isHookOrServer(setting)))
      findings.push(await checkSettings(context, client, target, settingsStatus));
    else if (settingsStatus.hasPlugin) findings.push(await checkPlugin(context, client, user));
  }
  // A project's settings can also disable the user's hooks.
  const obstacle = scopes.find(({ settingsStatus }) => settingsStatus.obstacle)?.settingsStatus.obstacle;
  if (obstacle && findings.length > 0)
    return { status: "fail", message: `${obstacle}.`, hint: "Change that for Lorepin to work." };
  const [worst] = findings.sort((a, b) => RANKS.indexOf(a.status) - RANKS.indexOf(b.status));
  if (worst) return worst;
  return { status: "warn", message: "Not connected.", hint: `Run \`lorepin install ${client.id}\`.` };
}

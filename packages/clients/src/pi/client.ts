import { join } from "node:path";
import type { Env } from "@lorepin/core-store";
import { homeFolder } from "@lorepin/core-store/internal";
import type { Client } from "../client.ts";
import { asObject, type JsonObject } from "../json.ts";
import { SERVER_NAME, serverSetting } from "../settings/hook-and-server.ts";
import { PLUGIN_NAME, pluginSetting } from "../settings/plugin-file.ts";
import type { InstallTarget, SettingsFile } from "../settings/setting.ts";
import { filesIn, foldersNamedAfter } from "../transcripts/folders.ts";
import { PI } from "./hooks.ts";
import { PI_PLUGIN } from "./plugin.ts";
import { piReader } from "./transcript.ts";

const piFolder = (env: Env): string => env.PI_CODING_AGENT_DIR || join(homeFolder(env), ".pi", "agent");

const obstacle = ({ mcpServers }: JsonObject): string | undefined =>
  asObject(asObject(mcpServers)[SERVER_NAME]).enabled === false ? "disables Lorepin's server" : undefined;

function settingsFiles(target: InstallTarget): SettingsFile[] {
  const folder = target.root ? join(target.root, ".pi") : piFolder(target.env);
  // Without this exposure, pi does not offer a server's tools to the model.
  const server = serverSetting(target, { under: "mcpServers", more: { exposure: "direct" } });
  return [
    { file: join(folder, "extensions", PLUGIN_NAME), settings: [pluginSetting(target, PI, PI_PLUGIN)] },
    { file: join(folder, "mcp.json"), settings: [server], obstacle },
  ];
}

export const pi: Client = {
  id: PI,
  name: "pi",
  program: "pi",
  folders: (env) => [piFolder(env)],
  detection: { agentVariables: ["PI_CODING_AGENT"], aiAgentPrefix: "pi", sessionVariable: "PI_SESSION_ID" },
  settingsFiles,
  manualStep: { project: "pi uses these only in a project that you have told it to trust." },
  transcriptReader: piReader,
  namesNoBranch: true,
  findTranscripts(env, roots) {
    const shared = env.PI_CODING_AGENT_SESSION_DIR;
    const folders = shared ? [shared] : foldersNamedAfter(join(piFolder(env), "sessions"), roots);
    return folders.flatMap((folder) => filesIn(folder, /\.jsonl$/));
  },
};

import { join } from "node:path";
import type { Env } from "@lorepin/core-store";
import { homeFolder } from "@lorepin/core-store/internal";
import type { Client } from "../client.ts";
import { asObject, type JsonObject } from "../json.ts";
import { SERVER_NAME, serverSetting } from "../settings/hook-and-server.ts";
import { PLUGIN_NAME, pluginSetting } from "../settings/plugin-file.ts";
import type { InstallTarget, SettingsFile } from "../settings/setting.ts";
import { findInFolders } from "../transcripts/indexed.ts";
import { CLINE } from "./hooks.ts";
import { CLINE_PLUGIN } from "./plugin.ts";
import { clineReader } from "./transcript.ts";

const clineFolder = (env: Env): string => env.CLINE_DIR || join(homeFolder(env), ".cline");
const dataFolder = (env: Env): string => env.CLINE_DATA_DIR || join(clineFolder(env), "data");
const sessionsFolder = (env: Env): string => join(dataFolder(env), "sessions");
const transcriptOf = (env: Env, id: string): string => join(sessionsFolder(env), id, `${id}.messages.json`);

const obstacle = ({ mcpServers }: JsonObject): string | undefined =>
  asObject(asObject(mcpServers)[SERVER_NAME]).disabled === true ? "disables Lorepin's server" : undefined;

/** What Cline's hook files say at a start or a prompt never reaches the model, so it gets a plugin. */
function settingsFiles(target: InstallTarget): SettingsFile[] {
  const { env, root } = target;
  const plugin = {
    file: join(root ? join(root, ".cline") : clineFolder(env), "plugins", PLUGIN_NAME),
    settings: [pluginSetting(target, CLINE, CLINE_PLUGIN)],
  };
  if (root) return [plugin];
  const file = join(dataFolder(env), "settings", "cline_mcp_settings.json");
  return [plugin, { file, settings: [serverSetting(target, { under: "mcpServers" })], obstacle }];
}

export const cline: Client = {
  id: CLINE,
  name: "Cline",
  program: "cline",
  folders: (env) => [clineFolder(env)],
  detection: { agentVariables: ["CLINE_ACTIVE"] },
  settingsFiles,
  manualStep: {
    project:
      "Cline takes no MCP server from a project: each of you gets the tools with `lorepin install cline`.",
  },
  transcriptReader: clineReader,
  namesNoBranch: true,
  transcriptOf,
  findTranscripts(env, roots, since) {
    const index = {
      database: join(dataFolder(env), "db", "sessions.db"),
      select: "SELECT session_id AS id, cwd FROM sessions WHERE NOT is_subagent",
      folder: sessionsFolder(env),
      transcriptOf: (id: string) => transcriptOf(env, id),
    };
    return findInFolders(index, roots, since);
  },
};

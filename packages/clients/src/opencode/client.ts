import { join, resolve } from "node:path";
import type { Env } from "@lorepin/core-store";
import { homeFolder } from "@lorepin/core-store/internal";
import type { Client } from "../client.ts";
import { asObject, type JsonObject } from "../json.ts";
import { SERVER_NAME, serverSetting } from "../settings/hook-and-server.ts";
import { PLUGIN_NAME, pluginSetting } from "../settings/plugin-file.ts";
import type { ClientSetting, InstallTarget, SettingsFile } from "../settings/setting.ts";
import { pathInDatabase } from "../transcripts/database.ts";
import { findInIndex } from "../transcripts/indexed.ts";
import { OPENCODE } from "./hooks.ts";
import { OPENCODE_PLUGIN } from "./plugin.ts";
import { opencodeReader } from "./transcript.ts";

// OpenCode uses these folders on every system.
const configFolder = (env: Env): string =>
  join(env.XDG_CONFIG_HOME || join(homeFolder(env), ".config"), OPENCODE);
const dataFolder = (env: Env): string =>
  join(env.XDG_DATA_HOME || join(homeFolder(env), ".local", "share"), OPENCODE);

const databaseOf = (env: Env): string => resolve(dataFolder(env), env.OPENCODE_DB || "opencode.db");
const transcriptOf = (env: Env, id: string): string => pathInDatabase(databaseOf(env), id);

/** OpenCode takes a server's program and its arguments as one list. */
function localServerSetting(target: InstallTarget): ClientSetting {
  const { value, isOurs, programs, starts, update, ...rest } = serverSetting(target, {
    under: "mcp",
    more: { type: "local" },
  });
  const split = (found: unknown): object => {
    const [command, ...args] = [asObject(found).command].flat();
    return { ...asObject(found), command, args, env: asObject(found).environment };
  };
  const joined = (server: unknown): object => {
    const { args, env: _env, ...fields } = asObject(server);
    return { ...fields, command: [fields.command, args].flat() };
  };
  return {
    ...rest,
    value: joined(value),
    isOurs: (found) => isOurs(split(found)),
    programs: programs && ((found) => programs(split(found))),
    starts: starts && ((found) => starts(split(found))),
    update: update && ((found) => joined(update(split(found)))),
  };
}

const obstacle = ({ mcp }: JsonObject): string | undefined =>
  asObject(asObject(mcp)[SERVER_NAME]).enabled === false ? "disables Lorepin's server" : undefined;

/** OpenCode merges `opencode.json` with an `opencode.jsonc` beside it. */
function settingsFiles(target: InstallTarget): SettingsFile[] {
  const folder = target.root ? join(target.root, ".opencode") : configFolder(target.env);
  return [
    {
      file: join(folder, "plugins", PLUGIN_NAME),
      settings: [pluginSetting(target, OPENCODE, OPENCODE_PLUGIN)],
    },
    { file: join(folder, "opencode.json"), settings: [localServerSetting(target)], obstacle },
    { file: join(folder, "opencode.jsonc"), settings: [], obstacle },
  ];
}

export const opencode: Client = {
  id: OPENCODE,
  name: "OpenCode",
  program: "opencode",
  folders: (env) => [configFolder(env), dataFolder(env)],
  detection: { agentVariables: ["OPENCODE"], mcpName: "opencode" },
  settingsFiles,
  transcriptReader: opencodeReader,
  namesNoBranch: true,
  // The brief after a compaction is not stored.
  losesBriefOnResume: true,
  transcriptOf,
  findTranscripts(env, roots, since) {
    const select = "SELECT id, directory AS cwd FROM session WHERE +parent_id ISNULL";
    return findInIndex({ database: databaseOf(env), select }, roots, since).map((id) =>
      transcriptOf(env, id),
    );
  },
};

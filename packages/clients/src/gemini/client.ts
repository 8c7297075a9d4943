import { join } from "node:path";
import type { Env } from "@lorepin/core-store";
import { homeFolder } from "@lorepin/core-store/internal";
import type { Client } from "../client.ts";
import { asObject, type JsonObject } from "../json.ts";
import { HOOK_TIMEOUT, hookSetting, SERVER_NAME, serverSetting } from "../settings/hook-and-server.ts";
import type { ClientSetting, InstallTarget, SettingsFile } from "../settings/setting.ts";
import { filesIn, isNear } from "../transcripts/folders.ts";
import { namesIn, textOf } from "../transcripts/watched.ts";
import { GEMINI } from "./hooks.ts";
import { geminiReader } from "./transcript.ts";

const CUE_TOOLS = `^(read_file|replace|write_file|run_shell_command|mcp_${SERVER_NAME}_read)$`;

const geminiHome = (env: Env): string => join(env.GEMINI_CLI_HOME || homeFolder(env), ".gemini");

/** Gemini CLI's timeouts are in milliseconds. */
const HOOK_FIELDS = { name: SERVER_NAME, timeout: HOOK_TIMEOUT * 1000 };

const hook = (target: InstallTarget, event: string, matcher?: string): ClientSetting =>
  hookSetting(target, { client: GEMINI, event, matcher, more: HOOK_FIELDS });

const names = (list: unknown): boolean => Array.isArray(list) && list.includes(SERVER_NAME);

function obstacle({ hooksConfig, mcp }: JsonObject, text: string): string | undefined {
  // Strings and comments are matched, so that a comma inside one is skipped.
  const code = text.replace(/"(?:\\.|[^"\\])*"|\/\/.*|\/\*[\s\S]*?\*\//g, (it) =>
    it.startsWith('"') ? '""' : "",
  );
  if (/,\s*[}\]]/.test(code)) return "has a trailing comma, with which Gemini CLI does not start";
  if (asObject(hooksConfig).enabled === false) return "sets hooksConfig.enabled to false";
  if (names(asObject(hooksConfig).disabled)) return "has lorepin in hooksConfig.disabled";
  return names(asObject(mcp).excluded) ? "has lorepin in mcp.excluded" : undefined;
}

const settingsFiles = (target: InstallTarget): SettingsFile[] => [
  {
    file: join(target.root ? join(target.root, ".gemini") : geminiHome(target.env), "settings.json"),
    settings: [
      ...["SessionStart", "AfterAgent", "SessionEnd"].map((event) => hook(target, event)),
      hook(target, "AfterTool", CUE_TOOLS),
      { ...hook(target, "BeforeAgent"), isNewer: true },
      serverSetting(target, { under: "mcpServers" }),
    ],
    obstacle,
  },
];

const STEP = "Gemini CLI starts servers only in a folder that you have told it to trust.";

export const gemini: Client = {
  id: GEMINI,
  name: "Gemini CLI",
  program: "gemini",
  folders: (env) => [geminiHome(env)],
  detection: { agentVariables: ["GEMINI_CLI"], mcpName: "gemini-cli-mcp-client" },
  transcriptReader: geminiReader,
  settingsFiles,
  manualStep: { user: STEP, project: `${STEP} It reads this file only when started in the project's root.` },
  namesNoBranch: true,
  // Gemini CLI has a folder for each place it was started in, and a file there names that place.
  findTranscripts(env, roots) {
    const tmp = join(geminiHome(env), "tmp");
    const isOurs = (name: string): boolean => isNear(roots, textOf(join(tmp, name, ".project_root")).trim());
    return namesIn(tmp)
      .filter(isOurs)
      .flatMap((name) => filesIn(join(tmp, name, "chats"), /\.jsonl$|^session-.*\.json$/));
  },
};

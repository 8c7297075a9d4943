import { join } from "node:path";
import type { Env } from "@lorepin/core-store";
import { homeFolder } from "@lorepin/core-store/internal";
import type { Client } from "../client.ts";
import { asObject, type JsonObject } from "../json.ts";
import { hookSetting, SERVER_NAME, serverSetting } from "../settings/hook-and-server.ts";
import type { ClientSetting, InstallTarget, SettingsFile } from "../settings/setting.ts";
import { filesIn, foldersNamedAfter } from "../transcripts/folders.ts";
import { QWEN } from "./hooks.ts";
import { qwenReader } from "./transcript.ts";

/** What a hook says before a tool, or at a subagent's start, never reaches the model. */
const EVENTS = ["SessionStart", "UserPromptSubmit", "Stop", "SessionEnd"];
const CUE_TOOLS = `^(read_file|edit|write_file|notebook_edit|run_shell_command|mcp__${SERVER_NAME}__read)$`;

const qwenHome = (env: Env): string => env.QWEN_HOME || join(homeFolder(env), ".qwen");

function obstacle({ disableAllHooks, mcp }: JsonObject): string | undefined {
  if (disableAllHooks === true) return "sets disableAllHooks";
  return [asObject(mcp).excluded].flat().includes(SERVER_NAME) ? "has lorepin in mcp.excluded" : undefined;
}

function settingsFiles(target: InstallTarget): SettingsFile[] {
  const hook = (event: string, matcher?: string): ClientSetting =>
    hookSetting(target, { client: QWEN, event, matcher });
  const settings = [
    ...EVENTS.map((event) => hook(event)),
    hook("PostToolUse", CUE_TOOLS),
    hook("PostToolUseFailure", "^run_shell_command$"),
    serverSetting(target, { under: "mcpServers" }),
  ];
  const folder = target.root ? join(target.root, ".qwen") : qwenHome(target.env);
  return [{ file: join(folder, "settings.json"), settings, obstacle }];
}

export const qwen: Client = {
  id: QWEN,
  name: "Qwen Code",
  program: "qwen",
  folders: (env) => [qwenHome(env)],
  detection: { agentVariables: ["QWEN_CODE"], sessionVariable: "QWEN_CODE_SESSION_ID" },
  settingsFiles,
  manualStep: {
    project:
      "Qwen Code reads this file only when started in the project's root, and may ask you to trust it.",
  },
  transcriptReader: qwenReader,
  losesBriefOnResume: true,
  findTranscripts: (env, roots) =>
    foldersNamedAfter(join(env.QWEN_RUNTIME_DIR || qwenHome(env), "projects"), roots).flatMap((folder) =>
      filesIn(join(folder, "chats"), /^[\w-]+\.jsonl$/),
    ),
};

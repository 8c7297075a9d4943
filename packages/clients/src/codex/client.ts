import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { type Env, locate } from "@lorepin/core-store";
import { DAY_MS, homeFolder, ifExists, localTime, mainCheckout } from "@lorepin/core-store/internal";
import type { Client } from "../client.ts";
import { asObject, type JsonObject } from "../json.ts";
import {
  type HookShape,
  hookSetting,
  problemUnlessPlainJson,
  SERVER_NAME,
  serverSetting,
} from "../settings/hook-and-server.ts";
import type { ClientSetting, InstallTarget, SettingsFile } from "../settings/setting.ts";
import { filesIn } from "../transcripts/folders.ts";
import { exists, watch } from "../transcripts/watched.ts";
import { isHookUntrusted } from "./hook-trust.ts";
import { CODEX } from "./hooks.ts";
import { codexReader } from "./transcript.ts";

/** In seconds. Codex warns about a longer SessionEnd timeout. */
const END_TIMEOUT = 3;
const CUE_TOOLS = `Bash|apply_patch|mcp__${SERVER_NAME}__read`;
/** Codex passes a server almost no environment, and Lorepin needs these variables to find the user's files. */
const FORWARDED_VARIABLES = [
  "XDG_CONFIG_HOME",
  "XDG_DATA_HOME",
  "CLAUDE_CONFIG_DIR",
  "CODEX_HOME",
  "GEMINI_CLI_HOME",
  "COPILOT_HOME",
  "PI_CODING_AGENT_DIR",
  "QWEN_HOME",
  "CLINE_DIR",
  "CLINE_DATA_DIR",
  "OPENCODE_DB",
  "PI_CODING_AGENT_SESSION_DIR",
  "QWEN_RUNTIME_DIR",
  "CURSOR_CONFIG_DIR",
  "CURSOR_DATA_DIR",
  "DO_NOT_TRACK",
];

const codexHome = (env: Env): string => env.CODEX_HOME || join(homeFolder(env), ".codex");

const hook = (target: InstallTarget, event: string, shape?: Partial<HookShape>): ClientSetting => ({
  ...hookSetting(target, { client: CODEX, event, ...shape }),
  keepsPlace: true,
});

/** Codex asks before each call of a tool that writes. */
const permissionSetting = (tool: string): ClientSetting => ({
  kind: "permission",
  label: `allow rule: ${tool}`,
  path: ["mcp_servers", SERVER_NAME, "tools"],
  key: tool,
  value: { approval_mode: "approve" },
  isOurs: (found) => asObject(found).approval_mode === "approve",
});

const NOT_JSON = "has comments, trailing commas or a byte order mark, so Codex ignores all of it";

function obstacle({ features, mcp_servers }: JsonObject): string | undefined {
  if (asObject(features).hooks === false) return "sets features.hooks to false";
  return asObject(asObject(mcp_servers)[SERVER_NAME]).enabled === false
    ? "disables Lorepin's server"
    : undefined;
}

function settingsFiles(target: InstallTarget): SettingsFile[] {
  const { env, root, tools } = target;
  const folder = root ? join(root, ".codex") : codexHome(env);
  const hooksFile = join(folder, "hooks.json");
  const server = serverSetting(target, { under: "mcp_servers", more: { env_vars: FORWARDED_VARIABLES } });
  const hooks = [
    hook(target, "SessionStart"),
    hook(target, "Stop"),
    hook(target, "SessionEnd", { more: { timeout: END_TIMEOUT } }),
    hook(target, "PostToolUse", { matcher: CUE_TOOLS }),
    hook(target, "UserPromptSubmit", { isNewer: true }),
    hook(target, "SubagentStart", { isNewer: true }),
    hook(target, "PreToolUse", { matcher: CUE_TOOLS, isNewer: true }),
  ];
  // In a linked worktree, Codex records trust under the path of the main checkout's file.
  const location = root === undefined ? undefined : locate(root);
  const knownAs = location ? join(mainCheckout(location).root, ".codex", "hooks.json") : hooksFile;
  return [
    { file: hooksFile, settings: hooks, obstacle: (_data, text) => problemUnlessPlainJson(text, NOT_JSON) },
    ...(root ? [{ file: join(folder, "config.toml"), settings: [server] }] : []),
    {
      file: join(codexHome(env), "config.toml"),
      settings: root ? [] : [server, ...tools.map(permissionSetting)],
      obstacle,
      needsManualStep: (config, written) =>
        hooks.some((it) => isHookUntrusted(it, { config, written, file: knownAs })),
    },
  ];
}

/** The days, newest first. They start with tomorrow, in case a fast clock has filed conversations there. */
const daysSince = (since: number): string[] =>
  Array.from({ length: (Date.now() - since) / DAY_MS + 2 }, (_, back) =>
    localTime(Date.now() - (back - 1) * DAY_MS).slice(0, 10),
  );

/** Codex files the transcripts of all projects together: by day, or in one folder once they are archived. */
function rolloutFolders(env: Env, since?: number): string[] {
  const sessions = join(codexHome(env), "sessions");
  const archive = join(codexHome(env), "archived_sessions");
  watch(archive);
  const changedAt = ifExists(() => statSync(archive, { throwIfNoEntry: false }))?.mtimeMs ?? 0;
  const archived = changedAt > (since ?? 0) ? [archive] : [];
  if (!exists(sessions)) return archived;
  if (since) return [...daysSince(since).map((day) => join(sessions, ...day.split("-"))), ...archived];
  const entries = readdirSync(sessions, { recursive: true, withFileTypes: true });
  return [
    ...new Set(entries.filter((entry) => entry.isFile()).map((entry) => entry.parentPath)),
    ...archived,
  ];
}

export const codex: Client = {
  id: CODEX,
  name: "Codex",
  program: "codex",
  folders: (env) => [codexHome(env)],
  // Codex gives a server none of its environment, and names the conversation in each call instead.
  detection: {
    agentVariables: ["CODEX_THREAD_ID", "CODEX_SANDBOX"],
    sessionVariable: "CODEX_THREAD_ID",
    sessionMetaKey: "threadId",
  },
  transcriptReader: codexReader,
  settingsFiles,
  manualStep: {
    user: "Codex skips new or changed hooks until you trust them: start `codex`, and type /hooks.",
    project: "Each of you has to trust the project in Codex, and then its hooks under /hooks.",
  },
  findTranscripts: (env, _roots, since) =>
    rolloutFolders(env, since).flatMap((folder) => filesIn(folder, /\.jsonl(?:\.zst)?$/)),
};

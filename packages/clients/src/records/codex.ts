import { readdirSync } from "node:fs";
import { join } from "node:path";
import { DAY_MS, type Env, homeFolder, ifExists, localTime, locate, mainCheckout } from "@lorepin/core-store";
import type { Client, Setting, SettingsFile, Target } from "../client.ts";
import { type Fields, fields } from "../fields.ts";
import { isTrusted } from "./codex-trust.ts";
import { HOOK_TIMEOUT, hookSetting, SERVER, serverSetting, unlessPlainJson } from "./entries.ts";

const ID = "codex";
/** Codex warns of any more. */
const END_TIMEOUT = 3;
/** A server gets next to none of the environment, and needs these to find the user's files. */
const PASSED_ON = [
  "XDG_CONFIG_HOME",
  "XDG_DATA_HOME",
  "CLAUDE_CONFIG_DIR",
  "CODEX_HOME",
  "GEMINI_CLI_HOME",
  "DO_NOT_TRACK",
];

const codexHome = (env: Env): string => env.CODEX_HOME || join(homeFolder(env), ".codex");

const hook = (target: Target, event: string, { timeout = HOOK_TIMEOUT, matcher = "" } = {}): Setting => ({
  ...hookSetting(target, { client: ID, event, matcher, more: { timeout }, isGrouped: true }),
  keepsPlace: true,
});

/** Codex asks before each call of a tool that writes. */
const permissionSetting = (tool: string): Setting => ({
  kind: "permission",
  label: `allow rule: ${tool}`,
  path: ["mcp_servers", SERVER, "tools"],
  key: tool,
  value: { approval_mode: "approve" },
  isOurs: (found) => fields(found).approval_mode === "approve",
  update: (found) => found,
});

const NOT_JSON = "has comments, trailing commas or a byte order mark, so Codex ignores all of it";

function obstacle({ features, mcp_servers }: Fields): string | undefined {
  if (fields(features).hooks === false) return "sets features.hooks to false";
  return fields(fields(mcp_servers)[SERVER]).enabled === false ? "disables Lorepin's server" : undefined;
}

function settingsFiles(target: Target): SettingsFile[] {
  const { env, root, tools } = target;
  const folder = root ? join(root, ".codex") : codexHome(env);
  const hooksFile = join(folder, "hooks.json");
  const server = serverSetting(target, { under: "mcp_servers", more: { env_vars: PASSED_ON } });
  const hooks = [
    hook(target, "SessionStart"),
    hook(target, "Stop"),
    hook(target, "SessionEnd", { timeout: END_TIMEOUT }),
    hook(target, "PostToolUse", { matcher: `Bash|apply_patch|mcp__${SERVER}__read` }),
  ];
  // From a linked worktree, Codex goes by the main checkout's file.
  const location = root === undefined ? undefined : locate(root);
  const knownAs = location ? join(mainCheckout(location).root, ".codex", "hooks.json") : hooksFile;
  return [
    { file: hooksFile, settings: hooks, obstacle: (_data, text) => unlessPlainJson(text, NOT_JSON) },
    ...(root ? [{ file: join(folder, "config.toml"), settings: [server] }] : []),
    {
      file: join(codexHome(env), "config.toml"),
      settings: root ? [] : [server, ...tools.map(permissionSetting)],
      obstacle,
      awaitsStep: (config, written) => !isTrusted(hooks[0] as Setting, { config, written, file: knownAs }),
    },
  ];
}

/** Newest first, and from tomorrow on, where a clock that ran ahead has put its conversations. */
const daysSince = (since: number): string[] =>
  Array.from({ length: (Date.now() - since) / DAY_MS + 2 }, (_, back) =>
    localTime(Date.now() - (back - 1) * DAY_MS).slice(0, 10),
  );

export const codex: Client = {
  id: ID,
  name: "Codex",
  program: "codex",
  folders: (env) => [codexHome(env)],
  settingsFiles,
  step: {
    user: "Codex skips new or changed hooks until you trust them: start `codex`, and type /hooks.",
    project: "Each of you has to trust the project in Codex, and then its hooks under /hooks.",
  },
  // Rollouts of all projects are filed together, by day.
  transcriptFolders(env, _roots, since) {
    const sessions = join(codexHome(env), "sessions");
    if (since) return daysSince(since).map((day) => join(sessions, ...day.split("-")));
    const entries = ifExists(() => readdirSync(sessions, { recursive: true, withFileTypes: true })) ?? [];
    return [...new Set(entries.filter((entry) => entry.isFile()).map((entry) => entry.parentPath))];
  },
};

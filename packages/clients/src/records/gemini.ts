import { readdirSync, readFileSync } from "node:fs";
import { join, sep } from "node:path";
import { type Env, homeFolder, ifExists } from "@lorepin/core-store";
import type { Client, Setting, SettingsFile, Target } from "../client.ts";
import { fields, HOOK_TIMEOUT, hookSetting, SERVER, serverSetting } from "./entries.ts";

const ID = "gemini";
const CUED = `^(read_file|replace|write_file|run_shell_command|mcp_${SERVER}_read)$`;

const geminiHome = (env: Env): string => join(env.GEMINI_CLI_HOME || homeFolder(env), ".gemini");

/** Its timeouts are in milliseconds. */
const hook = (target: Target, event: string, matcher?: string): Setting =>
  hookSetting(target, {
    client: ID,
    event,
    matcher,
    more: { name: SERVER, timeout: HOOK_TIMEOUT * 1000 },
    isGrouped: true,
  });

const settingsFiles = (target: Target): SettingsFile[] => [
  {
    file: join(target.root ? join(target.root, ".gemini") : geminiHome(target.env), "settings.json"),
    settings: [
      ...["SessionStart", "AfterAgent", "SessionEnd"].map((event) => hook(target, event)),
      hook(target, "AfterTool", CUED),
      serverSetting(target, { under: "mcpServers" }),
    ],
    obstacle: ({ hooksConfig }) =>
      fields(hooksConfig).enabled === false ? "sets hooksConfig.enabled to false" : undefined,
  },
];

const STEP = "Gemini CLI starts servers only in a folder that you have told it to trust.";

export const gemini: Client = {
  id: ID,
  name: "Gemini CLI",
  program: "gemini",
  folders: (env) => [geminiHome(env)],
  settingsFiles,
  step: { user: STEP, project: STEP },
  namesNoBranch: true,
  // It has a folder for each that it was started in, with a file that names that one.
  transcriptFolders(env, roots) {
    const tmp = join(geminiHome(env), "tmp");
    const isOurs = (name: string): boolean => {
      const startedIn = ifExists(() => readFileSync(join(tmp, name, ".project_root"), "utf8").trim());
      return roots.some((root) => `${startedIn}${sep}`.startsWith(root + sep));
    };
    return (ifExists(() => readdirSync(tmp)) ?? []).filter(isOurs).map((name) => join(tmp, name, "chats"));
  },
};

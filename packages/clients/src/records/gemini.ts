import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type Env, homeFolder, ifExists, ifReachable, isWithin } from "@lorepin/core-store";
import type { Client, Setting, SettingsFile, Target } from "../client.ts";
import { type Fields, fields } from "../fields.ts";
import { HOOK_TIMEOUT, hookSetting, SERVER, serverSetting } from "./entries.ts";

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

const names = (list: unknown): boolean => Array.isArray(list) && list.includes(SERVER);

function obstacle({ hooksConfig, mcp }: Fields, text: string): string | undefined {
  // Strings and comments are matched, so that a comma inside one is passed over.
  const code = text.replace(/"(?:\\.|[^"\\])*"|\/\/.*|\/\*[\s\S]*?\*\//g, (it) =>
    it.startsWith('"') ? '""' : "",
  );
  if (/,\s*[}\]]/.test(code)) return "has a trailing comma, with which Gemini CLI does not start";
  if (fields(hooksConfig).enabled === false) return "sets hooksConfig.enabled to false";
  if (names(fields(hooksConfig).disabled)) return "has lorepin in hooksConfig.disabled";
  return names(fields(mcp).excluded) ? "has lorepin in mcp.excluded" : undefined;
}

const settingsFiles = (target: Target): SettingsFile[] => [
  {
    file: join(target.root ? join(target.root, ".gemini") : geminiHome(target.env), "settings.json"),
    settings: [
      ...["SessionStart", "AfterAgent", "SessionEnd"].map((event) => hook(target, event)),
      hook(target, "AfterTool", CUED),
      serverSetting(target, { under: "mcpServers" }),
    ],
    obstacle,
  },
];

/** A folder that this user cannot read, as `sudo gemini` leaves it, holds no conversation of theirs. */
const markIn = (folder: string): string | undefined =>
  ifReachable(() => readFileSync(join(folder, ".project_root"), "utf8").trim());

const STEP = "Gemini CLI starts servers only in a folder that you have told it to trust.";

export const gemini: Client = {
  id: ID,
  name: "Gemini CLI",
  program: "gemini",
  folders: (env) => [geminiHome(env)],
  settingsFiles,
  step: { user: STEP, project: `${STEP} It reads this file only when started in the project's root.` },
  namesNoBranch: true,
  // It has a folder for each that it was started in, with a file that names that one.
  transcriptFolders(env, roots) {
    const tmp = join(geminiHome(env), "tmp");
    const isOurs = (name: string): boolean => {
      const startedIn = markIn(join(tmp, name));
      return roots.some((root) => startedIn && isWithin(root, startedIn));
    };
    return (ifExists(() => readdirSync(tmp)) ?? []).filter(isOurs).map((name) => join(tmp, name, "chats"));
  },
};

import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Env, homeFolder } from "@lorepin/core-store";
import type { Client, SettingsFile, Target } from "../client.ts";
import { HOOK_TIMEOUT, hookSetting, SERVER, serverSetting, WORKSPACE_FOLDER } from "./entries.ts";

const ID = "vscode";

/** Of the stable release, of Insiders, and of the server that a remote window starts here. */
function profiles(env: Env): string[] {
  const home = homeFolder(env);
  const usual: Partial<Record<NodeJS.Platform, string>> = {
    win32: env.APPDATA,
    darwin: join(home, "Library", "Application Support"),
  };
  const base = usual[process.platform] ?? (env.XDG_CONFIG_HOME || join(home, ".config"));
  return [join(base, "Code"), join(base, "Code - Insiders"), join(home, ".vscode-server", "data")];
}

function serverFiles({ env, root }: Target): string[] {
  if (root) return [join(root, ".vscode", "mcp.json")];
  const found = profiles(env).filter(existsSync);
  return (found.length > 0 ? found : profiles(env).slice(0, 1)).map((it) => join(it, "User", "mcp.json"));
}

function settingsFiles(target: Target): SettingsFile[] {
  const { env, root } = target;
  const hooksFolder = root
    ? join(root, ".github", "hooks")
    : join(env.COPILOT_HOME || join(homeFolder(env), ".copilot"), "hooks");
  // Its local agent has no event for a conversation's end, and takes no notice of matchers.
  const hooks = ["SessionStart", "PostToolUse"].map((event) =>
    hookSetting(target, { client: ID, event, more: { timeout: HOOK_TIMEOUT }, isGrouped: false }),
  );
  const server = serverSetting(target, {
    under: "servers",
    more: { type: "stdio" },
    projectArgs: ["-C", WORKSPACE_FOLDER],
  });
  return [
    { file: join(hooksFolder, `${SERVER}.json`), settings: hooks },
    ...serverFiles(target).map((file) => ({ file, settings: [server] })),
  ];
}

const STEP = "VS Code asks whether you trust the server when it first starts it.";

export const vscode: Client = {
  id: ID,
  name: "VS Code",
  program: "code",
  folders: profiles,
  settingsFiles,
  step: { user: STEP, project: STEP },
};

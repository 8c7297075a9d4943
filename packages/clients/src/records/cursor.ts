import { join } from "node:path";
import { homeFolder } from "@lorepin/core-store";
import type { Client, Setting, SettingsFile, Target } from "../client.ts";
import { HOOK_TIMEOUT, hookSetting, serverSetting, WORKSPACE_FOLDER } from "./entries.ts";

const ID = "cursor";

const VERSION: Setting = {
  kind: "frame",
  label: "the file's version",
  path: [],
  key: "version",
  value: 1,
  isOurs: () => true,
  update: (found) => found,
};

const hook = (target: Target, event: string, matcher?: string): Setting =>
  hookSetting(target, { client: ID, event, matcher, more: { timeout: HOOK_TIMEOUT }, isGrouped: false });

function settingsFiles(target: Target): SettingsFile[] {
  const folder = join(target.root ?? homeFolder(target.env), ".cursor");
  const hooks = [
    hook(target, "sessionStart"),
    hook(target, "sessionEnd"),
    hook(target, "postToolUse", "Shell|Read|Write|MCP:read"),
    hook(target, "postToolUseFailure", "Shell"),
  ];
  const server = { under: "mcpServers", more: { type: "stdio" }, projectArgs: ["-C", WORKSPACE_FOLDER] };
  return [
    { file: join(folder, "hooks.json"), settings: [VERSION, ...hooks] },
    { file: join(folder, "mcp.json"), settings: [serverSetting(target, server)] },
  ];
}

export const cursor: Client = {
  id: ID,
  name: "Cursor",
  program: "cursor",
  folders: (env) => [join(homeFolder(env), ".cursor")],
  settingsFiles,
  step: { project: "Cursor runs these only in a workspace that you trust." },
};

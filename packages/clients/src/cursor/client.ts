import { join } from "node:path";
import { homeFolder } from "@lorepin/core-store/internal";
import type { Client } from "../client.ts";
import { editorServerSetting, hookSetting } from "../settings/hook-and-server.ts";
import type { ClientSetting, InstallTarget, SettingsFile } from "../settings/setting.ts";
import { findConversations } from "./find.ts";
import { CURSOR } from "./hooks.ts";
import { cursorReader } from "./transcript.ts";

const VERSION: ClientSetting = {
  kind: "frame",
  label: "the file's version",
  path: [],
  key: "version",
  value: 1,
  isOurs: () => true,
};

const hook = (target: InstallTarget, event: string, matcher?: string): ClientSetting =>
  hookSetting(target, { client: CURSOR, event, matcher, isFlat: true });

function settingsFiles(target: InstallTarget): SettingsFile[] {
  const folder = join(target.root ?? homeFolder(target.env), ".cursor");
  const hooks = [
    hook(target, "sessionStart"),
    hook(target, "sessionEnd"),
    hook(target, "postToolUse", "Shell|Read|Write|MCP:read"),
    hook(target, "postToolUseFailure", "Shell"),
    // Only some releases, such as 3.20, pass this hook's output on to the model.
    { ...hook(target, "beforeSubmitPrompt"), isNewer: true },
  ];
  return [
    { file: join(folder, "hooks.json"), settings: [VERSION, ...hooks] },
    { file: join(folder, "mcp.json"), settings: [editorServerSetting(target, "mcpServers")] },
  ];
}

export const cursor: Client = {
  id: CURSOR,
  name: "Cursor",
  program: "cursor",
  folders: (env) => [join(homeFolder(env), ".cursor")],
  detection: { agentVariables: ["CURSOR_AGENT"], mcpName: "cursor-vscode" },
  findTranscripts: findConversations,
  transcriptReader: cursorReader,
  namesNoBranch: true,
  hasRoughTimes: true,
  settingsFiles,
  manualStep: { project: "Cursor runs these only in a workspace that you trust." },
};

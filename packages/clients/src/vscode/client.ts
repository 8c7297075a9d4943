import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Env } from "@lorepin/core-store";
import { homeFolder } from "@lorepin/core-store/internal";
import type { Client } from "../client.ts";
import { editorServerSetting, hookSetting, SERVER_NAME } from "../settings/hook-and-server.ts";
import type { ClientSetting, InstallTarget, SettingsFile } from "../settings/setting.ts";
import { VSCODE } from "./hooks.ts";
import { chatsIn, vscodeReader } from "./transcript.ts";
import { applicationData, workspacesNear } from "./workspaces.ts";

/** The profile folders of the stable release, of Insiders, and of the server that a remote window starts. */
function profiles(env: Env): string[] {
  const [home, base] = [homeFolder(env), applicationData(env)];
  return [join(base, "Code"), join(base, "Code - Insiders"), join(home, ".vscode-server", "data")];
}

function serverFiles({ env, root }: InstallTarget): string[] {
  if (root) return [join(root, ".vscode", "mcp.json")];
  const found = profiles(env).filter(existsSync);
  return (found.length > 0 ? found : profiles(env).slice(0, 1)).map((it) => join(it, "User", "mcp.json"));
}

function settingsFiles(target: InstallTarget): SettingsFile[] {
  const { env, root } = target;
  const hooksFolder = root
    ? join(root, ".github", "hooks")
    : join(env.COPILOT_HOME || join(homeFolder(env), ".copilot"), "hooks");
  // VS Code's local agent has no event for a conversation's end, and ignores matchers.
  // It gets no hook before a tool: in a Copilot session, one that cannot be started denies every call.
  const hook = (event: string, isNewer = false): ClientSetting =>
    hookSetting(target, { client: VSCODE, event, isFlat: true, isNewer });
  const hooks = [
    hook("SessionStart"),
    hook("PostToolUse"),
    hook("UserPromptSubmit", true),
    hook("SubagentStart", true),
  ];
  return [
    { file: join(hooksFolder, `${SERVER_NAME}.json`), settings: hooks },
    ...serverFiles(target).map((file) => ({ file, settings: [editorServerSetting(target, "servers")] })),
  ];
}

const STEP = "VS Code asks whether you trust the server when it first starts it.";

export const vscode: Client = {
  id: VSCODE,
  name: "VS Code",
  program: "code",
  folders: profiles,
  detection: { agentVariables: ["COPILOT_AGENT"] },
  findTranscripts: (env, roots, since) =>
    profiles(env)
      .flatMap((profile) => workspacesNear(profile, roots, since !== undefined))
      .flatMap(chatsIn),
  transcriptReader: vscodeReader,
  namesNoBranch: true,
  hasRoughTimes: true,
  settingsFiles,
  manualStep: { user: STEP, project: STEP },
};

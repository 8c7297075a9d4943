import { join } from "node:path";
import type { Env } from "@lorepin/core-store";
import { homeFolder } from "@lorepin/core-store/internal";
import type { Client } from "../client.ts";
import { hookSetting, SERVER_NAME, serverSetting } from "../settings/hook-and-server.ts";
import type { InstallTarget, SettingsFile } from "../settings/setting.ts";
import { findInFolders } from "../transcripts/indexed.ts";
import { COPILOT } from "./hooks.ts";
import { copilotReader } from "./transcript.ts";

/** There is no hook before a tool: one that cannot be started would deny every call. */
const EVENTS = ["SessionStart", "UserPromptSubmit", "SubagentStart", "Stop", "SessionEnd"];
const CUE_TOOLS = `Bash|Read|Edit|Write|powershell|apply_patch|${SERVER_NAME}-read`;

const copilotHome = (env: Env): string => env.COPILOT_HOME || join(homeFolder(env), ".copilot");
const sessionsFolder = (env: Env): string => join(copilotHome(env), "session-state");
const transcriptOf = (env: Env, id: string): string => join(sessionsFolder(env), id, "events.jsonl");

/** VS Code's hooks are in the same folders, so these have a file of their own, and either can be removed alone. */
function settingsFiles(target: InstallTarget): SettingsFile[] {
  const { env, root } = target;
  const folder = root ? join(root, ".github") : copilotHome(env);
  const hooks = [
    ...EVENTS.map((event) => hookSetting(target, { client: COPILOT, event, isFlat: true })),
    hookSetting(target, { client: COPILOT, event: "PostToolUse", isFlat: true, matcher: CUE_TOOLS }),
  ];
  const server = serverSetting(target, { under: "mcpServers", more: { tools: ["*"] } });
  return [
    { file: join(folder, "hooks", `${SERVER_NAME}-${COPILOT}.json`), settings: hooks },
    { file: join(folder, root ? "mcp.json" : "mcp-config.json"), settings: [server] },
  ];
}

export const copilot: Client = {
  id: COPILOT,
  name: "Copilot CLI",
  program: "copilot",
  // Connecting VS Code creates the folder itself.
  folders: (env) => [sessionsFolder(env)],
  detection: { agentVariables: ["COPILOT_CLI"], sessionVariable: "COPILOT_AGENT_SESSION_ID" },
  settingsFiles,
  manualStep: { project: "Copilot CLI uses these only in a folder that you have told it to trust." },
  transcriptReader: copilotReader,
  // It names the branch only when it starts.
  namesNoBranch: true,
  losesBriefOnResume: true,
  transcriptOf,
  findTranscripts(env, roots, since) {
    const index = {
      database: join(copilotHome(env), "session-store.db"),
      select: "SELECT id, cwd FROM sessions",
      folder: sessionsFolder(env),
      transcriptOf: (id: string) => transcriptOf(env, id),
    };
    return findInFolders(index, roots, since);
  },
};

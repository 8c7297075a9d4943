import { join } from "node:path";
import { homeFolder } from "@lorepin/core-store/internal";
import type { Client } from "../client.ts";
import {
  claudeConfigFolder,
  claudeCurrentFolder,
  claudeMemoryFolders,
  findClaudeTranscripts,
} from "./folders.ts";
import { CLAUDE_CODE } from "./hooks.ts";
import { claudeSettingsFiles, whyNotServed } from "./settings.ts";
import { claudeCodeReader } from "./transcript.ts";

export const claudeCode: Client = {
  id: CLAUDE_CODE,
  name: "Claude Code",
  program: "claude",
  folders: (env) => [claudeConfigFolder(env), join(homeFolder(env), ".claude.json")],
  detection: {
    agentVariables: ["CLAUDE_CODE_CHILD_SESSION", "CLAUDE_CODE_SESSION_ID"],
    terminalVariable: "CLAUDECODE",
    aiAgentPrefix: "claude-code",
    mcpName: "claude-code",
    sessionVariable: "CLAUDE_CODE_SESSION_ID",
    pidVariable: "CLAUDE_PID",
    currentFolder: claudeCurrentFolder,
  },
  findTranscripts: findClaudeTranscripts,
  transcriptReader: claudeCodeReader,
  memoryFolders: claudeMemoryFolders,
  settingsFiles: claudeSettingsFiles,
  whyNotServed,
  supportsExtras: true,
  manualStep: {
    project:
      "Claude Code asks each of you once to approve the server, and runs these hooks only when started in the project's root.",
  },
};

// The only file that lists the clients. There are several lists so that each hook bundle holds only what it runs.

import { claudeCode } from "../claude-code/client.ts";
import { claudeCodeExclusions } from "../claude-code/exclusions.ts";
import { CLAUDE_CODE, claudeCodeDialect } from "../claude-code/hooks.ts";
import { claudeTypedText } from "../claude-code/prompt.ts";
import type { Client, InstructionFiles } from "../client.ts";
import { cline } from "../cline/client.ts";
import { clineDialect } from "../cline/hooks.ts";
import { clineTypedText } from "../cline/prompt.ts";
import { codex } from "../codex/client.ts";
import { codexDialect } from "../codex/hooks.ts";
import { codexTypedText } from "../codex/prompt.ts";
import { copilot } from "../copilot/client.ts";
import { copilotDialect } from "../copilot/hooks.ts";
import { cursor } from "../cursor/client.ts";
import { cursorExclusions } from "../cursor/exclusions.ts";
import { cursorDialect } from "../cursor/hooks.ts";
import type { ExclusionSource } from "../exclusions/rules.ts";
import { gemini } from "../gemini/client.ts";
import { geminiExclusions } from "../gemini/exclusions.ts";
import { geminiDialect } from "../gemini/hooks.ts";
import { geminiTypedText } from "../gemini/prompt.ts";
import type { HookDialect } from "../hooks/event.ts";
import { opencode } from "../opencode/client.ts";
import { opencodeDialect } from "../opencode/hooks.ts";
import { opencodeTypedText } from "../opencode/prompt.ts";
import { pi } from "../pi/client.ts";
import { piDialect } from "../pi/hooks.ts";
import { piTypedText } from "../pi/prompt.ts";
import { qwen } from "../qwen/client.ts";
import { qwenExclusions } from "../qwen/exclusions.ts";
import { qwenDialect } from "../qwen/hooks.ts";
import { vscode } from "../vscode/client.ts";
import { vscodeDialect } from "../vscode/hooks.ts";

/** Every supported coding agent, in the order in which they are shown. */
export const CLIENTS: Client[] = [
  claudeCode,
  codex,
  cursor,
  vscode,
  gemini,
  opencode,
  copilot,
  pi,
  qwen,
  cline,
];

/** The first whose `isSender` accepts an input reads it. */
export const HOOK_DIALECTS: HookDialect[] = [
  claudeCodeDialect,
  codexDialect,
  cursorDialect,
  copilotDialect,
  vscodeDialect,
  geminiDialect,
  opencodeDialect,
  piDialect,
  qwenDialect,
  clineDialect,
];

/** For clients that also write in the user's name: the part of a prompt that the user typed, which may be none. */
export const TYPED_TEXT: Record<string, (prompt: string) => string> = {
  "claude-code": claudeTypedText,
  codex: codexTypedText,
  gemini: geminiTypedText,
  opencode: opencodeTypedText,
  pi: piTypedText,
  cline: clineTypedText,
};

/** Only for clients that let the user hide files from the agent. */
export const EXCLUSION_SOURCES: ExclusionSource[] = [
  claudeCodeExclusions,
  cursorExclusions,
  geminiExclusions,
  qwenExclusions,
];

/** The instruction files that each client loads from a repository's root with its default settings. */
export const INSTRUCTION_FILES: Record<string, InstructionFiles> = {
  "claude-code": {
    always: ["CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md"],
    otherwise: "AGENTS.md",
    followsImports: true,
  },
  codex: { always: ["AGENTS.md"] },
  cursor: { always: ["AGENTS.md"] },
  vscode: { always: ["AGENTS.md", "CLAUDE.md", ".github/copilot-instructions.md"] },
  gemini: { always: ["GEMINI.md"], followsImports: true },
  opencode: { always: ["AGENTS.md"], otherwise: "CLAUDE.md" },
  copilot: { always: ["AGENTS.md", "CLAUDE.md", "GEMINI.md", ".github/copilot-instructions.md"] },
  pi: { always: ["AGENTS.md"], otherwise: "CLAUDE.md" },
  qwen: { always: ["AGENTS.md", "QWEN.md"] },
  cline: { always: ["AGENTS.md"] },
};

/** The client of a hook command that names none. */
export const DEFAULT_HOOK_CLIENT: string = CLAUDE_CODE;

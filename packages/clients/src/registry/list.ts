// The only file that lists the clients. There are several lists so that each hook bundle holds only what it runs.

import { claudeCode } from "../claude-code/client.ts";
import { claudeCodeExclusions } from "../claude-code/exclusions.ts";
import { CLAUDE_CODE, claudeCodeDialect } from "../claude-code/hooks.ts";
import { claudeTypedText } from "../claude-code/prompt.ts";
import type { Client } from "../client.ts";
import { codex } from "../codex/client.ts";
import { codexDialect } from "../codex/hooks.ts";
import { codexTypedText } from "../codex/prompt.ts";
import { cursor } from "../cursor/client.ts";
import { cursorExclusions } from "../cursor/exclusions.ts";
import { cursorDialect } from "../cursor/hooks.ts";
import type { ExclusionSource } from "../exclusions/rules.ts";
import { gemini } from "../gemini/client.ts";
import { geminiExclusions } from "../gemini/exclusions.ts";
import { geminiDialect } from "../gemini/hooks.ts";
import { geminiTypedText } from "../gemini/prompt.ts";
import type { HookDialect } from "../hooks/event.ts";
import { vscode } from "../vscode/client.ts";
import { vscodeDialect } from "../vscode/hooks.ts";

/** Every supported coding agent, in the order in which they are shown. */
export const CLIENTS: Client[] = [claudeCode, codex, cursor, vscode, gemini];

export const HOOK_DIALECTS: HookDialect[] = [
  claudeCodeDialect,
  codexDialect,
  cursorDialect,
  vscodeDialect,
  geminiDialect,
];

/** For clients that also write in the user's name: the part of a prompt that the user typed, which may be none. */
export const TYPED_TEXT: Record<string, (prompt: string) => string> = {
  "claude-code": claudeTypedText,
  codex: codexTypedText,
  gemini: geminiTypedText,
};

/** Only for clients that let the user hide files from the agent. */
export const EXCLUSION_SOURCES: ExclusionSource[] = [
  claudeCodeExclusions,
  cursorExclusions,
  geminiExclusions,
];

/** The client of a hook command that names none. */
export const DEFAULT_HOOK_CLIENT: string = CLAUDE_CODE;

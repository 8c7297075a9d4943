import type { HookDialect } from "../hooks/event.ts";
import { parseStandardEvent } from "../hooks/standard.ts";

export const CODEX = "codex";

export const codexDialect: HookDialect = {
  id: CODEX,
  parse: (payload) => parseStandardEvent(CODEX, payload),
};

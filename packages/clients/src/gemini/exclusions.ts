import { ignoreFileRules } from "../exclusions/ignore-files.ts";
import type { ExclusionSource } from "../exclusions/rules.ts";
import { GEMINI } from "./hooks.ts";

export const geminiExclusions: ExclusionSource = ignoreFileRules(GEMINI, ".geminiignore");

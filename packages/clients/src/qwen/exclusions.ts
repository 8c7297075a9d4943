import { ignoreFileRules } from "../exclusions/ignore-files.ts";
import type { ExclusionSource } from "../exclusions/rules.ts";
import { QWEN } from "./hooks.ts";

export const qwenExclusions: ExclusionSource = ignoreFileRules(QWEN, ".qwenignore");

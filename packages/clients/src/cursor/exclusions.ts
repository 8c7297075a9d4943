import { ignoreFileRules } from "../exclusions/ignore-files.ts";
import type { ExclusionSource } from "../exclusions/rules.ts";
import { CURSOR } from "./hooks.ts";

export const cursorExclusions: ExclusionSource = ignoreFileRules(CURSOR, ".cursorignore");

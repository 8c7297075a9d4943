import { posix } from "node:path";
import { languageOf } from "../../languages/registry.ts";
import { c, csharp, dart, java, php } from "./c-style.ts";
import type { Dialect } from "./dialect.ts";
import { go } from "./go.ts";
import { kotlin, ruby, rust, shell, swift } from "./keyword-style.ts";
import { python } from "./python.ts";
import { script } from "./script.ts";

const DIALECTS: Record<string, Dialect> = {
  javascript: script,
  typescript: script,
  python,
  go,
  java,
  kotlin,
  "c#": csharp,
  c,
  "c++": c,
  dart,
  php,
  rust,
  swift,
  ruby,
  shell,
};

/** Files that need another dialect than their language's, or that have no grammar but share names with those that do. */
const BY_EXTENSION: Record<string, Dialect> = {
  // In Svelte, `$count` reads the store `count`.
  ".svelte": { ...script, affixes: undefined },
  ".vue": { ...script, hasMarkup: true },
  ".groovy": java,
  ".scala": kotlin,
  ".m": c,
  ".mm": c,
  ".cu": c,
};

/** Returns `undefined` for a file that is in none of these languages. */
export const dialectOf = (path: string, text?: string): Dialect | undefined =>
  BY_EXTENSION[posix.extname(path)] ?? DIALECTS[languageOf(path, text)?.name ?? ""];

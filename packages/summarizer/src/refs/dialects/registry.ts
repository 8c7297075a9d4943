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
  vue: script,
  astro: script,
  // In Svelte, `$count` reads the store `count`.
  svelte: { ...script, affixes: undefined },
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

/** Returns `undefined` for a file that is not in one of the languages that Lorepin parses. */
export const dialectOf = (path: string, text?: string): Dialect | undefined =>
  DIALECTS[languageOf(path, text)?.name ?? ""];

import { readFileSync, statSync } from "node:fs";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { findNodeAtLocation, getNodeValue } from "jsonc-parser";
import * as z from "zod/mini";
import { type Config, DEFAULT_CONFIG } from "./config-files.ts";
import { LorepinError } from "./errors.ts";
import { lineAt, parseJsonc } from "./jsonc.ts";

const MAX_BYTES = 1024 * 1024;
const error = "a whole number from 1000 to 4000";

const briefSettings = z.object(
  { maxCharacters: z.optional(z.int({ error }).check(z.gte(1000, { error }), z.lte(4000, { error }))) },
  { error: "an object" },
);
const settings = z.object({ $schema: z.optional(z.unknown()), brief: z.optional(briefSettings) });

const strangers = (value: object | undefined, known: object, prefix = ""): string[] =>
  Object.keys(value ?? {}).flatMap((key) => (Object.hasOwn(known, key) ? [] : [prefix + key]));

function readText(file: string): string {
  const stats = statSync(file);
  if (stats.isFile() && stats.size <= MAX_BYTES) return legacyHookDecode(readFileSync(file), "utf-8");
  throw new LorepinError("BAD_FILE", `${file} is not a file of at most 1 MB.`, {
    hint: "Replace or remove it.",
  });
}

function readOne(file: string): { values: z.output<typeof settings>; unknown: string[] } {
  const text = readText(file);
  const tree = parseJsonc(text, file);
  if (!tree) return { values: {}, unknown: [] };
  const raw = getNodeValue(tree);
  const parsed = settings.safeParse(raw);
  if (parsed.success) {
    const unknown = [
      ...strangers(raw, settings.shape),
      ...strangers(raw.brief, briefSettings.shape, "brief."),
    ];
    return { values: parsed.data, unknown: unknown.map((key) => `${key} in ${file}`) };
  }
  const { path = [], message } = parsed.error.issues[0] ?? {};
  const line = lineAt(text, findNodeAtLocation(tree, path.map(String))?.offset ?? 0);
  throw new LorepinError("BAD_FILE", `${file} has a wrong ${path.join(".")} at line ${line}.`, {
    hint: `Make it ${message}.`,
  });
}

/**
 * Merges the files in order. Unknown settings are listed rather than refused, since a teammate's newer Lorepin
 * may have written them.
 */
export function readConfig(files: string[]): { config: Config; unknown: string[] } {
  const layers = files.map(readOne);
  const brief = Object.assign({}, DEFAULT_CONFIG.brief, ...layers.map(({ values }) => values.brief));
  return { config: { brief }, unknown: layers.flatMap((layer) => layer.unknown) };
}

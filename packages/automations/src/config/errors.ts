// Errors for a wrong config file, which name the file, the line and what was probably meant.

import { LorepinError } from "@lorepin/core-store";
import { type ConfigDeclaration, clip, declarationKey, oneLine } from "@lorepin/core-store/internal";
import { closest, distance } from "fastest-levenshtein";
import * as z from "zod";

type ConfigPath = (string | number)[];

export function configError(declaration: ConfigDeclaration, path: ConfigPath, hint: string): LorepinError {
  const place = clip(oneLine([declarationKey(declaration), ...path].join(".")), 200);
  const problem = `${declaration.file} has a wrong ${place} at line ${declaration.lineOf(path)}.`;
  return new LorepinError("BAD_FILE", problem, { hint: oneLine(hint) });
}

/** Returns a sentence that names the known word nearest to the given one, or lists them if none is near. */
export function suggest(given: unknown, known: string[]): string {
  const word = clip(String(given), 100);
  const near = known.length > 0 ? closest(word, known) : undefined;
  return near && distance(word, near) <= Math.max(2, near.length / 2)
    ? `Did you mean ${near}?`
    : `Choose from ${clip(known.join(", "), 300)}.`;
}

/** Returns the placeholder that was probably meant. Other words in braces are allowed, as part of the text. */
export function misspeltPlaceholder(template: string): string | undefined {
  const words = [...template.matchAll(/\{\{ *(\w{1,20}) *\}\}/g)].map(([, word = ""]) => word);
  return ["message", "branch", "type"].find((name) =>
    words.some((word) => word !== name && distance(word.toLowerCase(), name) <= 1),
  );
}

const valueAt = (value: unknown, path: ConfigPath): unknown =>
  path.reduce((it, key) => (it as Record<string, unknown> | undefined)?.[key], value);

/** The keys that a shape allows at a place, given the types that the value has chosen on the way. */
function keysAt(shape: z.core.$ZodType, value: unknown, path: ConfigPath): string[] {
  if (shape instanceof z.ZodDefault) return keysAt(shape.unwrap(), value, path);
  if (shape instanceof z.ZodDiscriminatedUnion) {
    const chosen = (shape.options as z.ZodObject[]).find(
      (it) => it.shape.type.value === valueAt(value, ["type"]),
    );
    return chosen ? keysAt(chosen, value, path) : [];
  }
  if (!(shape instanceof z.ZodObject)) return [];
  const [key, ...rest] = path;
  return key === undefined ? Object.keys(shape.shape) : keysAt(shape.shape[key], valueAt(value, [key]), rest);
}

/** Parses a value, or throws a config error. `place` maps a path in `value` to its declaration and the path in that. */
export function parseShape<Shape extends z.ZodType>(
  shape: Shape,
  value: unknown,
  place: (path: ConfigPath) => [ConfigDeclaration, ConfigPath],
): z.output<Shape> {
  const { data, error } = shape.safeParse(value, {
    error: ({ input }) => (input === undefined ? "it is missing" : undefined),
  });
  if (!error) return data;
  // A misspelt key also makes the right one missing.
  const issue =
    error.issues.find(({ code }) => code === "unrecognized_keys") ?? (error.issues[0] as z.core.$ZodIssue);
  const path = issue.path as ConfigPath;
  if (issue.code === "unrecognized_keys") {
    const [key = ""] = issue.keys;
    throw configError(...place([...path, key]), suggest(key, keysAt(shape, value, path)));
  }
  const types = issue.code === "invalid_union" && "options" in issue && (issue.options as string[]);
  const sentence = `${issue.message[0]?.toUpperCase()}${issue.message.slice(1).replace(/\.?$/, ".")}`;
  throw configError(...place(path), types ? suggest(valueAt(value, path), types) : sentence);
}

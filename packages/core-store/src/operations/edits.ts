// Keeps one edit from overwriting another that it has not seen, and describes an edit so that it can be undone.
import * as z from "zod";
import { LorepinError } from "../errors.ts";
import { clip, oneLine } from "../text.ts";

type Fields = Record<string, unknown>;

const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a ?? null) === JSON.stringify(b ?? null);

/** A command line gives the object as JSON. Other text is left for the schema to refuse. */
function fromJson(given: unknown): unknown {
  try {
    return typeof given === "string" ? JSON.parse(given) : given;
  } catch {
    return given;
  }
}

/** The `was` field of an edit: some of these fields, with the values that the editor last saw. */
export const wasField = (...names: [string, ...string[]]): z.ZodOptional<z.ZodType<Fields>> =>
  z
    .preprocess(fromJson, z.partialRecord(z.enum(names), z.unknown()))
    .optional()
    .describe(`Refuse the change unless the fields still have these values, as in {"${names[0]}": "…"}`);

/** Throws unless `now` has each value in `was`. Call it in the transaction that writes. */
export function refuseIfChanged(subject: string, now: object, was: Fields = {}): void {
  const name = Object.keys(was).find((it) => !isSame(was[it], (now as Fields)[it]));
  if (name === undefined) return;
  const words = [(now as Fields)[name]].flat().filter((it) => typeof it === "string");
  const detail = words.length > 0 ? ` It now has the ${name} “${clip(oneLine(words.join(", ")), 300)}”.` : "";
  throw new LorepinError(
    "CHANGED_MEANWHILE",
    `${subject} was changed meanwhile, so nothing was saved.${detail}`,
    {
      hint: "Look at it again first.",
    },
  );
}

/** The fields that an edit changed, with their values before and after it. Returns `undefined` if there are none. */
export function changedFields<Item extends object>(
  before: Item,
  after: Item,
  names: readonly (keyof Item)[],
): { before: Fields; after: Fields } | undefined {
  const changed = names.filter((name) => !isSame(before[name], after[name]));
  const pick = (item: Item): Fields => Object.fromEntries(changed.map((name) => [name, item[name]]));
  return changed.length > 0 ? { before: pick(before), after: pick(after) } : undefined;
}

// Finds the one definition that a name without a file means.
import { LorepinError, refusal } from "@lorepin/core-store";
import { coversPath, oneLine, plural } from "@lorepin/core-store/internal";
import type { CodeMap } from "../code-map.ts";
import { endsInName, fullName, preferOuter } from "../outline/outline.ts";
import { listLine } from "../outline/render.ts";
import { roleOf } from "../roles.ts";
import { definitionsNamed, type PlacedSymbol } from "./definitions.ts";
import { similarNames } from "./similar.ts";

const MAX_PLACES = 8;

export interface NamedDefinition {
  path: string;
  /** Its full name. Overloads share that. */
  symbol: string;
  /** The lesser places, such as tests and nested functions, that define the name too. */
  others: string[];
}

const placeOf = ({ path, symbol }: PlacedSymbol): string => `${path}#${fullName(symbol)}`;

/** A constructor that is named after its class is read with it. */
const isConstructor = ({ symbol: { name, owner } }: PlacedSymbol): boolean => endsInName(owner ?? "", name);

/** Returns the only definition in the source below `folder`, or else the only one at all. Several are an error. */
export function definitionCalled(map: CodeMap, name: string, folder = ""): NamedDefinition | undefined {
  const all = definitionsNamed(map, name).filter(
    (it) => coversPath(folder, it.path) && (name.includes(".") || !isConstructor(it)),
  );
  const inSource = all.filter(({ path }) => roleOf(path) === "source");
  const candidates = inSource.length > 0 ? inSource : all;
  const outer = preferOuter(candidates.map(({ symbol }) => symbol));
  const isTopLevel = ({ symbol }: PlacedSymbol): number => Number(fullName(symbol) === name);
  const preferred = candidates
    .filter(({ symbol }) => outer.includes(symbol))
    .sort((a, b) => isTopLevel(b) - isTopLevel(a));
  const places = [...new Set([...preferred, ...all].map(placeOf))];
  const [first] = preferred;
  if (!first) return undefined;
  if (preferred.every((it) => placeOf(it) === placeOf(first)))
    return { path: first.path, symbol: fullName(first.symbol), others: places.slice(1) };
  const [list = ""] = listLine("Choose from", places, MAX_PLACES);
  const narrow = places.length > MAX_PLACES ? ` folder#${oneLine(name)} lists those of one folder.` : "";
  throw refusal(`${oneLine(name)} is defined in ${places.length} places.`, `${list}.${narrow}`);
}

/** `otherwise` is the next step if no defined name is near. */
export function nameNotFound(map: CodeMap, name: string, problem: string, otherwise: string): LorepinError {
  const { pending } = map.refresh;
  const near = similarNames(map, name);
  const skipped = map.unindexedCode().length;
  const hints = [
    near.length > 0 ? `Did you mean ${near.map(oneLine).join(", ")}?` : otherwise,
    ...(skipped > 0 ? [`The index leaves out ${plural(skipped, "generated or very large file")}.`] : []),
    ...(pending > 0
      ? [`The index still lacks ${plural(pending, "file")}, and the next call goes on with it.`]
      : []),
  ];
  return new LorepinError("NOT_FOUND", problem, { hint: hints.join(" ") });
}

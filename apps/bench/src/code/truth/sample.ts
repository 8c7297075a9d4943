// Draws symbols from a compiler's own definitions, and asks it for their uses.
import { hash } from "node:crypto";
import { roleOf } from "@lorepin/summarizer/internal";
import type { Compiler, Definition, Reference } from "./compiler.ts";

const SYMBOLS = 60;

export interface Line {
  path: string;
  line: number;
}

export interface TrueSymbol extends Omit<Definition, "column"> {
  /** What `refs` is asked: `path#Owner.name`, or `path:line` where that would name a member too. */
  place: string;
  /** Whether another definition in the repository has the same name. */
  isShared: boolean;
  uses: Line[];
  /** References in comments and strings, which `refs` rules out and which are not among the uses. */
  inText: Line[];
}

export interface Truth {
  files: string[];
  symbols: TrueSymbol[];
}

export const lineKey = ({ path, line }: Line): string => `${path}:${line}`;

const symbolKey = ({ path, owner, name }: Definition): string => `${path}#${owner ? `${owner}.` : ""}${name}`;

const distinctLines = (references: Reference[]): Line[] => [
  ...new Map(references.map(({ path, line }) => [lineKey({ path, line }), { path, line }])).values(),
];

/**
 * Samples symbols of the source that have a use: half of them from those with a shared name, and the rest from all.
 * A file's declarations of one name and owner are one symbol: overloads, accessors, or a type and its constant.
 */
export async function sample(compiler: Compiler, seed: string): Promise<Truth> {
  const { files } = compiler;
  const definitions: Definition[] = [];
  for (const path of files) definitions.push(...(await compiler.definitions(path)));
  const byName = Map.groupBy(definitions, ({ name }) => name);
  const candidates = Array.from(Map.groupBy(definitions, symbolKey), ([key, declarations]) => {
    const first = declarations[0] as Definition;
    const namesakes = (byName.get(first.name) ?? []).filter((other) => symbolKey(other) !== key);
    return { key, first, declarations, namesakes, order: hash("sha256", `${seed} ${key}`) };
  });
  const shuffled = new Set(
    candidates
      .filter(({ first }) => roleOf(first.path) === "source")
      .sort((a, b) => (a.order < b.order ? -1 : 1)),
  );

  const symbols: TrueSymbol[] = [];
  for (const wanted of [SYMBOLS / 2, SYMBOLS]) {
    for (const candidate of shuffled) {
      const { key, first, declarations, namesakes } = candidate;
      if (symbols.length >= wanted) break;
      if (wanted < SYMBOLS && namesakes.length === 0) continue;
      shuffled.delete(candidate);
      const found: Reference[] = [];
      for (const declaration of declarations) found.push(...(await compiler.references(declaration)));
      const covered = found.filter(({ path }) => files.includes(path));
      const uses = distinctLines(covered.filter(({ role }) => role === "use"));
      if (uses.length === 0) continue;
      const { path, line, name, owner, kind } = first;
      const place = !owner && namesakes.some((other) => other.path === path) ? lineKey(first) : key;
      const inText = distinctLines(covered.filter(({ role }) => role === "text"));
      symbols.push({ path, line, name, owner, kind, place, isShared: namesakes.length > 0, uses, inText });
    }
  }
  return { files, symbols };
}

import { posix } from "node:path";
import { termsOf } from "@lorepin/core-store/internal";
import type { CodeMap } from "../code-map.ts";
import { prominence } from "../indexing/postings.ts";
import { readSource } from "../indexing/sources.ts";
import type { PlacedSymbol } from "../names/definitions.ts";
import { withLineFeeds } from "../outline/outline.ts";
import { modulePath, roleOf } from "../roles.ts";
import { type CodeHit, excerpt, matchedSymbol, nameLine } from "./hits.ts";
import { DEFAULT_ROLE_WEIGHTS } from "./role-weights.ts";

/** Of equally prominent definitions, one in a file of its name comes first, and then the longest: the rest are often wrappers. */
function scoreOf({ path, symbol }: PlacedSymbol): number {
  const hasOwnFile = termsOf(posix.basename(modulePath(path)))[0] === termsOf(symbol.name)[0];
  const tieBreak = Number(hasOwnFile) / 2 + Math.log1p(symbol.end - symbol.start) / 20;
  return DEFAULT_ROLE_WEIGHTS[roleOf(path)] ** 2 * (1 + prominence(symbol) + tieBreak);
}

/** Makes a hit of each of the first `limit` files, with a match for every definition in it. */
export function definitionHits(map: CodeMap, definitions: PlacedSymbol[], limit: number): CodeHit[] {
  const scored = definitions.map((it) => ({ ...it, score: scoreOf(it) })).sort((a, b) => b.score - a.score);
  const files = [...Map.groupBy(scored, ({ path }) => path)].slice(0, limit).flatMap(([path, own]) => {
    const source = readSource(map.root, path);
    return typeof source === "string" ? [] : { path, own, lines: withLineFeeds(source.text).split("\n") };
  });
  const ranked = files.flatMap(({ own }) => own).sort((a, b) => b.score - a.score);
  const ranks = new Map(ranked.map((it, index) => [it, index + 1]));
  return files.map(({ path, own, lines }) => ({
    path,
    score: Number(own[0]?.score.toFixed(3)),
    purpose: map.db.outline(map.file(path)?.content ?? 0)?.purpose ?? null,
    matches: own.map((definition) => {
      const { symbol } = definition;
      const line = nameLine(symbol, lines);
      const text = excerpt(lines[line - 1] ?? "", symbol.name);
      return { rank: ranks.get(definition) ?? 0, symbol: matchedSymbol(symbol), line, text };
    }),
    matchingLines: own.length,
  }));
}

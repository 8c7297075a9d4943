import { partTerms, rarity } from "@lorepin/core-store/internal";
import type { CodeMap } from "../code-map.ts";
import { definitionTerm } from "../indexing/postings.ts";
import { isDefinition } from "../outline/outline.ts";
import { isTypoOf } from "../reading/typos.ts";

const MAX_FILES = 30;
const MAX_NAMES = 5;
/** The index holds only hashes of names, so a name of one word is corrected by trying its likely misspellings. */
const MAX_RESPELLED_LENGTH = 24;

/** The spellings with one letter left out, doubled, or swapped with the next. */
const respellings = (name: string): string[] =>
  [...name.slice(0, MAX_RESPELLED_LENGTH)].flatMap((letter, at) => {
    const [before, after] = [name.slice(0, at), name.slice(at + 1)];
    return [
      before + after,
      before + letter + letter + after,
      before + after.charAt(0) + letter + after.slice(1),
    ];
  });

/** The indexed texts that most likely define a similar name. */
function likelyContents(map: CodeMap, name: string, parts: string[]): Set<number> {
  const { db } = map;
  const total = db.contentCount();
  const scores = new Map<number, number>();
  const add = (groups: { contents: number[] }[], boost: number): void => {
    const contents = groups.flatMap((group) => group.contents);
    for (const content of contents)
      scores.set(content, (scores.get(content) ?? 0) + boost * rarity(contents.length, total));
  };
  for (const term of parts) add(db.postings(term).names, 1);
  for (const spelling of new Set([name, ...respellings(name)]))
    add(db.postings(definitionTerm(spelling)).definitions, 10);
  const best = new Set<number>();
  // A text may be an old one or another worktree's, or its file may be excluded.
  for (const [content] of [...scores].sort((a, b) => b[1] - a[1]))
    if (map.filesWith([content]).length > 0 && best.add(content).size === MAX_FILES) break;
  return best;
}

/** Lists up to five defined names that `given` may be a misspelling of, or that share most of its words. Best first. */
export function similarNames(map: CodeMap, given: string): string[] {
  const name = given.slice(given.lastIndexOf(".") + 1);
  const parts = new Set(partTerms(name));
  const similarity = (other: string): number => {
    const own = new Set(partTerms(other));
    const shared = [...own].filter((part) => parts.has(part)).length;
    return Number(isTypoOf(name, other)) + shared / Math.max(1, own.size + parts.size - shared);
  };
  const names = [...likelyContents(map, name.toLowerCase(), [...parts])]
    .flatMap((content) => map.db.outline(content)?.symbols ?? [])
    .flatMap((symbol) => (isDefinition(symbol) && symbol.kind !== "impl" ? symbol.name : []));
  return Array.from(new Set(names), (other) => ({ other, score: similarity(other) }))
    .filter(({ other, score }) => other !== given && score >= 0.5)
    .sort((a, b) => b.score - a.score)
    .slice(0, MAX_NAMES)
    .map(({ other }) => other);
}

import { partTerms, rarity } from "@lorepin/core-store/internal";
import type { CodeMap } from "../code-map.ts";
import { contentsDefining } from "../indexing/postings.ts";
import { definesName, lastPart } from "../outline/outline.ts";
import { isTypoOf } from "../reading/typos.ts";

const MAX_FILES = 30;
const MAX_NAMES = 5;
/** A longer name has several words, and is found by those that are spelt right. */
const MAX_RESPELLED_LENGTH = 14;
const LETTERS = [..."abcdefghijklmnopqrstuvwxyz"];

/** The index holds only hashes of names, so a typo is corrected by trying every spelling that is one edit away. */
const respellings = (name: string): string[] => [
  name,
  ...Array.from({ length: name.length > MAX_RESPELLED_LENGTH ? 0 : name.length + 1 }).flatMap((_, at) => {
    const [before, letter, after] = [name.slice(0, at), name.charAt(at), name.slice(at + 1)];
    return [
      before + after,
      before + after.charAt(0) + letter + after.slice(1),
      ...LETTERS.flatMap((other) => [before + other + after, before + other + letter + after]),
    ];
  }),
];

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
  add([{ contents: contentsDefining(db.store, [name, name.replaceAll("_", "")].flatMap(respellings)) }], 10);
  const best = new Set<number>();
  // A text may be an old one or another worktree's, or its file may be excluded.
  for (const [content] of [...scores].sort((a, b) => b[1] - a[1]))
    if (map.filesWith([content]).length > 0 && best.add(content).size === MAX_FILES) break;
  return best;
}

/** Lists up to five defined names that `given` may be a misspelling of, or that share most of its words. Best first. */
export function similarNames(map: CodeMap, given: string): string[] {
  const name = lastPart(given);
  const parts = new Set(partTerms(name));
  const similarity = (other: string): number => {
    const own = new Set(partTerms(other));
    const shared = [...own].filter((part) => parts.has(part)).length;
    return Number(isTypoOf(name, other)) + shared / Math.max(1, own.size + parts.size - shared);
  };
  const names = [...likelyContents(map, name.toLowerCase(), [...parts])]
    .flatMap((content) => map.db.outline(content)?.symbols ?? [])
    .flatMap((symbol) => (definesName(symbol) ? symbol.name : []));
  return Array.from(new Set(names), (other) => ({ other, score: similarity(other) }))
    .filter(({ other, score }) => other !== given && score >= 0.5)
    .sort((a, b) => b.score - a.score)
    .slice(0, MAX_NAMES)
    .map(({ other }) => other);
}

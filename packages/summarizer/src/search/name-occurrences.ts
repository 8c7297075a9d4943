// Finds the lines with an exact text, or with a name that no symbol has, such as a field or a config key.
import { coversPath, searchWords, termsOfWord } from "@lorepin/core-store/internal";
import type { CodeMap, IndexedFile } from "../code-map.ts";
import type { Postings } from "../indexing/postings.ts";
import { readSource } from "../indexing/sources.ts";
import { emptyOutline, withLineFeeds } from "../outline/outline.ts";
import { roleOf } from "../roles.ts";
import { maskText } from "../syntax/mask.ts";
import { type CodeHit, excerpt, isCodeLine, matchedSymbol, symbolsByLine } from "./hits.ts";
import { DEFAULT_ROLE_WEIGHTS } from "./role-weights.ts";

/** The files share this many lines for each file that was asked for, so that a search in one file gives more of it. */
const LINES_PER_FILE = 2;
const LETTER = String.raw`[\p{L}\p{N}_]`;

type Candidate = IndexedFile & { score: number };

export const countsByContent = (groups: Postings["body"]): Map<number, number> =>
  new Map(groups.flatMap(({ count, contents }) => contents.map((content) => [content, count] as const)));

/** The files that have all of the name's words in some spelling: source first, then those that have them most often. */
function candidates(map: CodeMap, name: string, within: string): Candidate[] {
  const counts = searchWords(name)
    .flatMap((word) => termsOfWord(word).slice(0, 1))
    .map((term) => countsByContent(map.db.postings(term).body));
  const countIn = (content: number): number => Math.min(...counts.map((own) => own.get(content) ?? 0));
  // A text such as `a ?? b` has no word that the index knows, so any file may have it.
  const all = counts[0]
    ? map.filesWith([...counts[0].keys()].filter((content) => countIn(content) > 0))
    : map.files;
  return all
    .filter(({ path }) => coversPath(within, path))
    .map((file) => ({
      ...file,
      score: DEFAULT_ROLE_WEIGHTS[roleOf(file.path)] - 0.05 / countIn(file.content),
    }))
    .sort((a, b) => b.score - a.score);
}

interface Occurrence {
  line: number;
  text: string;
  /** 0 if the name is code there, 1 in a string beside code, and 2 in a comment or a document. */
  order: number;
}

function occurrencesIn(path: string, saved: string, pattern: RegExp): Occurrence[] {
  const isProse = roleOf(path) === "docs";
  const masked = maskText(path, saved).split("\n");
  const all = saved.split("\n").flatMap((text, index) => {
    if (!pattern.test(text)) return [];
    const code = masked[index] ?? "";
    return {
      line: index + 1,
      text,
      order: isProse ? 2 : pattern.test(code) ? 0 : isCodeLine(code, text) ? 1 : 2,
    };
  });
  return all.sort((a, b) => a.order - b.order);
}

/** Reads files until `limit` of them have exactly this name. `unread` counts the candidates that are left. */
export function occurrenceHits(
  map: CodeMap,
  name: string,
  { limit, within }: { limit: number; within: string },
): { hits: CodeHit[]; unread: number } {
  // A word at either end must not be a part of a longer one.
  const [start, end] = [`(?<!${LETTER}(?=${LETTER}))`, `(?!(?<=${LETTER})${LETTER})`];
  const pattern = new RegExp(start + name.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&") + end, "u");
  const queue = candidates(map, name, within);
  const found: (Candidate & { text: string })[] = [];
  let read = 0;
  for (const file of queue) {
    if (found.length === limit) break;
    read++;
    const source = readSource(map.root, file.path);
    if (typeof source !== "string" && source.text.includes(name) && pattern.test(source.text))
      found.push({ ...file, text: withLineFeeds(source.text) });
  }
  const share = Math.floor((LINES_PER_FILE * Math.max(limit, 5)) / found.length);
  const files = found.map((file) => {
    const all = occurrencesIn(file.path, file.text, pattern);
    return { ...file, count: all.length, shown: all.slice(0, share) };
  });
  const isComment = ({ order }: Occurrence): number => Number(order === 2);
  const ranked = files.flatMap(({ shown }) => shown).sort((a, b) => isComment(a) - isComment(b));
  const hits = files.map(({ path, content, score, text, count, shown }): CodeHit => {
    const outline = map.db.outline(content) ?? emptyOutline("text", text);
    const owners = symbolsByLine(outline);
    const matches = shown.map((it) => ({
      rank: ranked.indexOf(it) + 1,
      symbol: matchedSymbol(owners[it.line]),
      line: it.line,
      text: excerpt(it.text, name),
    }));
    return { path, score: Number(score.toFixed(3)), purpose: outline.purpose, matches, matchingLines: count };
  });
  return { hits, unread: queue.length - read };
}

// Answers a query that is one name. It makes only lookups, and never ranks all files.
import { basename } from "node:path";
import { coversPath, termsOf } from "@lorepin/core-store/internal";
import type { CodeMap } from "../code-map.ts";
import { definitionsNamed, type PlacedSymbol } from "../names/definitions.ts";
import { similarNames } from "../names/similar.ts";
import { fullName } from "../outline/outline.ts";
import { modulePath, roleOf } from "../roles.ts";
import { fileFinder } from "./file-mentions.ts";
import { type CodeSearchOptions, DEFAULT_LIMIT, type SearchAnswer } from "./hits.ts";
import { definitionHits } from "./name-definitions.ts";
import { occurrenceHits } from "./name-occurrences.ts";
import { type CodeQuery, looksLikeCode } from "./query.ts";
import { lookUpText } from "./text-search.ts";

const MAX_ELSEWHERE = 3;
/** The index has no term for a longer word. */
const MAX_NAME = 100;

interface QueriedName {
  /** Without quotes and brackets. */
  written: string;
  parts: string[];
  /** Whether it cannot be an ordinary word. */
  isCode: boolean;
}

function nameIn({ isName, text }: CodeQuery): QueriedName | undefined {
  const written = text.replace(/[`"'()]/g, "");
  const parts = written.split(/\.|::|#/);
  if (
    !isName ||
    written.length > MAX_NAME ||
    !parts.every((part) => /^[\p{L}_$][\p{L}\p{N}_$]*$/u.test(part))
  )
    return undefined;
  return { written, parts, isCode: parts.length > 1 || looksLikeCode(written) || /[`(]/.test(text) };
}

/** What comes before the last part may be the symbol's owner, a variable named after the owner, or its module. */
function definitionsOf(map: CodeMap, { parts }: QueriedName): PlacedSymbol[] {
  const exact = definitionsNamed(map, parts.join("."));
  // A `$` is no part of a word, so `$Cart` is found for `Cart` too, as it is by grep.
  if (parts.length === 1) return [...exact, ...definitionsNamed(map, `$${parts[0]}`)];
  if (exact.length > 0) return exact;
  const [qualifier = "", name = ""] = parts.slice(-2);
  const isQualifier = (part: string): boolean =>
    part.replace(/^_/, "").toLowerCase() === qualifier.toLowerCase();
  // The package at the top of a repository tends to have the name of that folder.
  const modulesOf = (path: string): string[] =>
    path.includes("/") ? modulePath(path).split("/") : [basename(map.root), modulePath(path)];
  return definitionsNamed(map, name).filter(({ path, symbol: { owner } }) =>
    (owner ? owner.split(".").slice(-1) : modulesOf(path)).some(isQualifier),
  );
}

/** Whether it names a file, a folder or a module, such as `cart.ts`, `form_mapping` or `shop.views`. */
function isPath(map: CodeMap, { written }: QueriedName): boolean {
  // The wildcards stand for a slash in a module's name, and for either spelling of an accented letter.
  const like = `%${written.replace(/[^a-z\d]/gi, "%")}%`;
  const paths = map.db.pathsLike(like);
  const hasPart = (path: string): boolean =>
    [...path.split("/"), ...modulePath(path).split("/")].includes(written);
  const named = [
    ...paths.filter(hasPart),
    ...fileFinder(paths)(written).files.map((file) => paths[file] ?? ""),
  ];
  return named.some((path) => map.file(path));
}

/** The definitions of the name's last part, for when only its owner or the folder is wrong. */
const definedElsewhere = (map: CodeMap, { parts }: QueriedName): string[] =>
  definitionsNamed(map, parts.at(-1) ?? "")
    .slice(0, MAX_ELSEWHERE)
    .map(({ path, symbol }) => `${path}#${fullName(symbol)}`);

/** A field is no symbol, so `Cart.lines` is answered with the lines that have `lines` in the file of `Cart`. */
function lookUpField(
  map: CodeMap,
  { parts }: QueriedName,
  { limit, within }: { limit: number; within: string },
): SearchAnswer | undefined {
  const [name = "", owner] = parts.toReversed();
  for (const { path } of owner ? definitionsNamed(map, owner) : []) {
    const { hits } = occurrenceHits(map, name, { limit, within: path });
    if (hits.length > 0 && coversPath(within, path))
      return { kind: "occurrences", hits, name: parts.join("."), unread: 0 };
  }
  return undefined;
}

/** Gives a name's definitions, or else the lines that have it. It gives nothing for a query to be searched by words. */
export function lookUpName(
  map: CodeMap,
  query: CodeQuery,
  { limit = DEFAULT_LIMIT, within = "" }: CodeSearchOptions,
): SearchAnswer | undefined {
  const name = nameIn(query);
  if (!name) return lookUpText(map, query, { limit, within });
  const { written, isCode } = name;
  const isWord = !isCode && !/^\p{Lu}/u.test(written);
  const definitions = definitionsOf(map, name).filter(({ path }) => coversPath(within, path));
  // An ordinary word is still a topic if only a test's helper or a local function has it as its name.
  const isMain = ({ path, symbol }: PlacedSymbol): boolean => !symbol.isLocal && roleOf(path) === "source";
  if (isWord ? definitions.some(isMain) : definitions.length > 0) {
    const hits = definitionHits(map, definitions, limit);
    const [only = "", other] = new Set(definitions.map(({ symbol }) => fullName(symbol)));
    // `refs` knows `Config.get`, but not `config.get`.
    const known = !other && (name.parts.length > 1 || only.startsWith("$")) ? only : name.parts.join(".");
    return { kind: "definitions", hits, name: known, total: definitions.length };
  }
  // The index cannot tell where a name such as `_x` is, since it has no term.
  if (isWord || termsOf(written).length === 0 || isPath(map, name)) return undefined;
  const field = lookUpField(map, name, { limit, within });
  if (field) return field;
  const { hits, unread } = occurrenceHits(map, written, { limit, within });
  if (hits.length === 0 && !isCode) return undefined;
  const similar = definedElsewhere(map, name);
  if (hits.length > 0) return { kind: "occurrences", hits, similar, name: written, unread };
  if (similar.length === 0) similar.push(...similarNames(map, name.parts.join(".")));
  return { kind: "missing", hits, similar, name: written, skipped: map.unindexedCode().length };
}

/** Adds to the empty answer of a search for one word the names that it may be a misspelling of. */
export function withSimilarNames(map: CodeMap, query: CodeQuery, answer: SearchAnswer): SearchAnswer {
  const name = answer.hits.length === 0 ? nameIn(query) : undefined;
  return name ? { ...answer, similar: similarNames(map, name.written) } : answer;
}

// Parses a file for its symbols, and normalizes the code of those that are to be fingerprinted.
import type { Node } from "web-tree-sitter";
import { childrenOfType, field, type Language } from "../languages/language.ts";
import { grammarOf, isMarkdown, languageOf } from "../languages/registry.ts";
import { blankBodies } from "../outline/blank-bodies.ts";
import { inOrder } from "../outline/nested.ts";
import { type CodeSymbol, fullName } from "../outline/outline.ts";
import { type Parse, ParseTimeout, parserFor } from "../outline/parser.ts";
import { isAttribute, isComment } from "../outline/symbols.ts";
import { findSymbols } from "../outline/walk.ts";
import { normalizeNode } from "./normalize.ts";

const TIMEOUT_MS = 60_000;
const LONG_FILE_LINES = 400;
const FEW_NAMES = 12;
/** The name that stands for the whole file. */
export const FILE = "";

export interface ParsedFile {
  symbols: CodeSymbol[];
  /** The normalized code of each requested symbol that has a syntax node. */
  normalized: Map<CodeSymbol | typeof FILE, string>;
  /** The original text of each line that `Language.prepare` rewrote, and "" for the other lines. */
  rewritten: string[];
  hasErrors?: boolean;
}

interface ParseJob {
  language: Language;
  parse: Parse;
  names: string[];
  deadline: number;
}

/** In Go, the value of an `iota` constant depends on the constants above it. */
function withIotaSpecs(spec: Node): Node[] {
  const isCounted = !field(spec, "value") || /\biota\b/.test(spec.text);
  const above = childrenOfType(spec.parent, "const_spec").filter(
    ({ startIndex }) => startIndex < spec.startIndex,
  );
  return isCounted ? [...above, spec] : [spec];
}

/** A definition, with the attributes above it and a here-document below. */
function nodesOf(node: Node): Node[] {
  if (node.type === "const_spec") return withIotaSpecs(node);
  const nodes = [node];
  for (let above = node.previousNamedSibling; above; above = above.previousNamedSibling) {
    if (isAttribute(above)) nodes.unshift(above);
    else if (!isComment(above)) break;
  }
  return node.nextSibling?.type === "heredoc_body" ? [...nodes, node.nextSibling] : nodes;
}

/** With `isStrict`, returns `undefined` if the text has a syntax error. */
function parseText(
  text: string,
  { language, parse, names, deadline }: ParseJob,
  isStrict: boolean,
): Omit<ParsedFile, "rewritten"> | undefined {
  let nodes = 0;
  const onNode = (): void => {
    if (++nodes % 1000 === 0 && Date.now() > deadline) throw new ParseTimeout();
  };
  const source = { language: language.name, text, onNode };
  const normalized: ParsedFile["normalized"] = new Map();
  const onSymbol = (symbol: CodeSymbol, own: Node[]): void => {
    if (names.includes(fullName(symbol)))
      normalized.set(
        symbol,
        own
          .flatMap(nodesOf)
          .map((it) => normalizeNode(it, source))
          .join(" "),
      );
  };
  // Exports do not affect a fingerprint, so the walk skips the work of finding them.
  const file = { language: { ...language, exports: undefined, isPublic: () => true }, text, parse, onSymbol };
  return parse(text, (root) => {
    if (isStrict && root.hasError) return undefined;
    const { symbols, nested } = findSymbols(file, root);
    if (names.includes(FILE)) normalized.set(FILE, normalizeNode(root, source));
    return { symbols: inOrder(symbols, nested), normalized, hasErrors: root.hasError };
  });
}

/** Parses with all bodies blanked except those of the requested symbols. Any error returns `undefined`. */
function parseBlanked(lines: string[], job: ParseJob): Omit<ParsedFile, "rewritten"> | undefined {
  const { text, gaps } = blankBodies(lines, job.language);
  const outline = parseText(text, { ...job, names: [] }, true);
  const wanted = outline?.symbols.filter((symbol) => job.names.includes(fullName(symbol))) ?? [];
  if (new Set(wanted.map(fullName)).size < job.names.length) return undefined;
  const kept = text.split("\n");
  for (const { start, end } of gaps)
    if (wanted.some((symbol) => start < symbol.end && end >= (symbol.docStart ?? symbol.start)))
      for (let row = start; row < end; row++) kept[row] = lines[row] ?? "";
  return parseText(kept.join("\n"), job, true);
}

async function parseCode(
  path: string,
  lines: string[],
  language: Language,
  names: string[],
  deadline: number,
): Promise<ParsedFile> {
  const prepared = language.prepare?.(lines) ?? lines;
  const job = {
    language,
    names,
    deadline,
    parse: await parserFor(grammarOf(language, path), deadline - Date.now()),
  };
  const shouldBlank = lines.length > LONG_FILE_LINES && names.length < FEW_NAMES && !names.includes(FILE);
  const parsed = (shouldBlank && parseBlanked(prepared, job)) || parseText(prepared.join("\n"), job, false);
  const missing = names.filter(
    (name) => name !== FILE && !parsed?.symbols.some((it) => fullName(it) === name),
  );
  if (parsed?.hasErrors && missing.length > 0) {
    // An error in a body can hide a symbol that the outline has, since that blanks bodies. Such a symbol counts as text.
    const outline = parseText(blankBodies(prepared, language).text, { ...job, names: [] }, false);
    parsed.symbols.push(...(outline?.symbols.filter((it) => missing.includes(fullName(it))) ?? []));
  }
  const rewritten = prepared === lines ? [] : lines.map((line, row) => (line === prepared[row] ? "" : line));
  return { symbols: [], normalized: new Map(), ...parsed, rewritten };
}

/** A file that parses too slowly counts as plain text, or returns `undefined` if the caller set a deadline. */
export async function parseFile(
  path: string,
  text: string,
  names: string[],
  deadline?: number,
  language = languageOf(path, text),
): Promise<ParsedFile | undefined> {
  const unparsed: ParsedFile = { symbols: [], normalized: new Map(), rewritten: [] };
  if (isMarkdown(path))
    return { ...unparsed, symbols: (await import("../outline/markdown.ts")).outlineMarkdown(text).symbols };
  try {
    if (!language) return unparsed;
    const wanted = language.hasTextFingerprint ? names.filter((name) => name !== FILE) : names;
    if (wanted.length === 0 && names.length > 0) return unparsed;
    const lines = (language.codeIn?.(text) ?? text).split("\n");
    return await parseCode(path, lines, language, wanted, deadline ?? Date.now() + TIMEOUT_MS);
  } catch (error) {
    if (error instanceof ParseTimeout && deadline) return undefined;
    if (error instanceof ParseTimeout || error instanceof RangeError) return unparsed;
    throw error;
  }
}

// Fingerprints a symbol or a file. A fingerprint stays the same when the code is moved or reformatted.

import { redact } from "@lorepin/core-store";
import { digest } from "@lorepin/core-store/internal";
import type { Node } from "web-tree-sitter";
import { childrenOfType, field, type Language } from "../languages/language.ts";
import { grammarOf, isMarkdown, languageOf } from "../languages/registry.ts";
import { blankBodies } from "../outline/blank-bodies.ts";
import { inOrder } from "../outline/nested.ts";
import { type CodeSymbol, fullName, isDefinition, preferOuter } from "../outline/outline.ts";
import { type Parse, ParseTimeout, parserFor } from "../outline/parser.ts";
import { isAttribute, isComment } from "../outline/symbols.ts";
import { findSymbols } from "../outline/walk.ts";
import { normalizeNode, normalizeText } from "./normalize.ts";
import type { Fingerprint } from "./place.ts";

const TIMEOUT_MS = 60_000;
const LONG_FILE_LINES = 400;
const FEW_NAMES = 12;
/** The name that stands for the whole file. */
const FILE = "";

interface ParsedFile {
  symbols: CodeSymbol[];
  /** The normalized code of each requested symbol that has a syntax node. */
  normalized: Map<CodeSymbol | typeof FILE, string>;
  /** The original text of each line that `Language.prepare` rewrote, and "" for the other lines. */
  rewritten: string[];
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
  const onSymbol = (symbol: CodeSymbol, node: Node): void => {
    if (names.includes(fullName(symbol)))
      normalized.set(
        symbol,
        nodesOf(node)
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
    return { symbols: inOrder(symbols, nested), normalized };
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
  const rewritten = prepared === lines ? [] : lines.map((line, row) => (line === prepared[row] ? "" : line));
  return { symbols: [], normalized: new Map(), ...parsed, rewritten };
}

/** A file that parses too slowly counts as plain text, or returns `undefined` if the caller set a deadline. */
async function parseFile(
  path: string,
  text: string,
  names: string[],
  deadline?: number,
): Promise<ParsedFile | undefined> {
  const unparsed: ParsedFile = { symbols: [], normalized: new Map(), rewritten: [] };
  if (isMarkdown(path))
    return { ...unparsed, symbols: (await import("../outline/markdown.ts")).outlineMarkdown(text).symbols };
  const language = languageOf(path, text);
  try {
    return language
      ? await parseCode(path, text.split("\n"), language, names, deadline ?? Date.now() + TIMEOUT_MS)
      : unparsed;
  } catch (error) {
    if (error instanceof ParseTimeout && deadline) return undefined;
    if (error instanceof ParseTimeout || error instanceof RangeError) return unparsed;
    throw error;
  }
}

/** Picks the longest word, as it is likely the rarest. Secrets are removed first, since a team may see it. */
function clueIn(text: string): string {
  const redacted = redact(text.slice(0, 4000)).replaceAll("[redacted]", " ");
  const words = redacted.match(/(?<!\w)[A-Za-z_][A-Za-z_]{0,28}\d{0,3}(?!\w)/g) ?? [];
  return words.reduce((best, word) => (word.length > best.length ? word : best), "");
}

/** Returns all overloads of a name. Rust's `impl` blocks are left out if the type itself is in the file. */
function symbolsCalled(symbols: CodeSymbol[], name: string): CodeSymbol[] {
  const all = preferOuter(symbols.filter((symbol) => fullName(symbol) === name));
  return all.some(({ kind }) => kind !== "impl") ? all.filter(({ kind }) => kind !== "impl") : all;
}

/** Fingerprints each of the given full names that the text defines. The name "" means the whole file. */
export async function fingerprintsOf(
  path: string,
  saved: string,
  names: string[],
  deadline?: number,
): Promise<Map<string, Fingerprint> | undefined> {
  const text = saved.replace(/\r\n?/g, "\n");
  const parsed = await parseFile(path, text, names, deadline);
  if (!parsed) return undefined;
  const { symbols, normalized, rewritten } = parsed;
  const lines = text.split("\n");
  const normalize = (of: CodeSymbol | typeof FILE): string => {
    const within = (all: string[]): string => (of ? all.slice(of.start - 1, of.end) : all).join("\n");
    return `${normalized.get(of) ?? normalizeText(path, within(lines))} ${normalizeText("", within(rewritten))}`;
  };
  const fingerprintOf = (name: string): Fingerprint | undefined => {
    if (name === FILE) {
      const defined = preferOuter(symbols.filter(isDefinition)).map((symbol) => symbol.name);
      return {
        print: digest(normalize(FILE)),
        // The clue is lazy: only pinning needs it, and hooks should not load the redaction rules.
        get clue() {
          return clueIn(defined.join(" ") || text);
        },
      };
    }
    const own = symbolsCalled(symbols, name);
    const whole = own.map((symbol) => `${symbol.kind} ${normalize(symbol)}`).sort();
    const words = (own[0]?.kind === "setter" ? own[0].owner?.split(".").at(-1) : own[0]?.name)
      ?.match(/[\p{L}\p{N}_]+/gu)
      ?.sort((a, b) => b.length - a.length);
    return own[0] && { print: digest(whole.join("\n")), clue: words?.[0] ?? "" };
  };
  return new Map(
    names.flatMap((name) => {
      const fingerprint = fingerprintOf(name);
      return fingerprint ? [[name, fingerprint] as const] : [];
    }),
  );
}

/** Lists the full names that `given` can mean, such as `Cart.total` for `total`. */
export async function matchingSymbolNames(path: string, text: string, given: string): Promise<string[]> {
  const [parsed, { symbolsNamed }] = await Promise.all([
    parseFile(path, text.replace(/\r\n?/g, "\n"), []),
    import("../reading/excerpts.ts"),
  ]);
  return [...new Set(symbolsNamed(parsed ?? { symbols: [] }, given).map(fullName))];
}

/** Lists each symbol's full name and lines, outer symbols first. `top` is the line where its comment starts. */
export async function symbolSpans(
  path: string,
  text: string,
): Promise<{ name: string; top: number; start: number; end: number; isNested?: true }[]> {
  const { symbols = [] } = (await parseFile(path, text.replace(/\r\n?/g, "\n"), [])) ?? {};
  return symbols.map((it) => ({
    name: fullName(it),
    top: it.docStart ?? it.start,
    start: it.start,
    end: it.end,
    ...(it.isNested && { isNested: true }),
  }));
}

// A print stands for a symbol's or a file's code, and stays the same wherever and however that is written down.
import { digest, type Print, redact } from "@lorepin/core-store";
import type { Node } from "web-tree-sitter";
import { grammarOf, isMarkdown, languageOf } from "../languages/index.ts";
import { childrenOfType, field, type Language } from "../languages/language.ts";
import { hollow } from "../outline/hollow.ts";
import { type CodeSymbol, fullName, isDefinition } from "../outline/outline.ts";
import { type Parse, ParseTimeout, parserFor } from "../outline/parser.ts";
import { recoverSymbols } from "../outline/recover.ts";
import { isAttribute, isComment, visitChildren, type Walk } from "../outline/symbols.ts";
import { shapeOfNode, shapeOfText } from "./shape.ts";

const TIMEOUT_MS = 60_000;
/** In lines. */
const LONG_FILE = 400;
const FEW_NAMES = 12;
/** The name that stands for the whole file. */
const FILE = "";

interface Reading {
  symbols: CodeSymbol[];
  /** Of those that were wanted, where the tree tells. */
  shapes: Map<CodeSymbol | typeof FILE, string>;
  /** By line, what the parser was not shown. */
  withheld: string[];
}

interface Job {
  language: Language;
  parse: Parse;
  names: string[];
  deadline: number;
}

/** In Go, a constant that is counted off depends on those above it. */
function countedWith(spec: Node): Node[] {
  const isCounted = !field(spec, "value") || /\biota\b/.test(spec.text);
  const above = childrenOfType(spec.parent, "const_spec").filter(
    ({ startIndex }) => startIndex < spec.startIndex,
  );
  return isCounted ? [...above, spec] : [spec];
}

/** A definition, with the attributes above it and a here-document below. */
function nodesOf(node: Node): Node[] {
  if (node.type === "const_spec") return countedWith(node);
  const nodes = [node];
  for (let above = node.previousNamedSibling; above; above = above.previousNamedSibling) {
    if (isAttribute(above)) nodes.unshift(above);
    else if (!isComment(above)) break;
  }
  return node.nextSibling?.type === "heredoc_body" ? [...nodes, node.nextSibling] : nodes;
}

/** Gives `undefined` if there is a fault in the text and `isStrict`. */
function readText(
  text: string,
  { language, parse, names, deadline }: Job,
  isStrict: boolean,
): Omit<Reading, "withheld"> | undefined {
  let nodes = 0;
  const onNode = (): void => {
    if (++nodes % 1000 === 0 && Date.now() > deadline) throw new ParseTimeout();
  };
  const source = { language: language.name, text, onNode };
  const shapes: Reading["shapes"] = new Map();
  const onSymbol = (symbol: CodeSymbol, node: Node): void => {
    if (names.includes(fullName(symbol)))
      shapes.set(
        symbol,
        nodesOf(node)
          .map((it) => shapeOfNode(it, source))
          .join(" "),
      );
  };
  // What is exported is no part of a print, and takes time to tell.
  const walk: Walk = {
    language: { ...language, exports: undefined, isPublic: () => true },
    text,
    parse,
    symbols: [],
    exported: [],
    onSymbol,
  };
  return parse(text, (root) => {
    if (isStrict && root.hasError) return undefined;
    visitChildren(walk, root);
    if (root.hasError) recoverSymbols(walk, root);
    if (names.includes(FILE)) shapes.set(FILE, shapeOfNode(root, source));
    return { symbols: walk.symbols, shapes };
  });
}

/** Parses only the bodies that the wanted symbols have. It gives up at the least doubt. */
function readHollowed(lines: string[], job: Job): Omit<Reading, "withheld"> | undefined {
  const { text, gaps } = hollow(lines, job.language);
  const outline = readText(text, { ...job, names: [] }, true);
  const wanted = outline?.symbols.filter((symbol) => job.names.includes(fullName(symbol))) ?? [];
  if (new Set(wanted.map(fullName)).size < job.names.length) return undefined;
  const kept = text.split("\n");
  for (const { start, end } of gaps)
    if (wanted.some((symbol) => start < symbol.end && end >= (symbol.docStart ?? symbol.start)))
      for (let row = start; row < end; row++) kept[row] = lines[row] ?? "";
  return readText(kept.join("\n"), job, true);
}

async function readCode(
  path: string,
  lines: string[],
  language: Language,
  names: string[],
  deadline: number,
): Promise<Reading> {
  const prepared = language.prepare?.(lines) ?? lines;
  const job = {
    language,
    names,
    deadline,
    parse: await parserFor(grammarOf(language, path), deadline - Date.now()),
  };
  const isWorthHollowing = lines.length > LONG_FILE && names.length < FEW_NAMES && !names.includes(FILE);
  const reading =
    (isWorthHollowing && readHollowed(prepared, job)) || readText(prepared.join("\n"), job, false);
  const withheld = prepared === lines ? [] : lines.map((line, row) => (line === prepared[row] ? "" : line));
  return { symbols: [], shapes: new Map(), ...reading, withheld };
}

/** What takes too long is read as plain text. With a deadline of the caller's it gives `undefined` instead. */
async function read(
  path: string,
  text: string,
  names: string[],
  deadline?: number,
): Promise<Reading | undefined> {
  const unparsed: Reading = { symbols: [], shapes: new Map(), withheld: [] };
  if (isMarkdown(path))
    return { ...unparsed, symbols: (await import("../outline/markdown.ts")).outlineMarkdown(text).symbols };
  const language = languageOf(path, text);
  try {
    return language
      ? await readCode(path, text.split("\n"), language, names, deadline ?? Date.now() + TIMEOUT_MS)
      : unparsed;
  } catch (error) {
    if (error instanceof ParseTimeout && deadline) return undefined;
    if (error instanceof ParseTimeout || error instanceof RangeError) return unparsed;
    throw error;
  }
}

/** The longest word is likely the rarest. It may be shared with a team, so it is no secret's part. */
function clueIn(text: string): string {
  const harmless = redact(text.slice(0, 4000)).replaceAll("[redacted]", " ");
  const words = harmless.match(/(?<!\w)[A-Za-z_][A-Za-z_]{0,28}\d{0,3}(?!\w)/g) ?? [];
  return words.reduce((best, word) => (word.length > best.length ? word : best), "");
}

/** Overloads are one thing to a note. A type in Rust is not its `impl` blocks. */
function symbolsCalled(symbols: CodeSymbol[], name: string): CodeSymbol[] {
  const all = symbols.filter((symbol) => fullName(symbol) === name);
  return all.some(({ kind }) => kind !== "impl") ? all.filter(({ kind }) => kind !== "impl") : all;
}

/** For each of the full names that the text defines. "" asks for the whole file. */
export async function printsOf(
  path: string,
  saved: string,
  names: string[],
  deadline?: number,
): Promise<Map<string, Print> | undefined> {
  const text = saved.replace(/\r\n?/g, "\n");
  const reading = await read(path, text, names, deadline);
  if (!reading) return undefined;
  const { symbols, shapes, withheld } = reading;
  const lines = text.split("\n");
  const shapeOf = (of: CodeSymbol | typeof FILE): string => {
    const within = (all: string[]): string => (of ? all.slice(of.start - 1, of.end) : all).join("\n");
    return `${shapes.get(of) ?? shapeOfText(path, within(lines))} ${shapeOfText("", within(withheld))}`;
  };
  const printOf = (name: string): Print | undefined => {
    if (name === FILE) {
      const defined = symbols.filter(isDefinition).map((symbol) => symbol.name);
      return {
        print: digest(shapeOf(FILE)),
        // Only pinning needs it, and a hook can do without the rules for secrets.
        get clue() {
          return clueIn(defined.join(" ") || text);
        },
      };
    }
    const own = symbolsCalled(symbols, name);
    const whole = own.map((symbol) => `${symbol.kind} ${shapeOf(symbol)}`).sort();
    const words = own[0]?.name.match(/[\p{L}\p{N}_]+/gu)?.sort((a, b) => b.length - a.length);
    return own[0] && { print: digest(whole.join("\n")), clue: words?.[0] ?? "" };
  };
  return new Map(
    names.flatMap((name) => {
      const print = printOf(name);
      return print ? [[name, print] as const] : [];
    }),
  );
}

/** The full names that a name as people write it, perhaps without its class, can mean. */
export async function namesLike(path: string, text: string, given: string): Promise<string[]> {
  const [reading, { symbolsNamed }] = await Promise.all([
    read(path, text.replace(/\r\n?/g, "\n"), []),
    import("../reading/excerpts.ts"),
  ]);
  return [...new Set(symbolsNamed(reading ?? { symbols: [] }, given).map(fullName))];
}

/** Each symbol by its full name, with its first and last line, outer ones first. `top` is where its comment starts. */
export async function spansOf(
  path: string,
  text: string,
): Promise<{ name: string; top: number; start: number; end: number }[]> {
  const { symbols = [] } = (await read(path, text.replace(/\r\n?/g, "\n"), [])) ?? {};
  return symbols.map((it) => ({
    name: fullName(it),
    top: it.docStart ?? it.start,
    start: it.start,
    end: it.end,
  }));
}

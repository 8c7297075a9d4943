import { redact } from "@lorepin/core-store";
import type { Node } from "web-tree-sitter";
import { grammarOf, isMarkdown, languageOf } from "../languages/index.ts";
import type { Language } from "../languages/language.ts";
import { type Hollowed, hollow, isInDoubt } from "./hollow.ts";
import { outlineMarkdown } from "./markdown.ts";
import { bareOutline, type CodeSymbol, type Import, type Outline, withLineFeeds } from "./outline.ts";
import { type Parse, ParseTimeout, parserFor } from "./parser.ts";
import { purposeOf } from "./purpose.ts";
import { recoverSymbols } from "./recover.ts";
import { sensitiveOperations } from "./sensitive.ts";
import { type Surroundings, surroundingsIn } from "./surroundings.ts";
import { visitChildren, type Walk } from "./symbols.ts";

const TIMEOUT_MS = 10_000;

function importsOf(text: string, { imports }: Language, surroundings: Surroundings): Import[] {
  const matches = [...text.matchAll(imports.pattern)].filter(({ index }) => surroundings(index) === "code");
  const bySource = Map.groupBy(matches.flatMap(imports.read), ({ from }) => from);
  return Array.from(bySource, ([from, all]) => {
    const names = [...new Set(all.flatMap((it) => it.names ?? []))];
    return names.length > 0 ? { from, names } : { from };
  });
}

/** Overloads, and a getter with its setter, are one symbol to a reader. */
function joinOverloads(symbols: CodeSymbol[]): CodeSymbol[] {
  const joined: CodeSymbol[] = [];
  for (const symbol of symbols) {
    const last = joined.at(-1);
    const isAgain =
      last?.name === symbol.name &&
      last.kind === symbol.kind &&
      last.owner === symbol.owner &&
      last.depth === symbol.depth;
    if (isAgain && symbol.signature && (symbol.docStart ?? symbol.start) <= last.end + 3) {
      last.end = Math.max(last.end, symbol.end);
      last.isPublic ||= symbol.isPublic;
      if (last.signature !== symbol.signature) last.signature = "(…)";
    } else joined.push(symbol);
  }
  return joined;
}

interface File {
  path: string;
  text: string;
  lines: string[];
  language: Language;
  parse: Parse;
}

function outlineTree({ path, text, lines, language, parse }: File, parsed: Hollowed, root: Node): Outline {
  const walk: Walk = { language, text: parsed.text, parse, symbols: [], exported: [] };
  visitChildren(walk, root);
  if (root.hasError) recoverSymbols(walk, root);
  const symbols = joinOverloads(walk.symbols);
  const exported = new Set(walk.exported.filter((it) => typeof it === "string"));
  const locals = new Set(walk.exported.map((it) => (typeof it === "string" ? it : it.local)));
  for (const symbol of symbols.filter(({ owner, name }) => !owner && locals.has(name))) {
    symbol.isPublic = true;
    exported.delete(symbol.name);
  }
  const surroundings = surroundingsIn(root, lines, parsed.gaps, language);
  return {
    ...bareOutline(language.name, text),
    purpose: purposeOf(path, lines, root, symbols, language),
    symbols,
    reexports: [...exported],
    imports: importsOf(text, language, surroundings),
    namespace: language.namespace?.exec(text)?.[1],
    sensitive: sensitiveOperations(text, surroundings),
    hasErrors: root.hasError,
  };
}

function outlineCode(file: File): Outline {
  const lines = file.language.prepare?.(file.lines) ?? file.lines;
  const hollowed = hollow(lines, file.language);
  const quick = file.parse(hollowed.text, (root) =>
    isInDoubt(root, hollowed) ? undefined : outlineTree(file, hollowed, root),
  );
  if (quick) return quick;
  const whole = { text: lines.join("\n"), gaps: [] };
  return file.parse(whole.text, (root) => outlineTree(file, whole, root));
}

/** Outlines are stored, and a title, a quoted key or an address can hold a token. */
function withoutSecrets(outline: Outline): Outline {
  const isOdd = (name: string): boolean =>
    /[\s"'`=]|:\/\//.test(name) || (name.length >= 20 && /\d/.test(name));
  const symbols = outline.symbols.filter(({ name }) => isOdd(name));
  const imports = outline.imports.filter(({ from }) => isOdd(from));
  const prose = [
    ...symbols.map(({ name }) => name),
    ...imports.map(({ from }) => from),
    ...outline.reexports.filter(isOdd),
  ].join("\n");
  if (redact(prose) === prose) return outline;
  for (const symbol of symbols) symbol.name = redact(symbol.name);
  for (const imported of imports) imported.from = redact(imported.from);
  return { ...outline, reexports: outline.reexports.map((name) => (isOdd(name) ? redact(name) : name)) };
}

/** A text that takes too long, or is nested deeper than the stack, has no symbols and says that it has errors. */
export async function outlineAs(
  language: Language,
  path: string,
  text: string,
  timeoutMs = TIMEOUT_MS,
): Promise<Outline> {
  const parse = await parserFor(grammarOf(language, path), timeoutMs);
  try {
    return withoutSecrets(outlineCode({ path, text, lines: text.split("\n"), language, parse }));
  } catch (error) {
    if (error instanceof ParseTimeout || error instanceof RangeError)
      return { ...bareOutline(language.name, text), hasErrors: true };
    throw error;
  }
}

/** Outlines any text. */
export async function outlineSource(path: string, saved: string, timeoutMs?: number): Promise<Outline> {
  const text = withLineFeeds(saved);
  if (isMarkdown(path)) return withoutSecrets(outlineMarkdown(text));
  const language = languageOf(path, text);
  return language ? outlineAs(language, path, text, timeoutMs) : bareOutline("text", text);
}

import type { Node } from "web-tree-sitter";
import type { ImportRef } from "../languages/import-ref.ts";
import type { Language } from "../languages/language.ts";
import { grammarOf } from "../languages/registry.ts";
import { type BlankedText, blankBodies, hasErrorInGap } from "./blank-bodies.ts";
import { inOrder } from "./nested.ts";
import { type CodeSymbol, countLines, emptyOutline, fullName, type Outline } from "./outline.ts";
import { type Parse, ParseTimeout, parserFor } from "./parser.ts";
import { purposeOf } from "./purpose.ts";
import { sensitiveOperations } from "./sensitive.ts";
import { kindLookup, type SyntaxKindAt } from "./syntax-kind.ts";
import { findSymbols } from "./walk.ts";

const TIMEOUT_MS = 10_000;

function importsOf(text: string, { imports }: Language, kindAt: SyntaxKindAt): ImportRef[] {
  const matches = [...text.matchAll(imports.pattern)].filter(({ index }) => kindAt(index) === "code");
  const bySource = Map.groupBy(matches.flatMap(imports.read), ({ from }) => from);
  return Array.from(bySource, ([from, all]) => {
    const names = [...new Set(all.flatMap((it) => it.names ?? []))];
    return names.length > 0 ? { from, names } : { from };
  });
}

/** Merges overloads, and a getter with its setter, into one symbol. */
function joinOverloads(symbols: CodeSymbol[]): CodeSymbol[] {
  const joined: CodeSymbol[] = [];
  for (const symbol of symbols) {
    const last = joined.at(-1);
    const isOverload =
      last?.name === symbol.name &&
      last.kind === symbol.kind &&
      last.owner === symbol.owner &&
      last.depth === symbol.depth;
    if (isOverload && symbol.signature && (symbol.docStart ?? symbol.start) <= last.end + 3) {
      last.end = Math.max(last.end, symbol.end);
      last.isPublic ||= symbol.isPublic;
      if (last.signature !== symbol.signature) last.signature = "(…)";
    } else joined.push(symbol);
  }
  return joined;
}

interface Input {
  path: string;
  text: string;
  lines: string[];
  language: Language;
  parse: Parse;
}

function outlineOf({ path, text, lines, language, parse }: Input, parsed: BlankedText, root: Node): Outline {
  const walk = findSymbols({ language, text: parsed.text, parse }, root);
  const outer = joinOverloads(walk.symbols);
  const symbols = inOrder(outer, walk.nested);
  const exported = new Set(walk.exported.filter((it) => typeof it === "string"));
  const locals = new Set(walk.exported.map((it) => (typeof it === "string" ? it : it.local)));
  for (const symbol of symbols.filter(({ owner, name, isLocal }) => !owner && !isLocal && locals.has(name))) {
    symbol.isPublic = true;
    exported.delete(symbol.name);
  }
  const variables = symbols.filter(({ kind, isPublic }) => isPublic && /^(?:const|let|var)$/.test(kind));
  const holders = new Set(variables.map(fullName));
  // The methods of an object are as public as the variable that holds it.
  for (const symbol of walk.nested) symbol.isPublic ||= !symbol.isLocal && holders.has(symbol.owner ?? "");
  const kindAt = kindLookup(root, lines, parsed.gaps, language);
  return {
    ...emptyOutline(language.name, text),
    purpose: purposeOf(path, lines, root, outer, language),
    symbols,
    reexports: [...exported],
    imports: importsOf(text, language, kindAt),
    namespace: language.namespace?.exec(text)?.[1],
    sensitive: sensitiveOperations(text, kindAt),
    hasErrors: root.hasError,
  };
}

function outlineCode(file: Input): Outline {
  const lines = file.language.prepare?.(file.lines) ?? file.lines;
  const blanked = blankBodies(lines, file.language);
  const quick = file.parse(blanked.text, (root) =>
    hasErrorInGap(root, blanked) ? undefined : outlineOf(file, blanked, root),
  );
  if (quick) return quick;
  const whole = { text: lines.join("\n"), gaps: [] };
  return file.parse(whole.text, (root) => outlineOf(file, whole, root));
}

/** Outlines code. If it parses too slowly or is nested too deeply, the outline is empty and has `hasErrors`. */
export async function outlineAs(
  language: Language,
  path: string,
  text: string,
  timeoutMs = TIMEOUT_MS,
): Promise<Outline> {
  const parse = await parserFor(grammarOf(language, path), timeoutMs);
  try {
    const code = language.codeIn?.(text) ?? text;
    return {
      ...outlineCode({ path, text: code, lines: code.split("\n"), language, parse }),
      lines: countLines(text),
    };
  } catch (error) {
    if (error instanceof ParseTimeout || error instanceof RangeError)
      return { ...emptyOutline(language.name, text), hasErrors: true };
    throw error;
  }
}

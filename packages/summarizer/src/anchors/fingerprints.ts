// Fingerprints a symbol or a file. A fingerprint stays the same when the code is moved or reformatted.

import { redact } from "@lorepin/core-store";
import { digest } from "@lorepin/core-store/internal";
import { isNotebook, notebookText } from "../languages/notebook.ts";
import { languageOf } from "../languages/registry.ts";
import { type CodeSymbol, fullName, isDefinition, preferOuter } from "../outline/outline.ts";
import { normalizeText } from "./normalize.ts";
import { FILE, type ParsedFile, parseFile } from "./parse-file.ts";
import type { Fingerprint } from "./place.ts";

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

function fingerprintsIn(
  { symbols, normalized, rewritten }: ParsedFile,
  path: string,
  text: string,
  names: string[],
): Map<string, Fingerprint> {
  const lines = text.split("\n");
  const normalize = (of: CodeSymbol | typeof FILE): string => {
    if (!of && !normalized.has(FILE)) return `${normalizeText(path, text)} `;
    const within = (all: string[]): string => (of ? all.slice(of.start - 1, of.end) : all).join("\n");
    return `${normalized.get(of) ?? normalizeText(path, within(lines))} ${normalizeText("", within(rewritten))}`;
  };
  const fingerprintOf = (name: string): Fingerprint | undefined => {
    if (name === FILE) {
      const defined = preferOuter(symbols.filter(isDefinition)).map((symbol) => symbol.name);
      return {
        print: digest(normalize(FILE)),
        // The clue is lazy: only anchoring needs it, and hooks should not load the redaction rules.
        get clue() {
          return clueIn(
            defined.join(" ") || (isNotebook(path) ? (notebookText(text)?.text.trim() ?? "") : text),
          );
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
  const found = fingerprintsIn(parsed, path, text, names);
  const [whole, cells] = [found.get(FILE), isNotebook(path) ? notebookText(text) : undefined];
  // Running a notebook changes its outputs and not its code. The first release's fingerprint had the outputs too.
  if (whole && cells)
    Object.assign(whole, {
      earlierPrint: whole.print,
      print: digest(cells.text.replace(/\n+/g, "\n").trim()),
    });
  const language = languageOf(path, text);
  if (!language?.firstRelease) return found;
  const [first, lines] = [{ ...language, ...language.firstRelease }, text.split("\n")];
  if (!parsed.hasErrors && first.prepare?.(lines).join("\n") === language.prepare?.(lines).join("\n"))
    return found;
  const earlier = await parseFile(path, text, names, deadline, first);
  if (!earlier) return undefined;
  for (const [name, old] of fingerprintsIn(earlier, path, text, names)) {
    // A name that only the earlier reading has, such as a method without its class, still finds its code.
    const now = found.get(name) ?? old;
    if (now.print !== old.print) now.earlierPrint = old.print;
    found.set(name, now);
  }
  return found;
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

// Finds the lines that a place names.
import { type Context, redact, refusal, requireLocation } from "@lorepin/core-store";
import { oneLine } from "@lorepin/core-store/internal";
import { indexedOutline } from "../indexing/outline-of.ts";
import type { SourceFile } from "../indexing/sources.ts";
import { targetOf } from "../operations/context.ts";
import { splitPlace } from "../operations/place.ts";
import type { CodeSymbol, Outline } from "../outline/outline.ts";
import { parseRange, splitLines, symbolNotFound, symbolsNamed } from "../reading/excerpts.ts";
import { codeReader } from "./reader.ts";

/** Lines count from 1, and `end` is included. */
export interface LineRange {
  start: number;
  end: number;
}

/** A file, and the lines of it that a place names. */
export interface OpenedPlace {
  source: SourceFile;
  /** Several symbols may share a name. An empty file has no range. */
  ranges: LineRange[];
  /** Finds the lines of any symbol in the same file. */
  rangesOf(symbol: string): Promise<LineRange[]>;
}

/** A symbol's lines include its comment. */
async function symbolsOf({
  path,
  text,
}: SourceFile): Promise<{ symbols: (LineRange & Pick<CodeSymbol, "name" | "isNested">)[] }> {
  const spans = await codeReader.symbolSpans(path, text);
  return {
    symbols: spans.map(({ name, isNested, top, end }) => ({ name: redact(name), isNested, start: top, end })),
  };
}

/** The lines of a name, if the outline surely has those that a parse would give. */
function rangesInOutline(outline: Outline, text: string, name: string): LineRange[] | undefined {
  const [symbols, lines] = [symbolsNamed(outline, name), text.split("\n")];
  // An outline merges neighbouring overloads, and is made with the bodies left out.
  const mayDiffer = ({ name, signature, isNested, start, end }: CodeSymbol): boolean =>
    Boolean(
      isNested ||
        (signature &&
          lines
            .slice(start - 1, end)
            .join()
            .split(name).length > 2),
    );
  if (outline.hasErrors || symbols.length === 0 || symbols.some(mayDiffer) || /\r(?!\n)/.test(text))
    return undefined;
  return symbols.map(({ docStart, start, end }) => ({ start: docStart ?? start, end }));
}

/** Opens a place with the access checks of `read`. It needs no index. */
export async function openPlace(context: Context, given: string): Promise<OpenedPlace> {
  const { file, lines, symbol } = splitPlace(context, given);
  const target = await targetOf(context, file);
  if ("folder" in target)
    throw refusal(`${oneLine(file)} is a folder.`, "Name a file, file:12-40 or file#symbol.");
  const { source } = target;
  let parsed: ReturnType<typeof symbolsOf> | undefined;
  const outline = (): ReturnType<typeof symbolsOf> => {
    parsed ??= symbolsOf(source);
    return parsed;
  };
  let indexed: Promise<Outline | undefined> | undefined;
  const rangesOf = async (name: string): Promise<LineRange[]> => {
    indexed ??= indexedOutline(requireLocation(context.cwd), source, context.warn);
    const known = await indexed;
    return (
      (known && rangesInOutline(known, source.text, name)) ??
      symbolsNamed(await outline(), name).map(({ start, end }) => ({ start, end }))
    );
  };
  if (symbol) {
    const ranges = await rangesOf(symbol);
    if (ranges.length === 0) throw symbolNotFound(source.path, await outline(), symbol);
    return { source, ranges, rangesOf };
  }
  const count = splitLines(source.text).length;
  const whole = count > 0 ? [{ start: 1, end: count }] : [];
  return { source, ranges: lines ? [parseRange(lines, source.path, count)] : whole, rangesOf };
}

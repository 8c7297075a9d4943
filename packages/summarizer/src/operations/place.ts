// A place is `file`, `file:12-40` or `file#symbol`.
import type { Context } from "@lorepin/core-store";
import { findPath } from "@lorepin/core-store/internal";
import { isMarkdown, languageOf } from "../languages/registry.ts";
import { baseFolders } from "./context.ts";

/** The most words that the name of a file in a list is taken to have. */
const MAX_NAME_WORDS = 8;
const NAME = /^[\p{L}_$][\p{L}\p{M}\p{N}_$]*(?:(?:\.#?|::|->)[\p{L}_$][\p{L}\p{M}\p{N}_$]*)*[?!]?(?:\(\))?$/u;

export interface Place {
  file: string;
  lines?: string;
  symbol?: string;
}

export const pathExists = (context: Context, file: string): boolean =>
  findPath(file, baseFolders(context)) !== undefined;

/** Splits `file#symbol` or `file:12-40` into fields, unless a file really has that name. */
export function splitPlace(context: Context, given: string): Place {
  if (pathExists(context, given)) return { file: given };
  const [, file = given, lines, symbol] =
    given.match(/^(.+?)(?:(?::|#(?=L\d))(L?\d+(?:-L?\d*)?)(?::\d+)?|#([^/]+))$/) ?? [];
  return { file, lines, symbol };
}

export const isWrittenLikeName = (word: string): boolean => NAME.test(word);

/** Whether a word is written like `total` or `Cart.total`, and not like a path or a source file's name. */
export const looksLikeName = (word: string): boolean =>
  isWrittenLikeName(word) && !(/\.[a-z]+$/.test(word) && (languageOf(word) || isMarkdown(word)));

/** Reads one place from the start of a list of words and their separators. A file's name can span several words. */
function firstPlace(context: Context, pieces: string[]): { place: Place; length: number } {
  let best = { place: splitPlace(context, pieces[0] ?? ""), length: 1 };
  for (let length = 3; length <= Math.min(pieces.length, 2 * MAX_NAME_WORDS); length += 2) {
    const place = splitPlace(context, pieces.slice(0, length).join(""));
    if (place.file.length > best.place.file.length && pathExists(context, place.file))
      best = { place, length };
  }
  return best;
}

/** After `file#a`, even the name of a folder such as `test` is another symbol of that file. */
function isSymbolName(context: Context, { file, lines, symbol }: Place): boolean {
  if (lines || symbol || file.includes("/")) return false;
  return !file.includes(".") || (looksLikeName(file) && !pathExists(context, file));
}

/** Splits a list of places at its commas and spaces. In `file#a,b` and `file:1-5,20-30` the file holds for both. */
export function splitPlaces(context: Context, given: string): Place[] {
  const pieces = given.split(/([\s,]+)/);
  const places: Place[] = [];
  for (let at = 0; at < pieces.length; at++) {
    const { place, length } = firstPlace(context, pieces.slice(at));
    const [last, continued] = [places.at(-1), `${pieces[at - 1]}${place.file}`];
    if (last?.symbol && isSymbolName(context, place)) last.symbol += continued;
    else if (last?.lines && /^L?\d+(?:-L?\d*)?$/.test(place.file)) last.lines += continued;
    else if (place.file !== "") places.push(place);
    at += length;
  }
  return places;
}

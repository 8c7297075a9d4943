import { clip, oneLine } from "@lorepin/core-store/internal";
import { queryTerms, termsIn } from "./terms.ts";

const STEP = 40;
const MAX_SCANNED = 20_000;

/** Returns about `size` characters of a text, from the part that has the most words of the query. */
export function snippetOf(whole: string, query: string, size: number): string {
  const text = oneLine(whole.slice(0, MAX_SCANNED));
  if (text.length <= size) return text;
  const wanted = new Set(queryTerms(query));
  const pieces = [...text.matchAll(new RegExp(String.raw`.{1,${STEP}}\S{0,${STEP}} ?`, "gu"))].map(
    ({ 0: piece, index }) => ({
      index,
      terms: termsIn(piece).filter((term) => wanted.has(term)),
    }),
  );
  let best = { index: 0, count: 0 };
  for (const [at, { index }] of pieces.entries()) {
    const within = pieces
      .slice(at, at + size / STEP)
      .filter((piece) => piece.index + 2 * STEP < index + size);
    const count = new Set(within.flatMap(({ terms }) => terms)).size;
    if (count > best.count) best = { index, count };
  }
  return (best.index > 0 ? "…" : "") + clip(text.slice(best.index), size);
}

// Answers a query that asks for an exact text, as grep would.
import type { CodeMap } from "../code-map.ts";
import { roleOf } from "../roles.ts";
import type { SearchAnswer } from "./hits.ts";
import { occurrenceHits } from "./name-occurrences.ts";
import type { CodeQuery } from "./query.ts";

const QUOTED = /^(["'`])(.{1,300})\1$/;
/** Up to four words, with a bracket or an operator, unless they are a path such as `app/[id]/page.tsx`. */
const PIECE_OF_CODE = /^(?=.{1,100}$)(?!\S*\/\S*\.\w+$)(?=.*[([{=|&!<>])\S+(?: \S+){0,3}$/;

/** The text of a query that is in quotes, or that is plainly code, such as `.map(|`. */
export const exactTextOf = ({ text }: CodeQuery): string | undefined =>
  text.match(QUOTED)?.[2] ?? (PIECE_OF_CODE.test(text) ? text : undefined);

/** Gives nothing if only docs have the text, since a changelog repeats the words of many queries. */
export function lookUpText(
  map: CodeMap,
  query: CodeQuery,
  options: { limit: number; within: string },
): SearchAnswer | undefined {
  const exact = exactTextOf(query);
  if (exact === undefined) return undefined;
  const { hits, unread } = occurrenceHits(map, exact, options);
  return hits.some(({ path }) => roleOf(path) !== "docs")
    ? { kind: "text", hits, name: exact, unread }
    : undefined;
}

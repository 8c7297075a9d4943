import { clip, oneLine, plural } from "@lorepin/core-store/internal";
import { estimateTokenCount } from "tokenx";
import type { LineMatch } from "./matches.ts";
import type { CodeHit } from "./search.ts";

const FOOTER_TOKENS = 20;

function matchLine({ symbol, line, text }: LineMatch): string {
  const place = symbol ? ` in ${clip(oneLine(symbol.name), 60)} (${symbol.start}-${symbol.end})` : "";
  return `  ${line}${place}: ${text}`;
}

/** Renders hits within a token budget. Each file's path and best line come first, then purposes and more lines. */
export function renderCodeHits(hits: CodeHit[], tokens: number): string {
  const parts = hits.map(({ path, purpose, matches }) => ({
    path: oneLine(path),
    purpose: purpose && `: ${clip(purpose, 100)}`,
    lines: matches.map(matchLine),
  }));
  const shown = new Set<string>();
  let left = tokens - FOOTER_TOKENS;
  const take = (key: string, text: string | null | undefined): boolean => {
    const cost = text ? estimateTokenCount(text) + 1 : Number.POSITIVE_INFINITY;
    if (cost > left) return false;
    left -= cost;
    shown.add(key);
    return true;
  };
  const kept = parts.findIndex(({ path, lines }, index) => {
    if (!take(`${index}`, path) && index > 0) return true;
    take(`${index} 0`, lines[0]);
    return false;
  });
  const listed = kept < 0 ? parts : parts.slice(0, kept);
  for (const [index, { purpose, lines }] of listed.entries()) {
    // Hits far down are seldom the answer, and get their one line.
    if (index >= 5) break;
    take(`${index} purpose`, purpose);
    for (const [at, line] of lines.entries()) if (at > 0) take(`${index} ${at}`, line);
  }
  const text = listed.flatMap(({ path, purpose, lines }, index) => [
    path + (shown.has(`${index} purpose`) ? purpose : ""),
    ...lines.filter((_, at) => shown.has(`${index} ${at}`)),
  ]);
  const omitted = hits.length - listed.length;
  return [
    ...text,
    ...(omitted > 0 ? [`${plural(omitted, "more file")} did not fit in ${tokens} tokens.`] : []),
  ].join("\n");
}

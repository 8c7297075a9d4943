import { fullName } from "../outline/outline.ts";
import type { Occurrence } from "./indirect.ts";

const MAX_LINE = 300;

/** A line that uses a symbol. */
export interface Use {
  path: string;
  line: number;
  /** The innermost symbol that the line is in. */
  symbol: string | null;
  /** If this is false, the line may use something else of that name. */
  certain: boolean;
  /** Set if the line names an abstract method that the symbol implements, or one that implements the symbol. */
  viaInterface?: true;
  text: string;
}

/** What a search for uses found besides the uses. */
export interface UseSummary {
  /** Empty if the repository does not define the name. Overloads are one definition. */
  definitions: { path: string; line: number; symbol: string; overloads: number }[];
  /** How many occurrences are in comments, strings and docs, define something else, or use something else. */
  ruledOut: { text: number; definitions: number; others: number };
  /** The data files and the files in other languages that have the name. */
  otherFiles: string[];
  /** How many generated or very large files of the language were not read. */
  skipped: number;
  /** Set if the time ran out. The remaining occurrences then count as possible uses. */
  isRushed: boolean;
}

export type UseReport = UseSummary & { uses: Use[] };

export function useAt({ file, at }: Occurrence, marks: Pick<Use, "certain" | "viaInterface">): Use {
  const [line, symbol] = [file.lineAt(at), file.symbolAt(at)];
  const { start, end } = file.lines(line);
  const from = Math.max(start, Math.min(at - MAX_LINE / 2, end - MAX_LINE));
  return {
    path: file.path,
    line,
    symbol: symbol ? fullName(symbol) : null,
    ...marks,
    text: file.text.slice(from, Math.min(end, from + MAX_LINE)).trim(),
  };
}

/** Lists each line once, in order. Of several uses on one line, the last in the list counts. */
export function oncePerLine(uses: Use[]): Use[] {
  const lines = new Map(uses.map((use) => [`${use.path}:${use.line}`, use]));
  return [...lines.values()].sort((a, b) => (a.path === b.path ? a.line - b.line : a.path < b.path ? -1 : 1));
}

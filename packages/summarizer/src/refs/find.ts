// Finds the uses of a name: every occurrence of it, less those that can be ruled out.
import type { CodeMap } from "../code-map.ts";
import { fullName } from "../outline/outline.ts";
import { roleOf } from "../roles.ts";
import type { CodeFile } from "./code-file.ts";
import { dialectOf } from "./dialects/registry.ts";
import { aliasUses, constructorCalls, type Occurrence } from "./indirect.ts";
import { codeFilesOf, filesWithName } from "./occurrences.ts";
import { CachingResolver } from "./resolve/resolver.ts";
import { chooseTargets, fullNameOf, symbolDeclarations, type UseQuery } from "./targets.ts";
import { Judge, type Verdict } from "./verdict.ts";

const SEVERAL_WORDS = /^(?!__).*(?:[a-z\d][A-Z]|[A-Za-z\d]_[A-Za-z\d])|^_[a-z]/;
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
  /** Empty if the repository does not define the name. */
  definitions: { path: string; line: number; symbol: string }[];
  /** How many occurrences are in comments, strings and docs, define something else, or use something else. */
  ruledOut: { text: number; definitions: number; others: number };
  /** The data files and the files in other languages that have the name. */
  otherFiles: string[];
  /** How many generated or very large files of the language were not read. */
  skipped: number;
}

export type UseReport = UseSummary & { uses: Use[] };

/** Whether the code up to `end` spells a name such as `os.path.join`, with any accessor for its dots. */
const isWrittenAs = ({ code }: CodeFile, end: number, name: string): boolean =>
  code
    .slice(Math.max(0, end - 2 * name.length), end)
    .replace(/::|->|\?\./g, ".")
    .endsWith(name);

function useAt({ file, at }: Occurrence, marks: Pick<Use, "certain" | "viaInterface">): Use {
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

/** Lists each line once, in order. The last use on a line counts. */
function oncePerLine(uses: Use[]): Use[] {
  const lines = new Map(uses.map((use) => [`${use.path}:${use.line}`, use]));
  return [...lines.values()].sort((a, b) => (a.path === b.path ? a.line - b.line : a.path < b.path ? -1 : 1));
}

export function findUses(map: CodeMap, query: UseQuery, resolver = new CachingResolver(map)): UseReport {
  const name = query.name.slice(query.name.lastIndexOf(".") + 1);
  const occurrences = filesWithName(map, resolver, name);
  const namesakes = codeFilesOf(occurrences).flatMap((file) => symbolDeclarations(file, name));
  const targets = chooseTargets(map, resolver, namesakes, query);
  const families = new Set(targets.map(({ file }) => file.dialect.family));
  const canUse = (family?: string): boolean =>
    family !== undefined && (families.size === 0 || families.has(family));
  const files = codeFilesOf(occurrences).filter(({ dialect }) => canUse(dialect.family));
  const judge = new Judge(resolver, targets);
  const verdictAt = (file: CodeFile, at: number): Verdict => {
    if (targets.length === 0) return isWrittenAs(file, at + name.length, query.name) ? "possible" : "other";
    // What there is no time for stays possible.
    return Date.now() < resolver.deadline ? judge.verdictAt(file, at, name) : "possible";
  };
  const judged = files.flatMap((file) =>
    file.occurrencesOf(name).map((at) => ({ file, at, verdict: verdictAt(file, at) })),
  );
  const filesWith = (word: string): CodeFile[] => codeFilesOf(filesWithName(map, resolver, word));
  const indirect = [
    ...targets.flatMap((target) => constructorCalls(resolver, target, filesWith)),
    ...aliasUses(resolver, judge, name, files, filesWith),
  ];
  const having = (...verdicts: Verdict[]): Occurrence[] =>
    judged.filter((it) => verdicts.includes(it.verdict));
  // If nothing else is seen to have this name of several words, a use of it can only be one of the target.
  const isUnique =
    SEVERAL_WORDS.test(name) &&
    having("external").length === 0 &&
    namesakes.every(
      (it) =>
        !canUse(it.file.dialect.family) ||
        (it.scope && it.kind !== "type") ||
        ["certain", "interface"].includes(judge.ofSymbol(it)),
    );
  const certain = [...(isUnique ? having("certain", "unknown") : having("certain")), ...indirect];
  const { read = [], foreign = [] } = Object.groupBy(occurrences.found, ({ path, file }) =>
    canUse(file?.dialect.family) || roleOf(path) === "docs" ? "read" : "foreign",
  );
  const distinct = new Map(targets.toReversed().map((it) => [resolver.keyOf(it), it]));
  return {
    uses: oncePerLine([
      ...having("possible", "unknown").map((it) => useAt(it, { certain: false })),
      ...having("interface").map((it) => useAt(it, { certain: true, viaInterface: true })),
      ...certain.map((it) => useAt(it, { certain: true })),
    ]),
    definitions: targets
      .filter((it) => distinct.get(resolver.keyOf(it)) === it)
      .map((it) => ({ path: it.file.path, line: it.file.lineAt(it.at), symbol: fullNameOf(it) })),
    ruledOut: {
      text: read.reduce((sum, { count }) => sum + count, 0) - judged.length,
      definitions: having("definition").length,
      others: having("other", "external").length,
    },
    otherFiles: foreign.map(({ path }) => path),
    skipped: occurrences.unread.filter((path) => canUse(dialectOf(path)?.family)).length,
  };
}

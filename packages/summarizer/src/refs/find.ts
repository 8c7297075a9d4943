// Finds the uses of a name: every occurrence of it, less those that can be ruled out.
import type { CodeMap } from "../code-map.ts";
import { fullName } from "../outline/outline.ts";
import { roleOf } from "../roles.ts";
import { aliasesOf, constructedBy } from "./aliases.ts";
import { type CodeFile, occurrencesOf } from "./code-file.ts";
import type { Declaration } from "./declarations.ts";
import { dialectOf } from "./dialects/registry.ts";
import { type FileWithName, filesWithName } from "./occurrences.ts";
import { keyOf } from "./resolve/identity.ts";
import { CachingResolver } from "./resolve/resolver.ts";
import { chooseTargets, declarationsIn, fullNameOf, type UseQuery } from "./targets.ts";
import { Judge, type Verdict } from "./verdict.ts";

const MAX_LINE = 300;
const CALL = /\s*(?:<[^;()]*>)?\(/;

/** A line that uses a symbol. */
export interface Use {
  path: string;
  line: number;
  /** The innermost symbol that the line is in. */
  symbol: string | null;
  /** If this is false, the line may use something else of that name. */
  certain: boolean;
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
  /** How many files of the language are not in the index, because they are generated or very large. */
  skipped: number;
}

export type UseReport = UseSummary & { uses: Use[] };

class UseList {
  readonly #uses = new Map<string, Use>();

  add(file: CodeFile, at: number, verdict: Verdict): void {
    if (verdict !== "certain" && verdict !== "possible") return;
    const { path, text, outline } = file;
    const line = file.lineAt(at);
    const key = `${path}:${line}`;
    if (this.#uses.get(key)?.certain) return;
    const symbol = outline.symbols.findLast(({ start, end }) => start <= line && line <= end);
    const { start, end } = file.lines(line);
    const from = Math.max(start, Math.min(at - MAX_LINE / 2, end - MAX_LINE));
    this.#uses.set(key, {
      path,
      line,
      symbol: symbol ? fullName(symbol) : null,
      certain: verdict === "certain",
      text: text.slice(from, Math.min(end, from + MAX_LINE)).trim(),
    });
  }

  sorted(): Use[] {
    return [...this.#uses.values()].sort((a, b) =>
      a.path === b.path ? a.line - b.line : a.path < b.path ? -1 : 1,
    );
  }
}

const codeOf = (found: FileWithName[]): CodeFile[] => found.flatMap(({ file }) => file ?? []);

/** Adds the uses under other names: those that imports give the target, and for a constructor the name of its class. */
function addIndirectUses(
  map: CodeMap,
  resolver: CachingResolver,
  targets: Declaration[],
  files: CodeFile[],
  uses: UseList,
): void {
  const filesWith = (word: string): CodeFile[] => codeOf(filesWithName(map, resolver, word));
  const addAll = (name: string, within: CodeFile[], judge: Judge, isCall = false): void => {
    for (const file of within)
      for (const at of file.occurrencesOf(name))
        if (
          (!isCall || file.isBefore(at + name.length, CALL)) &&
          judge.verdictAt(file, at, name) === "certain"
        )
          uses.add(file, at, "certain");
  };
  for (const type of targets.flatMap((it) => constructedBy(resolver, it) ?? []))
    addAll(type.name, filesWith(type.name), new Judge(resolver, [type]), true);
  const judge = new Judge(resolver, targets);
  const queue = aliasesOf(resolver, judge, targets[0]?.name ?? "", files, filesWith);
  const seen = new Set<string>();
  for (const { name, file } of queue) {
    if (seen.has(`${name} ${file?.path}`)) continue;
    seen.add(`${name} ${file?.path}`);
    const within = file ? [file] : filesWith(name);
    addAll(name, within, judge);
    queue.push(...aliasesOf(resolver, judge, name, within, filesWith));
  }
}

export function findUses(map: CodeMap, query: UseQuery, resolver = new CachingResolver(map)): UseReport {
  const name = query.name.slice(query.name.lastIndexOf(".") + 1);
  const found = filesWithName(map, resolver, name);
  const declarations = codeOf(found).flatMap((file) => declarationsIn(file, name));
  const targets = chooseTargets(map, resolver, declarations, query);
  const families = new Set(
    (targets.length > 0 ? targets.map(({ file }) => file) : codeOf(found)).map((it) => it.dialect.family),
  );
  const isRelevant = (file: CodeFile | undefined): file is CodeFile =>
    families.has(file?.dialect.family ?? "");
  const judge = new Judge(
    resolver,
    targets,
    declarations.filter(({ file }) => isRelevant(file)),
  );
  const uses = new UseList();
  const ruledOut = { text: 0, definitions: 0, others: 0 };
  const otherFiles: string[] = [];
  for (const { path, count, file } of found) {
    if (!isRelevant(file)) {
      if (roleOf(path) === "docs") ruledOut.text += count;
      else otherFiles.push(path);
      continue;
    }
    const inCode = file.occurrencesOf(name);
    ruledOut.text += occurrencesOf(name, file.text, file.dialect.affixes).length - inCode.length;
    for (const at of inCode) {
      const verdict = judge.verdictAt(file, at, name);
      uses.add(file, at, verdict);
      if (verdict === "definition") ruledOut.definitions++;
      if (verdict === "other") ruledOut.others++;
    }
  }
  addIndirectUses(map, resolver, targets, codeOf(found), uses);
  const distinct = Map.groupBy(targets, (it) => keyOf(resolver, it));
  const isSkipped = /^(?:generated|large|minified)$/;
  return {
    uses: uses.sorted(),
    definitions: Array.from(distinct.values(), ([first]) => first as Declaration).map((it) => ({
      path: it.file.path,
      line: it.file.lineAt(it.at),
      symbol: fullNameOf(it),
    })),
    ruledOut,
    otherFiles,
    skipped: map.db
      .skippedFiles()
      .filter(
        ({ path, reason }) =>
          isSkipped.test(reason ?? "") && families.has(dialectOf(path)?.family ?? "") && map.isShown(path),
      ).length,
  };
}

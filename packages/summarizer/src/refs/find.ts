// Finds the uses of a name: every occurrence of it, less those that can be ruled out.
import { coversPath } from "@lorepin/core-store/internal";
import type { CodeMap } from "../code-map.ts";
import { Relations } from "../graph/relations.ts";
import { lastPart } from "../outline/outline.ts";
import { roleOf } from "../roles.ts";
import type { CodeFile } from "./code-file.ts";
import type { Declaration } from "./declarations.ts";
import { dialectOf } from "./dialects/registry.ts";
import {
  aliasUses,
  attributeUses,
  constructorCalls,
  type FileFinder,
  type Occurrence,
  renamedUses,
  tagUses,
} from "./indirect.ts";
import { codeFilesOf, filesWithName } from "./occurrences.ts";
import { CachingResolver } from "./resolve/resolver.ts";
import { chooseTargets, fullNameOf, symbolDeclarations, type UseQuery } from "./targets.ts";
import { oncePerLine, type UseReport, type UseSummary, useAt } from "./uses.ts";
import { Judge, type Verdict } from "./verdict.ts";

const SEVERAL_WORDS = /^(?!__).*(?:[a-z\d][A-Z]|[A-Za-z\d]_[A-Za-z\d])|^_[a-z]/;

/** Whether the code up to `end` spells a name such as `os.path.join`, with any accessor for its dots. */
const isWrittenAs = ({ code }: CodeFile, end: number, name: string): boolean =>
  code
    .slice(Math.max(0, end - 2 * name.length), end)
    .replace(/::|->|\?\./g, ".")
    .endsWith(name);

/** MDX is a document that can import and use code. */
const isProse = (path: string): boolean => roleOf(path) === "docs" && !path.endsWith(".mdx");

const fileFinder = (map: CodeMap, resolver: CachingResolver): FileFinder => ({
  withWord: (word) => codeFilesOf(filesWithName(map, resolver, word)),
  importersOf: ({ path }) => new Relations(map).importersOf(path).flatMap((it) => resolver.open(it) ?? []),
});

function describeTargets(resolver: CachingResolver, targets: Declaration[]): UseSummary["definitions"] {
  return Array.from(Map.groupBy(targets, (it) => resolver.keyOf(it)).values(), (same) => {
    const first = same[0] as Declaration;
    const { file, at } = first;
    const overloads = same.filter((it) => it !== first && it.kind === "function" && it.file === file).length;
    return { path: file.path, line: file.lineAt(at), symbol: fullNameOf(first), overloads };
  });
}

export function findUses(map: CodeMap, query: UseQuery, resolver = new CachingResolver(map)): UseReport {
  const name = lastPart(query.name);
  const occurrences = filesWithName(map, resolver, name);
  const namesakes = codeFilesOf(occurrences).flatMap((file) => symbolDeclarations(file, name));
  const targets = chooseTargets(map, resolver, namesakes, query);
  const families = new Set(targets.map(({ file }) => file.dialect.family));
  const canUse = (family?: string): boolean =>
    family !== undefined && (families.size === 0 || families.has(family));
  const isAskedFor = ({ path }: { path: string }): boolean => coversPath(query.within ?? "", path);
  const files = codeFilesOf(occurrences).filter(({ dialect }) => canUse(dialect.family));

  const judge = new Judge(resolver, targets);
  const verdictAt = (file: CodeFile, at: number): Verdict => {
    if (targets.length > 0) return judge.verdictAt(file, at, name);
    return isWrittenAs(file, at + name.length, query.name) ? "possible" : "other";
  };
  const judged = files.flatMap((file) =>
    file.occurrencesOf(name).map((at) => ({ file, at, verdict: verdictAt(file, at) })),
  );
  const having = (...verdicts: Verdict[]): Occurrence[] =>
    judged.filter((it) => verdicts.includes(it.verdict));
  const count = (some: Occurrence[]): number => some.filter(({ file }) => isAskedFor(file)).length;

  // If nothing else is seen to have this name of several words, a use of it can only be one of the target.
  // That does not hold in Python and Ruby, where objects get members that no code declares.
  const isRival = (it: Declaration): boolean =>
    canUse(it.file.dialect.family) &&
    (!it.scope || it.kind === "type") &&
    !["certain", "interface"].includes(judge.ofSymbol(it));
  const isUnique =
    SEVERAL_WORDS.test(name) &&
    !targets[0]?.file.dialect.isIndented &&
    having("external").length === 0 &&
    !namesakes.some(isRival);
  const direct = isUnique ? having("certain", "unknown") : having("certain");
  const find = fileFinder(map, resolver);
  const indirect = [
    ...targets.flatMap((target) => [
      ...constructorCalls(resolver, target, find),
      ...attributeUses(target, find),
    ]),
    ...aliasUses(resolver, judge, name, files, find),
    ...direct.flatMap(renamedUses),
  ];
  const { read = [], foreign = [] } = Object.groupBy(
    occurrences.found.filter(isAskedFor),
    ({ path, file }) => (canUse(file?.dialect.family) || isProse(path) ? "read" : "foreign"),
  );
  const uses = [
    ...[...having("possible", "unknown"), ...tagUses(name, files)].map((it) => useAt(it, { certain: false })),
    ...having("interface").map((it) => useAt(it, { certain: true, viaInterface: true })),
    ...[...direct, ...indirect].map((it) => useAt(it, { certain: true })),
  ];
  return {
    uses: oncePerLine(uses.filter(isAskedFor)),
    definitions: describeTargets(resolver, targets),
    ruledOut: {
      text: read.reduce((sum, it) => sum + it.count, 0) - count(judged),
      definitions: count(having("definition")),
      others: count(having("other", "external")),
    },
    otherFiles: foreign.map(({ path }) => path),
    skipped: occurrences.unread.filter((path) => canUse(dialectOf(path)?.family) && isAskedFor({ path }))
      .length,
    isRushed: Date.now() > resolver.deadline,
  };
}

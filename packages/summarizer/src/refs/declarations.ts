// Tells whether a name is being declared, and where that declaration can be seen.
import { type CodeSymbol, isDefinition } from "../outline/outline.ts";
import type { Bracket } from "../syntax/brackets.ts";
import type { Span } from "../syntax/masked-code.ts";
import type { CodeFile } from "./code-file.ts";
import type { DeclarationRule, Position } from "./dialects/dialect.ts";

export interface Declaration {
  kind: DeclarationRule["kind"];
  file: CodeFile;
  name: string;
  at: number;
  /** Set for a parameter or another local name: the code that can use it. */
  scope?: Span;
  /** Set for a member: where the name of its type is written. */
  ownerAt?: number;
}

const TYPE_KINDS = /^(?:class|struct|interface|trait|enum|record|type|module|namespace|object|protocol)$/;
/** The `Cart.` of `Cart.total = …`, with `prototype.` if that is there. */
const WRITTEN_OWNER = /[\w$]+(?:\.prototype)?\./;
/** These braces only group declarations, which stay visible outside them. */
const GROUP = /(?:\b(?:namespace|mod|global|companion object)\b[ \t\w.:\\]*|\bextern\s*"\s*"|\w!)\s*/;
const GO_GROUP = /\b(?:var|const|type)\s*/;

const POSITIONS: Record<string, Position> = { "(": "parentheses", "{": "braces", "[": "list" };

/** The innermost brackets, apart from those that only group declarations. */
function bracketAround(file: CodeFile, at: number): Bracket | undefined {
  let bracket = file.brackets.around(at);
  const isGroup = ({ char, open }: Bracket): boolean =>
    file.isAfter(open, char === "{" ? GROUP : GO_GROUP) && !file.blocks.some(({ start }) => start === open);
  while (bracket && isGroup(bracket) && !(bracket.char !== "{" && file.dialect.sees !== "folder"))
    bracket = bracket.parent;
  return bracket;
}

function positionOf(file: CodeFile, at: number): Position {
  const bracket = bracketAround(file, at);
  if (!bracket)
    return file.dialect.isIndented && file.blocksAround(at)[0]?.kind === "type" ? "type" : "statement";
  if (bracket.char === "(" && file.dialect.isParameterList(file, bracket)) return "parameters";
  return file.blocks.some(({ start }) => start === bracket.open)
    ? "type"
    : (POSITIONS[bracket.char] as Position);
}

/** Finds the owner of a member, or the scope of a local name. A top-level name has neither. */
function placeOf(file: CodeFile, at: number, rule: Omit<DeclarationRule, "kind">): Partial<Declaration> {
  const { dialect } = file;
  const written = dialect.ownerAt?.(file, at);
  if (written !== undefined) return { ownerAt: written };
  if (rule.isStatementScoped) return { scope: { start: at, end: file.statementEnd(at) } };
  let bracket = bracketAround(file, at);
  while (bracket && dialect.isPattern?.(file, bracket)) bracket = bracket.parent;
  if (rule.isMember) {
    // A constructor's parameter can stand in the header of its class, before the body.
    const owner = file.blocks.findLast((it) => it.kind === "type" && it.at < at && at < it.end);
    return owner ? { ownerAt: owner.at } : { scope: { start: at, end: at } };
  }
  if (bracket?.char === "(" && dialect.isParameterList(file, bracket))
    return { scope: { start: bracket.close, end: file.statementEnd(bracket.open, bracket.close) } };
  if (bracket?.char === "(" && !dialect.isIndented)
    return { scope: { start: at, end: file.statementEnd(bracket.open, bracket.close) } };
  const block = bracket ? file.blocks.find(({ start }) => start === bracket.open) : file.blocksAround(at)[0];
  if (block) return block.kind === "type" ? { ownerAt: block.at } : { scope: block };
  return bracket ? { scope: { start: bracket.open, end: bracket.close } } : {};
}

function declarationAt(file: CodeFile, at: number, name: string): Declaration | undefined {
  let position: Position | undefined;
  const rule = file.dialect.declarations.find(({ before, after, within, when }) => {
    if ((after && !file.isBefore(at + name.length, after)) || (before && !file.isAfter(at, before)))
      return false;
    if (within) position ??= positionOf(file, at);
    return (!within || within.includes(position as Position)) && (when?.(file, at, name) ?? true);
  });
  if (!rule) return undefined;
  return { kind: rule.kind, file, name, at, ...(rule.kind !== "label" && placeOf(file, at, rule)) };
}

/** The parser knows of definitions that no rule finds, such as macros. Their first mention then declares them. */
function declarationOfSymbol(file: CodeFile, { name, kind }: CodeSymbol, at: number): Declaration {
  const ownerAt = file.isAfter(at, WRITTEN_OWNER) ? file.skipBack(at, WRITTEN_OWNER) : undefined;
  const isExport = ownerAt !== undefined && file.code.startsWith("exports.", ownerAt);
  return {
    kind: TYPE_KINDS.test(kind) ? "type" : /^(?:function|method|macro)$/.test(kind) ? "function" : "value",
    file,
    name,
    at,
    ...(ownerAt === undefined ? placeOf(file, at, {}) : !isExport && { ownerAt }),
  };
}

/** Finds the declaration of a symbol of the file's outline. */
export function declarationOf(
  file: CodeFile,
  symbol: CodeSymbol,
  known = declarationsOf(file, symbol.name),
): Declaration | undefined {
  const { start, end } = file.lines(symbol.start, symbol.end);
  const isInside = (at: number): boolean => start <= at && at < end;
  const declared = known.find(({ at }) => isInside(at));
  const first = declared ? undefined : file.occurrencesOf(symbol.name).find(isInside);
  return first === undefined ? declared : declarationOfSymbol(file, symbol, first);
}

const cache = new WeakMap<CodeFile, Map<string, Declaration[]>>();

/** Lists a file's declarations of a name in their order, without those that are imports. */
export function declarationsOf(file: CodeFile, name: string): Declaration[] {
  const byName = cache.get(file) ?? new Map<string, Declaration[]>();
  cache.set(file, byName);
  const known = byName.get(name);
  if (known) return known;
  const imported = new Set(
    file.imports.flatMap((it) => (it.name === name || it.as === name ? it.offsets : [])),
  );
  const found = file
    .occurrencesOf(name)
    .flatMap((at) => (!imported.has(at) && declarationAt(file, at, name)) || []);
  const outlined = file.outline.symbols
    .filter((it) => it.name === name && isDefinition(it) && it.kind !== "impl" && !it.isNested)
    .flatMap((symbol) => declarationOf(file, symbol, found) ?? [])
    .filter(({ at }) => !imported.has(at));
  const all = [...new Set([...found, ...outlined])].sort((a, b) => a.at - b.at);
  // A constructor that is named after its class must not hide the class.
  for (const it of all)
    if (it.ownerAt !== undefined && isNameAt(file, it.ownerAt, name) && file.dialect.typeBefore)
      it.kind = "label";
  byName.set(name, all);
  return all;
}

const WORD = /[\w$\u00c0-\uffff]+/;

/** The name that starts at an offset. */
export const nameAt = (file: CodeFile, at: number): string => file.code.slice(at, file.skip(at, WORD) ?? at);

/** Where the name that ends at an offset starts. */
export const nameStart = (file: CodeFile, end: number): number | undefined => file.skipBack(end, WORD);

const isNameAt = (file: CodeFile, at: number, name: string): boolean => nameAt(file, at) === name;

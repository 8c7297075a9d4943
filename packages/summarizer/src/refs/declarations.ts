// Tells whether a name is being declared, and where that declaration can be seen.
import { type CodeSymbol, definesName } from "../outline/outline.ts";
import type { Bracket } from "../syntax/brackets.ts";
import type { Span } from "../syntax/masked-code.ts";
import type { CodeFile } from "./code-file.ts";
import type { DeclarationRule, Position } from "./dialects/dialect.ts";

/** `scope` and `ownerAt` are both unset for a top-level declaration, and for a label. */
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

type Visibility = Pick<Declaration, "scope" | "ownerAt">;

const TYPE_KINDS = /^(?:class|struct|interface|trait|enum|record|type|module|namespace|object|protocol)$/;
const FUNCTION_KINDS = /^(?:function|method|constructor|macro)$/;
/** The `Cart.` of `Cart.total = …`, with `prototype.` if that is there. */
const WRITTEN_OWNER = /(?<![\w$])(?!exports\.)[\w$]+(?:\.prototype)?\./;
const LOOP = /\b(?:for|foreach|try)\s*/;
const FOR_VARIABLES = /\bfor\s[\w\s,(*]*/;
const ENUM = /\benum\s+(?:class\s+)?/;
const POSITIONS: Record<string, Position> = { "(": "parentheses", "{": "braces", "[": "list" };

/** The innermost brackets, apart from those that only group declarations. */
function bracketAround(file: CodeFile, at: number): Bracket | undefined {
  const { group } = file.dialect;
  let bracket = file.brackets.around(at);
  while (bracket && group && file.isAfter(bracket.open + 1, group)) bracket = bracket.parent;
  return bracket;
}

function positionOf(file: CodeFile, at: number): Position {
  const bracket = bracketAround(file, at);
  if (bracket?.char === "(" && file.dialect.isParameterList(file, bracket)) return "parameters";
  const block = bracket ? file.blocks.openedAt(bracket.open) : file.blocks.around(at)[0];
  if (block?.kind === "type") return file.isAfter(block.at, ENUM) ? "enum" : "type";
  return POSITIONS[bracket?.char ?? ""] ?? "statement";
}

function scopeOf(file: CodeFile, at: number, rule: Partial<DeclarationRule> = {}): Visibility {
  const { dialect, blocks } = file;
  const written = dialect.ownerAt?.(file, at);
  if (written !== undefined) return { ownerAt: written };
  if (rule.isStatementScoped) return { scope: { start: at, end: file.statementEnd(at) } };
  if (rule.isMember) {
    const owner = blocks.withHeaderAround(at).find(({ kind }) => kind === "type");
    return owner ? { ownerAt: owner.at } : { scope: { start: at, end: at } };
  }
  let bracket = bracketAround(file, at);
  while (bracket && dialect.isPattern?.(file, bracket)) bracket = bracket.parent;
  if (bracket?.char === "(") {
    // A parameter is seen from the end of its list. A variable in a loop's header is seen at once.
    const isParameter = dialect.isParameterList(file, bracket) && !file.isAfter(bracket.open, LOOP);
    const end = file.statementEnd(bracket.open, bracket.close);
    if (isParameter || !dialect.isIndented)
      return { scope: { start: isParameter ? bracket.close : at, end } };
  }
  // In Python, only the variable of a comprehension ends with its brackets.
  if (dialect.isIndented && !file.isAfter(at, FOR_VARIABLES)) bracket = undefined;
  const block = bracket ? blocks.openedAt(bracket.open) : blocks.around(at)[0];
  if (block) return block.kind === "type" ? { ownerAt: block.at } : { scope: block };
  return bracket ? { scope: { start: bracket.open, end: bracket.close } } : {};
}

function declarationAt(file: CodeFile, at: number, name: string): Declaration | undefined {
  if (Date.now() > file.deadline) return undefined;
  let position: Position | undefined;
  const rule = file.dialect.declarations.find(({ before, after, within, when }) => {
    if (after && !file.isBefore(at + name.length, after)) return false;
    if (before && !file.isAfter(at, before)) return false;
    if (within) position ??= positionOf(file, at);
    return (!within || within.includes(position as Position)) && (when?.(file, at, name) ?? true);
  });
  return rule && { kind: rule.kind, file, name, at, ...(rule.kind !== "label" && scopeOf(file, at, rule)) };
}

/** The parser knows of definitions that no rule finds, such as macros. Their first mention then declares them. */
function firstMention(file: CodeFile, symbol: CodeSymbol): Declaration | undefined {
  const { name, start, end } = symbol;
  const at = file
    .occurrencesOf(name, file.lines(start, end))
    .find((it) => !file.code.startsWith("::", it + name.length));
  if (at === undefined || file.imports.some(({ offsets }) => offsets.includes(at))) return undefined;
  const kind = TYPE_KINDS.test(symbol.kind)
    ? "type"
    : FUNCTION_KINDS.test(symbol.kind)
      ? "function"
      : "value";
  const ownerAt = file.skipBack(at, WRITTEN_OWNER);
  // A function that sets `object.total` does not say what type the object has.
  if (symbol.isNested && ownerAt !== undefined) return { kind: "label", file, name, at };
  return { kind, file, name, at, ...(ownerAt === undefined ? scopeOf(file, at) : { ownerAt }) };
}

function findDeclarations(file: CodeFile, name: string): Map<number, Declaration> {
  const imported = new Set(file.imports.flatMap(({ offsets }) => offsets));
  const found = file
    .occurrencesOf(name)
    .flatMap((at) => (!imported.has(at) && declarationAt(file, at, name)) || []);
  const declaredSymbols = new Set(found.flatMap(({ at, scope }) => (scope ? [] : file.symbolAt(at))));
  const missed = file.outline.symbols
    .filter((it) => it.name === name && definesName(it) && !it.isNested && !declaredSymbols.has(it))
    .flatMap((symbol) => firstMention(file, symbol) ?? []);
  return new Map([...found, ...missed].sort((a, b) => a.at - b.at).map((it) => [it.at, it]));
}

const cache = new WeakMap<CodeFile, Map<string, Map<number, Declaration>>>();

/** A file's declarations of a name by their offsets, in order. Imports are not among them. */
export function declarationsByOffset(file: CodeFile, name: string): Map<number, Declaration> {
  const byName = cache.get(file) ?? new Map<string, Map<number, Declaration>>();
  const found = byName.get(name) ?? findDeclarations(file, name);
  cache.set(file, byName.set(name, found));
  return found;
}

export const declarationsOf = (file: CodeFile, name: string): Declaration[] => [
  ...declarationsByOffset(file, name).values(),
];

/** Finds the declaration of a symbol of the file's outline. */
export function declarationOf(file: CodeFile, symbol: CodeSymbol): Declaration | undefined {
  const { start, end } = file.lines(symbol.start, symbol.end);
  return (
    declarationsOf(file, symbol.name).find(({ at }) => start <= at && at < end) ?? firstMention(file, symbol)
  );
}

/** In Java and the like, a constructor has the name of its class. */
export const isNamedAsOwner = ({ file, ownerAt, name }: Declaration): boolean =>
  ownerAt !== undefined && file.dialect.leadingType !== undefined && file.nameAt(ownerAt) === name;

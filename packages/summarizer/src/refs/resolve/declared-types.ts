// Works out the type of a variable, or of a function's result: as it is written, or else from the value.
import type { CodeFile } from "../code-file.ts";
import { type Declaration, declarationsOf } from "../declarations.ts";
import { elementOf, typeFrom } from "./expressions.ts";
import { keyOf } from "./identity.ts";
import { isDeclaration, type Meaning, type Resolver } from "./meaning.ts";
import { itemStarts, writtenType } from "./written-types.ts";

const ASSIGNMENT = /(?:, *\w+)*\s*:?=(?![=>])\s*/;
const EARLIER_NAMES = /(?<![(,\w] *)(?:\w+, *)+|(?<=\b(?:if|for|var) )(?:\w+, *)+/;
const FUNCTION_VALUE = /(?:async\s*)?(?:function\b[\s*\w$]*|func\s*)?/;
const ARROW = /\s*=>\s*(?![\s{])|\s*=\s*/;
const BODY = /\s*(?::|=>|\{)/;
const INFERRED = /(?:var|auto|final|const|static|late|public|private|protected)\b/;
const NOTHING = /\s*(?:None|null|nil|undefined)\b/;
const RESULT_NAME = /\s*\w+[ \t]+(?=[\w*[])/;
const OPTIONAL = /\??\s*/;
const WITH_AS = /\s+as\s+/;
const MAX_RETURNS = 5;

/** Returns the one type that all have, if they do. */
function agreed(resolver: Resolver, types: Meaning[]): Meaning {
  const keys = types.map((type) => (isDeclaration(type) ? keyOf(resolver, type) : type?.kind));
  return new Set(keys).size === 1 ? types[0] : undefined;
}

/** Where the parameters end that start at `from`, after any type parameters. */
function parametersEnd(file: CodeFile, from: number): number | undefined {
  const start = file.skip(from, OPTIONAL) as number;
  const generic = file.brackets.at(start);
  const parentheses = file.brackets.at(
    generic?.char === "[" ? generic.close + 1 : (file.skipAngles(start) ?? start),
  );
  return parentheses?.char === "(" ? parentheses.close + 1 : undefined;
}

function returnedType(resolver: Resolver, { file, at }: Declaration, end: number, self: Meaning): Meaning {
  const expression = file.skip(end, ARROW);
  if (expression !== undefined) return typeFrom(resolver, file, expression);
  const returns = [
    ...file.code.slice(end, file.statementEnd(at, end)).matchAll(/\breturn[ \t]+(?=(this\b|self\b)?(.?))/g),
  ];
  const types = returns
    .slice(0, MAX_RETURNS)
    .filter((it) => !file.isBefore(end + it.index + it[0].length, NOTHING))
    .map((it) =>
      self && it[1] && it[2] !== "." ? self : typeFrom(resolver, file, end + it.index + it[0].length),
    );
  return agreed(resolver, types);
}

function resultType(
  resolver: Resolver,
  declaration: Declaration,
  end: number,
  { receiver, index = 0 }: Options,
): Meaning {
  const { file } = declaration;
  const written = file.dialect.typeAfter && file.skip(end, file.dialect.typeAfter.result);
  if (written === undefined) return returnedType(resolver, declaration, end, receiver);
  const list = file.dialect.sees === "folder" ? file.brackets.at(written) : undefined;
  if (list?.char !== "(") return index === 0 ? writtenType(resolver, file, written, receiver) : undefined;
  const start = itemStarts(file, list.open, list.close)[index];
  return start === undefined
    ? undefined
    : writtenType(resolver, file, file.skip(start, RESULT_NAME) ?? start);
}

/** Returns where the type of a variable is written, or in C and Java that of a function's result. */
function annotationAt({ file, at, name, kind }: Declaration): number | undefined {
  const { typeBefore, typeAfter } = file.dialect;
  const before = typeBefore && file.skipBack(at, typeBefore);
  if (before !== undefined && !file.isBefore(before, INFERRED)) return before;
  return kind === "value" && typeAfter ? file.skip(at + name.length, typeAfter.value) : undefined;
}

function valueType(resolver: Resolver, declaration: Declaration, options: Options): Meaning {
  const { file, at, name } = declaration;
  const end = at + name.length;
  const items = file.dialect.loopsOver && file.skip(end, file.dialect.loopsOver);
  const index = file.code.slice(file.skipBack(at, EARLIER_NAMES) ?? at, at).split(",").length - 1;
  if (items !== undefined)
    return index === 0 || file.dialect.sees === "folder"
      ? elementOf(typeFrom(resolver, file, items))
      : undefined;
  const alias = file.skipBack(at, WITH_AS);
  if (alias !== undefined) return resolver.typeBefore(file, alias);
  const value = file.skip(end, ASSIGNMENT);
  // A default value says little about what is passed.
  if (value === undefined || (declaration.scope && at < declaration.scope.start)) return undefined;
  const parameters = parametersEnd(file, file.skip(value, FUNCTION_VALUE) as number);
  if (parameters !== undefined && (file.isBefore(parameters, BODY) || file.code.startsWith("func", value)))
    return resultType(resolver, declaration, parameters, options);
  const isList = index > 0 || file.code[end] === ",";
  if (isList && file.dialect.sees !== "folder") return undefined;
  return typeFrom(resolver, file, value, index || options.index);
}

interface Options {
  /** What `this` and `Self` stand for in a method's result. */
  receiver?: Meaning;
  /** Which of a Go function's results is meant. */
  index?: number;
}

export function declaredType(resolver: Resolver, declaration: Declaration, options: Options): Meaning {
  const { file, at, name, kind, scope, ownerAt } = declaration;
  const end = at + name.length;
  if (kind === "label") return undefined;
  if (
    kind !== "function" &&
    annotationAt(declaration) === undefined &&
    file.blocks.some((it) => it.at === at)
  )
    return declaration;
  if (kind === "type") {
    const aliased = file.skip(file.skipAngles(end) ?? end, ASSIGNMENT);
    return aliased === undefined ? declaration : writtenType(resolver, file, aliased);
  }
  // In Python and Ruby each assignment declares the name again.
  const isSame = (it: Declaration): boolean =>
    it.kind === kind && it.scope?.start === scope?.start && it.ownerAt === ownerAt;
  const all =
    file.dialect.isIndented && kind === "value"
      ? declarationsOf(file, name).filter((it) => isSame(it) && (!scope || it.at <= at))
      : [declaration];
  const written = all.map(annotationAt).find((it) => it !== undefined);
  if (written !== undefined) return writtenType(resolver, file, written, options.receiver);
  if (kind === "function") {
    const parameters = parametersEnd(file, end);
    return parameters === undefined ? undefined : resultType(resolver, declaration, parameters, options);
  }
  const assigned = all.filter(
    (it) => !file.isBefore(file.skip(it.at + name.length, ASSIGNMENT) ?? it.at, NOTHING),
  );
  return agreed(
    resolver,
    assigned.map((it) => valueType(resolver, it, options)),
  );
}

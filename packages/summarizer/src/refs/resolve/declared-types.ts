// Works out the type of a variable, or of a function's result: as it is written, or else from the value.
import type { CodeFile } from "../code-file.ts";
import { type Declaration, declarationsOf } from "../declarations.ts";
import { elementOf, typeFrom } from "./expressions.ts";
import { isDeclaration, type Meaning, type Resolver, type TypeOptions } from "./meaning.ts";
import { takenMember, takesMember } from "./patterns.ts";
import { itemStarts, writtenType } from "./written-types.ts";

/** Only this many of a function's `return` statements are compared. */
const MAX_RETURNS = 5;

const ASSIGNMENT = /(?:, *\w+)*\s*:?=(?![=>])\s*/;
const EARLIER_NAMES = /(?:\w+, *)*/;
const FUNCTION_VALUE = /(?:async\s*)?(?:function\b[\s*\w$]*|func\s*)?/;
const AFTER_PARAMETERS = /\s*(?::|=>|\{)/;
const EXPRESSION_BODY = /\s*=>\s*(?![\s{])|\s*=(?!>)\s*/;
const RETURN = /\breturn[ \t]+(?!None\b|null\b|nil\b|undefined\b)(?=(?<self>(?:this|self)\b(?!\.))?)/g;
/** These can stand where a type would, and leave it to the value. */
const INFERRED = /(?:var|auto|final|const|static|late|public|private|protected)\b/;
const NOTHING = /\s*=\s*(?:None|nil)\b/;
const RESULT_NAME = /\s*\w+[ \t]+(?=[\w*[])/;
const OPTIONAL = /\??\s*/;

/** Returns the one type that all have, if they do. */
function agreed(resolver: Resolver, types: Meaning[]): Meaning {
  const keys = types.map((type) => (isDeclaration(type) ? resolver.keyOf(type) : type?.kind));
  return new Set(keys).size === 1 ? types[0] : undefined;
}

/** Where the parameters end that start at `from`, after any type parameters. */
function parametersEnd(file: CodeFile, from: number): number | undefined {
  const start = file.skip(from, OPTIONAL) ?? from;
  const generic = file.brackets.at(start);
  const parentheses = file.brackets.at(
    generic?.char === "[" ? generic.close + 1 : (file.skipAngles(start) ?? start),
  );
  return parentheses?.char === "(" ? parentheses.close + 1 : undefined;
}

/** The type that a function returns when it does not say. `end` is the end of its parameters. */
function returnedType(resolver: Resolver, { file, at }: Declaration, end: number, self: Meaning): Meaning {
  const expression = file.skip(end, EXPRESSION_BODY);
  if (expression !== undefined) return typeFrom(resolver, file, expression);
  const returns = [...file.code.slice(end, file.statementEnd(at, end)).matchAll(RETURN)].slice(
    0,
    MAX_RETURNS,
  );
  return agreed(
    resolver,
    returns.map((it) => (it.groups?.self && self) || typeFrom(resolver, file, end + it.index + it[0].length)),
  );
}

function resultType(
  resolver: Resolver,
  declaration: Declaration,
  end: number,
  { receiver, index = 0 }: TypeOptions,
): Meaning {
  const { file } = declaration;
  const written = file.dialect.resultType && file.skip(end, file.dialect.resultType);
  if (written === undefined) return returnedType(resolver, declaration, end, receiver);
  const results = file.dialect.family === "go" ? file.brackets.at(written) : undefined;
  const start = (results?.char === "(" ? itemStarts(file, results.open, results.close) : [written])[index];
  if (start === undefined) return undefined;
  return writtenType(resolver, file, (results && file.skip(start, RESULT_NAME)) ?? start, receiver);
}

/** Returns where the type of a variable is written, or in C and Java that of a function's result. */
function annotationAt({ file, at, name, kind }: Declaration): number | undefined {
  const { leadingType, trailingType } = file.dialect;
  const before = leadingType && file.skipBack(at, leadingType);
  if (before !== undefined && !file.isBefore(before, INFERRED)) return before;
  return kind === "value" && trailingType ? file.skip(at + name.length, trailingType) : undefined;
}

/** The type of what is assigned to a variable that has no annotation. */
function valueType(resolver: Resolver, declaration: Declaration, options: TypeOptions): Meaning {
  const { file, at, name, scope } = declaration;
  const { family, loopsOver } = file.dialect;
  const end = at + name.length;
  const index = file.code.slice(file.skipBack(at, EARLIER_NAMES), at).split(",").length - 1;
  // Only Go says which value goes to which of several names.
  if (family !== "go" && (index > 0 || file.code[end] === ",")) return undefined;
  const items = loopsOver && file.skip(end, loopsOver);
  if (items !== undefined) return elementOf(typeFrom(resolver, file, items));
  const value = file.skip(end, ASSIGNMENT);
  // A parameter's default says little about what is passed.
  if (value === undefined || (scope && at < scope.start)) return undefined;
  const parameters = parametersEnd(file, file.skip(value, FUNCTION_VALUE) ?? value);
  const isFunction =
    parameters && (file.isBefore(parameters, AFTER_PARAMETERS) || file.code.startsWith("func", value));
  return isFunction
    ? resultType(resolver, declaration, parameters, options)
    : typeFrom(resolver, file, value, index || options.index);
}

/** In Python and Ruby, each assignment declares a variable again. */
function assignmentsOf(declaration: Declaration): Declaration[] {
  const { file, at, name, kind, scope, ownerAt } = declaration;
  if (!file.dialect.isIndented || kind !== "value") return [declaration];
  return declarationsOf(file, name).filter(
    (it) =>
      it.kind === kind && it.ownerAt === ownerAt && it.scope?.end === scope?.end && (!scope || it.at <= at),
  );
}

export function declaredType(resolver: Resolver, declaration: Declaration, options: TypeOptions): Meaning {
  const { file, at, name, kind } = declaration;
  const end = at + name.length;
  if (kind === "label") return undefined;
  if (takesMember(declaration)) return resolver.typeOf(takenMember(resolver, declaration));
  if (kind === "type") {
    const aliased = file.blocks.namedAt(at) ? undefined : file.skip(file.skipAngles(end) ?? end, ASSIGNMENT);
    return aliased === undefined ? declaration : writtenType(resolver, file, aliased);
  }
  const assignments = assignmentsOf(declaration);
  const written = assignments.map(annotationAt).find((it) => it !== undefined);
  if (written !== undefined) return writtenType(resolver, file, written, options.receiver);
  if (kind === "function") {
    const parameters = parametersEnd(file, end);
    return parameters === undefined ? undefined : resultType(resolver, declaration, parameters, options);
  }
  // An object literal is its own type.
  if (file.blocks.namedAt(at)) return declaration;
  const values = assignments.filter((it) => !file.isBefore(it.at + name.length, NOTHING));
  return agreed(
    resolver,
    values.map((it) => valueType(resolver, it, options)),
  );
}

// Works out the type of an expression, if it is a chain of names, calls and subscripts.
import type { Bracket } from "../../syntax/brackets.ts";
import type { CodeFile } from "../code-file.ts";
import { EXTERNAL, isDeclaration, type Meaning, type Resolver } from "./meaning.ts";
import { typeNamed, writtenType } from "./written-types.ts";

/** What can stand between an expression and its accessor, as in `cart!.total` or `cart?.total`. */
const TRAILING = /[\s!?&]*(?:::(?=<))?/;
const KEYWORD = /^(?:return|await|yield|in|of|if|else|and|or|not|typeof|case|assert|throw|void|while|range)$/;
const SUPER = /^(?:super|base|parent)$/;
const CLASS_NAME = /^[A-Z]+[a-z]/;
const TYPE_TEST = /\s+(?:instanceof\b|!?is\s+(?!None\b|True\b|False\b)[A-Z])/;
const ISINSTANCE = /\b(?:isinstance|when )\(/;
const MAX_TEST_DISTANCE = 5000;
const NEW = /\bnew\s+(?:[\w$]+\.)*/;
const CALLEE_END = /[\w$)\]>](?<![=-]>)(?:[!?]|\?\.)?/;
/** These look like constructors, but their result can stand for anything. */
const STAND_IN = /(?:TypeVar|NewType|Proxy|Mock)$/;

const PREFIX = /\s*(?:(?:await|try[?!]?|new|const|mut)\s+|[&*])*/;
const AWAIT = /\s*await\s/;
/** Each of these ends where a type is written. */
const GO_TYPE = /(?=\[\w*\]|map\[)|(?:make|new)\(/;
const CAST = /(?=\([A-Z][\w.<>?, ]*\)\s*[\w(])\(|(?:\w+\.)?cast\(|\w+_cast</;
const AS = /\s+as[!?]?\s+(?!const\b)(?:(?:unknown|any)\s+as\s+)?/;
const FIRST = /[\w$]+|"[ \n]*"/;
const STEP = /\s*(?:\??\.|->|::)\s*#?[\w$]+|::(?=<)|!(?!=)|\?(?![ ?:])/;
/** What can follow a chain that is the whole expression. After `or` and `??` comes a default of the same type. */
const END =
  /[ \t\r]*(?:[;,)\]}{]|:(?!=)|$|\n(?!\s*(?:[?:|&+]|if\b.*\belse\b))|(?:as|or|for|else|satisfies)\b|\?\?|\|\|)/;

/** What an array or a generic type holds. */
export const elementOf = (type: Meaning): Meaning =>
  type?.kind === "external" ? type.element?.() : undefined;

/** The type that `this` has at an offset. */
function enclosingType(resolver: Resolver, file: CodeFile, at: number): Meaning {
  const block = file.blocks.around(at).find(({ kind }) => kind === "type");
  return block && resolver.typeOf(resolver.meaningAt(file, block.at, { role: "type" }));
}

/** Whether the type of a local variable has been tested above, so that it may be another one here. */
function isNarrowed(variable: Meaning, at: number): boolean {
  if (!isDeclaration(variable) || !variable.scope || variable.kind !== "value") return false;
  const { file, name, scope } = variable;
  return file
    .occurrencesOf(name, { start: Math.max(scope.start, at - MAX_TEST_DISTANCE), end: at })
    .some((it) => file.isBefore(it + name.length, TYPE_TEST) || file.isAfter(it, ISINSTANCE));
}

function typeOfName(resolver: Resolver, file: CodeFile, at: number, index?: number): Meaning {
  const [name, receiverEnd] = [file.nameAt(at), file.receiverEnd(at)];
  const meaning = (): Meaning => resolver.meaningAt(file, at, file.isAfter(at, NEW) ? { role: "type" } : {});
  if (receiverEnd !== undefined)
    return resolver.typeOf(meaning(), { receiver: resolver.typeBefore(file, receiverEnd), index });
  if (file.dialect.self.test(name)) return enclosingType(resolver, file, at);
  if (name === "exports" && file.dialect.family === "script") return { kind: "module", path: file.path };
  if (isNarrowed(meaning(), at)) return undefined;
  // A class that is not ours, as in `String.valueOf`.
  if (!meaning() && CLASS_NAME.test(name)) return typeNamed(resolver, file, at);
  const own = SUPER.test(name) && !isDeclaration(meaning()) ? enclosingType(resolver, file, at) : undefined;
  return isDeclaration(own) ? resolver.basesOf(own)[0] : resolver.typeOf(meaning(), { index });
}

function typeOfCall(resolver: Resolver, file: CodeFile, open: number, index?: number): Meaning {
  const calleeEnd = file.code[open - 1] === ">" ? file.anglesAround(open - 1) : open;
  if (calleeEnd === undefined) return undefined;
  const type = resolver.typeBefore(file, calleeEnd, index);
  if (type?.kind !== "external" || type.typeName) return type;
  const callee = file.nameStart(calleeEnd);
  if (callee === undefined || isDeclaration(resolver.meaningAt(file, callee))) return undefined;
  // A dependency's function may hand back one of our values, unless it is a constructor or the language is Go.
  const name = file.nameAt(callee);
  const isConstructor = /^[A-Z]/.test(name) && !STAND_IN.test(name) && file.dialect.family !== "c#";
  return isConstructor || file.dialect.family === "go" ? type : undefined;
}

function typeOfBrackets(
  resolver: Resolver,
  file: CodeFile,
  { char, open, close }: Bracket,
  index?: number,
): Meaning {
  // Go asserts a type with `value.(Type)`.
  if (file.dialect.family === "go" && file.code[open - 1] === ".")
    return writtenType(resolver, file, open + 1);
  const word = file.nameAt(file.nameStart(open) ?? open);
  if (!file.isAfter(open, CALLEE_END) || KEYWORD.test(word))
    return char === "(" ? typeFrom(resolver, file, open + 1) : char === "[" ? EXTERNAL : undefined;
  if (char === "(") return typeOfCall(resolver, file, open, index);
  const type = resolver.typeBefore(file, open);
  // Go's `Cart{}`, Python's `Cart[int]` and a slice have the type that stands before the brackets.
  const keepsType =
    char === "{" || (isDeclaration(type) && type.name === word) || file.code.slice(open, close).includes(":");
  return keepsType ? type : elementOf(type);
}

/** The type of the expression that ends at `end`. A call has the type of its function's result. */
export function typeBefore(resolver: Resolver, file: CodeFile, end: number, index?: number): Meaning {
  const last = (file.skipBack(end, TRAILING) ?? end) - 1;
  if (file.code[last] === '"') return EXTERNAL;
  const bracket = file.brackets.at(last);
  if (bracket?.close === last) return typeOfBrackets(resolver, file, bracket, index);
  const at = file.nameStart(last + 1);
  return at === undefined ? undefined : typeOfName(resolver, file, at, index);
}

/** Where the next link of a chain ends: brackets, type arguments, or a member. */
function stepEnd(file: CodeFile, at: number): number | undefined {
  const bracket = file.brackets.at(at);
  if (bracket?.open === at) return bracket.close + 1;
  const angles = file.skipAngles(at);
  return angles && file.code[angles] === "(" ? angles : file.skip(at, STEP);
}

/** The type of the expression that starts at `from`. */
export function typeFrom(resolver: Resolver, file: CodeFile, from: number, index?: number): Meaning {
  const at = file.skip(from, PREFIX) ?? from;
  const written = file.skip(at, file.dialect.family === "go" ? GO_TYPE : CAST);
  if (written !== undefined) return writtenType(resolver, file, written);
  let end = file.skip(at, FIRST) ?? at;
  for (let next = stepEnd(file, end); next !== undefined; next = stepEnd(file, end)) end = next;
  const cast = file.dialect.family === "python" ? undefined : file.skip(end, AS);
  if (cast !== undefined) return writtenType(resolver, file, cast);
  if (end === at || !file.isBefore(end, END)) return undefined;
  const type = resolver.typeBefore(file, end, index);
  // Awaiting a promise gives what it holds.
  return file.isBefore(from, AWAIT) && type?.kind === "external" ? elementOf(type) : type;
}

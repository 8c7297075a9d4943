// Works out the type of an expression, if it is a chain of names, calls and subscripts.
import type { CodeFile } from "../code-file.ts";
import { nameAt, nameStart } from "../declarations.ts";
import { EXTERNAL, isDeclaration, type Meaning, type Resolver } from "./meaning.ts";
import { writtenType } from "./written-types.ts";

const TRAILING = /[\s!?&]*(?:::(?=<))?/;
const KEYWORD = /^(?:return|await|yield|in|of|if|else|and|or|not|typeof|case|assert|throw|void|while|range)$/;
const SUPER = /^(?:super|base|parent)$/;
const NEW = /\bnew\s+(?:[\w$]+\.)*/;
const CALLEE_END = /[\w$)\]>](?<![=-]>)(?:[!?]|\?\.)?/;
const ASSERTION = /\./;

const PREFIX = /\s*(?:(?:await|try[?!]?|new|const|mut)\s+|[&*])*/;
const LITERAL = /"|[fbr]"|\d|\[|(?:true|false|True|False)\b/;
const GO_TYPE = /(?=\[\w*\]|map\[)|(?:make|new)\(/;
const CAST = /(?=\([A-Z][\w.<>?, ]*\)\s*[\w(])\(|(?:\w+\.)?cast\(|\w+_cast</;
const STEP = /\s*(?:\??\.|->|::)\s*#?[\w$]+|::(?=<)|!(?!=)|\?(?![ ?:])/;
const WORD = /[\w$]+/;
const AS = /\s+as[!?]?\s+(?!const\b)(?:(?:unknown|any)\s+as\s+)?/;
const END =
  /[ \t\r]*(?:[;,)\]}{]|:(?!=)|$|\n(?!\s*(?:[?:|&+]|if\b.*\belse\b))|(?:as|or|if|for|else|satisfies)\b(?<!if)|\?\?|\|\|)/;

export const elementOf = (type: Meaning): Meaning =>
  type?.kind === "external" ? type.element?.() : undefined;

/** The type that `this` has at an offset. */
function enclosingType(resolver: Resolver, file: CodeFile, at: number): Meaning {
  const block = file.blocksAround(at).find(({ kind }) => kind === "type");
  return block && resolver.typeOf(resolver.nameAt(file, block.at, { wantsType: true }));
}

function typeOfName(resolver: Resolver, file: CodeFile, at: number, index?: number): Meaning {
  const name = nameAt(file, at);
  const receiverEnd = file.skipBack(at, file.dialect.accessor);
  if (receiverEnd === undefined && file.dialect.self.test(name)) return enclosingType(resolver, file, at);
  const meaning = resolver.nameAt(file, at, { wantsType: file.isAfter(at, NEW) });
  if (
    receiverEnd === undefined &&
    SUPER.test(name) &&
    !isDeclaration(meaning) &&
    file.dialect.sees !== "folder"
  ) {
    const own = enclosingType(resolver, file, at);
    return isDeclaration(own) ? resolver.basesOf(own)[0] : undefined;
  }
  const receiver = receiverEnd === undefined ? undefined : resolver.typeBefore(file, receiverEnd);
  return resolver.typeOf(meaning, { receiver, index });
}

function typeOfCall(resolver: Resolver, file: CodeFile, open: number, index?: number): Meaning {
  const calleeEnd = file.code[open - 1] === ">" ? file.anglesAround(open - 1) : open;
  if (calleeEnd === undefined) return undefined;
  const type = resolver.typeBefore(file, calleeEnd, index);
  if (type?.kind !== "external") return type;
  // A function of a dependency may hand back one of our values, unless it is a constructor or the language is Go.
  const start = nameStart(file, calleeEnd) ?? calleeEnd;
  const callee = nameAt(file, start);
  if (isDeclaration(resolver.nameAt(file, start)) && !type.isWritten) return undefined;
  const isConstructor = /^[A-Z]/.test(callee) && !/^(?:TypeVar|NewType|Proxy|\w*Mock)$/.test(callee);
  return isConstructor || type.isWritten || file.dialect.sees === "folder" ? type : undefined;
}

/** The type of the expression that ends at `end`. A call has the type of its function's result. */
export function typeBefore(resolver: Resolver, file: CodeFile, end: number, index?: number): Meaning {
  const last = (file.skipBack(end, TRAILING) as number) - 1;
  const bracket = file.brackets.at(last);
  if (file.code[last] === '"') return EXTERNAL;
  if (!bracket || bracket.close !== last) {
    const at = nameStart(file, last + 1);
    return at === undefined ? undefined : typeOfName(resolver, file, at, index);
  }
  const { char, open } = bracket;
  if (char === "(" && file.dialect.sees === "folder" && file.isAfter(open, ASSERTION))
    return writtenType(resolver, file, open + 1);
  const word = nameAt(file, nameStart(file, open) ?? open);
  const isApplied = file.isAfter(open, CALLEE_END) && !KEYWORD.test(word);
  if (!isApplied)
    return char === "(" ? typeFrom(resolver, file, open + 1) : char === "[" ? EXTERNAL : undefined;
  if (char === "(") return typeOfCall(resolver, file, open, index);
  const type = resolver.typeBefore(file, open);
  // `Cart[int]` and Go's `Cart{}` are still that type.
  const isType = isDeclaration(type) && type.name === word;
  if (char === "{" || isType) return type;
  return file.code.slice(open, last).includes(":") ? type : elementOf(type);
}

function chainEnd(file: CodeFile, from: number): number {
  let at = file.skip(from, WORD) ?? from;
  for (;;) {
    const bracket = file.brackets.at(at);
    const angles = file.skipAngles(at);
    const next =
      bracket?.open === at
        ? bracket.close + 1
        : angles && file.code[angles] === "("
          ? angles
          : file.skip(at, STEP);
    if (next === undefined) return at;
    at = next;
  }
}

/** The type of the expression that starts at `from`. */
export function typeFrom(resolver: Resolver, file: CodeFile, from: number, index?: number): Meaning {
  const at = file.skip(from, PREFIX) as number;
  const written =
    (file.dialect.sees === "folder" ? file.skip(at, GO_TYPE) : undefined) ?? file.skip(at, CAST);
  if (written !== undefined) return writtenType(resolver, file, written);
  const end = chainEnd(file, at);
  const cast = file.dialect.isIndented ? undefined : file.skip(end, AS);
  if (cast !== undefined) return writtenType(resolver, file, cast);
  if (end === at || !file.isBefore(end, END))
    return end === at && file.isBefore(at, LITERAL) ? EXTERNAL : undefined;
  const type = resolver.typeBefore(file, end, index);
  // Awaiting a promise gives what it holds.
  return /\bawait\s/.test(file.code.slice(from, at))
    ? (elementOf(type) ?? (type?.kind === "external" ? undefined : type))
    : type;
}

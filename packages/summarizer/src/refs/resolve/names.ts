// Finds what a name refers to: a member of its receiver, a local name, a member of its class, or a top-level name.
import { posix } from "node:path";
import type { CodeFile } from "../code-file.ts";
import { type Declaration, declarationsByOffset, declarationsOf } from "../declarations.ts";
import { inRepository } from "./globals.ts";
import { choose } from "./identity.ts";
import { EXTERNAL, isDeclaration, type Lookup, type Meaning, type Resolver, type Role } from "./meaning.ts";
import { imported, inFile, inPackage } from "./modules.ts";

const BEFORE_TYPE = /\b(?:new|struct|enum|union|implements)[ \t]+(?![\w$]+\.)/;
const NEW = /\bnew\s+/;
const CALL = /\s*(?:<[^;()]{0,200}>)?\(/;
const QUALIFIER = /(?<![\w.)])(?:\w+(?:\.|::|\\))+/;
const PACKAGE_PATH = /^[a-z_\d]+(?:\.[a-z_\d]+)+$/;
const NAMESPACE = /\bnamespace\s+/;
/** The text from a new variable to a place in the value that it is given. */
const INITIALIZER = /^[^;{\n]*=[^;{\n]*$/;

export function roleAt(file: CodeFile, at: number, name: string): Role {
  if (file.isAfter(at, BEFORE_TYPE)) return "type";
  const isMethodReference = file.dialect.family === "jvm" && file.code.startsWith("::", at - 2);
  return isMethodReference || isCalled(file, at + name.length) ? "call" : "value";
}

export const isCalled = (file: CodeFile, nameEnd: number): boolean => file.isBefore(nameEnd, CALL);

function isVisible({ file, kind, scope, at: declaredAt }: Declaration, at: number): boolean {
  if (!scope || at < scope.start || at > scope.end) return false;
  const isParameter = declaredAt < scope.start;
  if (file.dialect.isHoisting || kind !== "value" || isParameter) return true;
  // In Python a variable belongs to all of its function, and a comprehension names its own last.
  if (at < declaredAt) return file.dialect.family === "python";
  // In `total := total(cart)`, the second name is still the outer one.
  return file.lineAt(declaredAt) < file.lineAt(at) || !INITIALIZER.test(file.code.slice(declaredAt, at));
}

/** The innermost local declaration. If the name is declared again in that scope, the last one above counts. */
function localAt(file: CodeFile, at: number, { name, role }: Lookup): Declaration | undefined {
  const { hasImplicitSelf, family } = file.dialect;
  // A variable hides no type, unless types are values, and no method that is called without a receiver.
  const skipsValues =
    role === "type" ? family !== "python" && !file.isAfter(at, NEW) : role === "call" && hasImplicitSelf;
  const visible = declarationsOf(file, name).filter(
    (it) => isVisible(it, at) && !(skipsValues && it.kind === "value"),
  );
  const start = visible.reduce((last, { scope }) => Math.max(last, scope?.start ?? 0), 0);
  const innermost = visible.filter(({ scope }) => scope?.start === start);
  return innermost.findLast((it) => it.at < at) ?? innermost[0];
}

/** The body of a Python class sees the members above, and a TypeScript namespace all of its own. */
function inOwnBody(file: CodeFile, at: number, { name, role }: Lookup): Meaning {
  const isPython = file.dialect.family === "python";
  const bodies = file.blocks
    .around(at)
    .filter((block, index) => (isPython ? index === 0 : file.isAfter(block.at, NAMESPACE)));
  if (bodies.length === 0) return undefined;
  const isAbove = (it: Declaration): boolean =>
    file.lineAt(it.at) < file.lineAt(at) && file.receiverEnd(it.at) === undefined;
  const members = declarationsOf(file, name).filter((it) => bodies.some((block) => block.at === it.ownerAt));
  return choose(isPython ? members.filter(isAbove) : members, role);
}

/** Looks in the types around a method, and in their bases. */
function inImplicitSelf(resolver: Resolver, file: CodeFile, at: number, lookup: Lookup): Meaning {
  const blocks = file.blocks.around(at).filter(({ kind }) => kind === "type");
  const types = blocks.map((block) => resolver.meaningAt(file, block.at, { role: "type" }));
  // A method of C++ that stands outside its class names the class in its header.
  const owner = blocks.length === 0 && file.symbolAt(at)?.owner;
  if (owner)
    types.push(
      inFile(resolver, file, { name: owner, role: "type" }) ??
        inRepository(resolver, file, { name: owner, role: "type" }),
    );
  for (const type of types) {
    const member = resolver.memberOf(type, lookup);
    if (isDeclaration(member) && (lookup.role !== "type" || member.kind === "type")) return member;
  }
  return undefined;
}

function hasOtherSelf(file: CodeFile, at: number): boolean {
  const { changesSelf } = file.dialect;
  let bracket = changesSelf && file.brackets.around(at);
  while (changesSelf && bracket && !file.isAfter(bracket.open + 1, changesSelf)) bracket = bracket.parent;
  return bracket !== undefined;
}

/** In Go, a key names a field if the literal is a struct, and is a value in a map or an array. */
function goKey(resolver: Resolver, key: Declaration): Meaning {
  const { file, at, name } = key;
  const type = resolver.typeBefore(file, file.brackets.around(at)?.open ?? at);
  const isStruct = isDeclaration(type)
    ? type.file.blocks.namedAt(type.at)
    : type?.kind === "external" && type.from;
  const value = isStruct ? undefined : bareName(resolver, file, at, { name, role: "value" });
  return isDeclaration(value) && value.kind === "value" && !value.scope ? value : key;
}

function bareName(resolver: Resolver, file: CodeFile, at: number, lookup: Lookup): Meaning {
  const { dialect, path } = file;
  const { name } = lookup;
  const local = localAt(file, at, lookup);
  if (local) return local;
  if (hasOtherSelf(file, at) && !/^[A-Z]/.test(name)) return undefined;
  const found =
    (dialect.hasImplicitSelf ? inImplicitSelf(resolver, file, at, lookup) : inOwnBody(file, at, lookup)) ??
    inFile(resolver, file, lookup, at) ??
    (dialect.family === "go" ? inPackage(resolver, [posix.dirname(path)], name) : undefined);
  const isDeclared = found !== undefined || file.imports.some(({ as }) => as === name);
  if (dialect.isBuiltin?.(file, at, name, isDeclared)) return EXTERNAL;
  return found ?? (dialect.imports ? undefined : inRepository(resolver, file, lookup));
}

/** The member of a receiver, or a name in a namespace, such as `java.util.List` or `std::vector`. */
function qualifiedName(
  resolver: Resolver,
  file: CodeFile,
  at: number,
  receiverEnd: number,
  lookup: Lookup,
): Meaning {
  const { family, imports } = file.dialect;
  const qualifier = file.code.slice(file.skipBack(at, QUALIFIER) ?? at, receiverEnd);
  if (file.code[receiverEnd] === "\\") return inRepository(resolver, file, lookup, qualifier);
  const receiver = resolver.typeBefore(file, receiverEnd);
  const member = resolver.memberOf(receiver, lookup);
  if (imports || qualifier === "" || isDeclaration(receiver)) return member;
  // Java and C# write a namespace like a receiver, and Java's `::` makes a reference to a method.
  if (family === "jvm" || family === "c#") {
    const found = /^[A-Z]/.test(lookup.name) ? inRepository(resolver, file, lookup, qualifier) : undefined;
    return isDeclaration(found) ? found : PACKAGE_PATH.test(qualifier) ? (member ?? found) : member;
  }
  return !receiver && file.code.startsWith("::", receiverEnd)
    ? inRepository(resolver, file, lookup, qualifier)
    : member;
}

export function resolveName(resolver: Resolver, file: CodeFile, at: number, lookup: Lookup): Meaning {
  const entry = file.imports.find(({ offsets }) => offsets.includes(at));
  if (entry) return imported(resolver, file, entry, lookup.role);
  const own = declarationsByOffset(file, lookup.name).get(at);
  if (own) return own.kind === "label" && file.dialect.family === "go" ? goKey(resolver, own) : own;
  const receiverEnd = file.receiverEnd(at);
  return receiverEnd === undefined
    ? bareName(resolver, file, at, lookup)
    : qualifiedName(resolver, file, at, receiverEnd, lookup);
}

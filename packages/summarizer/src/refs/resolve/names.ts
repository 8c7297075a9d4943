// Finds what a name refers to: a member of its receiver, a local name, a member of the class around it, or a top-level name.
import { posix } from "node:path";
import type { CodeFile } from "../code-file.ts";
import { type Declaration, declarationsOf } from "../declarations.ts";
import { choose } from "./identity.ts";
import { EXTERNAL, type Meaning, type Resolver } from "./meaning.ts";
import { imported, inFile, inFolders, inRepository } from "./modules.ts";

const CALL = /\s*\(/;
const QUALIFIER = /(?<![\w.)])(?:\w+(?:\.|::|\\))+/;
const NAMESPACE_SEPARATOR = /::|\\/;
const FIELD = /\s*(?![\s(<])/;

/** The innermost local declarations that can be seen at an offset. There are several if it is assigned again. */
export function localsAt(file: CodeFile, at: number, name: string): Declaration[] {
  const { isHoisting, isIndented, hasImplicitSelf } = file.dialect;
  const line = file.lineAt(at);
  const isVisible = (it: Declaration): boolean => {
    if (!it.scope || at < it.scope.start || at > it.scope.end) return false;
    if (isHoisting || it.kind !== "value" || it.at < it.scope.start) return true;
    // In `total := total(cart)` the new name is not yet there. A comprehension names its variable last.
    return file.lineAt(it.at) === line
      ? it.scope.start === it.at || !isAssigning(file, it, at)
      : isIndented || it.at < at;
  };
  const isCall = hasImplicitSelf && file.isBefore(at + name.length, CALL);
  const visible = declarationsOf(file, name).filter(
    (it) => isVisible(it) && !(isCall && it.kind === "value"),
  );
  const start = Math.max(...visible.map(({ scope }) => scope?.start ?? 0));
  return visible.filter(({ scope }) => scope?.start === start);
}

const isAssigning = ({ code }: CodeFile, declaration: Declaration, at: number): boolean =>
  declaration.at < at &&
  /^[^;{]*=[^;{]*$/.test(code.slice(declaration.at, at)) &&
  !code.slice(at).startsWith("=");

/** A method sees its class's members by their bare names in some languages, and a Python class body sees its own. */
function inEnclosingTypes(
  resolver: Resolver,
  file: CodeFile,
  at: number,
  name: string,
  wantsType?: boolean,
): Meaning {
  const { hasImplicitSelf, isIndented } = file.dialect;
  const blocks = file.blocksAround(at);
  const isEarlier = (it: Declaration): boolean => file.lineAt(it.at) < file.lineAt(at);
  if (!hasImplicitSelf) {
    const owners = blocks.filter((block, index) =>
      isIndented ? index === 0 : file.isAfter(block.at, NAMESPACE),
    );
    const own = declarationsOf(file, name).filter((it) => owners.some((block) => block.at === it.ownerAt));
    return choose(
      own.filter((it) => !isIndented || (isEarlier(it) && !file.isAfter(it.at, file.dialect.accessor))),
      wantsType,
    );
  }
  // A method of C++ names its class in its own header.
  const outer = file.outline.symbols.findLast(
    (it) => it.owner && it.depth === 0 && it.start <= file.lineAt(at) && file.lineAt(at) <= it.end,
  );
  const types = blocks.flatMap((block) =>
    block.kind === "type" ? (resolver.nameAt(file, block.at, { wantsType: true }) ?? []) : [],
  );
  if (outer?.owner) types.push(inRepository(resolver, file, outer.owner) ?? EXTERNAL);
  const isCall = file.isBefore(at + name.length, CALL);
  for (const type of types) {
    const member = resolver.memberOf(
      type,
      name,
      wantsType,
      file.dialect.typeBefore && (isCall ? "call" : "field"),
    );
    if (member && member.kind !== "external") return member;
  }
  return undefined;
}

const NAMESPACE = /\bnamespace\s+/;

function bareName(
  resolver: Resolver,
  file: CodeFile,
  at: number,
  name: string,
  wantsType?: boolean,
): Meaning {
  const { dialect } = file;
  const locals = localsAt(file, at, name);
  const local = choose(locals.filter((it) => it.at < at).reverse(), wantsType) ?? choose(locals, wantsType);
  // A variable does not hide a type of its name, as in `(Type: Type)`.
  if (local && !(wantsType && local.kind === "value" && !dialect.isIndented)) return local;
  const near =
    inEnclosingTypes(resolver, file, at, name, wantsType) ?? inFile(resolver, file, name, wantsType);
  const isDeclared = near !== undefined || file.imports.some(({ as }) => as === name);
  const found =
    near ?? (dialect.sees === "folder" ? inFolders(resolver, [posix.dirname(file.path)], name) : undefined);
  if (dialect.isBuiltin?.(file, at, name, isDeclared || found !== undefined)) return EXTERNAL;
  return found ?? (dialect.sees === "all" ? inRepository(resolver, file, name) : undefined);
}

/** The member of a receiver, or a name in a namespace, such as `java.util.List` or `std::vector`. */
function qualifiedName(
  resolver: Resolver,
  file: CodeFile,
  at: number,
  name: string,
  wantsType?: boolean,
): Meaning {
  const receiverEnd = file.skipBack(at, file.dialect.accessor) as number;
  const receiver = resolver.typeBefore(file, receiverEnd);
  const use = file.dialect.typeBefore && (file.isBefore(at + name.length, FIELD) ? undefined : "call");
  const member = resolver.memberOf(receiver, name, wantsType, use);
  if (receiver || file.dialect.sees !== "all") return member;
  const qualifier = file.code.slice(file.skipBack(at, QUALIFIER) ?? at, receiverEnd);
  const isNamespace = file.isAfter(at, NAMESPACE_SEPARATOR)
    ? file.dialect.family !== "jvm"
    : /^[a-z_.\d]+\.\w+$/.test(qualifier) && /^[A-Z]/.test(name);
  return qualifier && isNamespace ? inRepository(resolver, file, name, qualifier) : undefined;
}

export function resolveName(
  resolver: Resolver,
  file: CodeFile,
  at: number,
  name: string,
  wantsType?: boolean,
): Meaning {
  const entry = file.imports.find(({ offsets }) => offsets.includes(at));
  if (entry) return imported(resolver, file, entry, wantsType);
  const own = declarationsOf(file, name).find((it) => it.at === at);
  if (own) return own;
  const resolve = file.isAfter(at, file.dialect.accessor) ? qualifiedName : bareName;
  return resolve(resolver, file, at, name, wantsType);
}

// Finds the members and the bases of a type.
import type { Block } from "../blocks.ts";
import type { CodeFile } from "../code-file.ts";
import { type Declaration, declarationsOf, isNamedAsOwner } from "../declarations.ts";
import { choose, ownerOf } from "./identity.ts";
import { EXTERNAL, isDeclaration, type Lookup, type Meaning, type Resolver } from "./meaning.ts";
import { declared, inModule, inPackage } from "./modules.ts";
import { typeNamed } from "./written-types.ts";

const HEADER_TOKEN = /[\w$]+(?:(?:\.|::|\\)[\w$]+)*|[<([=]/g;
const HEADER_KEYWORD =
  /^(?:extends|implements|with|on|public|private|protected|virtual|final|struct|interface|constructor)$/;
/** After these, a header names no more bases. */
const HEADER_END = /^(?:permits|where|by|metaclass|=)$/;

/** Finds where the names in a type's header end, without its parameters and type arguments. */
function headerNames(file: CodeFile, { at, header, start }: Block): number[] {
  const { isIndented } = file.dialect;
  const end = isIndented && start === header ? file.lines(file.lineAt(at)).end : start;
  const ends: number[] = [];
  const tokens = new RegExp(HEADER_TOKEN);
  tokens.lastIndex = header;
  for (let token = tokens.exec(file.code); token && token.index < end; token = tokens.exec(file.code)) {
    const { 0: text, index } = token;
    if (HEADER_END.test(text)) break;
    // Python lists the bases in the first parentheses, and Ruby after a `<`.
    const opensBases = isIndented && text !== "[" && ends.length === 0;
    if (!"<([".includes(text)) ends.push(...(HEADER_KEYWORD.test(text) ? [] : [tokens.lastIndex]));
    else if (!opensBases)
      tokens.lastIndex = file.brackets.at(index)?.close ?? file.skipAngles(index) ?? index + 1;
  }
  return ends;
}

/** Finds where the matches of a pattern end that stand directly in a block's body. */
export function matchesInBody(file: CodeFile, { start, end }: Block, pattern: RegExp): number[] {
  const ends = Array.from(
    file.code.slice(start, end + 1).matchAll(pattern),
    (it) => start + it.index + it[0].length,
  );
  return ends.filter((at) => file.dialect.isIndented || file.brackets.around(at)?.open === start);
}

export function basesOf(resolver: Resolver, { file, at }: Declaration): Meaning[] {
  const block = file.blocks.namedAt(at);
  if (!block) return [];
  const { includes } = file.dialect;
  const ends = [...headerNames(file, block), ...(includes ? matchesInBody(file, block, includes) : [])];
  return ends.map((end) => typeNamed(resolver, file, file.nameStart(end) ?? end));
}

/** The members that a type declares itself: in its body or, where the language allows it, anywhere. */
function ownMembers(resolver: Resolver, type: Declaration, name: string): Declaration[] {
  const isOwn = (member: Declaration): boolean => {
    if (member.ownerAt === undefined || member.file.nameAt(member.ownerAt) !== type.name) return false;
    const owner = ownerOf(resolver, member);
    return isDeclaration(owner) && resolver.keyOf(owner) === resolver.keyOf(type) && !isNamedAsOwner(member);
  };
  const { hasOpenTypes, family } = type.file.dialect;
  const near = declarationsOf(type.file, name).filter(isOwn);
  if (near.length > 0 || !hasOpenTypes) return near;
  return resolver
    .definitions(`${type.name}.${name}`, family)
    .flatMap((it) => declared(resolver, it) ?? [])
    .filter(isOwn);
}

function inType(resolver: Resolver, type: Declaration, lookup: Lookup): Meaning {
  const own = choose(ownMembers(resolver, type, lookup.name), lookup.role);
  // In Java, a field does not hide a method that the class inherits.
  if (own && !(lookup.role === "call" && own.kind === "value" && type.file.dialect.family === "jvm"))
    return own;
  const inherited = resolver.basesOf(type).map((base) => resolver.memberOf(base, lookup));
  const ours = inherited.find(isDeclaration) ?? own;
  if (ours || inherited.length === 0 || inherited.includes(undefined)) return ours;
  return { ...EXTERNAL, receiver: type };
}

export function memberOf(resolver: Resolver, receiver: Meaning, lookup: Lookup): Meaning {
  if (isDeclaration(receiver)) return inType(resolver, receiver, lookup);
  if (receiver?.kind === "module") return inModule(resolver, receiver.path, lookup);
  if (receiver?.kind === "package") return inPackage(resolver, receiver.folders, lookup.name);
  return receiver && { ...EXTERNAL, from: receiver.from, receiver };
}

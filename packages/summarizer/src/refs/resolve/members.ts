// Finds the members and the bases of a type.

import { type Declaration, declarationsOf, nameAt, nameStart } from "../declarations.ts";
import { choose, keyOf, ownerOf } from "./identity.ts";
import { EXTERNAL, isDeclaration, type Meaning, type MemberUse, type Resolver } from "./meaning.ts";
import { declared, inFolders, inModule } from "./modules.ts";

const TOKEN = /[\w$]+(?:(?:\.|::|\\)[\w$]+)*(\s*=(?!=))?|[<([]/g;
const HEADER_KEYWORD =
  /^(?:extends|implements|with|on|public|private|protected|virtual|final|struct|interface|constructor)$/;
const HEADER_END = /^(?:permits|where|by)$/;
/** A line of a Go struct or interface that has nothing but a type. */
const EMBEDDED = /(?<=[\n{][ \t]*\*?)[\w.]+(?=(?:\[.*\])?[ \t\r]*(?:"[ ]*"[ \t\r]*)?[\n}])/g;

/** Where the names of a type's bases end. */
function baseEnds({ file, at }: Declaration): number[] {
  const block = file.blocks.find((it) => it.at === at);
  if (!block) return [];
  if (file.dialect.sees === "folder") {
    const lines = file.code.slice(block.start, block.end + 1).matchAll(EMBEDDED);
    return Array.from(lines, (it) => block.start + it.index + it[0].length).filter(
      (end) => file.brackets.around(end)?.open === block.start,
    );
  }
  const { isIndented } = file.dialect;
  const end = isIndented && block.start === block.header ? file.lines(file.lineAt(at)).end : block.start;
  const ends: number[] = [];
  const tokens = new RegExp(TOKEN);
  tokens.lastIndex = block.header;
  for (let token = tokens.exec(file.code); token && token.index < end; token = tokens.exec(file.code)) {
    const [text, keyword] = token;
    if (HEADER_END.test(text) || keyword) break;
    // Python lists the bases in the first parentheses, and Ruby after a `<`.
    const isList = isIndented && text !== "[" && ends.length === 0;
    if (/^[\w$]/.test(text)) ends.push(...(HEADER_KEYWORD.test(text) ? [] : [tokens.lastIndex]));
    else if (!isList)
      tokens.lastIndex =
        file.brackets.at(token.index)?.close ?? file.skipAngles(token.index) ?? tokens.lastIndex;
  }
  return ends;
}

export const basesOf = (resolver: Resolver, type: Declaration): Meaning[] =>
  baseEnds(type).map((end) =>
    resolver.typeOf(resolver.nameAt(type.file, nameStart(type.file, end) ?? end, { wantsType: true })),
  );

/** The members that a type declares itself, in its body or, where the language allows it, anywhere. */
function ownMembers(resolver: Resolver, type: Declaration, name: string): Declaration[] {
  const key = keyOf(resolver, type);
  const isOwn = (member: Declaration): boolean => {
    if (
      member.kind === "label" ||
      member.ownerAt === undefined ||
      nameAt(member.file, member.ownerAt) !== type.name
    )
      return false;
    const owner = ownerOf(resolver, member);
    return isDeclaration(owner) && keyOf(resolver, owner) === key;
  };
  const near = declarationsOf(type.file, name).filter(isOwn);
  if (near.length > 0 || !type.file.dialect.hasOpenTypes) return near;
  return resolver
    .definitions(`${type.name}.${name}`, type.file.dialect.family)
    .flatMap((it) => declared(resolver, it))
    .filter(isOwn);
}

function inType(
  resolver: Resolver,
  type: Declaration,
  name: string,
  wantsType?: boolean,
  use?: MemberUse,
): Meaning {
  const fits = ({ kind }: Declaration): boolean =>
    !use || (use === "call") === (kind === "function") || kind === "type";
  const own = choose(ownMembers(resolver, type, name).filter(fits), wantsType);
  if (own) return own;
  const inherited = resolver.basesOf(type).map((base) => resolver.memberOf(base, name, wantsType, use));
  // A base from a dependency may or may not have it, and so may a subclass that the value really is.
  return inherited.find(isDeclaration);
}

export function memberOf(
  resolver: Resolver,
  receiver: Meaning,
  name: string,
  wantsType?: boolean,
  use?: MemberUse,
): Meaning {
  if (isDeclaration(receiver)) return inType(resolver, receiver, name, wantsType, use);
  if (receiver?.kind === "module") return inModule(resolver, receiver, name, wantsType);
  if (receiver?.kind === "package") return inFolders(resolver, receiver.folders, name);
  return receiver && { ...EXTERNAL, from: receiver.from, ...(receiver.element && { isOpaque: true }) };
}

// Tells whether one type extends or implements another.
import type { CodeFile } from "../code-file.ts";
import type { Declaration } from "../declarations.ts";
import { isDeclaration, type Meaning, type Resolver } from "./meaning.ts";
import { matchesInBody } from "./members.ts";
import { itemStarts } from "./written-types.ts";

const INTERFACE = /\b(?:interface|trait|protocol)\s+/;
const ABSTRACT = /\babstract [^;{}\n]{0,200}/;
const TRAIT = /\b(?:trait|protocol)\s+/;
const GO_INTERFACE = /\w+(?:\[.*\])?\s+interface\b/;
const LIST_END = /\s*\)/;
const GO_METHOD = /(?<=[\n{;]\s*)\w+(?=\()/g;

export function ancestorsOf(resolver: Resolver, type: Declaration): Meaning[] {
  const all = new Set<Meaning>([type]);
  for (const current of all)
    if (isDeclaration(current)) for (const base of resolver.basesOf(current)) all.add(base);
  return [...all];
}

/** Whether a member only says what other types must have. */
export const isAbstract = (member: Declaration, { file, at }: Declaration): boolean =>
  file.isAfter(at, INTERFACE) || file.isBefore(at, GO_INTERFACE) || member.file.isAfter(member.at, ABSTRACT);

/** Whether types can implement this one without naming it in their header. */
export const isOpenInterface = (resolver: Resolver, type: Declaration): boolean =>
  type.file.isAfter(type.at, TRAIT) ||
  type.file.isBefore(type.at, GO_INTERFACE) ||
  resolver.basesOf(type).some((base) => base?.kind === "external" && base.typeName === "Protocol");

/** Counts the parameters of the method whose name ends at an offset. */
function arity(file: CodeFile, nameEnd: number): number {
  const { open = 0, close = 0 } = file.brackets.at(nameEnd) ?? {};
  return itemStarts(file, open, close).filter((at) => !file.isBefore(at, LIST_END)).length;
}

/** A Go type implements an interface if it has all of its methods. Their parameters are counted, and not compared. */
function hasMethodsOf(resolver: Resolver, type: Declaration, wanted: Declaration): boolean {
  const hasMethod = (file: CodeFile, end: number): boolean => {
    const name = file.nameAt(file.nameStart(end) ?? end);
    const own = resolver.memberOf(type, { name, role: "call" });
    return isDeclaration(own)
      ? arity(own.file, own.at + name.length) === arity(file, end)
      : own !== undefined;
  };
  return resolver
    .ancestorsOf(wanted)
    .filter(isDeclaration)
    .every(({ file, at }) => {
      const block = file.blocks.namedAt(at);
      return !block || matchesInBody(file, block, GO_METHOD).every((end) => hasMethod(file, end));
    });
}

/** Returns `undefined` if that is not known. */
export function isSubtype(resolver: Resolver, type: Declaration, base: Declaration): boolean | undefined {
  const ancestors = resolver.ancestorsOf(type);
  const key = resolver.keyOf(base);
  if (ancestors.some((it) => isDeclaration(it) && resolver.keyOf(it) === key)) return true;
  if (!isOpenInterface(resolver, base)) return ancestors.includes(undefined) ? undefined : false;
  return base.file.dialect.family === "go" ? hasMethodsOf(resolver, type, base) : undefined;
}

import { posix } from "node:path";
import { type Declaration, nameAt } from "../declarations.ts";
import { isDeclaration, type Meaning, type Resolver } from "./meaning.ts";

/** The type that a member belongs to. */
export const ownerOf = (resolver: Resolver, { file, ownerAt }: Declaration): Meaning =>
  ownerAt === undefined ? undefined : resolver.nameAt(file, ownerAt, { wantsType: true });

/** The files in which top-level declarations of one name are one symbol. */
function unitOf({ file: { path, dialect, outline }, name }: Declaration): string {
  if (dialect.sees === "folder") return posix.dirname(path);
  const isPrivate = outline.symbols.some((it) => it.name === name && !it.owner && !it.isPublic);
  if (dialect.hasPrototypes && !isPrivate) return outline.namespace ?? "";
  // A stub file declares the names of the file beside it.
  return path.replace(/\.d\.ts$/, ".js").replace(/\.pyi$/, ".py");
}

/** Overloads, and a function's prototype and body, have the same key. */
export function keyOf(resolver: Resolver, declaration: Declaration): string {
  const { file, name, at, scope, ownerAt, kind } = declaration;
  if (kind === "label") return `${file.path}:${at}`;
  if (ownerAt === undefined) return `${scope ? `${file.path}:${scope.start}` : unitOf(declaration)}#${name}`;
  const owner = ownerOf(resolver, declaration);
  const isOuter =
    isDeclaration(owner) && !(owner.file === file && owner.at >= at && owner.ownerAt !== undefined);
  return `${isOuter ? keyOf(resolver, owner) : nameAt(file, ownerAt)}.${name}`;
}

/** Of the declarations of one name in one place, picks the one that a use means. */
export function choose(all: Declaration[], wantsType = false): Declaration | undefined {
  const hasBody = ({ file, at }: Declaration): boolean => file.blocks.some((block) => block.at === at);
  const isPreferred = (it: Declaration): boolean => (wantsType ? it.kind === "type" : it.kind !== "type");
  return all.find((it) => isPreferred(it) && hasBody(it)) ?? all.find(isPreferred) ?? all[0];
}

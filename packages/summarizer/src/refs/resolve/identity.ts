// Tells which declarations are one symbol, and which of several a use means.
import { posix } from "node:path";
import type { Declaration } from "../declarations.ts";
import { isDeclaration, type Meaning, type Resolver, type Role } from "./meaning.ts";

/** The type that a member belongs to. */
export const ownerOf = (resolver: Resolver, { file, ownerAt }: Declaration): Meaning =>
  ownerAt === undefined ? undefined : resolver.meaningAt(file, ownerAt, { role: "type" });

/** Names the files in which top-level declarations of one name are one symbol. */
function unitOf({ file, name }: Declaration): string {
  const { path, dialect } = file;
  if (dialect.family === "go") return posix.dirname(path);
  if (
    dialect.hasPrototypes &&
    !file.outline.symbols.some((it) => it.name === name && !it.owner && !it.isPublic)
  )
    return file.outline.namespace ?? "";
  // A stub file declares the names of the file beside it.
  return path.replace(/\.d\.ts$/, ".js").replace(/\.pyi$/, ".py");
}

export function keyOf(resolver: Resolver, declaration: Declaration): string {
  const { file, name, at, scope, ownerAt, kind } = declaration;
  if (kind === "label") return `${file.path}:${at}`;
  // In C, a struct and a variable can have the same name.
  if (kind === "type" && file.dialect.family === "c" && !scope && ownerAt === undefined)
    return `struct ${name}`;
  if (ownerAt === undefined) return `${scope ? `${file.path}:${scope.start}` : unitOf(declaration)}#${name}`;
  const owner = ownerOf(resolver, declaration);
  // In Java, a field and a method can have the same name.
  const suffix = kind === "function" && file.dialect.family === "jvm" ? "()" : "";
  return `${isDeclaration(owner) ? resolver.keyOf(owner) : file.nameAt(ownerAt)}.${name}${suffix}`;
}

const KINDS: Record<Role, Declaration["kind"][]> = {
  type: ["type"],
  call: ["function", "value"],
  value: ["value", "function"],
};

/** Of the declarations of one name in one place, picks the one that a use means. */
export function choose(all: Declaration[], role: Role): Declaration | undefined {
  const fitting =
    KINDS[role].map((kind) => all.filter((it) => it.kind === kind)).find(({ length }) => length > 0) ?? all;
  // C and C++ announce a type before the declaration that has its body.
  return fitting.find(({ file, at }) => file.blocks.namedAt(at)) ?? fitting[0];
}

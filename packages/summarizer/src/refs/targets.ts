// Chooses the declarations that a name, or a place in a file, stands for.
import { coversPath } from "@lorepin/core-store/internal";
import type { CodeMap } from "../code-map.ts";
import { definitionsNamed } from "../names/definitions.ts";
import { endsInName, fullName, isDefinition } from "../outline/outline.ts";
import { roleOf } from "../roles.ts";
import type { CodeFile } from "./code-file.ts";
import { type Declaration, declarationOf, declarationsOf } from "./declarations.ts";
import { isDeclaration, type Resolver } from "./resolve/meaning.ts";
import { declared } from "./resolve/modules.ts";

/** What to find the uses of. */
export interface UseQuery {
  /** Such as `total` or `Cart.total`. */
  name: string;
  /** The file that defines it, or a folder above that. */
  path?: string;
  /** The line that defines it, in the file `path`. */
  line?: number;
  /** Only the uses in this folder or file are wanted. */
  within?: string;
}

/** The outline's name for a declaration, or else one made from the name of its type. */
export function fullNameOf({ file, at, name, ownerAt }: Declaration): string {
  const line = file.lineAt(at);
  const symbol = file.outline.symbols.findLast(
    (it) => it.name === name && it.start <= line && line <= it.end,
  );
  const owner = ownerAt === undefined ? undefined : file.nameAt(ownerAt);
  return symbol && (symbol.owner || !owner)
    ? fullName(symbol).replaceAll("::", ".")
    : fullName({ owner, name });
}

/** A file's declarations of a name, with the nested symbols that only its outline knows. */
export function symbolDeclarations(file: CodeFile, name: string): Declaration[] {
  const nested = file.outline.symbols
    .filter((it) => it.isNested && it.name === name && isDefinition(it))
    .flatMap((symbol) => declarationOf(file, symbol) ?? []);
  return [
    ...new Set([
      ...declarationsOf(file, name).filter((it) => it.kind !== "label" && (!it.scope || it.kind !== "value")),
      ...nested,
    ]),
  ];
}

const MEMBER_VALUE = /[\w$]+ :?= [\w$.]+\.[\w$]+(?=[;,\r\n])/;

/** `Router = express.Router` defines nothing that one would look for by that name. */
const isShortcut = ({ file, at, name }: Declaration): boolean =>
  file.code.slice(at, file.skip(at, MEMBER_VALUE) ?? at).endsWith(`.${name}`);

/** Narrows a list by each test in turn, unless none would be left. */
const narrowed = <T>(all: T[], tests: ((item: T) => boolean)[]): T[] =>
  tests.reduce((left, test) => (left.some(test) ? left.filter(test) : left), all);

/** Looks for a member that a type inherits. */
const inherited = (
  map: CodeMap,
  resolver: Resolver,
  owner: string,
  name: string,
  path: string,
): Declaration[] =>
  definitionsNamed(map, owner)
    .filter((it) => coversPath(path, it.path))
    .flatMap((it) => declared(resolver, it) ?? [])
    .map((type) => resolver.memberOf(resolver.typeOf(type), { name, role: "call" }))
    .filter(isDeclaration);

/** `all` are the repository's declarations of the last part of the name. */
export function chooseTargets(
  map: CodeMap,
  resolver: Resolver,
  all: Declaration[],
  query: UseQuery,
): Declaration[] {
  const { path = "", line } = query;
  const [name = "", owner] = query.name.split(".").reverse();
  if (line) {
    const file = resolver.open(path);
    return (file ? [...symbolDeclarations(file, name), ...declarationsOf(file, name)] : [])
      .filter((it) => it.file.lineAt(it.at) === line)
      .slice(0, 1);
  }
  const isTopLevel = (it: Declaration): boolean => fullNameOf(it) === name && !it.scope;
  const placed = all.filter((it) => coversPath(path, it.file.path) && (path !== "" || !isShortcut(it)));
  let named = placed.filter((it) => endsInName(fullNameOf(it), query.name));
  if (owner && named.length === 0) named = inherited(map, resolver, owner, name, path);
  // The first part of `binding.Default` is a package or a module.
  if (owner && named.length === 0)
    named = placed.filter((it) => isTopLevel(it) && it.file.path.split(/[/.]/).includes(owner));
  return narrowed(named, [
    (it) => it.file.path !== path || fullNameOf(it) === query.name,
    (it) => !it.scope && it.kind !== "label",
    // Fields are many, and seldom what a name alone is meant for.
    (it) => it.kind !== "value" || isTopLevel(it),
    (it) => roleOf(it.file.path) === "source",
  ]);
}

const WORD = /[\p{L}_$][\p{L}\p{N}_$]*/gu;

/** Finds what is declared on a line, or else the innermost symbol that the line is in. */
export function queryAtLine(file: CodeFile, line: number): UseQuery | undefined {
  const { start, end } = file.lines(line);
  const names = new Set(file.code.slice(start, end).match(WORD));
  const isOnLine = ({ at }: Declaration): boolean => start <= at && at < end;
  const symbol = file.outline.symbols.findLast(
    (it) => isDefinition(it) && (it.docStart ?? it.start) <= line && line <= it.end,
  );
  const [own] = [...names].flatMap((name) => symbolDeclarations(file, name).filter(isOnLine));
  const found = own ?? (symbol && declarationOf(file, symbol));
  return found && { name: found.name, path: file.path, line: file.lineAt(found.at) };
}

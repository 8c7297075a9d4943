// Follows a name to the top level of its file, through imports, and to the rest of a Go package.

import { posix } from "node:path";
import { languageOf } from "../../languages/registry.ts";
import type { PlacedSymbol } from "../../names/definitions.ts";
import type { Span } from "../../syntax/masked-code.ts";
import type { CodeFile } from "../code-file.ts";
import { type Declaration, declarationOf, declarationsOf } from "../declarations.ts";
import type { Import } from "../dialects/dialect.ts";
import { choose } from "./identity.ts";
import { isDeclaration, type Lookup, type Meaning, type Resolver, type Role } from "./meaning.ts";

const COMMON_JS = /\bexports\b/;
const EXPORT = /\bexport\s[^;\n=]*/;

const isOurs = (meaning: Meaning): boolean => meaning !== undefined && meaning.kind !== "external";

/** Finds the declaration of a symbol from the index. */
export function declared(resolver: Resolver, { path, symbol }: PlacedSymbol): Declaration | undefined {
  const file = resolver.open(path);
  return file && declarationOf(file, symbol);
}

function moduleNamed(resolver: Resolver, file: CodeFile, from: string): Meaning {
  if (file.dialect.family === "go") {
    const folders = resolver.paths.foldersOf(from);
    return folders.length > 0 ? { kind: "package", folders } : { kind: "external", from };
  }
  const [path] = resolver.paths.filesOf({ from }, file.path, languageOf(file.path, file.text));
  if (path) return { kind: "module", path };
  return from.startsWith(".") ? undefined : { kind: "external", from };
}

const isCommonJs = (resolver: Resolver, path: string): boolean =>
  COMMON_JS.test(resolver.open(path)?.code ?? "");

/** After `module.exports = total`, to require the module is to get that function or class. */
function mainExport(resolver: Resolver, module: Meaning): Meaning {
  const isRequired = module?.kind === "module" && isCommonJs(resolver, module.path);
  const main = isRequired ? resolver.memberOf(module, { name: "default", role: "value" }) : undefined;
  return isDeclaration(main) && main.kind !== "value" ? main : undefined;
}

/** What an import, or an export under another name, stands for. */
export function imported(
  resolver: Resolver,
  file: CodeFile,
  { from, name }: Import,
  role: Role = "value",
): Meaning {
  if (from === undefined) return name ? inFile(resolver, file, { name, role }) : undefined;
  const module = moduleNamed(resolver, file, from);
  if (name === undefined) return mainExport(resolver, module) ?? module;
  const member = resolver.memberOf(module, { name, role });
  if (isOurs(member)) return member;
  // A CommonJS module is its own default export.
  if (name === "default")
    return module?.kind === "module" && !isCommonJs(resolver, module.path) ? undefined : module;
  // A folder of Python modules needs no `__init__.py`.
  const submodule =
    file.dialect.family === "python"
      ? moduleNamed(resolver, file, from.replace(/\.?$/, ".") + name)
      : undefined;
  return isOurs(submodule) ? submodule : member;
}

/** Looks through the modules whose names are all imported, or with `isExport` all exported again. */
function inWildcards(resolver: Resolver, file: CodeFile, lookup: Lookup, isExport: boolean): Meaning {
  for (const entry of file.imports) {
    if (entry.as !== "*" || Boolean(entry.isExport) !== isExport) continue;
    const found = resolver.memberOf(moduleNamed(resolver, file, entry.from ?? ""), lookup);
    if (isOurs(found)) return found;
  }
  return undefined;
}

/** The function or block that an import stands in. One at the top level has none. */
function scopeOf(file: CodeFile, { at }: Import): Span | undefined {
  if (file.dialect.isIndented) return file.blocks.around(at).find(({ kind }) => kind === "function");
  const bracket = file.dialect.family === "go" ? undefined : file.brackets.around(at);
  return bracket?.char === "{" ? { start: bracket.open, end: bracket.close } : undefined;
}

/** What a name means in a file, if it is no local variable. With `at`, the imports in the code around that count too. */
export function inFile(resolver: Resolver, file: CodeFile, lookup: Lookup, at = -1): Meaning {
  const { name, role } = lookup;
  const entries = file.imports.filter(({ as, isExport }) => as === name && !isExport);
  const isAround = (scope?: Span): boolean => scope !== undefined && scope.start < at && at < scope.end;
  const local = entries.findLast((entry) => isAround(scopeOf(file, entry)));
  if (local) return imported(resolver, file, local, role);
  const own = declarationsOf(file, name).filter(
    (it) => it.kind !== "label" && !it.scope && it.ownerAt === undefined,
  );
  const imports = entries.filter((it) => !scopeOf(file, it)).map((it) => imported(resolver, file, it, role));
  if (own.length + imports.length === 0) return inWildcards(resolver, file, lookup, false);
  // A file can have several, as an import with a fallback. If two of them are ours, either may be meant.
  const chosen = choose(own, role);
  const fallback = imports.length > 0 && chosen?.kind === "value" ? undefined : chosen;
  const ours = [...imports, fallback].filter(isOurs);
  const keys = new Set(ours.map((it) => (isDeclaration(it) ? resolver.keyOf(it) : JSON.stringify(it))));
  return keys.size > 1 ? undefined : (ours[0] ?? chosen ?? imports[0]);
}

/** An ES module keeps to itself what it imports, and what it declares without `export`. */
function isPrivate(file: CodeFile, name: string): boolean {
  if (file.dialect.family !== "script" || COMMON_JS.test(file.code)) return false;
  const symbols = file.outline.symbols.filter((it) => it.name === name && !it.owner);
  return (
    !symbols.some(({ isPublic }) => isPublic) &&
    !declarationsOf(file, name).some(({ at }) => file.isAfter(at, EXPORT))
  );
}

/** Finds the export of a module that has this name. */
export function inModule(resolver: Resolver, path: string, lookup: Lookup): Meaning {
  const file = resolver.open(path);
  if (!file) return undefined;
  const exported = (name: string): Import | undefined =>
    file.imports.find((it) => it.as === name && it.isExport);
  const entry = exported(lookup.name);
  if (entry) return imported(resolver, file, entry, lookup.role);
  const own =
    (isPrivate(file, lookup.name) ? undefined : inFile(resolver, file, lookup)) ??
    inWildcards(resolver, file, lookup, true);
  if (own) return own;
  if (path.endsWith("__init__.py")) return moduleNamed(resolver, file, `.${lookup.name}`);
  // In CommonJS, the members of the exported object are the module's.
  const main = exported("default");
  return main && resolver.memberOf(resolver.typeOf(imported(resolver, file, main)), lookup);
}

export function inPackage(resolver: Resolver, folders: string[], name: string): Meaning {
  const found = resolver
    .definitions(name, "go")
    .find(({ path, symbol }) => !symbol.owner && folders.includes(posix.dirname(path)));
  return found && declared(resolver, found);
}

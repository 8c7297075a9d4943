// Follows a name to the top level of its file, through imports, and to the rest of a Go package.
import { posix } from "node:path";
import { languageOf } from "../../languages/registry.ts";
import type { PlacedSymbol } from "../../names/definitions.ts";
import type { CodeFile } from "../code-file.ts";
import { type Declaration, declarationOf, declarationsOf } from "../declarations.ts";
import type { Import } from "../dialects/dialect.ts";
import { choose } from "./identity.ts";
import { EXTERNAL, type Lookup, type Meaning, type Resolver, type Role } from "./meaning.ts";

const isOurs = (meaning: Meaning): boolean => meaning !== undefined && meaning.kind !== "external";

/** Finds the declaration of a symbol from the index. */
export function declared(resolver: Resolver, { path, symbol }: PlacedSymbol): Declaration | undefined {
  const file = resolver.open(path);
  return file && declarationOf(file, symbol);
}

function moduleNamed(resolver: Resolver, file: CodeFile, from: string): Meaning {
  if (file.dialect.family === "go") {
    const folders = resolver.paths.foldersOf(from);
    return folders.length > 0 ? { kind: "package", folders } : EXTERNAL;
  }
  const [path] = resolver.paths.filesOf({ from }, file.path, languageOf(file.path, file.text));
  if (path) return { kind: "module", path };
  return from.startsWith(".") ? undefined : { kind: "external", from };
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
  if (name === undefined) return module;
  const member = resolver.memberOf(module, { name, role });
  if (isOurs(member)) return member;
  // A CommonJS module is its own default export.
  if (name === "default") return module;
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

/** What a name means at the top level of a file. */
export function inFile(resolver: Resolver, file: CodeFile, lookup: Lookup): Meaning {
  const { name, role } = lookup;
  const entry = file.imports.find(({ as, isExport }) => as === name && !isExport);
  const own = choose(
    declarationsOf(file, name).filter((it) => it.kind !== "label" && !it.scope && it.ownerAt === undefined),
    role,
  );
  // Of an import and a fallback for it, the first is the usual one.
  if (entry && !(own && own.at < (entry.offsets[0] ?? 0))) return imported(resolver, file, entry, role);
  return own ?? inWildcards(resolver, file, lookup, false);
}

/** What a module gives to those who ask it for a name. */
export function inModule(resolver: Resolver, path: string, lookup: Lookup): Meaning {
  const file = resolver.open(path);
  if (!file) return undefined;
  const exported = (name: string): Import | undefined =>
    file.imports.find((it) => it.as === name && it.isExport);
  const entry = exported(lookup.name);
  if (entry) return imported(resolver, file, entry, lookup.role);
  const own = inFile(resolver, file, lookup) ?? inWildcards(resolver, file, lookup, true);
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

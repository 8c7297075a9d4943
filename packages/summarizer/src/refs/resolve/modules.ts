// Follows a name to another file: through an import, to the rest of a Go package, or to anywhere in the repository.
import { posix } from "node:path";
import { languageOf } from "../../languages/registry.ts";
import type { PlacedSymbol } from "../../names/definitions.ts";
import type { CodeFile } from "../code-file.ts";
import { type Declaration, declarationOf, declarationsOf } from "../declarations.ts";
import type { Import } from "../dialects/dialect.ts";
import { choose, keyOf } from "./identity.ts";
import { EXTERNAL, type Meaning, type Module, type Resolver } from "./meaning.ts";

export const topLevel = (file: CodeFile, name: string): Declaration[] =>
  declarationsOf(file, name).filter((it) => it.kind !== "label" && !it.scope && it.ownerAt === undefined);

export function declared(resolver: Resolver, { path, symbol }: PlacedSymbol): Declaration[] {
  const file = resolver.open(path);
  return (file && [declarationOf(file, symbol) ?? []].flat()) ?? [];
}

function moduleNamed(resolver: Resolver, file: CodeFile, from: string): Meaning {
  if (file.dialect.sees === "folder") {
    const folders = resolver.paths.foldersOf(from);
    return folders.length > 0 ? { kind: "package", folders } : EXTERNAL;
  }
  const [path] = resolver.paths.filesOf({ from }, file.path, languageOf(file.path, file.text));
  if (path) return { kind: "module", path };
  return from.startsWith(".") ? undefined : { kind: "external", from };
}

export function imported(resolver: Resolver, file: CodeFile, entry: Import, wantsType?: boolean): Meaning {
  const { from, name } = entry;
  if (from === undefined) return name ? inFile(resolver, file, name, wantsType) : undefined;
  const module = moduleNamed(resolver, file, from);
  if (name === undefined) return module;
  const member = resolver.memberOf(module, name, wantsType);
  if (member && member.kind !== "external") return member;
  // A CommonJS module is its own default export, and a folder of Python needs no `__init__.py`.
  if (name === "default") return module;
  const inner =
    file.dialect.isIndented && moduleNamed(resolver, file, `${from.replace(/([^.])$/, "$1.")}${name}`);
  return inner && inner.kind === "module" ? inner : member;
}

/** Looks through the modules whose names are all imported, or all exported again. */
function inWildcards(resolver: Resolver, file: CodeFile, name: string, wantsType?: boolean): Meaning | null {
  let isUnknown = false;
  for (const { as, from = "" } of file.imports) {
    if (as !== "*") continue;
    const module = moduleNamed(resolver, file, from);
    const found = resolver.memberOf(module, name, wantsType);
    if (found && found.kind !== "external") return found;
    isUnknown ||= module === undefined;
  }
  return isUnknown ? undefined : null;
}

/** What a name means at the top level of a file. */
export function inFile(resolver: Resolver, file: CodeFile, name: string, wantsType?: boolean): Meaning {
  const entry = file.imports.find(({ as, isExport }) => as === name && !isExport);
  const own = choose(topLevel(file, name), wantsType);
  // Of an import and a fallback for it, the first is the usual one.
  if (entry && !(own && own.at < (entry.offsets[0] ?? 0))) return imported(resolver, file, entry, wantsType);
  return (
    own ?? (file.dialect.isHoisting ? undefined : (inWildcards(resolver, file, name, wantsType) ?? undefined))
  );
}

export function inModule(resolver: Resolver, { path }: Module, name: string, wantsType?: boolean): Meaning {
  const file = resolver.open(path);
  if (!file) return undefined;
  const entry = file.imports.find(({ as, isExport }) => as === name && isExport);
  if (entry) return imported(resolver, file, entry, wantsType);
  const own = inFile(resolver, file, name, wantsType) ?? inWildcards(resolver, file, name, wantsType);
  if (own) return own;
  if (path.endsWith("__init__.py")) return moduleNamed(resolver, file, `.${name}`);
  const main = file.imports.find(({ as, from }) => as === "default" && from === undefined);
  // In CommonJS, the members of the exported object are the module's.
  return main && resolver.memberOf(resolver.typeOf(imported(resolver, file, main)), name);
}

export function inFolders(resolver: Resolver, folders: string[], name: string): Meaning {
  const found = resolver
    .definitions(name, "go")
    .find(({ path, symbol }) => !symbol.owner && folders.includes(posix.dirname(path)));
  return found && declared(resolver, found)[0];
}

const dotted = (name: string): string => name.replace(/::|\\/g, ".").replace(/^\./, "");
const lastPart = (name: string): string => name.slice(name.lastIndexOf(".") + 1);

/** Whether `qualifier` is the namespace, the enclosing type or the module of a definition. */
function isIn({ file, ownerAt }: Declaration, qualifier: string, owner = ""): boolean {
  const { namespace } = file.outline;
  if (namespace)
    return [dotted(namespace), ...(ownerAt === undefined ? [] : [owner])].join(".") === qualifier;
  return `/${file.path}`.replaceAll("-", "_").split(/[/.]/).includes(lastPart(qualifier));
}

/** Finds a top-level name in a language where a file need not import what it uses. */
export function inRepository(resolver: Resolver, file: CodeFile, name: string, written?: string): Meaning {
  const { imports, namespace = "" } = file.outline;
  const entry = imports.find(({ from, names }) => names?.includes(name) ?? dotted(from).endsWith(`.${name}`));
  const qualifier = dotted(
    written ?? (entry?.names ? entry.from : entry?.from.slice(0, -name.length - 1)) ?? "",
  );
  const opened = [dotted(namespace), ...imports.map(({ from }) => dotted(from))];
  const isVisible = ({ symbol: { owner, isLocal } }: PlacedSymbol): boolean =>
    !isLocal && (!owner || (qualifier ? [qualifier] : opened).some((it) => lastPart(it) === lastPart(owner)));
  const placed = resolver.definitions(name, file.dialect.family).filter(isVisible);
  const all = placed.flatMap((it) =>
    declared(resolver, it).map((declaration) => ({ declaration, owner: it.symbol.owner })),
  );
  if (all.length === 0) return qualifier && !written ? EXTERNAL : undefined;
  const files = (entry ? [entry] : imports).flatMap((it) =>
    all.length > 1 ? resolver.paths.filesOf(it, file.path, languageOf(file.path, file.text)) : [],
  );
  const within = (scopes: string[]) =>
    all.filter((it) => scopes.some((scope) => isIn(it.declaration, scope, it.owner)));
  const hasNamespaces = all.every(({ declaration }) => declaration.file.outline.namespace);
  const isForeign = hasNamespaces || /^(?:std|core|alloc)\b/.test(qualifier);
  const nearest = [
    all.filter(({ declaration }) => files.includes(declaration.file.path)),
    within(qualifier ? [qualifier] : opened.slice(0, 1)),
    qualifier || !hasNamespaces ? [] : within([...opened, ...enclosing(dotted(namespace))]),
    isForeign ? [] : all,
  ].find((some) => some.length > 0);
  if (!nearest) return qualifier ? EXTERNAL : undefined;
  const declarations = nearest.map(({ declaration }) => declaration);
  return new Set(declarations.map((it) => keyOf(resolver, it))).size === 1
    ? choose(declarations, true)
    : undefined;
}

const enclosing = (namespace: string): string[] =>
  Array.from(namespace.matchAll(/\./g), ({ index }) => namespace.slice(0, index));

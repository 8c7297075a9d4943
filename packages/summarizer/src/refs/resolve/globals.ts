// Finds a top-level name in a language where a file need not import it, or imports it by its namespace.

import type { ImportRef } from "../../languages/import-ref.ts";
import { languageOf } from "../../languages/registry.ts";
import type { PlacedSymbol } from "../../names/definitions.ts";
import { endsInName, lastPart } from "../../outline/outline.ts";
import type { CodeFile } from "../code-file.ts";
import { choose } from "./identity.ts";
import { EXTERNAL, type Lookup, type Meaning, type Resolver } from "./meaning.ts";
import { declared } from "./modules.ts";

/** What is `static` in these files is theirs alone. */
const C_SOURCE = /\.(?:c|cc|cpp|cxx)$/;
const STANDARD_LIBRARY = /^(?:std|alloc|java|kotlin)(?:\.|$)/;

const dotted = (name: string): string => name.replace(/::|\\/g, ".").replace(/^\./, "");

/** `a.b.c` is inside `a.b` and `a`. */
const withOuter = (namespace: string): string[] => [
  namespace,
  ...Array.from(namespace.matchAll(/\./g), ({ index }) => namespace.slice(0, index)),
];

/** Whether `qualifier` names the namespace or the type that has a definition. Without namespaces, its path decides. */
function isIn({ path, symbol: { owner }, namespace }: PlacedSymbol, qualifier: string): boolean {
  if (namespace) return endsInName(dotted(namespace) + (owner ? `.${owner}` : ""), qualifier);
  // The folder of the crate `shop_cart` is often just `cart`.
  const parts = [...path.replaceAll("-", "_").split(/[/.]/), owner];
  return parts.some((part) => `_${lastPart(qualifier)}`.endsWith(`_${part}`));
}

/** Finds the import of exactly this name, and the namespace that it or the code puts before the name. */
function qualifierOf(
  file: CodeFile,
  name: string,
  written?: string,
): { entry?: ImportRef; qualifier: string } {
  const entry = file.outline.imports.find(
    ({ from, names }) => names?.includes(name) ?? dotted(from).endsWith(`.${name}`),
  );
  const imported = dotted((entry?.names ? entry.from : entry?.from.slice(0, -name.length - 1)) ?? "");
  // In Rust's `use std::{fs::File}`, only a part of the path stands before the name.
  const isImported = written === undefined || imported.endsWith(`.${dotted(written)}`);
  return { entry, qualifier: isImported ? imported : dotted(written) };
}

/** Keeps the definitions that the file is nearest to. `scopes` are the namespaces that it can see, its own first. */
function nearest(
  resolver: Resolver,
  file: CodeFile,
  all: PlacedSymbol[],
  scopes: string[],
  entry?: ImportRef,
): PlacedSymbol[] {
  const own = all.filter((it) => isIn(it, scopes[0] ?? ""));
  if (all.every(({ namespace }) => namespace))
    return own.length > 0 ? own : all.filter((it) => scopes.some((scope) => isIn(it, scope)));
  const language = languageOf(file.path, file.text);
  const imports = entry ? [entry] : file.outline.imports.filter(({ names }) => !names || names.includes("*"));
  const paths = imports.flatMap((it) => resolver.paths.filesOf(it, file.path, language));
  return [all.filter(({ path }) => paths.includes(path)), own].find(({ length }) => length > 0) ?? all;
}

/** `written` is the qualifier that stands before the name. */
export function inRepository(
  resolver: Resolver,
  file: CodeFile,
  { name, role }: Lookup,
  written?: string,
): Meaning {
  const { entry, qualifier } = qualifierOf(file, name, written);
  if (STANDARD_LIBRARY.test(qualifier)) return EXTERNAL;
  const { imports, namespace = "" } = file.outline;
  const scopes = qualifier
    ? [qualifier]
    : [...withOuter(dotted(namespace)), ...imports.map(({ from }) => dotted(from))];
  const isVisible = ({ path, symbol: { owner, isLocal, isPublic } }: PlacedSymbol): boolean => {
    if (isLocal || (!isPublic && path !== file.path && C_SOURCE.test(path))) return false;
    // A member counts only if its type is imported, as by Java's `import static`.
    return !owner || scopes.some((it) => lastPart(it) === lastPart(owner));
  };
  const definitions = (wanted: string): PlacedSymbol[] => resolver.definitions(wanted, file.dialect.family);
  const all = definitions(name).filter(isVisible);
  const found = nearest(resolver, file, all, scopes, entry).flatMap((it) => declared(resolver, it) ?? []);
  if (found.length > 0)
    return new Set(found.map((it) => resolver.keyOf(it))).size === 1 ? choose(found, role) : undefined;
  // The index lacks fields and the constants of enums, which can be imported from one of our types.
  const isForeign =
    qualifier !== "" && (all.length > 0 || !written) && definitions(lastPart(qualifier)).length === 0;
  return isForeign ? EXTERNAL : undefined;
}

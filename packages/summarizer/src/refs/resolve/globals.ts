// Finds a top-level name in a language where a file need not import it, or imports it by its namespace.
import { languageOf } from "../../languages/registry.ts";
import type { PlacedSymbol } from "../../names/definitions.ts";
import type { CodeFile } from "../code-file.ts";
import { choose } from "./identity.ts";
import { EXTERNAL, type Lookup, type Meaning, type Resolver } from "./meaning.ts";
import { declared } from "./modules.ts";

/** What is `static` in these files is theirs alone. */
const C_SOURCE = /\.(?:c|cc|cpp|cxx)$/;
const STANDARD_LIBRARY = /^(?:std|core|alloc)\b/;

const dotted = (name: string): string => name.replace(/::|\\/g, ".").replace(/^\./, "");
const lastPart = (name: string): string => name.slice(name.lastIndexOf(".") + 1);

/** `a.b.c` is inside `a.b` and `a`. */
const withOuter = (namespace: string): string[] => [
  namespace,
  ...Array.from(namespace.matchAll(/\./g), ({ index }) => namespace.slice(0, index)),
];

/** Whether `qualifier` names the namespace or the type that has a definition. Without namespaces, its path decides. */
function isIn({ path, symbol: { owner }, namespace }: PlacedSymbol, qualifier: string): boolean {
  if (namespace) return `.${dotted(namespace)}${owner ? `.${owner}` : ""}`.endsWith(`.${qualifier}`);
  // The folder of the crate `shop_cart` is often just `cart`.
  const parts = [...path.replaceAll("-", "_").split(/[/.]/), owner];
  return parts.some((part) => `_${lastPart(qualifier)}`.endsWith(`_${part}`));
}

/** `written` is the qualifier that stands before the name. */
export function inRepository(
  resolver: Resolver,
  file: CodeFile,
  { name, role }: Lookup,
  written?: string,
): Meaning {
  const { imports, namespace = "" } = file.outline;
  const entry = imports.find(({ from, names }) => names?.includes(name) ?? dotted(from).endsWith(`.${name}`));
  const imported = dotted((entry?.names ? entry.from : entry?.from.slice(0, -name.length - 1)) ?? "");
  // In Rust's `use std::{fs::File}`, only a part of the path stands before the name.
  const qualifier =
    written === undefined || imported.endsWith(`.${dotted(written)}`) ? imported : dotted(written);
  const opened = qualifier
    ? [qualifier]
    : [...withOuter(dotted(namespace)), ...imports.map(({ from }) => dotted(from))];
  // A member counts only if its type is imported as a whole, as by Java's `import static`.
  const all = resolver
    .definitions(name, file.dialect.family)
    .filter(({ path, symbol }) => symbol.isPublic || path === file.path || !C_SOURCE.test(path))
    .filter(
      ({ symbol: { owner, isLocal } }) =>
        !isLocal && (!owner || opened.some((it) => lastPart(it) === lastPart(owner))),
    );
  if (STANDARD_LIBRARY.test(qualifier)) return EXTERNAL;
  // The index lacks fields and the constants of enums, which can be imported from their type.
  const isForeign =
    qualifier !== "" && resolver.definitions(lastPart(qualifier), file.dialect.family).length === 0;
  if (all.length === 0) return isForeign && !written ? EXTERNAL : undefined;
  const hasNamespaces = all.every((it) => it.namespace);
  const language = languageOf(file.path, file.text);
  const importedFiles = hasNamespaces
    ? []
    : (entry ? [entry] : imports.filter(({ names }) => !names || names.includes("*"))).flatMap((it) =>
        resolver.paths.filesOf(it, file.path, language),
      );
  const nearest = [
    all.filter(({ path }) => importedFiles.includes(path)),
    all.filter((it) => isIn(it, opened[0] ?? "")),
    all.filter((it) => hasNamespaces && opened.some((scope) => isIn(it, scope))),
    hasNamespaces ? [] : all,
  ].find(({ length }) => length > 0);
  if (!nearest) return isForeign ? EXTERNAL : undefined;
  const declarations = nearest.flatMap((it) => declared(resolver, it) ?? []);
  return new Set(declarations.map((it) => resolver.keyOf(it))).size === 1
    ? choose(declarations, role)
    : undefined;
}

// Builds the import graph from each language's conventions. No compiler runs, so an import can be missed.
import { posix } from "node:path";
import { memoize } from "@lorepin/core-store/internal";
import type { ImportPaths } from "../imports/import-paths.ts";
import { type FileLinks, packageName } from "../indexing/links.ts";
import { CODE_LANGUAGES } from "../languages/registry.ts";

const enclosing = (name: string): string[] => [
  name,
  ...Array.from(name.matchAll(/[.\\]/g), ({ index }) => name.slice(0, index)),
];

class ImportResolver {
  readonly #paths: () => ImportPaths;
  /** Maps each name that a folder or namespace defines to the files that define it. */
  readonly #definedIn: (scope: string) => Map<string, string[]>;
  readonly #foldersOf: (name: string) => string[];
  /** `import static a.B.c` names a member of the class, so each start of the name is tried. */
  readonly #namedBy = memoize((name) =>
    enclosing(name).flatMap((full) => {
      const [, scope = "", last = ""] = full.match(/^(.*)[.\\](\w+)$/) ?? [];
      return this.#definedIn(scope).get(last) ?? [];
    }),
  );
  /** Caches resolved imports, since files in one folder tend to import the same things. */
  readonly #resolved = new Map<string, string[]>();

  constructor(paths: () => ImportPaths, targets: Map<string, FileLinks>) {
    this.#paths = paths;
    this.#foldersOf = memoize((name) => paths().foldersOf(name));
    const scopes = Map.groupBy(targets, ([path, { language, namespace }]) =>
      language === "go" ? posix.dirname(path) : (namespace ?? ""),
    );
    this.#definedIn = memoize((scope) => {
      const defining = new Map<string, string[]>();
      for (const [path, { defines = [] }] of scopes.get(scope) ?? []) {
        for (const name of path.endsWith("_test.go") ? [] : defines)
          defining.get(name)?.push(path) ?? defining.set(name, [path]);
      }
      return defining;
    });
  }

  targetsOf(from: string, links: FileLinks): string[] {
    const language = CODE_LANGUAGES.find(({ name }) => name === links.language);
    if (language?.importScope === "folder") return this.#inFolders(links);
    if (language?.importScope && !language.resolveImport) return this.#inNamespaces(links);
    // In Rust, where a path leads depends on the file's own name.
    const scope = links.language === "rust" ? from : `${links.language} ${posix.dirname(from)}`;
    const byPath = links.imports.flatMap((imported) => {
      const key = `${scope} ${imported.from} ${imported.names}`;
      const found = this.#resolved.get(key) ?? this.#paths().filesOf(imported, from, language);
      this.#resolved.set(key, found);
      return found;
    });
    return language?.importScope ? [...byPath, ...this.#inNamespaces(links)] : byPath;
  }

  #inFolders({ imports, uses = [] }: FileLinks): string[] {
    const folders = new Map(
      imports.map((imported) => [packageName(imported), this.#foldersOf(imported.from)]),
    );
    return uses.flatMap((use) => {
      const [name = "", member = ""] = use.split(".");
      return (folders.get(name) ?? []).flatMap((folder) => this.#definedIn(folder).get(member) ?? []);
    });
  }

  #inNamespaces({ language, imports, namespace = "", uses = [] }: FileLinks): string[] {
    const named = imports.flatMap(({ from }) => this.#namedBy(from));
    const scopes = [
      ...(language === "c#" ? enclosing(namespace) : [namespace]),
      ...imports.map(({ from }) => from),
    ];
    const visible = scopes.map(this.#definedIn).filter(({ size }) => size > 0);
    return [...named, ...visible.flatMap((defining) => uses.flatMap((name) => defining.get(name) ?? []))];
  }
}

/**
 * Maps paths to those of the files in `links` that import them, or link to them. The result is complete for the paths in
 * `targets`. `paths` is only called if an import needs it.
 */
export function importGraph(
  links: Map<string, FileLinks>,
  paths: () => ImportPaths,
  targets = links,
): Map<string, string[]> {
  const resolver = new ImportResolver(paths, targets);
  const importers = new Map<string, string[]>();
  for (const [from, own] of links) {
    for (const target of new Set(resolver.targetsOf(from, own))) {
      if (target !== from) importers.get(target)?.push(from) ?? importers.set(target, [from]);
    }
  }
  return importers;
}

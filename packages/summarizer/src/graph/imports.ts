// Which file imports which. It goes by each language's conventions and runs no compiler, so it can miss an import.
import { posix } from "node:path";
import { unescape as decoded } from "node:querystring";
import { LANGUAGES } from "../languages/index.ts";
import { beside, type Language } from "../languages/language.ts";
import type { Import } from "../outline/outline.ts";
import { type Aliases, readAliases } from "./aliases.ts";
import { type Links, packageName } from "./links.ts";

const sharedStart = (a: string, b: string): number =>
  [...a].findIndex((letter, index) => letter !== b[index]);

function memoized<Value>(make: (key: string) => Value): (key: string) => Value {
  const known = new Map<string, Value>();
  return (key) => {
    if (!known.has(key)) known.set(key, make(key));
    return known.get(key) as Value;
  };
}

class Resolver {
  readonly #links: Map<string, Links>;
  readonly #byName: Map<string, string[]>;
  readonly #aliases: Aliases;
  /** For a folder or a namespace, by name, the files that define it. */
  readonly #definedIn: (scope: string) => Map<string, string[]>;
  readonly #foldersOf: (name: string) => string[];
  /** Files of one folder import much the same. */
  readonly #resolved = new Map<string, string[]>();

  constructor(root: string, links: Map<string, Links>) {
    this.#links = links;
    this.#byName = Map.groupBy(links.keys(), (path) => path.slice(path.lastIndexOf("/") + 1));
    this.#aliases = readAliases(root, [...links.keys()]);
    this.#foldersOf = memoized(this.#aliases.folders);
    const scopes = Map.groupBy(links, ([path, { language, namespace }]) =>
      language === "go" ? posix.dirname(path) : (namespace ?? ""),
    );
    this.#definedIn = memoized((scope) => {
      const defining = new Map<string, string[]>();
      for (const [path, { defines = [] }] of scopes.get(scope) ?? []) {
        for (const name of path.endsWith("_test.go") ? [] : defines)
          defining.get(name)?.push(path) ?? defining.set(name, [path]);
      }
      return defining;
    });
  }

  targetsOf(from: string, links: Links): string[] {
    const language = LANGUAGES.find(({ name }) => name === links.language);
    if (language?.sharesNames === "folder") return this.#inFolders(links);
    // In Rust, where a path leads depends on the file's own name.
    const place = links.language === "rust" ? from : `${links.language} ${posix.dirname(from)}`;
    const byPath = links.imports.flatMap((imported) => {
      const key = `${place} ${imported.from} ${imported.names}`;
      const found =
        this.#resolved.get(key) ??
        this.#locate(imported, from, language).flatMap((paths) => this.#first(paths, from) ?? []);
      this.#resolved.set(key, found);
      return found;
    });
    return language?.sharesNames ? [...byPath, ...this.#inNamespaces(links)] : byPath;
  }

  #locate(imported: Import, from: string, language: Language | undefined): string[][] {
    const name = imported.from;
    if (!language) return [[name.startsWith("/") ? decoded(name.slice(1)) : beside(from, decoded(name))]];
    const isBare = language.name.endsWith("script") && !name.startsWith(".");
    return isBare ? [this.#aliases.files(name, from)] : (language.locate?.(imported, from) ?? []);
  }

  #first(paths: string[], from: string): string | undefined {
    for (const path of paths) {
      const found = path.startsWith("**/")
        ? this.#nearest(path.slice(3), from)
        : this.#links.has(path) && path;
      if (found) return found;
    }
    return undefined;
  }

  #nearest(ending: string, from: string): string | undefined {
    const fits = (this.#byName.get(posix.basename(ending)) ?? []).filter((path) => {
      if (!`/${path}`.endsWith(`/${ending}`)) return false;
      // `import json` does not mean a package's own `json.py`.
      return !ending.includes(".py") || !this.#links.has(`${path.slice(0, -ending.length)}__init__.py`);
    });
    return fits.sort((a, b) => sharedStart(b, from) - sharedStart(a, from))[0];
  }

  #inFolders({ imports, uses = [] }: Links): string[] {
    const folders = new Map(
      imports.map((imported) => [packageName(imported), this.#foldersOf(imported.from)]),
    );
    return uses.flatMap((use) => {
      const [name = "", member = ""] = use.split(".");
      return (folders.get(name) ?? []).flatMap((folder) => this.#definedIn(folder).get(member) ?? []);
    });
  }

  #inNamespaces({ language, imports, namespace = "", uses = [] }: Links): string[] {
    const enclosing = (name: string): string[] => [
      name,
      ...Array.from(name.matchAll(/[.\\]/g), ({ index }) => name.slice(0, index)),
    ];
    // `import static a.B.c` names a member of the class.
    const named = imports
      .flatMap(({ from }) => enclosing(from))
      .flatMap((full) => {
        const [, scope = "", name = ""] = full.match(/^(.*)[.\\](\w+)$/) ?? [];
        return this.#definedIn(scope).get(name) ?? [];
      });
    const scopes = [
      ...(language === "c#" ? enclosing(namespace) : [namespace]),
      ...imports.map(({ from }) => from),
    ];
    const visible = scopes.map(this.#definedIn).filter(({ size }) => size > 0);
    return [...named, ...visible.flatMap((defining) => uses.flatMap((name) => defining.get(name) ?? []))];
  }
}

/** By path, the files that import it or, if they are documents, link to it. */
export function importGraph(root: string, links: Map<string, Links>): Map<string, string[]> {
  const resolver = new Resolver(root, links);
  const importers = new Map<string, string[]>();
  for (const [from, own] of links) {
    for (const target of new Set(resolver.targetsOf(from, own))) {
      if (target !== from) importers.get(target)?.push(from) ?? importers.set(target, [from]);
    }
  }
  return importers;
}

// Which file imports which. It goes by each language's conventions and runs no compiler, so it can miss an import.
import { posix } from "node:path";
import { unescape as decoded } from "node:querystring";
import { LANGUAGES } from "../languages/index.ts";
import { beside, type Language } from "../languages/language.ts";
import type { Import } from "../outline/outline.ts";
import { type Aliases, readAliases } from "./aliases.ts";
import type { Links } from "./links.ts";

const sharedStart = (a: string, b: string): number =>
  [...a].findIndex((letter, index) => letter !== b[index]);

class Resolver {
  readonly #links: Map<string, Links>;
  readonly #byName: Map<string, string[]>;
  /** By "scope name": the files of a folder or a namespace that define a name. */
  readonly #defining = new Map<string, string[]>();
  readonly #aliases: Aliases;

  constructor(root: string, links: Map<string, Links>) {
    this.#links = links;
    this.#byName = Map.groupBy(links.keys(), (path) => posix.basename(path));
    this.#aliases = readAliases(root, [...links.keys()]);
    for (const [path, { language, namespace = "", defines = [] }] of links) {
      const scope = language === "go" ? posix.dirname(path) : namespace;
      for (const key of defines.map((name) => `${scope} ${name}`))
        this.#defining.set(key, [...(this.#defining.get(key) ?? []), path]);
    }
  }

  targetsOf(from: string, links: Links): string[] {
    const language = LANGUAGES.find(({ name }) => name === links.language);
    const byPath = links.imports
      .flatMap((imported) => this.#locate(imported, from, language))
      .flatMap((paths) => this.#first(paths, from) ?? []);
    if (language?.sharesNames === "folder") return this.#inFolders(links);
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
      imports.map(({ from, names }) => [
        names?.[0] ?? posix.basename(from.replace(/\/v\d+$/, "")),
        this.#aliases.folders(from),
      ]),
    );
    return uses.flatMap((use) => {
      const [name = "", member] = use.split(".");
      const files = (folders.get(name) ?? []).flatMap(
        (folder) => this.#defining.get(`${folder} ${member}`) ?? [],
      );
      return files.filter((path) => !path.endsWith("_test.go"));
    });
  }

  #inNamespaces({ language, imports, namespace = "", uses = [] }: Links): string[] {
    const enclosing = (name: string): string[] => [
      name,
      ...Array.from(name.matchAll(/[.\\]/g), ({ index }) => name.slice(0, index)),
    ];
    // `import static a.B.c` names a member of the class.
    const named = imports.flatMap(({ from }) =>
      enclosing(from).map((it) => it.replace(/[.\\](?=\w+$)/, " ")),
    );
    const scopes = [
      ...(language === "c#" ? enclosing(namespace) : [namespace]),
      ...imports.map(({ from }) => from),
    ];
    return [...named, ...scopes.flatMap((scope) => uses.map((name) => `${scope} ${name}`))].flatMap(
      (key) => this.#defining.get(key) ?? [],
    );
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

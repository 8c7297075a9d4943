// Finds the files that an import means, from the repository's paths and manifests alone.
import { posix } from "node:path";
import { unescape as decoded } from "node:querystring";
import type { ImportRef, ImportRules } from "../languages/import-ref.ts";
import { siblingPath } from "../languages/language.ts";
import { type ImportAliases, readAliases } from "./aliases.ts";

const commonPrefixLength = (a: string, b: string): number =>
  [...a].findIndex((letter, index) => letter !== b[index]);

/** An import can spell an accented name in another Unicode form than the file has. */
const spellingsOf = (path: string): string[] =>
  /\P{ASCII}/u.test(path) ? [path, path.normalize("NFC"), path.normalize("NFD")] : [path];

/** Works out nothing until it is asked, since most questions need only a part of it. */
export class ImportPaths {
  readonly #root: string;
  readonly #paths: Set<string>;
  #byName: Map<string, string[]> | undefined;
  #knownAliases: ImportAliases | undefined;

  constructor(root: string, paths: Iterable<string>) {
    this.#root = root;
    this.#paths = new Set(paths);
  }

  /** The files that an import in the file `from` means. Without a language, it is a link in a document. */
  filesOf(imported: ImportRef, from: string, language: ImportRules | undefined): string[] {
    return this.#locate(imported, from, language).flatMap((paths) => this.#first(paths, from) ?? []);
  }

  /** The folders that an import in Go can mean. */
  foldersOf(name: string): string[] {
    return this.#aliases.folders(name);
  }

  aliasNamesOf(path: string): string[] {
    return this.#aliases.namesOf(path);
  }

  get #aliases(): ImportAliases {
    this.#knownAliases ??= readAliases(this.#root, [...this.#paths]);
    return this.#knownAliases;
  }

  #locate(imported: ImportRef, from: string, language: ImportRules | undefined): string[][] {
    const name = imported.from;
    if (!language)
      return [[name.startsWith("/") ? decoded(name.slice(1)) : siblingPath(from, decoded(name))]];
    const paths = language.resolveImport?.(imported, from) ?? [];
    return paths.length === 0 && language.hasAliases ? [this.#aliases.files(name, from)] : paths;
  }

  #first(paths: string[], from: string): string | undefined {
    for (const path of paths) {
      const found = path.startsWith("**/")
        ? this.#nearest(path.slice(3), from)
        : spellingsOf(path).find((it) => this.#paths.has(it));
      if (found) return found;
    }
    return undefined;
  }

  #nearest(ending: string, from: string): string | undefined {
    this.#byName ??= Map.groupBy(this.#paths, (path) => path.slice(path.lastIndexOf("/") + 1));
    const candidates = (this.#byName.get(posix.basename(ending)) ?? []).filter((path) => {
      if (!`/${path}`.endsWith(`/${ending}`)) return false;
      // `import json` does not mean a package's own `json.py`.
      return !ending.includes(".py") || !this.#paths.has(`${path.slice(0, -ending.length)}__init__.py`);
    });
    return candidates.sort((a, b) => commonPrefixLength(b, from) - commonPrefixLength(a, from))[0];
  }
}

// Tells a project's own code from what lies beside it, and weighs how much of that code a manifest stands for.
import { posix } from "node:path";
import { ECOSYSTEM_LANGUAGES, type Ecosystem, FOLDER_NAMES, LANGUAGES } from "./tables.ts";

const MAX_LANGUAGES = 6;
/** Below this share of the source files, a language is a stray script, and a manifest is a side project's. */
export const MIN_SHARE = 0.03;

const LANGUAGE_OF_EXTENSION = new Map(
  Object.entries(LANGUAGES).flatMap(([name, extensions]) =>
    extensions.split(" ").map((it) => [`.${it}`, name]),
  ),
);

type FolderRole = keyof typeof FOLDER_NAMES | "own";

function roleOf(folder: string): FolderRole {
  // Below a JVM source root, folders are parts of a package's name, such as com/example.
  const names = folder.replace(/(?<=(?:^|\/)src\/\w+)\/(?:java|kotlin|scala|groovy)\/.*/, "").split("/");
  const roles = ["foreign", "supporting", "tests"] as const;
  return roles.find((role) => names.some((name) => FOLDER_NAMES[role].test(name))) ?? "own";
}

function isBelow(folder: string, parents: Set<string>): boolean {
  return parents.has(folder) || (folder !== "." && isBelow(posix.dirname(folder), parents));
}

/** The files of a worktree, by what they are for. */
export class ProjectFiles {
  readonly all: string[];
  /** The files outside the folders of tests, docs, examples, tooling and other people's code. */
  readonly own: string[];
  /** The files in test folders. */
  readonly tests: string[];
  readonly read: (path: string) => string;
  readonly #sources: { folder: string; language: string }[];

  constructor(all: string[], read: (path: string) => string) {
    const languageOf = (path: string): string | undefined =>
      LANGUAGE_OF_EXTENSION.get(posix.extname(path).toLowerCase());
    const folders = Map.groupBy(all, (path) => posix.dirname(path));
    const byRole = Object.groupBy(folders, ([folder]) => roleOf(folder));
    const filesOf = (role: FolderRole): string[] => byRole[role]?.flatMap(([, paths]) => paths) ?? [];
    this.all = all;
    this.read = read;
    this.tests = filesOf("tests");
    this.own = filesOf("own");
    // In a repository that is nothing but scripts, docs or examples, those are the project.
    if (!this.own.some(languageOf)) this.own = [...this.own, ...filesOf("supporting")];
    this.#sources = this.own.flatMap((path) => {
      const language = languageOf(path);
      return language ? [{ folder: posix.dirname(path), language }] : [];
    });
  }

  languages(): string[] {
    const [main, ...others] = [...Map.groupBy(this.#sources, ({ language }) => language)]
      .filter(([, own]) => own.length >= this.#sources.length * MIN_SHARE)
      .sort((a, b) => b[1].length - a[1].length)
      .slice(0, MAX_LANGUAGES)
      .map(([name]) => name);
    // Only the main language is placed by size. Otherwise the order would change with every few files.
    return main ? [main, ...others.sort()] : [];
  }

  /** The share of the source files that are below the folders, and in the ecosystem's languages. 1 if there are none. */
  shareOf(folders: string[], ecosystem?: Ecosystem): number {
    if (folders.length === 0) return 0;
    if (this.#sources.length === 0) return 1;
    const parents = new Set(folders);
    const covered = this.#sources.filter(
      ({ folder, language }) =>
        (!ecosystem || ECOSYSTEM_LANGUAGES[ecosystem].includes(language)) && isBelow(folder, parents),
    );
    return covered.length / this.#sources.length;
  }
}

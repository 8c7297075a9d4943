// Decides which files a dispatched agent does not get: those that any client excludes, and those that hold credentials.
import { dirname, join } from "node:path";
import { isSecretFile, type Location } from "@lorepin/core-store";
import type { Exclusion, Exclusions } from "@lorepin/core-store/exclusions";
import { readWorktreeFile } from "@lorepin/core-store/files";

/** The same as the file tools' limit. A larger file is judged by its path alone. */
const MAX_BYTES = 10 * 2 ** 20;

export interface FileRules {
  /** The rules of all clients, as that checkout and the main one have them. */
  exclusions(checkout: Location): Exclusions;
  holdsSecret(path: string, text: string): boolean;
}

/** Of a secret file's name, what marks it as one to copy and fill in. */
export const isSample = (path: string): boolean => /[._-](?:example|sample|template)(?:\.\w+)?$/i.test(path);

const isFixture = (path: string): boolean =>
  /(?:^|[/._-])(?:examples?|tests?|testdata|fixtures?|mocks?|spec)(?:[/._-]|$)/i.test(path);

const isSource = (path: string): boolean =>
  /\.(?:[cm]?[jt]sx?|py|rb|go|rs|java|kt|cs|php|c|cc|cpp|h|md)$/.test(path);

/** A project needs these in order to run, and their passwords are mostly made up. */
const isNeeded = (path: string): boolean => isSample(path) || isFixture(path) || isSource(path);

export class ClosedFiles {
  readonly #rules: FileRules;
  readonly #exclusions: Exclusions[];

  constructor(rules: FileRules, checkout: Location) {
    this.#rules = rules;
    this.#exclusions = [rules.exclusions(checkout)];
  }

  exclusion(path: string): Exclusion | undefined {
    return this.#exclusions.map((exclusions) => exclusions(path)).find(Boolean);
  }

  isClosedByPath(path: string): boolean {
    return (isSecretFile(path) && !isNeeded(path)) || this.exclusion(path) !== undefined;
  }

  /** Whether `isClosedByText` can be true for the path. Most files are source, and need not be read. */
  dependsOnText(path: string): boolean {
    const isTestKey = isFixture(path) && /\.(?:pem|key)$/.test(path);
    return !isTestKey && (isSecretFile(path) || !isSource(path));
  }

  isClosedByText(path: string, text: string): boolean {
    if (!this.dependsOnText(path) || !this.#rules.holdsSecret(path, text)) return false;
    // A sample is only closed by a token that looks real, and the same goes for all that a project needs.
    return !isNeeded(path) || this.#rules.holdsSecret(".env.example", text);
  }

  /** Those of a new worktree's files that are closed. Its branch may have rules that the checkout lacks, which count from now on. */
  among(worktree: Location, paths: string[]): string[] {
    const own = this.#rules.exclusions(worktree);
    // A rule such as Read(~/.local/**) covers the place where worktrees are kept, and says nothing of the project's files.
    const around = own(join(dirname(worktree.root), "file"));
    if (!around || around.isUnreadable) this.#exclusions.push(own);
    return paths.filter((path) => {
      if (this.isClosedByPath(path)) return true;
      const file = this.dependsOnText(path) && readWorktreeFile(worktree.root, path, MAX_BYTES);
      return file && "text" in file && this.isClosedByText(path, file.text);
    });
  }
}

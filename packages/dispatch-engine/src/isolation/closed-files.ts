// Decides which files a dispatched agent does not get: those that any client excludes, and those that hold credentials.

import { dirname, join } from "node:path";
import { exclusionsFor } from "@lorepin/clients/internal";
import type { Env, Exclusions, Location } from "@lorepin/core-store";
import { type Exclusion, isSecretFile, readWorktreeFile } from "@lorepin/core-store/internal";
import { holdsSecret } from "@lorepin/summarizer/internal";

/** The same as the file tools' limit. A larger file is judged by its path alone. */
const MAX_BYTES = 10 * 2 ** 20;

/** Whether a name such as ".env.example" marks the file as a template to copy and fill in. */
export const isSample = (path: string): boolean => /[._-](?:example|sample|template)(?:\.\w+)?$/i.test(path);

const isFixture = (path: string): boolean =>
  /(?:^|[/._-])(?:examples?|tests?|testdata|fixtures?|mocks?|spec)(?:[/._-]|$)/i.test(path);

const isSource = (path: string): boolean =>
  /\.(?:[cm]?[jt]sx?|py|rb|go|rs|java|kt|cs|php|c|cc|cpp|h|md)$/.test(path);

/** A project needs such files in order to run, and their passwords are mostly made up. */
const isNeeded = (path: string): boolean => isSample(path) || isFixture(path) || isSource(path);

export class ClosedFiles {
  readonly #env: Env;
  readonly #exclusions: Exclusions[];

  /** A dispatched agent belongs to no client, so the rules of all of them apply. */
  constructor({ location, env }: { location: Location; env: Env }) {
    this.#env = env;
    this.#exclusions = [exclusionsFor(location, { env })];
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
    if (!this.dependsOnText(path) || !holdsSecret(path, text)) return false;
    // A needed file is judged like a sample: only a token that looks real closes it.
    return !isNeeded(path) || holdsSecret(".env.example", text);
  }

  /** Returns the closed files of a new worktree. Rules that its branch has and the checkout lacks apply from now on. */
  among(worktree: Location, paths: string[]): string[] {
    const own = exclusionsFor(worktree, { env: this.#env });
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

// What notes are pinned to.

/** A file, a symbol in one, or with a slash at its end a folder. Paths are from the worktree's root. */
export interface CodePlace {
  path: string;
  symbol: string | null;
}

export interface Fingerprint {
  /** Stands for the code, however it is formatted. */
  print: string;
  /** A word of it, to look for once it has moved. */
  clue: string;
}

/** What notes need of a map of the code. */
export interface PlaceFinder {
  /** Takes `path` or `path#symbol`, and refuses what is not there. */
  find(about: string): Promise<CodePlace>;
  /** What a text plainly names, besides the places that were given with it. */
  namedIn(text: string, given: CodePlace[]): Promise<CodePlace[]>;
}

// What notes are anchored to.

/** A file, a symbol in one, or with a slash at its end a folder. Paths are from the worktree's root. */
export interface CodePlace {
  path: string;
  symbol: string | null;
}

/** Identifies a piece of code, so that a note can tell when it changes or moves. */
export interface Fingerprint {
  /** A digest of the code, which formatting does not change. Stores and exports have it under this name. */
  print: string;
  /** The digest that the first release made of the same code, if that differs. It matches a note just as well. */
  earlierPrint?: string;
  /** A word from the code, to search for if the code moves. */
  clue: string;
}

/** Resolves what a note is about to places in the code. */
export interface PlaceFinder {
  /** Resolves `path` or `path#symbol`, and throws if that does not exist. */
  find(about: string): Promise<CodePlace>;
  /** Finds the places that a text clearly mentions, apart from the `given` ones. */
  namedIn(text: string, given: CodePlace[]): Promise<CodePlace[]>;
}

// Between those who keep notes on code and those who can read code.

/** A file, a symbol in one, or with a slash at its end a folder. Paths are from the worktree's root. */
export interface Place {
  path: string;
  symbol: string | null;
}

export interface Print {
  /** Stands for the code, however it is formatted. */
  print: string;
  /** A word of it, to look for once it has moved. */
  clue: string;
}

/** What notes need of a parser. */
export interface CodeReader {
  /** For each of the full names that the text defines. "" asks for the whole file. `undefined` if the deadline came first. */
  printsOf(
    path: string,
    text: string,
    names: string[],
    deadline?: number,
  ): Promise<Map<string, Print> | undefined>;
  /** The full names that a name as people write it can mean. */
  namesLike(path: string, text: string, given: string): Promise<string[]>;
}

/** What notes need of a map of the code. */
export interface PlaceFinder {
  /** Takes `path` or `path#symbol`, and refuses what is not there. */
  find(about: string): Promise<Place>;
  /** What a text plainly names, besides the places that were given with it. */
  namedIn(text: string, given: Place[]): Promise<Place[]>;
}

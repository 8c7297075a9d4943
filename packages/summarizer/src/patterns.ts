// Long regular expressions, written as lists.

export const anyOf = (patterns: RegExp[], flags = ""): RegExp =>
  new RegExp(patterns.map(({ source }) => source).join("|"), flags);

/** Words with blanks between them, as one group of alternatives. */
export const oneWordOf = (words: string): string => `(?:${words.trim().split(/\s+/).join("|")})`;

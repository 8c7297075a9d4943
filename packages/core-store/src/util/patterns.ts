// Helpers for writing long regular expressions as lists.

/** Matches whatever one of the patterns matches. Their own flags are ignored. */
export const anyPattern = (patterns: RegExp[], flags = ""): RegExp =>
  new RegExp(patterns.map(({ source }) => source).join("|"), flags);

/** Turns "a b c" into `(?:a|b|c)`. */
export const oneWordOf = (words: string): string => `(?:${words.trim().split(/\s+/).join("|")})`;

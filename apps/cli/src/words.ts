// Reads the typed words before the parser does, to choose the commands that it is given.

const isGlobalOption = (words: string[], index: number): boolean =>
  /^(?:-C.*|--json|-y|--yes)$/.test(words[index] ?? "") || words[index - 1] === "-C";

/** Splits off the options that every command takes, up to the first option that belongs to the command. */
export function splitWords(typed: string[]): { globals: string[]; leading: string[]; rest: string[] } {
  const own = typed.findIndex((word, index) => word.startsWith("-") && !isGlobalOption(typed, index));
  const head = own === -1 ? typed : typed.slice(0, own);
  return {
    globals: head.filter((_, index) => isGlobalOption(typed, index)),
    leading: head.filter((_, index) => !isGlobalOption(typed, index)),
    rest: typed.slice(head.length),
  };
}

/** Whether one of the options was typed. After `--`, every word is text. */
export const hasOption = (typed: string[], ...options: string[]): boolean =>
  typed.slice(0, typed.includes("--") ? typed.indexOf("--") : undefined).some((it) => options.includes(it));

export const asksForHelp = (typed: string[]): boolean => hasOption(typed, "-h", "--help");

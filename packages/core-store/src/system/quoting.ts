// How a word is written in a command line that a client gives to a shell.

import { pathRules, type System } from "./paths.ts";

const PLAIN = /^[\w/.@+-]+$/;
const PLAIN_ON_WINDOWS = /^\w[\w/.:+-]*$/;
/** PowerShell and bash read these between double quotes too. PowerShell takes curly quotes for straight ones. */
const SPECIAL_IN_DOUBLE_QUOTES = /([$`"\\“”„]+)/;

/**
 * On Windows a client may use PowerShell, Git Bash or cmd, and some run each other's hooks. All three read
 * `C:/"Program Files/node.exe"` alike: PowerShell needs no `&` before a word that does not start with a quote.
 */
function windowsWord(word: string): string {
  const slashed = /^(?:[a-z]:|\\)\\/i.test(word) ? pathRules("win32").slashedPath(word) : word;
  if (PLAIN_ON_WINDOWS.test(slashed) || PLAIN.test(slashed)) return slashed;
  const [start = ""] = slashed.match(/^(?:[a-z]:)?\/+/i) ?? [];
  const parts = slashed.slice(start.length).split(SPECIAL_IN_DOUBLE_QUOTES);
  return start + (parts.map((it, at) => it && (at % 2 === 0 ? `"${it}"` : `'${it}'`)).join("") || '""');
}

/** Quotes a word for a system's shells, if it needs quoting. */
export function quoteWord(word: string, system: System = process.platform): string {
  if (system === "win32") return windowsWord(word);
  return PLAIN.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

/** The words of a command line, still quoted. */
export const quotedWords = (line: string): string[] => line.match(/(?:'[^']*'|"[^"]*"|\\.|\S)+/g) ?? [];

/** Removes the quoting from a word. */
export const unquoteWord = (word: string): string => word.replace(/'([^']*)'|"([^"]*)"|\\(.)/g, "$1$2$3");

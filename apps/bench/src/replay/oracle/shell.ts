// Splits a command line into its commands. It is rough, and leaves whatever it does not understand as plain words.

const HEREDOC = /<<-?\s*(['"]?)(\w+)\1([^\n]*)\n[\s\S]*?\n\s*\2(?=\n|$)/g;
const TOKEN =
  /#[^\n]*|&&|\|\||\d*[<>]+&\d|&?\d?>+|[;|&\n()]|(?:"(?:\\[\s\S]|[^"\\])*"|'[^']*'|\\.|[^\s;|&()>])+/g;
const SEPARATOR = /^(?:&&|\|\||[;&\n])$/;
const REDIRECTION = /^&?\d?>+$/;
/** Words before a command that do not change what it does. */
const PREFIX = /^(?:\w+=.*|env|time|g?timeout|\d+[sm]?|do|then|else|\{)$/s;

/** A command, with those that its output is piped through. */
export interface Pipeline {
  words: string[];
  filters: string[][];
  isRedirected: boolean;
  /** What follows it: `&&`, `||`, `&`, or `;` for anything else. */
  separator: string;
}

export function pipelinesOf(line: string): Pipeline[] {
  const tokens: string[] = line.replace(HEREDOC, "$3").replaceAll("\\\n", " ").match(TOKEN) ?? [];
  const pipelines: Pipeline[] = [];
  let commands: string[][] = [[]];
  let isRedirected = false;
  for (const [index, token] of [...tokens, ";"].entries()) {
    if (SEPARATOR.test(token)) {
      const [first = [], ...filters] = commands;
      const start = first.findIndex((word) => !PREFIX.test(word));
      const separator = token.replace("\n", ";");
      if (start >= 0) pipelines.push({ words: first.slice(start), filters, isRedirected, separator });
      commands = [[]];
      isRedirected = false;
    } else if (token === "|") commands.push([]);
    else if (REDIRECTION.test(tokens[index - 1] ?? "")) isRedirected = true;
    else if (!/^(?:#|[()]|&?\d?>)/.test(token)) commands.at(-1)?.push(token.replace(/["']/g, ""));
  }
  return pipelines;
}

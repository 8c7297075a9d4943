// Just enough of the shell's grammar to tell which programs a command line ran. Nothing here is ever executed.
import { posix } from "node:path";

export interface Step {
  /** The program and its arguments, unquoted, without wrappers such as `npx` or `timeout 60`. */
  words: string[];
  /** Files that its output was redirected to. */
  writes: string[];
  /** Where it ran, after any `cd` before it. */
  dir: string;
  /** Whether what follows it, such as `| tail` or `; echo done`, hides its exit code. */
  masked: boolean;
}

const TOKEN =
  /(&&|\|\||\|&?|[;\n()]|&(?!>))|(&>>?|\d?>>?&?|<{1,3}-?)|#[^\n]*|\\\n|((?:'[^']*'|"(?:\\[\s\S]|[^"\\])*"|\\.|[^\s;&|()<>'"\\])+)/g;
const HEREDOC = /(?<!<)<<-?[ \t]*(['"]?)([A-Za-z_]\w*)\1/;
const PREFIX =
  /^(?:\w+=.*|time|env|sudo|nice|exec|command|xvfb-run|if|then|else|do|!|\{|npx|bunx|pnpx|uvx)$/s;
const RUNNER =
  /^(?:(?:uv|poetry|pipenv|pdm|hatch) run|(?:bundle|pnpm|npm|yarn|mise) (?:exec|dlx)|(?:python[\d.]*|py) -m)$/;

const unquote = (word: string): string =>
  word.replace(
    /'([^']*)'|"((?:\\[\s\S]|[^"\\])*)"|\\(.)/g,
    (_all, single, double, escaped) => single ?? escaped ?? double.replace(/\\(["\\$`])/g, "$1"),
  );

/** Drops here-documents, which hold file contents. Of a commit message given that way, the subject stays. */
export function withoutHeredocs(command: string): string {
  const kept: string[] = [];
  const lines = command.split("\n");
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index] ?? "";
    const tag = line.match(HEREDOC)?.[2];
    const subject = (lines[index + 1] ?? "").replace(/["\\]/g, "\\$&");
    if (tag) while (++index < lines.length && lines[index]?.trim() !== tag);
    if (!tag || !/\bcommit\b/.test(line)) kept.push(line);
    else if (line.includes("$(cat <<") && /^\s*\)/.test(lines[index + 1] ?? "")) {
      lines[index + 1] =
        line.slice(0, line.indexOf("$(cat <<")) + subject + lines[index + 1]?.trim().slice(1);
    } else
      kept.push(
        line.replace(
          / (?:-([a-z]*)F|--file)[ =]?- <<-? ?\S+/,
          (_all, flags = "") => ` -${flags}m "${subject}"`,
        ),
      );
  }
  return kept.join("\n");
}

function unwrap(words: string[]): string[] {
  const [first = "", second = ""] = words;
  const program = posix.basename(first);
  const isRunner = RUNNER.test(`${program} ${second}`);
  const skip = isRunner ? 2 : program === "timeout" ? 2 : PREFIX.test(first) || first.startsWith("-") ? 1 : 0;
  return skip > 0 && words.length > 0 ? unwrap(words.slice(skip)) : words;
}

/** The simple commands of a command line that was started in `dir`. */
export function stepsOf(command: string, dir: string): Step[] {
  const raw = [{ words: [] as string[], writes: [] as string[], after: "" }];
  let redirect = "";
  for (const [, operator, arrow, word] of command.matchAll(TOKEN)) {
    const current = raw.at(-1) as (typeof raw)[number];
    if (arrow) redirect = arrow;
    else if (word !== undefined) {
      if (!redirect) current.words.push(unquote(word));
      else if (/^1?>>?$/.test(redirect)) current.writes.push(unquote(word));
      redirect = "";
    } else if (operator && !"()".includes(operator) && current.words.length > 0) {
      raw.push({ words: [], writes: [], after: operator });
    }
  }
  const steps = raw.filter((step) => step.words.length > 0);
  const lastBreak = steps.findLastIndex(({ after }) => after !== "" && after !== "&&");
  let current = dir;
  return steps.map(({ words, writes }, index) => {
    if (words[0] === "cd" && words[1]) current = within(current, words[1]);
    return { words: unwrap(words), writes, dir: current, masked: index < lastBreak };
  });
}

/** Transcripts may come from any platform, so paths are joined by their looks and kept with forward slashes. */
export function within(dir: string, path: string): string {
  const slashed = (text: string): string => (/^[A-Za-z]:\\/.test(text) ? text.replaceAll("\\", "/") : text);
  return posix.join(isAbsolute(path) ? "" : slashed(dir), slashed(path)).replace(/(?<=.)\/$/, "");
}

export const isAbsolute = (path: string): boolean => /^(?:[/~]|[A-Za-z]:[\\/])/.test(path);

/** The words after `git` and its own options, or `undefined` for another program. */
export function gitWords({ words: [program, ...rest] }: Step): string[] | undefined {
  if (program !== "git") return undefined;
  const start = rest.findIndex(
    (word, index) => !word.startsWith("-") && !/^-[Cc]$/.test(rest[index - 1] ?? ""),
  );
  return start < 0 ? [] : rest.slice(start);
}

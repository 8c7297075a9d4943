// Just enough of the shell's grammar to tell which programs a command line ran. Nothing here is ever executed.
// A full parser is not used, because a line that it rejects must still be read.
import { posix } from "node:path";
import {
  pathRules,
  posixLine,
  posixWords,
  programName,
  type System,
  systemOfPath,
  withoutHereStrings,
} from "@lorepin/core-store/internal";

/** One simple command of a command line. */
export interface ShellStep {
  /** The program and its arguments, unquoted. */
  words: string[];
  /** Files that its output was redirected to. */
  writes: string[];
  /** Where it ran, after any `cd` before it. */
  dir: string;
  /** Whether what follows it, such as `| tail`, `; echo done` or `&`, hides its exit code. */
  masked: boolean;
  /** Its output goes to another program. */
  isPiped?: boolean;
}

const TOKEN =
  /(&&|\|\||\|&?|[;\n()]|&(?!>))|(&>>?|\d?>>?&?|<{1,3}-?)|#[^\n]*|\\\n|((?:'[^']*'|"(?:\\[\s\S]|[^"\\])*"|\\.|[^\s;&|()<>'"\\])+)/g;
const HEREDOC = /(?<!<)<<-?[ \t]*(['"]?)([A-Za-z_]\w*)\1/;
const NOT_THE_PROGRAM = /^(?:\w+=.*|if|then|else|do|!|\{)$/s;
const SHELL = /^(?:ba|z|da)?sh$/;
const WINDOWS_SHELL = /^(?:cmd|powershell|pwsh)$/i;

const unquote = (word: string): string =>
  word.replace(
    /'([^']*)'|"((?:\\[\s\S]|[^"\\])*)"|\\(.)/g,
    (_all, single, double, escaped) => single ?? escaped ?? double.replace(/\\(["\\$`])/g, "$1"),
  );

/** The index of the line that ends the here-document which the line at `index` opens, or `index` if it opens none. */
function heredocEnd(lines: string[], index: number): number {
  const tag = lines[index]?.match(HEREDOC)?.[2];
  let end = index;
  if (tag) while (++end < lines.length && lines[end]?.trim() !== tag);
  return end;
}

/** Drops here-documents, which hold file contents. Of a commit message given that way, the subject stays. */
export function withoutHeredocs(command: string): string {
  const kept: string[] = [];
  const lines = withoutHereStrings(command).split("\n");
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index] ?? "";
    const subject = (lines[index + 1] ?? "").replace(/["\\]/g, "\\$&");
    index = heredocEnd(lines, index);
    if (!HEREDOC.test(line) || !/\bcommit\b/.test(line)) kept.push(line);
    else if (line.includes("$(cat <<") && /^\s*\)/.test(lines[index + 1] ?? "")) {
      lines[index + 1] =
        line.slice(0, line.indexOf("$(cat <<")) + subject + lines[index + 1]?.trim().slice(1);
    } else {
      kept.push(
        line.replace(
          / (?:-([a-z]*)F|--file)[ =]?- <<-? ?\S+/,
          (_all, flags = "") => ` -${flags}m "${subject}"`,
        ),
      );
    }
  }
  return kept.join("\n");
}

/** Each here-document, with the line that opens it. */
export function heredocsOf(command: string): { line: string; body: string }[] {
  const found: { line: string; body: string }[] = [];
  const lines = command.includes("<<") ? command.split("\n") : [];
  for (let index = 0; index < lines.length; index++) {
    const [line = "", start] = [lines[index], index + 1];
    index = heredocEnd(lines, index);
    if (index >= start) found.push({ line, body: lines.slice(start, index).join("\n") });
  }
  return found;
}

/** A simple command, and the operators between it and the next. */
type Part = Pick<ShellStep, "words" | "writes"> & { after: string[]; typed?: string };

function partsOf(command: string): Part[] {
  let part: Part = { words: [], writes: [], after: [] };
  const parts = [part];
  let redirect = "";
  for (const [, operator, arrow, word] of command.matchAll(TOKEN)) {
    if (operator) part.after.push(operator);
    else if (arrow) redirect = arrow;
    else if (word !== undefined) {
      if (part.after.length > 0) {
        part = { words: [], writes: [], after: [] };
        parts.push(part);
      }
      const isWord = !redirect && (part.words.length > 0 || !NOT_THE_PROGRAM.test(word));
      if (isWord) part.words.push(unquote(word));
      else if (/^(?:1?|&)>>?$/.test(redirect)) part.writes.push(unquote(word));
      redirect = "";
    }
  }
  return parts.map(({ words, writes, after }) => {
    const own = posixWords(withoutProxy(words));
    return { words: own.words, writes: [...writes, ...own.writes], after, typed: words[0]?.toLowerCase() };
  });
}

/** rtk runs the command that follows it and shortens the output. Its instructions have agents put it before each one. */
const withoutProxy = (words: string[]): string[] =>
  words[0] === "rtk" ? words.slice(/^(?:proxy|test|err|summary)$/.test(words[1] ?? "") ? 2 : 1) : words;

/** The simple commands of a command line that was started in `start`. */
export function parseShellSteps(command: string, start: string, system = systemOfPath(start)): ShellStep[] {
  const parts = partsOf(posixLine(command, system));
  const isPipe = (operator: string): boolean => /^\|&?$/.test(operator);
  // A pipe hides only the command before it, unless that is a subshell. `;`, `||` and `&` hide all that came before.
  const hidesAll = ({ after }: Part, index: number): boolean =>
    after.includes("&") ||
    (index < parts.length - 1 &&
      !after.includes("&&") &&
      (after.some(isPipe) ? after.includes(")") : after.some((it) => !"()".includes(it))));
  const hasPipefail = parts.some(({ words }) => words[0] === "set" && words.includes("pipefail"));
  const lastHiding = parts.findLastIndex(hidesAll);
  const [outer, pushed]: [string[], string[]] = [[], []];
  let [dir, previous] = [start, start];
  return parts.flatMap(({ words, writes, after, typed }, index) => {
    const isPiped = after.some(isPipe);
    const step = {
      words,
      writes,
      dir,
      masked: (isPiped && !hasPipefail) || index <= lastHiding,
      isPiped,
    };
    if (typed === "push-location") pushed.push(dir);
    // A folder that an earlier command line pushed is unknown.
    if (typed === "pop-location") dir = pushed.pop() ?? "$OLDPWD";
    else if (words[0] === "cd" && (words[1] || typed !== "push-location"))
      [dir, previous] = [words[1] === "-" ? previous : resolveShellPath(dir, words[1] ?? "~", system), dir];
    for (const operator of after) {
      if (operator === "(") outer.push(dir);
      if (operator === ")") dir = outer.pop() ?? dir;
    }
    return words.length > 0 ? withInnerSteps(step, system) : [];
  });
}

/** The script that a step has another shell run. Those of Windows take all the remaining words for it. */
function innerScript(words: string[]): string | undefined {
  if (WINDOWS_SHELL.test(programName(words[0] ?? ""))) {
    const at = words.findIndex((word) => /^(?:\/\/?c|-c|-command)$/i.test(word));
    return at < 0
      ? undefined
      : words
          .slice(at + 1)
          .join(" ")
          .replace(/^call /i, "");
  }
  const at = words.findIndex(
    (word, index) => SHELL.test(programName(word)) && /^-\w*c$/.test(words[index + 1] ?? ""),
  );
  return at < 0 ? undefined : words[at + 2];
}

/** `bash -c "npm test"` is the steps of its script, also behind `docker exec` and the like. */
function withInnerSteps(step: ShellStep, system: System): ShellStep[] {
  const { words, dir, masked } = step;
  const script = innerScript(words);
  return script
    ? parseShellSteps(script, dir, system).map((inner) => ({ ...inner, masked: inner.masked || masked }))
    : [step];
}

/** Transcripts may come from any system, so the paths' form decides how they are joined. The result has slashes. */
export function resolveShellPath(dir: string, path: string, system = systemOfPath(dir)): string {
  const own = systemOfPath(path, system);
  const { slashedPath } = pathRules(own);
  const [from, to] = [slashedPath(dir), slashedPath(path)];
  const whole = isAbsoluteShellPath(to) || from === "" ? to : `${from.replace(/\/$/, "")}/${to}`;
  const isOnDriveOrShare = own === "win32" && /^(?:[A-Z]:|\/)\//.test(whole);
  return isOnDriveOrShare ? slashedPath(whole) : posix.normalize(whole).replace(/(?<=.)\/$/, "");
}

/** A path that starts with `~` or a variable is somewhere unknown, which counts as outside too. */
export const isAbsoluteShellPath = (path: string): boolean => /^(?:[/~]|\$[A-Z{(]|[A-Za-z]:[\\/])/.test(path);

/** A transcript's path from a folder, if it lies there. The folder may be spelt in another way. */
export const shellPathWithin = (folder: string, path: string): string | undefined =>
  /^(?:\/|[A-Za-z]:[\\/])/.test(path) ? pathRules(systemOfPath(folder)).pathWithin(folder, path) : undefined;

/** The words after `git` and its own options, or `undefined` for another program. */
export function gitWords({ words: [program = "", ...rest] }: ShellStep): string[] | undefined {
  if (programName(program) !== "git") return undefined;
  const start = rest.findIndex(
    (word, index) => !word.startsWith("-") && !/^-[Cc]$/.test(rest[index - 1] ?? ""),
  );
  return start < 0 ? [] : rest.slice(start);
}

/** The folder that a step acts on, which for git may be given with `-C`. */
export function stepFolder({ words, dir }: ShellStep): string {
  return words[0] === "git" && words[1] === "-C" ? resolveShellPath(dir, words[2] ?? "") : dir;
}

const HARMLESS_COMMANDS =
  /^(?:ls|cat|head|tail|grep|rg|find|sed|awk|wc|cd|pwd|echo|printf|which|type|tree|stat|diff|sort|uniq|nl|jq|ps|sleep|true|date|set|gh|glab|curl|lsof)$/;
const HARMLESS_GIT_COMMANDS =
  /^(?:status|diff|log|show|blame|grep|branch|add|commit|push|rev-parse|ls-files)$/;

/** Whether a step cannot change how a check turns out, apart from the files that it writes. */
export const isHarmless = (step: ShellStep): boolean =>
  HARMLESS_COMMANDS.test(step.words[0] ?? "") || HARMLESS_GIT_COMMANDS.test(gitWords(step)?.[0] ?? "");

// Respells a command line of PowerShell or cmd as a POSIX shell's, so that one parser can tell what any of them did.
// A transcript does not always say which shell it was, so only what means nothing to a POSIX shell is changed.

import type { System } from "./paths.ts";
import { programName } from "./programs.ts";

/** The search for its end stops at the next start, so that its time stays linear. */
const HERE_STRING = /(?<=^|[\s=(])@(['"])\r?(?=\n)(?:(?![\s=(]@['"]\r?\n)[\s\S])*?\n\1@/g;

/** Empties PowerShell's here-strings, which hold file contents. Of a commit message, the subject stays. */
export const withoutHereStrings = (command: string): string =>
  command.replace(HERE_STRING, (text, _quote, at: number) => {
    const isMessage = /\bcommit\b.* -[a-z]*m $/.test(command.slice(Math.max(0, at - 200), at));
    const subject = isMessage ? (text.split(/\r?\n/)[1] ?? "") : "";
    return `"${subject.replace(/["\\]/g, "\\$&")}"`;
  });

/** A quoted text or a bare word. In a quoted path a backslash escapes nothing, not even the last quote. */
const WORD = /"(?:[a-z]:|\.\.?|\\)\\[^"\n]*"|'[^']*'|"(?:\\[\s\S]|[^"\\])*"|(?:\\[ '"]|[^\s;&|()<>'"])+/gi;
/** These are paths wherever they were typed, since a POSIX shell would only drop their backslashes. */
const SURE_PATH = /^(?:-[\w-]+=)?(?:["']?[a-z]:\\|\.\.?\\(?:\.?\w|\.\.))/i;
const PATH_ON_WINDOWS = /^["']?(?:\\\\[\w.-]+|\.\.?)\\[\p{L}\d_.]|^[^\\'"$]+\\[\p{L}\d_.*@[]|^[\w.-]{2,}\\$/u;

/** Each way of going on only after a success is `&&`, and so on. */
const SYNTAX: [RegExp, string][] = [
  [/`\r?\n/g, " "],
  [/\r\n/g, "\n"],
  [/(?<=^|[;\n{|]|&&) *& +(?=["'.\w$])/g, " "],
  [/[;\n] *if *\((?:\$\?|\$LASTEXITCODE -eq 0)\) *\{([^{}]*)\}/gi, " && $1"],
  [
    /[;\n] *if *\((?:(?:-not |!)\$\?|\$LASTEXITCODE(?: -ne 0)?)\) *\{ *(?:exit|throw)\b[^{}]*\}[;\s]*/gi,
    " && ",
  ],
  [/[;\n] *exit \$LASTEXITCODE\s*$/gi, ""],
  [/\$LASTEXITCODE\b/gi, "$?"],
  [/\$env:(\w+) *= */gi, "export $1="],
  [/ \*>/g, " >"],
];
const SHOWS_POWERSHELL = /\$env:|\$LASTEXITCODE|if *\((?:-not |!)?\$\?\)|(?:^|; *)& +["'.]/i;

/** A command line with POSIX's operators, and with slashes in its paths. */
export function posixLine(command: string, system: System): string {
  const isWindows = system === "win32";
  let line = command;
  if (isWindows || SHOWS_POWERSHELL.test(command))
    for (const [pattern, posix] of SYNTAX) line = line.replace(pattern, posix);
  const isPath = (word: string): boolean => SURE_PATH.test(word) || (isWindows && PATH_ON_WINDOWS.test(word));
  return line.includes("\\")
    ? line.replace(WORD, (it) => (isPath(it) ? it.replaceAll("\\", "/") : it))
    : line;
}

/** The commands that do what a POSIX program does, in lower case. */
const COMMANDS = new Map(
  Object.entries({
    cd: "set-location push-location",
    cat: "get-content out-string out-host",
    echo: "write-output write-host",
    grep: "select-string findstr",
    ls: "get-childitem",
    mv: "move-item",
    rm: "remove-item",
    sleep: "start-sleep",
    tail: "select-object",
    tee: "tee-object",
  }).flatMap(([posix, names]) => names.split(" ").map((name) => [name, posix])),
);
const WRITES_FILE = /^(?:set-content|add-content|out-file)$/;
const NAMES_PATH = /^-(?:(?:literal|file)?path|destination)$/i;
const TAKES_NO_VALUE = /^-(?:force|recurse|raw|append|nonewline|passthru|noclobber|confirm:.*)$/i;

/** The paths among a cmdlet's arguments, which may be named or not, and may be a list. */
function pathsIn(args: string[]): string[] {
  const isPath = (arg: string, before = ""): boolean =>
    !arg.startsWith("-") &&
    (!before.startsWith("-") || NAMES_PATH.test(before) || TAKES_NO_VALUE.test(before));
  return args.filter((arg, at) => isPath(arg, args[at - 1])).flatMap((arg) => arg.split(",").filter(Boolean));
}

/** A simple command as POSIX would have it, and the file that it writes if it is a cmdlet for that. */
export function posixWords(words: string[]): { words: string[]; writes: string[] } {
  const [first = "", ...args] = words;
  const name = first.toLowerCase();
  if (WRITES_FILE.test(name)) return { words: ["cat"], writes: pathsIn(args).slice(0, 1) };
  const posix = name === "select-object" && /^-first$/i.test(args[0] ?? "") ? "head" : COMMANDS.get(name);
  if (posix)
    return { words: [posix, ...(/^(?:cd|cat|mv|rm)$/.test(posix) ? pathsIn(args) : args)], writes: [] };
  // In cmd, `cd /d` also changes the drive.
  if (name === "cd" && args.length === 2 && /^(?:\/d|-(?:literal)?path)$/i.test(args[0] ?? ""))
    return { words: ["cd", ...args.slice(1)], writes: [] };
  return { words: first && !first.includes("/") ? [programName(first), ...args] : words, writes: [] };
}

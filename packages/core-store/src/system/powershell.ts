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

/** In a quoted path a backslash escapes nothing, not even the last quote. */
const QUOTED =
  /"(?:[a-z]:|\.\.?|\\)\\[^"\n]*"|(?<=(?:\bcd|-location|path|\/d) )"[^"\n]*\\"|'[^']*'|"(?:\\[\s\S]|[^"\\])*"/;
const WORD = new RegExp(String.raw`${QUOTED.source}|(?:\\[ '"]|[^\s;&|()<>'"])+`, "gi");
const NOT_SYNTAX = new RegExp(String.raw`${QUOTED.source}|\\['"]|(?<=^|\s)#.*`, "gi");
/** These are paths wherever they were typed, since a POSIX shell would only drop their backslashes. */
const SURE_PATH = /^(?:-[\w-]+=)?(?:["']?[a-z]:\\|\.\.?\\(?:\.?\w|\.\.))/i;
const PATH_ON_WINDOWS =
  /^["']?(?:\\\\[\w.-]+|\.\.?)\\[\p{L}\d_.]|^[^\\'"$]+\\(?:[\p{L}\d_.*@[]|[+~#=-]\p{L})|^(?:[\w.-]{2,}|\.)\\$|^"[^"]*[^"\\]\\"$/u;

/** Each way of going on only after a success is `&&`, and so on. */
const SYNTAX: [RegExp, string][] = [
  [/`\r?\n/g, " "],
  [/\r\n/g, "\n"],
  [/(?<=^|[;\n{|]|&&) *& +(?=["'.\w$])/g, " "],
  [/[;\n] *if *\((?:\$\?|\$LASTEXITCODE -eq 0)\) *\{(?![^{}]*\bexit\b)([^{}]*)\}(?!\s*else)/gi, " && $1"],
  [
    /[;\n] *if *\((?:(?:-not |!)\$\?|\$LASTEXITCODE(?: -ne 0)?)\) *\{ *(?:exit +(?:[1-9]|\$LASTEXITCODE)|throw\b)[^{}]*\}(?!\s*else)[;\s]*/gi,
    " && ",
  ],
  // After any other branch, the exit code says nothing of what ran in it or before it.
  [/(?<=^|[;\n}]) *(?:(?:else)?if *\([^{};\n]*\)|else)\s*\{([^{}]*)\}/gi, "; $1; true"],
  [/[;\n] *exit \$LASTEXITCODE\s*$/gi, ""],
  [/\$env:(\w+) *= */gi, "export $1="],
  [/ \*>/g, " >"],
  [/> *nul(?![^\s;&|)])/gi, ">/dev/null"],
];
const SHOWS_POWERSHELL = /\$env:|\$LASTEXITCODE|if *\((?:-not |!)?\$\?\)|(?:^|; *)& +["'.]/i;

/** Quoted texts are set aside meanwhile, since they may say anything. Only a POSIX shell has here-documents. */
function withPosixSyntax(command: string, isWindows: boolean): string {
  const texts: string[] = [];
  const bare = command.replace(NOT_SYNTAX, (it) =>
    it.startsWith("#") ? "" : `"\ue000${texts.push(it) - 1}"`,
  );
  if (bare.includes("<<") || !(isWindows || SHOWS_POWERSHELL.test(bare))) return command;
  return SYNTAX.reduce((line, [pattern, posix]) => line.replace(pattern, posix), bare).replace(
    /"\ue000(\d+)"/g,
    (_mark, at: string) => texts[Number(at)] ?? "",
  );
}

/** A command line with POSIX's operators, and with slashes in its paths. */
export function posixLine(command: string, system: System): string {
  const isWindows = system === "win32";
  const line = isWindows || SHOWS_POWERSHELL.test(command) ? withPosixSyntax(command, isWindows) : command;
  const isPath = (word: string): boolean => SURE_PATH.test(word) || (isWindows && PATH_ON_WINDOWS.test(word));
  return line.includes("\\")
    ? line.replace(WORD, (it) => (isPath(it) ? it.replaceAll("\\", "/") : it))
    : line;
}

/** The commands that do what a POSIX program does, in lower case. */
const COMMANDS = new Map(
  Object.entries({
    cd: "set-location push-location pop-location",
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
const TAKES_NO_VALUE =
  /^-(?:force|recurse|raw|append|nonewline|passthru|noclobber|verbose|debug|confirm|\w+:.*)$/i;
/** With one of these, a cmdlet may leave its paths alone. */
const MAY_SKIP = /^-(?:whatif|wi|include|exclude|filter)\b/i;

/** The paths among a cmdlet's arguments, a destination last. They may be named or not, and may be a list. */
function pathsIn(args: string[]): string[] {
  if (args.some((arg) => MAY_SKIP.test(arg))) return [];
  const values = new Map<string, string[]>();
  let option = "";
  for (const [at, arg] of args.entries()) {
    if (arg.startsWith("-")) {
      option = TAKES_NO_VALUE.test(arg) ? "" : arg.toLowerCase().replace(/^-(?:literal|file)/, "-");
      continue;
    }
    values.set(option, [...(values.get(option) ?? []), ...arg.split(",").filter(Boolean)]);
    if (!arg.endsWith(",") && !args[at + 1]?.startsWith(",")) option = "";
  }
  return ["-path", "", "-destination"].flatMap((name) => values.get(name) ?? []);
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
  const script = /^(?:pwsh|powershell)$/i.test(programName(first))
    ? args.findIndex((it) => /^-f(?:ile)?$/i.test(it))
    : -1;
  if (script >= 0) return { words: ["pwsh", ...args.slice(script + 1)], writes: [] };
  // A batch file keeps its ending, since it may be one of the project's scripts.
  return { words: /^[^/]+\.exe$/.test(name) ? [programName(first), ...args] : words, writes: [] };
}

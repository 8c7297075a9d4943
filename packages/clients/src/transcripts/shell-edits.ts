import { posix } from "node:path";
import { hashText, isSecretFile } from "@lorepin/core-store/internal";
import { gitWords, heredocsOf, parseShellSteps, type ShellStep } from "../commands/shell.ts";
import type { Fact } from "./entry.ts";
import { editMarks, marksOf } from "./marks.ts";
import type { OpenCall } from "./reader.ts";
import { editFact } from "./redact.ts";

/** The plain ways to change files from a shell: `cat > file`, `sed -i`, `mv` and `rm`. */
export function filesChangedBy(step: ShellStep): { written?: string[]; removed?: string[] } {
  const [program = "", ...args] = gitWords(step) ?? step.words;
  const operands = args.filter(
    (arg, index) => arg !== "" && !arg.startsWith("-") && args[index - 1] !== "-e",
  );
  if (/^(?:cat|echo|printf)$/.test(program)) return { written: step.writes };
  if (program === "rm") return args.includes("--cached") ? {} : { removed: operands };
  const [folder = "", moved] = [operands.at(-1), operands.slice(0, -1)];
  if (program === "mv" && folder.endsWith("/") && moved.every((it) => /\w\.\w+$/.test(it)))
    return { removed: moved, written: moved.map((it) => folder + posix.basename(it)) };
  // Without an extension the target may be a folder.
  if (program === "mv" && operands.length === 2 && /\w\.\w+$/.test(operands[1] ?? "")) {
    return { removed: operands.slice(0, 1), written: operands.slice(1) };
  }
  if (program !== "sed" || !args.some((arg) => /^(?:-[Ern]*i|--in-place)/.test(arg))) return {};
  return { written: args.includes("-e") ? operands : operands.slice(1) };
}

/** An `s` command, after any address. Neither alternative of a part can match what the other does, or time would explode. */
const SUBSTITUTION =
  /(?:^|[;\n])[ \d,$]{0,20}(?:\/[^/\n]{0,200}\/ ?)?s([^\w\s\\])((?:\\.|(?!\1)[^\\\n]){0,2000})\1((?:\\.|(?!\1)[^\\\n]){0,2000})\1/g;

/** The marks of the text that `echo` writes or `sed` puts in. What a variable or a match adds to it is unknown. */
function marksOfStep({ words: [program, ...args] }: ShellStep): string[] {
  const literal = (text = ""): string =>
    text.replace(/\\[\dnt]|(?<!\\)&|%\w|\$\S*|`.*`/g, "\n").replace(/\\(.)/g, "$1");
  const operands = args.filter((arg) => !/^-\w*$/.test(arg));
  if (program === "echo" || program === "printf") return marksOf("", literal(operands.join("\n")));
  const scripts =
    program === "sed"
      ? operands.filter((arg, index) => index === 0 || args[args.indexOf(arg) - 1] === "-e")
      : [];
  return scripts
    .flatMap((script) => [...script.matchAll(SUBSTITUTION)])
    .flatMap(([, , before, after]) => marksOf(literal(before), literal(after)));
}

/** The marks of what a command's `cat` writes from here-documents. An unquoted one may expand a line with `$`. */
export const heredocMarks = (command: string): NonNullable<OpenCall["heredocs"]> =>
  heredocsOf(command).flatMap(({ line, body }) =>
    parseShellSteps(line, "")
      .flatMap((step) => (step.words.join() === "cat" ? step.writes : []))
      .filter((path) => !isSecretFile(path))
      .map((path): NonNullable<OpenCall["heredocs"]>[number] => {
        const text = /<<-? ?['"]/.test(line) ? body : body.replace(/^.*[$`\\].*$/gm, "");
        const { marks, lineMarks = null } = editMarks("", text);
        return [hashText(path), marks, lineMarks];
      }),
  );

export function shellEditFacts(step: ShellStep, heredocs: OpenCall["heredocs"] = []): Fact[] {
  const { written = [], removed = [] } = filesChangedBy(step);
  const paths = [...removed, ...written].filter((path) => !/[$*?{`~\n]|^\/dev\/|\[redacted\]/.test(path));
  return paths.flatMap((path) => {
    const [, marks = marksOfStep(step), lineMarks] =
      heredocs.findLast(([file]) => file === hashText(path)) ?? [];
    return editFact(step.dir, path, {
      ...(removed.includes(path) ? { marks: [] } : { marks, ...(lineMarks && { lineMarks }) }),
      byShell: step.words[0] !== "git" || undefined,
      deleted: removed.includes(path) || undefined,
    });
  });
}

const WRITES_FILE =
  /\bopen\(\s*([^,()]{1,300}),\s*['"][wa]|(\w{1,100}|Path\([^()]{1,300}\))\.write_text\(|\bwriteFileSync\(\s*([^,()]{1,300}),/g;

/** The files that a Python or Node script in a command writes, where it gives their paths as plain strings. */
export function filesWrittenByScript(command: string): string[] {
  if (!/\b(?:python[\d.]*|node) (?:-[ce]? |<<)/.test(command)) return [];
  const paths = [...command.matchAll(WRITES_FILE)]
    .slice(0, 20)
    .flatMap(({ 1: opened, 2: path, 3: written, index }) => {
      const operand = (opened ?? path ?? written ?? "").trim();
      const assigned = /^\w+$/.test(operand)
        ? [...command.slice(0, index).matchAll(new RegExp(`\\b${operand} ?= ?([^;\\n]{1,300})`, "g"))].at(
            -1,
          )?.[1]
        : operand;
      return assigned?.trim().match(/^(?:(?:pathlib\.)?Path\()?['"]([\w./@-]+)['"]\)?$/)?.[1] ?? [];
    });
  return [...new Set(paths)];
}

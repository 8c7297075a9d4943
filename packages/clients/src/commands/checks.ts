import { posix } from "node:path";
import { programName } from "@lorepin/core-store/internal";
import { type CheckKind, LAUNCHERS, RUNNERS, SCRIPT_NAMES, SCRIPT_RUNNERS } from "./runners.ts";
import { gitWords, resolveShellPath, type ShellStep, stepFolder } from "./shell.ts";

/** One test, build, lint, deploy, commit or push, described well enough to tell whether a later run repeats it. */
export interface CheckCommand {
  kind: CheckKind;
  /** The ecosystem, "any" for a task runner that may start anything, or "file" for a script run by its path. */
  family: string;
  /** The program, or the name of a project's script. */
  tool: string;
  /** A project's own script, such as `npm test`, which may well run the same tool. */
  script: boolean;
  /** The files, packages and filters that it was narrowed to. */
  targets: string[];
  /** The command as it was typed. */
  words: string;
  dir: string;
}

type RecognizedCheck = Omit<CheckCommand, "dir" | "words">;

const INTERPRETER = /^(?:node|tsx|bun|deno|python[\d.]*|ruby|php|bash|sh|zsh|pwsh|powershell)$/;
const NOT_A_RUN = /^(?:--help|--version|--init|--list|--collect-only|--dry-run(?:=\w+)?)$/;
const NOT_A_SCRIPT =
  /^(?:install|i|ci|add|remove|uninstall|view|info|show|ls|why|init|create|publish|require|pkg|pip|logs|pull)$/;
/** Words that do not narrow a run. */
const EVERYTHING = /^(?:\.|\.\/|\.\/\.\.\.|run|clean|discover|tests?\/?)$/;
const FILTER =
  /^(?:-[kmtgpwF]|--?(?:run|grep|filter|testNamePattern|test-name-pattern|package|workspace|test)|-Dtest)(?:=|$)/;
const SETTINGS_FILE = /config|\.(?:json|toml|ini|ya?ml|xml|cfg)$/;

/** A package manager's options that take a value, which may look like a script's name. */
const NAMES_A_PACKAGE = /^(?:-[FCw]|--(?:filter|workspace|dir|prefix|cwd))$/;

const KNOWN_BY_PROGRAM = Map.groupBy(
  RUNNERS.flatMap(({ family, kind, tools }) => tools.map((tool) => ({ family, kind, tool }))),
  ({ tool }) => tool.split(" ")[0],
);

const programOf = (word = ""): string => programName(word).replace(/@.*/, "");
const kindOfScript = (name: string): CheckKind | undefined =>
  SCRIPT_NAMES.find(([, names]) => names.test(name))?.[0];
const isOption = (word = ""): boolean => /^[-+]./.test(word) && word !== "--" && !word.includes("=");

/** The word after an option counts as that option's value, unless the option is a filter or the word is a path. */
function targetsOf(args: string[]): string[] {
  const narrows = (arg: string, index: number): boolean => {
    const option = args[index - 1] ?? "";
    if (arg.startsWith("-")) return arg.includes("=") && FILTER.test(arg);
    if (EVERYTHING.test(arg)) return false;
    return !isOption(option) || (!SETTINGS_FILE.test(arg) && (FILTER.test(option) || /[/.]/.test(arg)));
  };
  return args.filter(narrows).map((arg) => arg.replace(/^\.\/|\/(?:\.\.\.)?$/g, ""));
}

/** The arguments without a tool's subcommand words, or `undefined` if those words are not there. */
function without(args: string[], [wanted, ...more]: string[]): string[] | undefined {
  if (wanted === undefined) return args;
  const at = args.indexOf(wanted);
  const onlyOptions = args.slice(0, at).every((arg, index) => /^[-+]/.test(arg) || isOption(args[index - 1]));
  return at >= 0 && (onlyOptions || isOption(wanted)) ? without(args.toSpliced(at, 1), more) : undefined;
}

function knownTool([first, ...args]: string[]): RecognizedCheck | undefined {
  for (const known of KNOWN_BY_PROGRAM.get(programOf(first)) ?? []) {
    const rest = without(args, known.tool.split(" ").slice(1));
    if (rest)
      return { ...known, script: false, targets: targetsOf(rest.filter((arg) => !arg.startsWith("+"))) };
  }
  return undefined;
}

/** Scripts whose names do not say what they are. */
function impliedScript(program: string, args: string[]): string {
  if (program === "npm" && args[0] === "t") return "test";
  const builds = program.startsWith("mvn")
    ? args.includes("install")
    : program === "make" && targetsOf(args).length === 0;
  return builds ? "build" : "";
}

function runnerScript([first, ...args]: string[]): RecognizedCheck | undefined {
  const program = programOf(first);
  const family = Object.keys(SCRIPT_RUNNERS).find((name) => SCRIPT_RUNNERS[name]?.includes(program));
  if (!family) return undefined;
  const implied = impliedScript(program, args);
  if (implied) return { kind: implied as CheckKind, family, tool: implied, script: true, targets: [] };
  const operands = args.filter(
    (arg, index) => !arg.startsWith("-") && !(family === "js" && NAMES_A_PACKAGE.test(args[index - 1] ?? "")),
  );
  const tool = operands.find(kindOfScript) ?? "";
  const at = args.lastIndexOf(tool);
  const kind = family === "js" && NOT_A_SCRIPT.test(operands[0] ?? "") ? undefined : kindOfScript(tool);
  // Gradle names the project before its task, as in `:app:test`.
  const [, project = [], task = tool] = (family === "jvm" && tool.match(/^(:?.+):([^:]+)$/)) || [];
  return (
    kind && {
      kind,
      family,
      tool: task,
      script: true,
      targets: [project, targetsOf(args.toSpliced(at, 1))].flat(),
    }
  );
}

/** A script run by path, such as `./scripts/test.sh`. It is the same check from any folder. One in /tmp is scratch. */
function scriptFile([first = "", ...args]: string[], dir: string): RecognizedCheck | undefined {
  const [file = "", ...rest] = INTERPRETER.test(programOf(first)) ? args : [first, ...args];
  const kind =
    /^(?!\/tmp\/[^/]+$)[\w./-]+$/.test(file) && /[./]/.test(file)
      ? kindOfScript(posix.basename(file))
      : undefined;
  return (
    kind && {
      kind,
      family: "file",
      tool: resolveShellPath(dir, file),
      script: false,
      targets: targetsOf(rest),
    }
  );
}

/** Every launcher has options of its own, so the program that it starts is looked for at each place. */
function launchedBy(words: string[], dir: string): RecognizedCheck | undefined {
  if (!LAUNCHERS.includes(programOf(words[0]).replace(/\.\d+$/, ""))) return undefined;
  for (let start = 1; start < words.length && !NOT_A_SCRIPT.test(words[start] ?? ""); start++) {
    const rest = words.slice(start);
    // `npm run tsc` is a script of that name, and in `npm test -- jest` the word is an argument.
    if (SCRIPT_RUNNERS.js?.includes(programOf(words[0])) && (rest[0] === "run" || rest[0] === "test"))
      return undefined;
    const found =
      knownTool(rest) ??
      runnerScript(rest) ??
      (INTERPRETER.test(rest[0] ?? "") ? scriptFile(rest, dir) : undefined);
    if (found) return found;
  }
  return undefined;
}

function gitCheck([command, ...args]: string[]): RecognizedCheck | undefined {
  if (command !== "push" && command !== "commit") return undefined;
  const refs =
    command === "push" ? args.filter((arg) => arg === "--tags" || !arg.startsWith("-")).slice(1) : [];
  return {
    kind: "git",
    family: "git",
    tool: `git ${command}`,
    script: false,
    targets: refs.filter((ref) => ref !== "HEAD"),
  };
}

const requote = (word: string): string => (/[\s|;&]/.test(word) ? `"${word}"` : word);

/** The check that a shell step runs, if it runs one. */
export function checkOf(step: ShellStep): CheckCommand | undefined {
  const { words, dir } = step;
  if (words.some((word) => NOT_A_RUN.test(word))) return undefined;
  const git = gitWords(step);
  const found = git
    ? gitCheck(git)
    : (knownTool(words) ?? launchedBy(words, dir) ?? runnerScript(words) ?? scriptFile(words, dir));
  return found && { ...found, words: words.map(requote).join(" "), dir: stepFolder(step) };
}

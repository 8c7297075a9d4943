// What each command of a command line checks: with which runner, and over which part of the project.

import { posix } from "node:path";
import { RUNNERS } from "./runners.ts";
import { type Pipeline, pipelinesOf } from "./shell.ts";

const LAUNCHER =
  /^(?:rtk(?: (?:test|err|proxy|summary))?|(?:npx|bunx)(?: --?\w+)*|(?:pnpm|yarn|bundle) exec|(?:uv|poetry) run|python3? -m|mise (?:exec|x) (?:\S+ )?--) /;
const SCRIPT = /^(?:(?:npm|pnpm|yarn)(?: run)?|bun run) (\S+)(.*)/s;
const FOLDER_OPTION = /^(git|go|make|npm|pnpm|yarn|bun) (?:-C|--prefix|--dir|--cwd|--filter|-F|-w)[ =](\S+)/;
const NAMED_AS_CHECK =
  /^(?:(?:npm|pnpm|yarn|bun|make|just|task|turbo|mise)(?: run)? (?:\S+:)?)(?:test|lint|build|check|typecheck)|^make$/;
/** Options whose value selects what is checked. */
const SELECTOR =
  /^(?:-run|-bench|-tags|-[tkgmp]|--(?:grep|filter|test\w*Patterns?|test|package|project|features))(?:=|$)/;
const OTHER_OPTION_WITH_VALUE = /^--?(?:o|count|timeout|reporter|workers|retries|benchtime|max-warnings)$/;

/** The packages of a checkout, by their absolute folder. */
export type Packages = Map<string, { name?: string; scripts?: Record<string, string> }>;

export interface Step extends Pipeline {
  folder: string;
  /** A key of RUNNERS, or else the whole command. */
  runner: string;
  /** Whether it is a test, a build or a lint. */
  isCheck: boolean;
  paths: string[];
  selectors: string[];
}

export function withoutLaunchers(command: string): string {
  const shorter = command.replace(/^\S*\//, "").replace(LAUNCHER, "");
  return shorter === command ? command : withoutLaunchers(shorter);
}

/** Replaces a package's script with what it runs, if that is one command, so that both count as the same check. */
function resolve(written: string, cwd: string, packages: Packages): { command: string; folder: string } {
  const bare = withoutLaunchers(written);
  const [option, program, place] = bare.match(FOLDER_OPTION) ?? [];
  if (option && place) {
    const named = [...packages].find(([, { name }]) => `/${name}`.endsWith(`/${place}`))?.[0];
    return resolve(program + bare.slice(option.length), named ?? posix.resolve(cwd, place), packages);
  }
  const [, name = "", args = ""] = bare.match(SCRIPT) ?? [];
  const [only, another] = pipelinesOf(packages.get(cwd)?.scripts?.[name] ?? "");
  const script = only && !another ? withoutLaunchers(only.words.join(" ")) + args : name + args;
  const isKnown = Object.values(RUNNERS).some(({ command }) => command.test(script));
  return { command: isKnown ? script : bare, folder: cwd };
}

const isWithin = (path: string, folder: string): boolean => !posix.relative(folder, path).startsWith("..");

/** Test runners match a path as a pattern, so it may start from the shell's folder as well as from the package's. */
function absolutePath(path: string, cwd: string, folder: string): string {
  const fromShell = posix.resolve(cwd, path);
  return isWithin(fromShell, folder) ? fromShell : posix.resolve(folder, path);
}

function stepOf(pipeline: Pipeline, cwd: string, packages: Packages): Step {
  const { command, folder } = resolve(pipeline.words.join(" "), cwd, packages);
  const step = { ...pipeline, folder, paths: [folder], selectors: [] };
  const known = Object.entries(RUNNERS).find(([, runner]) => runner.command.test(command));
  if (!known)
    return { ...step, runner: command.replace(" run ", " "), isCheck: NAMED_AS_CHECK.test(command) };
  const [runner, { command: start }] = known;
  if (runner.startsWith("git ")) return { ...step, runner, paths: ["/"], isCheck: false };

  const args = command.replace(start, "").split(" ").filter(Boolean);
  const paths: string[] = [];
  const selectors: string[] = [];
  for (let arg = args.shift(); arg; arg = args.shift()) {
    if (SELECTOR.test(arg)) selectors.push(arg.includes("=") ? arg : `${arg}=${args.shift()}`);
    else if (OTHER_OPTION_WITH_VALUE.test(arg)) args.shift();
    else if (!arg.startsWith("-")) paths.push(absolutePath(arg.replace(/\.\.\.$/, ""), cwd, folder));
  }
  return {
    ...step,
    runner,
    isCheck: !/ --(?:version|help|list)/.test(command),
    paths: paths[0] ? paths : [folder],
    selectors,
  };
}

/** Every command of the line but `cd`, which only moves those after it. */
export function stepsOf(line: string, cwd: string, packages: Packages): Step[] {
  const home = cwd.split("/").slice(0, 3).join("/");
  let folder = cwd;
  return pipelinesOf(line).flatMap((pipeline) => {
    const [program, place = "~"] = pipeline.words;
    if (program !== "cd") return [stepOf(pipeline, folder, packages)];
    folder = posix.resolve(folder, place.replace(/^(?:~|\$HOME)/, home));
    return [];
  });
}

/** Whether `wide` cannot pass while `narrow` fails. */
export function covers(wide: Step, narrow: Step): boolean {
  if (wide.runner !== narrow.runner && !RUNNERS[wide.runner]?.implies?.includes(narrow.runner)) return false;
  // TypeScript and a package's scripts are configured for each folder, and need not reach into those below.
  if ((wide.runner === "tsc" || !RUNNERS[wide.runner]) && wide.folder !== narrow.folder) return false;
  return (
    wide.selectors.every((selector) => narrow.selectors.includes(selector)) &&
    narrow.paths.every((path) => wide.paths.some((above) => isWithin(path, above)))
  );
}

export const isSameCheck = (a: Step, b: Step): boolean => covers(a, b) && covers(b, a);

// Decides whether a tool call touches what a rule names.
import { posix } from "node:path";
import {
  gitWords,
  parseShellSteps,
  resolveShellPath,
  type ShellStep,
  withoutHeredocs,
} from "@lorepin/clients/internal";
import { realPath, worktreePath } from "@lorepin/core-store/internal";
import type { PlannedUse } from "@lorepin/session-memory/internal";
import { stemOf } from "./language/words.ts";
import type { RuleTriggers } from "./rule.ts";

const MAX_COMMAND = 10_000;
const MAX_PATHS = 40;
/** Programs that run another one, or a script, which is then what the command does. */
const RUNNER =
  /^(?:sudo|env|time|npx|bunx|uvx|p?npm|yarn|bun|make|just|cargo|go|gh|docker|pip3?|uv|poetry|run|exec|pr|(?:ba)?sh)$/;
const GLOB_PARTS: Record<string, string> = { "**/": "(?:.*/)?", "**": ".*", "*": "[^/]*" };

/** As in .gitignore, a name matches at any depth, and a folder matches all that is in it. */
function matchesPath(named: string, path: string): boolean {
  const source = named
    .replace(/^\/|\/$/g, "")
    .replace(/\*\*\/?|\*|[^\w/]/g, (part) => GLOB_PARTS[part] ?? `\\${part}`);
  return new RegExp(`(?:^|/)${source}(?:/|$)`, "i").test(path);
}

/** "The generated client" describes src/generated/client.ts, and "the lockfile" pnpm-lock.yaml. */
function describesPath(stems: string[], path: string): boolean {
  const words = (path.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g) ?? []).map((word) =>
    stemOf(word.toLowerCase()),
  );
  const own = [...words, ...words.flatMap((word, index) => [`${word}fil`, word + (words[index + 1] ?? "")])];
  return stems.every((stem) => own.includes(stem));
}

/** The words that say what a step does: its program, and the subcommands or scripts that the program runs. */
function namesOf(step: ShellStep): string[] {
  const ofGit = gitWords(step);
  if (ofGit) return ["git", ofGit[0] ?? ""];
  const words = step.words
    .filter((word) => !word.startsWith("-"))
    .map((word) => posix.basename(word).replace(/\.sh$/, ""));
  const last = words.findIndex((word) => !RUNNER.test(word));
  return last < 0 ? words : words.slice(0, last + 1);
}

function matchesCommand([first = "", ...rest]: string[], step: ShellStep): boolean {
  const words = step.words.map((word) => word.toLowerCase());
  const isNamed =
    namesOf(step).includes(posix.basename(first).replace(/\.sh$/, "")) ||
    words.includes(first.startsWith("-") ? first : `--${first}`);
  return isNamed && rest.every((word) => words.includes(word));
}

/** Returns a test of whether a rule's triggers match a tool call. */
export function matcherFor(use: PlannedUse, root: string): (triggers: RuleTriggers) => boolean {
  const steps =
    "command" in use ? parseShellSteps(withoutHeredocs(use.command.slice(0, MAX_COMMAND)), use.cwd) : [];
  const files =
    "files" in use
      ? use.files
      : steps.flatMap(({ words, writes, dir }) =>
          [...words.slice(1).filter((word) => /^(?!-)\S*[./]\S*$/.test(word)), ...writes].map((word) =>
            resolveShellPath(dir, word),
          ),
        );
  let paths: string[] | undefined;
  const touched = (): string[] => {
    paths ??= files
      .slice(0, MAX_PATHS)
      .flatMap((file) => (!file.includes("\0") && worktreePath(root, realPath(file))) || []);
    return paths;
  };
  return (triggers) =>
    triggers.commands.some((words) => steps.some((step) => matchesCommand(words, step))) ||
    triggers.paths.some((named) => touched().some((path) => matchesPath(named, path))) ||
    triggers.descriptions.some((stems) => touched().some((path) => describesPath(stems, path)));
}

// Finds the paths and commands that a rule names. Paths and quoted commands are found in any language.
import { type Claim, EDIT } from "./language/meaning.ts";
import { RIVALS, stemOf } from "./language/words.ts";
import type { RuleTriggers } from "./rule.ts";

const WORD = /[\w.*@/{}[\]+-]+/g;
/** A word with a slash or a star, a name with an extension, a dotfile, or a name such as Makefile. */
const PATH = /^(?=.*[A-Za-z])(?:.*[/*].*|[\w.-]*[\w-]{2}\.[A-Za-z]\w{0,9}|\.[\w.-]+|[A-Z][a-z]+file)$/;
/** Steps that a rule names by an ordinary verb or noun, and that a command line names by the same word. */
const ACTION = /\b(commit|push|merg|rebas|amend|stash|deploy|publish|install)(?:e|e?s|t?ing|t?ed)?\b/g;
const ENDS_IN_E = ["merg", "rebas"];
/** A program is what is used or run, without an article: "use pnpm", but not "use the helper". */
const PROGRAM =
  /\b(?:use|using|run|running|not|instead of) (?!(?:the|an?|any|to|use|run)\b)([a-z][\w:-]*(?: (?!(?:to|in|on|for|and|or|not|before|after|when|with|without|instead|here|again|directly|from|unless|anymore)\b)[a-z-][\w:-]*){0,2})/g;
const CHANGES_FILES = [EDIT, ...["delete", "remove", "rename", "move", "read", "open"].map(stemOf)];

const QUOTED = /`([^`]+)`/g;
const GIT_WITH_OPTIONS = /\b(git [a-z-]+(?: (?:--?[a-z][\w-]*|\.(?![\w/])))+)/g;

const commandsBy = (pattern: RegExp, text: string): string[][] =>
  Array.from(text.matchAll(pattern), ([, words = ""]) => words.trim().split(/\s+/));

/** A ban on `git add -A` is not about other uses of `git add`. A rule that asks for an option is about those that lack it. */
function commandsIn(text: string, isRequest: boolean): string[][] {
  const whole = isRequest ? text.toLowerCase().replace(/(?<=git [a-z]+) -[\w -]+/g, "") : text.toLowerCase();
  const quoted = [QUOTED, GIT_WITH_OPTIONS].flatMap((pattern) => commandsBy(pattern, whole));
  const plain = whole.replace(QUOTED, "…").replace(GIT_WITH_OPTIONS, "…");
  const programs = [PROGRAM, /\b(git [a-z]+)/g].flatMap((pattern) => commandsBy(pattern, plain));
  const rivals = RIVALS.flatMap((group) =>
    [...quoted, ...programs].some((words) => words.length === 1 && group.includes(words[0] ?? ""))
      ? group
      : [],
  );
  const flags = plain.match(/(?<![\w-])--[a-z][\w-]+/g) ?? [];
  const actions = [...plain.matchAll(ACTION)].map(([, stem = ""]) =>
    ENDS_IN_E.includes(stem) ? `${stem}e` : stem,
  );
  return [...quoted, ...programs, ...[...rivals, ...flags, ...actions].map((word) => [word])];
}

/** Returns what a rule names. `claims` are those of its text. */
export function triggersOf(text: string, claims: Claim[]): RuleTriggers {
  const words = text.replace(/\w+:\/\/\S+/g, "").match(WORD) ?? [];
  const paths = words
    .map((word) => word.replace(/^@|^\.\/|(?<=.)\.+$/g, ""))
    .filter((word) => PATH.test(word));
  const described =
    paths.length > 0 ? [] : claims.filter(({ isBan, verb }) => isBan && CHANGES_FILES.includes(verb));
  return {
    paths,
    descriptions: described.map(({ objectWords }) => objectWords.map(stemOf)).filter((it) => it.length > 0),
    commands: commandsIn(text, claims.length > 0 && claims.every(({ isBan }) => !isBan)),
  };
}

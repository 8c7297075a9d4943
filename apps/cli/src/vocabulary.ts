// Words that people try because other programs have them.

/** These verbs are aliases of each other, so that one group's verbs also work in the others. */
const ALIASES = [
  ["add", "create", "register"],
  ["update", "edit"],
  ["show", "get"],
  ["claim", "take"],
  ["done", "complete"],
  ["summary", "status"],
];

/** The aliases of one of a group's verbs. */
export const aliasesOf = (verb: string, all: string[]): string[] =>
  ALIASES.find((it) => it.includes(verb))?.filter((it) => !all.includes(it)) ?? [];

/** The verbs of a row mean about the same, so one is a guess at another. */
const VERBS = {
  list: "list ls",
  show: "show get view cat info",
  add: "add new create register",
  edit: "edit update set change",
  done: "done complete finish close",
  remove: "remove rm delete del drop unset erase",
};

/** Other names for a command. */
const OTHER_NAMES = {
  activity: "history timeline events",
  recall: "find query ask",
  search: "find grep",
  why: "blame",
  init: "setup start",
  install: "connect",
  brief: "context ctx",
  handoff: "last recap",
  remember: "save",
  notes: "memory memories",
  todo: "task tasks next",
  conversations: "chats",
  config: "settings",
  usage: "stats cost",
  "open-work": "open",
  dashboard: "ui web serve open",
  snapshot: "backup",
  goodbye: "bye",
};

/** What another command does for a command that lacks the verb. `<id>` stands for any id. */
export const ELSEWHERE = new Map([
  ["notes add", "remember"],
  ["notes search", "recall"],
  ["notes stale", "notes list --state stale"],
  ["conversations search", "recall"],
  ["conversations remove", "forget"],
  ["open-work show", "brief"],
  ["git log", "git summary"],
  ["remember list", "notes"],
  ["remember remove <id>", "notes remove"],
  ["focus remove", "focus --clear"],
  ["handoff share", "handoff --share"],
  ["forget show <id>", "recall --around"],
  ["remote push", "remote sync"],
  ["remote pull", "remote sync"],
  ["daemon start", "daemon install"],
  ["goodbye list", "sessions"],
  ["log list", "activity"],
  ["pause status", "status"],
  ["pause off", "resume"],
  ["resume status", "status"],
  ["resume <id>", "brief"],
]);

/** What a word means if nothing follows it. */
export const ALONE = new Map([
  ["log", "activity"],
  ["version", "--version"],
  ["-v", "--version"],
]);

const rowsWith = (table: Record<string, string>, word: string): string[] =>
  Object.keys(table).filter((key) => table[key]?.split(" ").includes(word));

/** The usual verb for a word, or else the word itself. */
export const verbOf = (word: string): string => rowsWith(VERBS, word)[0] ?? word;

export const commandsCalled = (word: string): string[] => rowsWith(OTHER_NAMES, word);

// The failures that a brief tells, and the commands in the transcripts that they stand for.

import { posix } from "node:path";
import { withoutLaunchers } from "./checks.ts";
import type { Result } from "./results.ts";
import { COMMIT } from "./runners.ts";
import { pipelinesOf } from "./shell.ts";

const LEADING_CD = /^cd (?:"[^"]*"|\S+) ?(?:&&|;)? /;
const MESSAGE_IN_HEREDOC = /\$\(cat <<'?(\w+)'?\n(.*)[\s\S]*?\n\s*\1\s*\)/g;

export interface ToldFailure {
  command: string;
  /** What the brief says between the command and its output, which may name a folder. */
  remarks: string[];
}

/** The items of the lists under each line that starts with "Failing". */
export function toldFailures(brief: string): ToldFailure[] {
  const items = [...brief.matchAll(/^Failing.*\n((?:[- ] .*\n?)*)/gm)].flatMap(
    ([, list]) => list?.match(/^- .*/gm) ?? [],
  );
  return items.map((item) => {
    const [, , command, rest = ""] = item.match(/^- (`+)(.+?)\1(?=$|[ :,;.])(.*)/) ?? [];
    if (!command) throw new Error(`This failure does not start with a command: ${item}`);
    return { command: command.trim(), remarks: rest.replace(/“.*/, "").split(/[\s`;:,()]+/) };
  });
}

const flat = (command: string): string =>
  command
    .replace(/\s+/g, " ")
    .replace(/["'`\\]/g, "")
    .trim();

/** Whether `told` is `actual`, perhaps with parts cut out. */
function isQuoteOf(told: string, actual: string): boolean {
  const pieces = flat(told).split(/ ?(?:…|\[redacted[^\]]*\]) ?/i);
  const literal = pieces.map((piece) => piece.replace(/[^\w ]/g, "\\$&"));
  return new RegExp(`^${literal.join(".*")}$`).test(flat(actual));
}

/** A brief may leave out a leading `cd`, and all of a commit's message but its subject. */
const spellingsOf = (line: string): string[] =>
  [line, line.replace(MESSAGE_IN_HEREDOC, "$2")].flatMap((it) => [it, flat(it).replace(LEADING_CD, "")]);

/** The latest run of what was told: its one command, or all the checks of a whole command line. */
export function resultsToldBy({ command, remarks }: ToldFailure, results: Result[]): Result[] {
  const [first, another] = pipelinesOf(command.replace(LEADING_CD, ""));
  const simple = first && !another ? withoutLaunchers(first.words.join(" ")) : undefined;
  const matching = results.filter(({ step, run, isInHook }) => {
    if (isInHook) return false;
    if (simple && isQuoteOf(simple, withoutLaunchers(step.words.join(" ")))) return true;
    if (simple?.startsWith(COMMIT) && step.runner === COMMIT) return true;
    return spellingsOf(run.command).some((line) => isQuoteOf(command, line));
  });
  // One command can be run in several folders. A reader takes it for the root's unless another is named.
  const folderOf = ({ step, conversation }: Result): string =>
    posix.relative(conversation.facts.cwd, step.folder);
  const named = matching.findLast((it) => folderOf(it) && remarks.includes(folderOf(it)));
  const latest = (named ?? matching.findLast((it) => !folderOf(it)) ?? matching.at(-1))?.run;
  const steps = matching.filter(({ run }) => run === latest);
  const checks = steps.filter(({ step }) => step.isCheck || step.runner === COMMIT);
  return checks.length > 0 ? checks : steps.slice(-1);
}

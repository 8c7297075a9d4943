// What was done between a command's failing and its passing.

import type { TranscriptEntry } from "@lorepin/clients";
import type { EntryOf } from "@lorepin/clients/internal";
import {
  type CheckCommand,
  checkCovers,
  checkOf,
  filesChangedBy,
  gitWords,
  isAbsoluteShellPath,
  parseShellSteps,
  type ShellStep,
} from "@lorepin/clients/internal";
import type { Store } from "@lorepin/core-store";
import { condenseReport } from "../handoff/condense.ts";

const MAX_OPEN = 20;
/** After this many deeds, nobody can say which of them it was. */
const MAX_DEEDS = 40;
const LOOKS =
  /^(?:ls|cat|head|tail|grep|rg|find|sed|awk|wc|cd|pwd|echo|printf|which|type|tree|stat|diff|sort|uniq|nl|jq|ps|sleep|true)$/;
const GIT_LOOKS = /^(?:status|diff|log|show|blame|grep|branch|add|commit|rev-parse|ls-files)$/;

export interface Fix {
  signature: string[];
  /** When it passed. */
  at: number;
  branch: string | null;
  /** As it passed, if that was not as it had failed. */
  variant?: string;
  files: string[];
  commands: string[];
  /** What the agent said of it. */
  report?: string;
}

interface Open extends Pick<Fix, "signature" | "files" | "commands"> {
  checks: CheckCommand[];
  /** The steps that do something, as words. */
  doings: string[];
  deeds: number;
  said?: string;
}

const isLook = (step: ShellStep): boolean =>
  LOOKS.test(step.words[0] ?? "") || GIT_LOOKS.test(gitWords(step)?.[0] ?? "");

const isEdit = (step: ShellStep): boolean => Boolean(filesChangedBy(step).written?.length);

/** Such as `python3 run.py` after `python run.py`, or the same command with an option or a variable more. */
function isVariant(failed: string[], passed: string[]): boolean {
  const [before = [], after = []] = [failed, passed].map((doings) => doings.join(" ").split(" "));
  const shared = before.filter((word) => after.includes(word));
  const isRenamed = before.length > 1 && before.slice(1).join() === after.slice(1).join();
  return (
    isRenamed ||
    (shared.length === before.length && after.every((word) => shared.includes(word) || /^-|=/.test(word)))
  );
}

/** Is shown a session's entries in order. */
export class FixFinder {
  readonly fixes: Fix[] = [];
  #open: Open[] = [];
  /** Fixes of this turn, which the agent's next words are about. */
  #untold: Fix[] = [];

  add(entry: TranscriptEntry): void {
    if (entry.kind === "command") this.#addCommand(entry);
    else if (entry.kind === "edit" && !isAbsoluteShellPath(entry.path)) this.#addDeed("files", entry.path);
    else if (entry.kind === "prompt") this.#untold = [];
    else if (entry.kind === "reply") {
      for (const open of this.#open) open.said = entry.text;
      for (const fix of this.#untold) fix.report = condenseReport(entry.text, 300);
      this.#untold = [];
    }
  }

  #addDeed(list: "files" | "commands", deed: string): void {
    for (const open of this.#open) open[list] = [...open[list].filter((it) => it !== deed), deed];
    this.#open = this.#open.filter((open) => ++open.deeds <= MAX_DEEDS);
  }

  #addCommand({ command, dir, outcome, signature, at, branch }: EntryOf<"command">): void {
    if (!signature && this.#open.length === 0) return;
    const steps = parseShellSteps(command, dir);
    const checks = steps.flatMap((step) => checkOf(step) ?? []);
    const doings = steps.filter((step) => checkOf(step) || !isLook(step)).map(({ words }) => words.join(" "));
    if (doings.length === 0) return;
    if (signature) this.#addFailure({ signature, checks, doings });
    if (outcome !== "passed") return;
    const isOwnDeed = (step: ShellStep): boolean => !isLook(step) && !isEdit(step) && !checkOf(step);
    const deeds = steps.filter(isOwnDeed).map(({ words }) => words.join(" "));
    this.#open = this.#open.filter((open) => {
      const isRepeat =
        open.doings.every((it) => doings.includes(it)) ||
        (open.checks.length > 0 &&
          open.checks.every((old) => checks.some((check) => checkCovers(check, old))));
      if (!isRepeat && !(open.deeds === 0 && isVariant(open.doings, doings))) return true;
      const commands = [...open.commands, ...deeds.filter((it) => isRepeat && !open.doings.includes(it))];
      const isExplained = open.files.length + commands.length > 0;
      // The same command that passes with nothing done in between was only lucky.
      const variant = isExplained || (isRepeat && !/^\w+=/.test(command)) ? undefined : command;
      if (isExplained || variant) this.#close(open, { at, branch, commands, variant });
      return false;
    });
    for (const deed of deeds) this.#addDeed("commands", deed);
  }

  /** What was tried before an error came again did not fix it. */
  #addFailure(failure: Pick<Open, "signature" | "checks" | "doings">): void {
    if (failure.signature.length === 0) return;
    const others = this.#open.filter(
      ({ signature }) => !signature.some((line) => failure.signature.includes(line)),
    );
    this.#open = [...others, { ...failure, files: [], commands: [], deeds: 0 }].slice(-MAX_OPEN);
  }

  #close({ signature, files, said }: Open, rest: Pick<Fix, "at" | "branch" | "commands" | "variant">): void {
    const fix = { signature, files, report: said && condenseReport(said, 300), ...rest };
    this.fixes.push(fix);
    this.#untold.push(fix);
  }
}

/** Older ones stay: only a session's last few thousand commands are looked at again. */
export function saveFixes(store: Store, sessionId: string, fixes: Fix[]): void {
  for (const fix of fixes)
    for (const line of fix.signature)
      store.run(
        "INSERT OR REPLACE INTO fixes VALUES (?, ?, ?, ?)",
        line,
        sessionId,
        fix.at,
        JSON.stringify(fix),
      );
}

// Finds fixes: what was done between a command's failing and its passing.

import type { TranscriptEntry } from "@lorepin/clients";
import type { EntryOf } from "@lorepin/clients/internal";
import {
  type CheckCommand,
  checkCovers,
  checkOf,
  filesChangedBy,
  isAbsoluteShellPath,
  isHarmless,
  parseShellSteps,
  type ShellStep,
} from "@lorepin/clients/internal";
import type { Store } from "@lorepin/core-store";
import { condenseReport } from "../handoff/condense.ts";

const MAX_OPEN = 20;
/** After this many actions, there is no telling which of them fixed the error. */
const MAX_ACTIONS = 40;

/** What made a failing command pass. `signature` holds the lines that identify the error. */
export interface ErrorFix {
  signature: string[];
  /** When it passed. */
  at: number;
  branch: string | null;
  /** The command that passed, if it differs from the one that failed. */
  variant?: string;
  files: string[];
  commands: string[];
  /** What the agent said of it. */
  report?: string;
}

interface UnfixedError extends Pick<ErrorFix, "signature" | "files" | "commands"> {
  checks: CheckCommand[];
  /** The command's steps as text, without the harmless ones such as `ls`. */
  stepTexts: string[];
  actionCount: number;
  said?: string;
}

const isEdit = (step: ShellStep): boolean => Boolean(filesChangedBy(step).written?.length);

/** Such as `python3 run.py` after `python run.py`, or the same command with an option or a variable more. */
function isVariant(failed: string[], passed: string[]): boolean {
  const [before = [], after = []] = [failed, passed].map((stepTexts) => stepTexts.join(" ").split(" "));
  const shared = before.filter((word) => after.includes(word));
  const isRenamed = before.length > 1 && before.slice(1).join() === after.slice(1).join();
  return (
    isRenamed ||
    (shared.length === before.length && after.every((word) => shared.includes(word) || /^-|=/.test(word)))
  );
}

/** What a `FixFinder` needs to go on later. */
export interface FixFinderState {
  open: UnfixedError[];
  unreported: ErrorFix[];
}

/** Finds the fixes in a session. Pass it the session's entries in order. */
export class FixFinder {
  readonly fixes: ErrorFix[];
  #open: UnfixedError[];
  /** Fixes of this turn, which the agent's next words are about. */
  #unreported: ErrorFix[];

  constructor({ open, unreported }: FixFinderState = { open: [], unreported: [] }) {
    this.fixes = [...unreported];
    this.#open = open;
    this.#unreported = unreported;
  }

  get state(): FixFinderState {
    return { open: this.#open, unreported: this.#unreported };
  }

  add(entry: TranscriptEntry): void {
    if (entry.kind === "command") this.#addCommand(entry);
    else if (entry.kind === "edit" && !isAbsoluteShellPath(entry.path)) this.#addAction("files", entry.path);
    else if (entry.kind === "prompt") this.#unreported = [];
    else if (entry.kind === "reply") {
      for (const open of this.#open) open.said = entry.text;
      for (const fix of this.#unreported) fix.report = condenseReport(entry.text, 300);
      this.#unreported = [];
    }
  }

  #addAction(list: "files" | "commands", action: string): void {
    for (const open of this.#open) open[list] = [...open[list].filter((it) => it !== action), action];
    this.#open = this.#open.filter((open) => ++open.actionCount <= MAX_ACTIONS);
  }

  #addCommand({ command, dir, outcome, signature, at, branch }: EntryOf<"command">): void {
    if (!signature && this.#open.length === 0) return;
    const steps = parseShellSteps(command, dir);
    const checks = steps.flatMap((step) => checkOf(step) ?? []);
    const stepTexts = steps
      .filter((step) => checkOf(step) || !isHarmless(step))
      .map(({ words }) => words.join(" "));
    if (stepTexts.length === 0) return;
    if (signature) this.#addFailure({ signature, checks, stepTexts });
    if (outcome !== "passed") return;
    const isOwnAction = (step: ShellStep): boolean => !isHarmless(step) && !isEdit(step) && !checkOf(step);
    const actions = steps.filter(isOwnAction).map(({ words }) => words.join(" "));
    this.#open = this.#open.filter((open) => {
      const isRepeat =
        open.stepTexts.every((it) => stepTexts.includes(it)) ||
        (open.checks.length > 0 &&
          open.checks.every((old) => checks.some((check) => checkCovers(check, old))));
      if (!isRepeat && !(open.actionCount === 0 && isVariant(open.stepTexts, stepTexts))) return true;
      const commands = [
        ...open.commands,
        ...actions.filter((it) => isRepeat && !open.stepTexts.includes(it)),
      ];
      const isExplained = open.files.length + commands.length > 0;
      // The same command that passes with nothing done in between was only lucky.
      const variant = isExplained || (isRepeat && !/^\w+=/.test(command)) ? undefined : command;
      if (isExplained || variant) this.#close(open, { at, branch, commands, variant });
      return false;
    });
    for (const action of actions) this.#addAction("commands", action);
  }

  /** If an error comes again, what was tried before did not fix it, and is dropped. */
  #addFailure(failure: Pick<UnfixedError, "signature" | "checks" | "stepTexts">): void {
    if (failure.signature.length === 0) return;
    const others = this.#open.filter(
      ({ signature }) => !signature.some((line) => failure.signature.includes(line)),
    );
    this.#open = [...others, { ...failure, files: [], commands: [], actionCount: 0 }].slice(-MAX_OPEN);
  }

  #close(
    { signature, files, said }: UnfixedError,
    rest: Pick<ErrorFix, "at" | "branch" | "commands" | "variant">,
  ): void {
    const fix = { signature, files, report: said && condenseReport(said, 300), ...rest };
    this.fixes.push(fix);
    this.#unreported.push(fix);
  }
}

/** Keeps the fixes that are already stored, since only a session's last few thousand commands are scanned again. */
export function saveFixes(store: Store, sessionId: string, fixes: ErrorFix[]): void {
  const sql = "INSERT OR REPLACE INTO fixes VALUES (?, ?, ?, ?)";
  for (const fix of fixes)
    for (const line of fix.signature) store.run(sql, line, sessionId, fix.at, JSON.stringify(fix));
}

// Finds the files that a shell command used, and an earlier fix for the error that it printed.

import {
  errorSignature,
  filesChangedBy,
  headAndTail,
  isErrorOutcome,
  outcomeOf,
  parseShellSteps,
  resolveShellPath,
  withoutHeredocs,
} from "@lorepin/clients/internal";
import type { Store } from "@lorepin/core-store";
import {
  ago,
  clip,
  escapeForBrief,
  localTime,
  quote,
  quoteCode,
  stripEscapes,
} from "@lorepin/core-store/internal";
import type { Cue, ErrorFix, FileUse, ShellUse } from "@lorepin/session-memory/internal";

const READERS = /^(?:cat|head|tail|sed|nl|bat|less|more)$/;
const MAX_FILES = 5;

/** Such as "editing a, b and 2 more", or empty if there are no items. */
function describeAction(verb: string, items: string[], count: number): string {
  const rest = items.length > count ? ` and ${items.length - count} more` : "";
  return items.length > 0 ? `${verb} ${items.slice(-count).join(", ")}${rest}` : "";
}

function describeFix({ at, variant, files, commands, report }: ErrorFix): string {
  const paths = files.map((path) => escapeForBrief(clip(path, 100)));
  const quoted = commands.map((it) => quoteCode(it, 120));
  const actions = [describeAction("editing", paths, 4), describeAction("running", quoted, 3)].filter(Boolean);
  const how = variant ? `It passed as ${quoteCode(variant)}.` : `It passed after ${actions.join(" and ")}.`;
  return `This error was met before, ${ago(at)}. ${how}${report ? ` The agent said then: ${quote(report)}` : ""}`;
}

/** Looks up a fix by the first error in the output, since later errors usually follow from it. */
function fixFor(store: Store, output: string): Cue[] {
  const [cause = ""] = errorSignature(output);
  const row = store.get<{ data: string }>("SELECT data FROM fixes WHERE line = ? ORDER BY at DESC", cause);
  if (!row) return [];
  const fix: ErrorFix = JSON.parse(row.data);
  const subject = `fixed on ${localTime(fix.at)}`;
  return [{ reason: "error", subject, keys: [`fix ${fix.at}`], text: describeFix(fix) }];
}

/** Agents read and write files with the shell as often as with their own tools, and pipe away most exit codes. */
export function readShellUse(store: Store, use: ShellUse): { files: FileUse[]; cues: Cue[] } {
  const steps = parseShellSteps(withoutHeredocs(headAndTail(use.command)), use.cwd);
  const files = steps.flatMap((step) => {
    const { written = [] } = filesChangedBy(step);
    const [program = "", ...args] = step.words;
    const read =
      READERS.test(program) && written.length === 0
        ? args.filter((arg) => /^[^-].*[A-Za-z]\w/.test(arg))
        : [];
    return [...written, ...read].map((path) => ({
      file: resolveShellPath(step.dir, path),
      isEdit: written.length > 0,
    }));
  });
  const output = stripEscapes(headAndTail(use.output));
  const mayHaveFailed = use.exitCode !== 0 || /error|fail|fatal|not ok|rejected/i.test(output);
  const isError = mayHaveFailed && isErrorOutcome(outcomeOf(steps, output, use.exitCode), use.exitCode);
  return { files: files.slice(0, MAX_FILES), cues: isError ? fixFor(store, output) : [] };
}

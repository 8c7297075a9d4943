// What a shell command that has just run means for cues.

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
import type { Cue, FileUse, Fix, ShellUse } from "@lorepin/session-memory/internal";

const READERS = /^(?:cat|head|tail|sed|nl|bat|less|more)$/;
const MAX_FILES = 5;

function listed(items: string[], count: number): string {
  const rest = items.length > count ? ` and ${items.length - count} more` : "";
  return items.slice(-count).join(", ") + rest;
}

function sayFix({ at, variant, files, commands, report }: Fix): string {
  const deeds = [
    ...(files.length > 0
      ? [
          `editing ${listed(
            files.map((path) => escapeForBrief(clip(path, 100))),
            4,
          )}`,
        ]
      : []),
    ...(commands.length > 0
      ? [
          `running ${listed(
            commands.map((it) => quoteCode(it, 120)),
            3,
          )}`,
        ]
      : []),
  ];
  const how = variant ? `It passed as ${quoteCode(variant)}.` : `It passed after ${deeds.join(" and ")}.`;
  return `This error was met before, ${ago(at)}. ${how}${report ? ` The agent said then: ${quote(report)}` : ""}`;
}

/** By the first thing that went wrong: the rest mostly follows from it. */
function fixFor(store: Store, output: string): Cue[] {
  const [cause = ""] = errorSignature(output);
  const row = store.get<{ data: string }>("SELECT data FROM fixes WHERE line = ? ORDER BY at DESC", cause);
  if (!row) return [];
  const fix: Fix = JSON.parse(row.data);
  return [
    { reason: "error", subject: `fixed on ${localTime(fix.at)}`, keys: [`fix ${fix.at}`], text: sayFix(fix) },
  ];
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

// What a shell command that has just run means for cues.
import { ago, clip, localTime, type Store, stripEscapes } from "@lorepin/core-store";
import { hasGoneWrong, outcomeOf } from "../commands/outcome.ts";
import { stepsOf, within, withoutHeredocs } from "../commands/shell.ts";
import { code, inert, quote } from "../handoff/quote.ts";
import { ends } from "../transcripts/keep.ts";
import { changedBy } from "../transcripts/shell-edits.ts";
import type { Cue, FileUse, ShellUse } from "./cue.ts";
import type { Fix } from "./fixes.ts";
import { signatureOf } from "./signature.ts";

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
            files.map((path) => inert(clip(path, 100))),
            4,
          )}`,
        ]
      : []),
    ...(commands.length > 0
      ? [
          `running ${listed(
            commands.map((it) => code(it, 120)),
            3,
          )}`,
        ]
      : []),
  ];
  const how = variant ? `It passed as ${code(variant)}.` : `It passed after ${deeds.join(" and ")}.`;
  return `This error was met before, ${ago(at)}. ${how}${report ? ` The agent said then: ${quote(report)}` : ""}`;
}

/** By the first thing that went wrong: the rest mostly follows from it. */
function fixFor(store: Store, output: string): Cue[] {
  const [cause = ""] = signatureOf(output);
  const row = store.get<{ data: string }>("SELECT data FROM fixes WHERE line = ? ORDER BY at DESC", cause);
  if (!row) return [];
  const fix: Fix = JSON.parse(row.data);
  return [
    { reason: "error", subject: `fixed on ${localTime(fix.at)}`, keys: [`fix ${fix.at}`], text: sayFix(fix) },
  ];
}

/** Agents read and write files with the shell as often as with their own tools, and pipe away most exit codes. */
export function readShellUse(store: Store, use: ShellUse): { files: FileUse[]; cues: Cue[] } {
  const steps = stepsOf(withoutHeredocs(ends(use.command)), use.cwd);
  const files = steps.flatMap((step) => {
    const { written = [] } = changedBy(step);
    const [program = "", ...args] = step.words;
    const read =
      READERS.test(program) && written.length === 0
        ? args.filter((arg) => /^[^-].*[A-Za-z]\w/.test(arg))
        : [];
    return [...written, ...read].map((path) => ({
      file: within(step.dir, path),
      isEdit: written.length > 0,
    }));
  });
  const output = stripEscapes(ends(use.output));
  const mayHaveFailed = use.exitCode !== 0 || /error|fail|fatal|not ok|rejected/i.test(output);
  const isError = mayHaveFailed && hasGoneWrong(outcomeOf(steps, output, use.exitCode), use.exitCode);
  return { files: files.slice(0, MAX_FILES), cues: isError ? fixFor(store, output) : [] };
}

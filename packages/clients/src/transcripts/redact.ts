// Redacts and clips a transcript's text before it is stored.

import { redact } from "@lorepin/core-store";
import { BRIEF_TAG, clipMiddle, isSecretFile } from "@lorepin/core-store/internal";
import { resolveShellPath } from "../commands/shell.ts";
import { asText } from "../json.ts";
import type { Fact, TranscriptTask } from "./entry.ts";
import { withoutSpans } from "./spans.ts";

const END_CHARACTERS = 100_000;

/**
 * The only way that a transcript's text gets into an entry or a cursor: without secrets, without any brief of
 * ours that it repeats, and bounded.
 */
export const redactAndClip = (text: string, size = 8000): string =>
  clipMiddle(redact(withoutSpans(headAndTail(text), BRIEF_TAG)).trim(), size);

/** Drops the middle of a huge text, which a hook has no time to redact. The cut is far from any text that is stored. */
export function headAndTail(text: string): string {
  if (text.length <= 2 * END_CHARACTERS) return text;
  const [head, tail] = [text.slice(0, END_CHARACTERS), text.slice(-END_CHARACTERS)];
  return `${head.slice(0, head.lastIndexOf("\n") + 1) || head}\n${tail.slice(tail.indexOf("\n") + 1)}`;
}

export function editFact(
  cwd: string,
  path: string,
  change: Omit<Extract<Fact, { kind: "edit" }>, "kind" | "path">,
): Fact[] {
  if (path === "" || path.includes("\0")) return [];
  // A short password could be guessed from the hash of its line.
  const withheld = isSecretFile(path) && { marks: [], lineMarks: undefined };
  return [{ kind: "edit", path: redactAndClip(resolveShellPath(cwd, path), 4096), ...change, ...withheld }];
}

export function taskOf(text: unknown, status: unknown): TranscriptTask {
  return {
    text: redactAndClip(asText(text), 300),
    status: status === "completed" || status === "in_progress" ? status : "pending",
  };
}

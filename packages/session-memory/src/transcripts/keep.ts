// What is kept of a transcript's text.

import { clipMiddle, isSecretFile, redact } from "@lorepin/core-store";
import { within } from "../commands/shell.ts";
import type { Fact, Task } from "./entry.ts";
import { asText } from "./json.ts";

const END_CHARACTERS = 100_000;

export const BRIEF_TAG = "lorepin-brief";

/** Removes `<tag>…</tag>` spans. A tag that is never closed is ordinary text. */
export function withoutSpans(text: string, tag: string): string {
  const [first = "", ...rest] = text.split(`<${tag}>`);
  const close = `</${tag}>`;
  const after = (part: string): string =>
    part.includes(close) ? part.slice(part.indexOf(close) + close.length) : `<${tag}>${part}`;
  return first + rest.map(after).join("");
}

/**
 * The only way that a transcript's text gets into an entry or a cursor: without secrets, without any brief of
 * ours that it repeats, and bounded.
 */
export const keep = (text: string, size = 8000): string =>
  clipMiddle(redact(withoutSpans(ends(text), BRIEF_TAG)).trim(), size);

/** Redacting megabytes would use up a hook's time. The cut is far from anything that is kept. */
export function ends(text: string): string {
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
  const marks = isSecretFile(path) ? [] : change.marks;
  return [{ kind: "edit", path: keep(within(cwd, path), 4096), ...change, marks }];
}

export function taskOf(text: unknown, status: unknown): Task {
  return {
    text: keep(asText(text), 300),
    status: status === "completed" || status === "in_progress" ? status : "pending",
  };
}

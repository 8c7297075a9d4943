// Tells the user or agent that their text was stored with a secret redacted.

import { oneLine, stripEscapes } from "../text.ts";
import { secretSpans } from "./redact.ts";
import { REDACTED } from "./values.ts";

/** Characters shown before the first secret, so that the writer can find the place. */
const CONTEXT_CHARS = 40;

export function stringsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}

/**
 * Returns a warning if an operation's input had a secret. There is none if `result` repeats the input, since it was then
 * stored unchanged, as by `config set`. The warning never includes the secret.
 */
export function redactionNotice(given: string, result: unknown): string | undefined {
  const text = stripEscapes(given);
  const spans = secretSpans(text);
  const [first] = spans;
  if (!first || stringsIn(result).some((it) => it.includes(given))) return undefined;
  const before = `${first[0] > CONTEXT_CHARS ? "…" : ""}${text.slice(Math.max(0, first[0] - CONTEXT_CHARS), first[0])}`;
  const what =
    spans.length === 1 ? "A value looks like a secret" : `${spans.length} values look like secrets`;
  return (
    `${what}, so Lorepin keeps ${REDACTED} instead: “${oneLine(before + REDACTED)}”. ` +
    "Say where a secret is kept, not what it is. If it is no secret, write it in other words."
  );
}

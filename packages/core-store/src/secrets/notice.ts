// Tells a writer that their text was not stored as they gave it.
import { secretSpans } from "../redact.ts";
import { oneLine, stripEscapes } from "../text.ts";
import { MARK } from "./values.ts";

/** Characters shown before the first secret, so that the writer can find the place. */
const LEAD = 40;

export function stringsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}

/**
 * The notice for a text that an operation was given, if it had a secret. An operation that gives the secret back in
 * its `result` has kept it, as `config set` does in a file of the user's. The notice never repeats the secret.
 */
export function redactionNotice(given: string, result: unknown): string | undefined {
  const text = stripEscapes(given);
  const spans = secretSpans(text);
  const [first] = spans;
  if (!first || stringsIn(result).some((it) => it.includes(given))) return undefined;
  const before = `${first[0] > LEAD ? "…" : ""}${text.slice(Math.max(0, first[0] - LEAD), first[0])}`;
  const what =
    spans.length === 1 ? "A value looks like a secret" : `${spans.length} values look like secrets`;
  return (
    `${what}, so Lorepin keeps ${MARK} instead: “${oneLine(before + MARK)}”. ` +
    "Say where a secret is kept, not what it is. If it is no secret, write it in other words."
  );
}

import { stripEscapes } from "../text.ts";
import { namedValueSpans } from "./named-values.ts";
import { findSecretNames } from "./names.ts";
import { prefixSpans, secretlintSpans } from "./providers.ts";
import { endOfValue } from "./read-value.ts";
import { syntaxSpans } from "./syntax-rules.ts";
import { tableSpans } from "./tables.ts";
import { longWordsIn, tokenSpans } from "./tokens.ts";
import { looksLikeRealPassword, REDACTED, type SecretSpan } from "./values.ts";

/** A few short words or a UUID, as hooks log them. Compiling the rules for those would be a tenth of a hook's time. */
const HARMLESS = /^(?:(?:[A-Za-z][A-Za-z_]{0,14}(?:-[a-z]{1,14}){0,2}(?: |$)){0,4}|[0-9a-f-]{36})$/;

/** The spans of the secrets in a text that has no terminal escapes, in order and without overlaps. */
export function secretSpans(text: string): SecretSpan[] {
  if (HARMLESS.test(text)) return [];
  const names = findSecretNames(text);
  const longWords = longWordsIn(text);
  const found = [
    // Most text has no word that is long enough, and then the providers' rules are not even loaded.
    longWords.length > 0 ? secretlintSpans(text) : [],
    /\S{16}/.test(text) ? prefixSpans(text) : [],
    tokenSpans(text, longWords),
    syntaxSpans(text),
    namedValueSpans(text, names),
    tableSpans(text, names),
  ];
  const merged: SecretSpan[] = [];
  for (const span of found.flat().sort((a, b) => a[0] - b[0])) {
    const last = merged.at(-1);
    if (!last || span[0] > last[1]) merged.push([span[0], endOfValue(text, span)]);
    else if (span[1] > last[1]) last[1] = endOfValue(text, span);
  }
  return merged;
}

/**
 * Replaces each secret with "[redacted]". All text passes through here before it is stored or logged.
 * Redact first and shorten afterwards: half a secret no longer looks like one.
 */
export function redact(raw: string): string {
  const text = stripEscapes(raw);
  let [result, position] = ["", 0];
  for (const [start, end] of secretSpans(text)) {
    result += text.slice(position, start) + REDACTED;
    position = end;
  }
  return result + text.slice(position);
}

/** Whether a text has a secret that looks real. `changeme` would be redacted too, and gives nothing away. */
export function holdsCredential(raw: string): boolean {
  const text = stripEscapes(raw);
  return secretSpans(text).some((span) => looksLikeRealPassword(text.slice(...span)));
}

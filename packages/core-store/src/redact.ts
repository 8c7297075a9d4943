import { type SecretPattern, secretPatterns } from "./secret-patterns.ts";
import secretlintRules from "./secretlint-rules.cjs";
import { stripEscapes } from "./text.ts";

const MARK = "[redacted]";

/** A few short words or a UUID, as hooks log them. Compiling the rules for those would be a tenth of a hook's time. */
const HARMLESS = /^(?:(?:[A-Za-z][A-Za-z_-]{0,14}(?: |$)){0,4}|[0-9a-f-]{36})$/;

/** Each of secretlint's rules wants a long token, an address, a key's armour or an assignment. Most prose has none. */
const MAY_HOLD_TOKEN = /[\w+/.-]{16}|:\/\/|-----|=|\b(?:xox|xapp-|SG\.)/;

type Span = [start: number, end: number];
type Finding = { range: Span; message: Record<string, unknown> };

/** The part of secretlint's rule interface that its text rules use. */
interface Scanner {
  meta: { id: string };
  create(context: object, options: object): { file(source: { content: string }): void };
}

let patterns: SecretPattern[] | undefined;
let findings: Finding[] = [];
let scanners: ReturnType<Scanner["create"]>[] | undefined;

/**
 * The rules run here rather than in secretlint's engine, which is asynchronous and obeys a
 * `secretlint-disable` comment in the very text it is given.
 */
function createScanners(): ReturnType<Scanner["create"]>[] {
  const context = {
    createTranslator: () => (_id: string, values?: object) => values ?? {},
    report: (finding: Finding) => findings.push(finding),
  };
  return (secretlintRules() as Scanner[])
    .filter((rule) => !rule.meta.id.endsWith("filter-comments"))
    .map((rule) => rule.create(context, {}));
}

/** Some rules start their range at the name before the secret, and so end it short; they also name the value. */
function spanOf(text: string, { range: [start, end], message }: Finding): Span {
  for (const value of Object.values(message)) {
    if (typeof value !== "string" || value.length !== end - start) continue;
    const offset = text.slice(start, end + 256).indexOf(value);
    if (offset >= 0) return [start + offset, end + offset];
  }
  return [start, end];
}

function secretlintSpans(text: string): Span[] {
  if (!MAY_HOLD_TOKEN.test(text)) return [];
  scanners ??= createScanners();
  findings = [];
  for (const scanner of scanners) scanner.file({ content: text });
  return findings.map((finding) => spanOf(text, finding));
}

/** How often one stretch of text is searched again, which keeps the time linear. */
const MAX_RESCANS = 4;

/** What was taken for a value may be the next name, as in `TOKEN= PASSWORD=…`, so the search goes on from its start. */
function spansOf(text: string, { pattern, unless }: SecretPattern): Span[] {
  const spans: Span[] = [];
  let [reached, rescans] = [0, 0];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const span = match.indices?.groups?.secret as Span;
    if (!unless?.(match.groups ?? {})) spans.push(span);
    rescans = match.index < reached ? rescans + 1 : 0;
    reached = pattern.lastIndex;
    if (unless && rescans < MAX_RESCANS) pattern.lastIndex = Math.max(span[0], match.index + 1);
  }
  return spans;
}

function patternSpans(text: string): Span[] {
  patterns ??= secretPatterns();
  return patterns.flatMap((it) => spansOf(text, it));
}

/**
 * Replaces each secret with "[redacted]". All text passes through here before it is stored or logged.
 * Redact first and shorten afterwards: half a secret no longer looks like one.
 */
export function redact(raw: string): string {
  if (HARMLESS.test(raw)) return raw;
  const text = stripEscapes(raw);
  const spans = [...secretlintSpans(text), ...patternSpans(text)].sort((a, b) => a[0] - b[0]);
  let result = "";
  let position = 0;
  for (const [start, end] of spans) {
    if (start >= position) result += text.slice(position, start) + MARK;
    position = Math.max(position, end);
  }
  return result + text.slice(position);
}

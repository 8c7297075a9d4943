// Finds tokens in providers' known formats, using secretlint's rules and the prefixes from gitleaks and Betterleaks.

import { memoize } from "../util/memoize.ts";
import { execAt } from "./names.ts";
import { PREFIXES } from "./prefixes.ts";
import secretlintRules from "./secretlint-rules.cjs";
import { isPlaceholder, looksAtLeast, type SecretSpan } from "./values.ts";

type Finding = { range: SecretSpan; message: string };

/** The part of secretlint's rule interface that its text rules use. */
interface Rule {
  meta: { id: string };
  create(context: object, options: object): { file(source: { content: string }): void };
}

/** These rules ignore the value, and would redact a placeholder such as `user:password@`. */
const SKIPPED_RULES = /(?:filter-comments|basicauth|database-connection-string)$/;
const SKIPPED_FINDINGS = ["AWSSecretAccessKey", "Npmrc_authToken"];

let findings: Finding[] = [];
let scanners: ReturnType<Rule["create"]>[] | undefined;

/**
 * The rules run here rather than in secretlint's engine, which is asynchronous and obeys a
 * `secretlint-disable` comment in the very text it is given.
 */
function createScanners(): ReturnType<Rule["create"]>[] {
  const context = {
    createTranslator: () => (id: string) => id,
    report: (finding: Finding) => findings.push(finding),
  };
  return (secretlintRules() as Rule[])
    .filter((rule) => !SKIPPED_RULES.test(rule.meta.id))
    .map((rule) => rule.create(context, {}));
}

/** Such as `ghp_xxxx…` and `xoxb-your-bot-token`. */
const isExample = (token: string): boolean =>
  !token.includes("\n") && (isPlaceholder(token) || /^[a-z]+(?:-[a-z]{1,12})+$/.test(token));

export function secretlintSpans(text: string): SecretSpan[] {
  scanners ??= createScanners();
  findings = [];
  for (const scanner of scanners) scanner.file({ content: text });
  return findings
    .filter(({ message, range }) => !SKIPPED_FINDINGS.includes(message) && !isExample(text.slice(...range)))
    .map(({ range }) => range);
}

let anyPrefix: RegExp | undefined;

/** The lookahead spares most words the comparison with every prefix. */
function compilePrefixes(): RegExp {
  const shortest = Math.min(...PREFIXES.map(([prefix, length]) => prefix.length + length));
  const prefixes = PREFIXES.map(([prefix]) => prefix.replaceAll(".", "\\."));
  return new RegExp(`\\b(?=\\S{${shortest}})(?=${prefixes.join("|")}).`, "g");
}

const bodyWith = memoize((signs) => new RegExp(`[A-Za-z0-9${signs.replace("-", "\\-")}]*`, "y"));

/** The token that starts at a position, in the first format that fits. One pattern for all formats is slow to compile. */
function tokenAt(text: string, start: number): string | undefined {
  for (const [prefix, length, signs] of PREFIXES) {
    const body = text.startsWith(prefix, start) && execAt(bodyWith(signs), text, start + prefix.length)?.[0];
    if (body && body.length >= length) return prefix + body;
  }
  return undefined;
}

export function prefixSpans(text: string): SecretSpan[] {
  anyPrefix ??= compilePrefixes();
  const spans: SecretSpan[] = [];
  for (let match = execAt(anyPrefix, text, 0); match; match = anyPrefix.exec(text)) {
    const { index } = match;
    const token = tokenAt(text, index);
    if (!token) continue;
    anyPrefix.lastIndex = index + token.length;
    if (looksAtLeast("mixed", token, true)) spans.push([index, index + token.replace(/\.$/, "").length]);
  }
  return spans;
}

// Finds tokens in providers' known formats, using secretlint's rules and the prefixes from gitleaks and Betterleaks.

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

let prefixed: RegExp | undefined;

/** Uses a fixed repeat and a plain `*`, because `{n,}` can overflow the stack on a huge word. */
function compilePrefixes(): RegExp {
  const formats = PREFIXES.map(([prefix, length, signs]) => {
    const body = `[A-Za-z0-9${signs.replace("-", "\\-")}]`;
    return `${prefix.replaceAll(".", "\\.")}${body}{${length}}${body}*`;
  });
  return new RegExp(`\\b(?:${formats.join("|")})`, "g");
}

export function prefixSpans(text: string): SecretSpan[] {
  prefixed ??= compilePrefixes();
  const spans: SecretSpan[] = [];
  // `matchAll` would copy this long pattern for each text, which takes longer than the search.
  for (let match = execAt(prefixed, text, 0); match; match = prefixed.exec(text)) {
    const { 0: token, index } = match;
    if (looksAtLeast("mixed", token, true)) spans.push([index, index + token.replace(/\.$/, "").length]);
  }
  return spans;
}

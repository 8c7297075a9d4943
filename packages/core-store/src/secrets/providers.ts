// The formats of providers' tokens: secretlint's recommended rules, and the prefixes that gitleaks and Betterleaks know.
import secretlintRules from "../secretlint-rules.cjs";
import { PREFIXES } from "./prefixes.ts";
import { isPlaceholder, looksAtLeast, type Span } from "./values.ts";

type Finding = { range: Span; message: string };

/** The part of secretlint's rule interface that its text rules use. */
interface Rule {
  meta: { id: string };
  create(context: object, options: object): { file(source: { content: string }): void };
}

/** These go by a name or a place alone, and would take `user:password@` for a secret. */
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

export function secretlintSpans(text: string): Span[] {
  scanners ??= createScanners();
  findings = [];
  for (const scanner of scanners) scanner.file({ content: text });
  return findings
    .filter(({ message, range }) => !SKIPPED_FINDINGS.includes(message) && !isExample(text.slice(...range)))
    .map(({ range }) => range);
}

let prefixed: RegExp | undefined;

/** The repeats are one that is fixed and a plain `*`, so that an enormous word takes no stack. */
function compilePrefixes(): RegExp {
  const formats = PREFIXES.map(([prefix, length, signs]) => {
    const body = `[A-Za-z0-9${signs.replace("-", "\\-")}]`;
    return `${prefix.replaceAll(".", "\\.")}${body}{${length}}${body}*`;
  });
  return new RegExp(`\\b(?:${formats.join("|")})`, "g");
}

export function prefixSpans(text: string): Span[] {
  prefixed ??= compilePrefixes();
  return [...text.matchAll(prefixed)].flatMap(({ 0: token, index }): Span[] =>
    looksAtLeast("mixed", token, true) ? [[index, index + token.replace(/\.$/, "").length]] : [],
  );
}

// The exact formats of providers' tokens, from secretlint's recommended rules.
import secretlintRules from "../secretlint-rules.cjs";
import { isPlaceholder, type Span } from "./values.ts";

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

export function providerSpans(text: string): Span[] {
  scanners ??= createScanners();
  findings = [];
  for (const scanner of scanners) scanner.file({ content: text });
  return findings
    .filter(({ message, range }) => !SKIPPED_FINDINGS.includes(message) && !isExample(text.slice(...range)))
    .map(({ range }) => range);
}

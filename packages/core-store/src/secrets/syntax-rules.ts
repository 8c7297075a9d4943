// Finds secrets by the syntax around them, in URLs, headers and commands, without relying on a name.
import { execAt } from "./names.ts";
import { valueAt } from "./read-value.ts";
import { looksAtLeast, type Secrecy, type SecretSpan } from "./values.ts";

interface SyntaxRule {
  /** A cheap test that every match passes. `pattern` only runs on text that passes it. */
  trigger: RegExp;
  /**
   * The value is the group `secret`, or else follows the match. Repeats are bounded, or are a plain `+` or `*` over one
   * class, so that an enormous line takes linear time and no stack.
   */
  pattern: RegExp;
  /** How secret the value must look. Without this, every value is redacted. */
  minLevel?: Secrecy;
}

const KEY_ARMOUR = "[A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----";
const KEY_HEADERS = String.raw`(?:\s{1,20}(?:Proc-Type|DEK-Info|Version|Comment):[^\n]{0,200}){0,3}`;
const KEY_BODY = String.raw`(?:(?:\s|\\[nr]){1,40}[\w+/=]{20,8192}){1,400}(?:(?:\s|\\[nr]){1,40}[\w+/=]{1,19}(?=\s{0,9}(?:\\n)?-----END))?`;
const KEY_TAIL = String.raw`(?:[\w+/=]{1,200}\r?\n|[\w+/=]{40,200} ){1,200}(?:[\w+/=]{1,80} )?`;
const ARGUMENTS = String.raw`\b[^\n&;|]{0,300}?`;
/** After these options even a plain word is a password. Each is looked for backwards from the option. */
const PASSWORD_OPTIONS = [
  `-p(?<=(?:mysql\\w{0,5}|mariadb)${ARGUMENTS} -p)`,
  `-p(?<=(?:sshpass|(?:docker|podman|az|oc) login|mongo\\w{0,7})${ARGUMENTS} -p) ?`,
  `-P(?<=(?:sqlcmd|bcp|zip|mosquitto_[ps]ub)${ARGUMENTS} -P) ?`,
  `<<<(?<=sudo -S${ARGUMENTS} <<<) ?`,
  `-a(?<=redis-cli${ARGUMENTS} -a) `,
  `(?:-b|--body)(?<=gh secret set${ARGUMENTS} (?:-b|--body))[ =]`,
  `(?:-u|--user)(?<=curl${ARGUMENTS} (?:-u|--user))[ =]?["']?[^\\s:]{1,100}:`,
].join("|");

const rule = (trigger: RegExp, source: string, minLevel?: Secrecy): SyntaxRule => ({
  trigger,
  pattern: new RegExp(source, "dg"),
  minLevel,
});
const { raw } = String;

const createRules = (): SyntaxRule[] => [
  // A private key, also when output was cut so that only its start or its end is there.
  rule(/-----/, `-----BEGIN${KEY_ARMOUR}${KEY_HEADERS}(?<secret>${KEY_BODY})`),
  rule(/-----/, `-----END(?=${KEY_ARMOUR})(?<=(?<secret>${KEY_TAIL})-----END)`),
  rule(/eyJ/, raw`(?<![\w-])(?<secret>eyJ[\w-]{8}[\w-]*\.[\w-]{8}[\w-]*\.[\w-]*)`),
  rule(/AKIA|ASIA/, raw`\b(?<secret>(?:AKIA|ASIA)[A-Z0-9]{16})\b(?<!EXAMPLE)`),
  // Bot tokens of the form `123456:key`, and the recovery phrases of wallets.
  rule(/\d{6}:/, raw`\d{6}:(?=[\w-]{30})(?<secret>[\w-]*)`, "random"),
  rule(
    /mnemonic|phrase/i,
    raw`(?:[Mm]nemonic|MNEMONIC|(?:[Ss]eed|[Rr]ecovery|[Ss]ecret|[Bb]ackup)[ _]?[Pp]hrase|_PHRASE)(?: is)?\W{1,5}(?<secret>(?:(?!the |and )[a-z]{3,8} ){11,23}[a-z]{3,8})`,
  ),

  // A user and a password: in a URL, in a DSN without a scheme, and in a line of `.pgpass`.
  rule(/:\/\//, raw`://[^\s/:@]{0,256}:(?<secret>[^\s/]{1,256}|(?!\d+/)[^\s@]{1,256})@(?=[\w[$<{])`, "name"),
  rule(/:\/\//, raw`://(?<secret>[\w-]{16,256})@`, "hex"),
  rule(/@/, raw`@(?=(?:tcp|unix)?[(/])(?<=\w:(?<secret>[^\s:"'\x60]{1,100})@)`, "words"),
  rule(/@/, raw`@(?=[\w/])(?<=(?:^|[\s"'=:])\w{1,40}[:/](?<secret>[^\s:/"'\x60@]{8,100})@)`, "random"),
  rule(/(?:admin|root):/, raw`\b(?:admin|root):`, "random"),
  rule(
    /:\d+:/,
    raw`:\d{4,5}(?<=(?:^|\s)[\w.*-]{1,100}:\d+):[\w*-]{1,63}:[A-Za-z][\w-]{0,62}:(?=\S{1,100}(?:\s|$))`,
    "mixed",
  ),
  // Whoever has a webhook's address can use it. Some services put the key right after the API's version.
  rule(
    /hook/,
    raw`/(?<secret>[\w-]{14,200})(?![\w-])(?<=://\S{0,100}?hook\S{0,400})(?<!/(?:commits?|blob|tree)/\w{40})`,
    "hex",
  ),
  rule(/\/v\d\//, raw`://[\w.-]{1,100}/v\d/(?!\w{8}-\w{4}-)(?<secret>[\w-]{32,200})(?![\w/-])`, "hex"),
  rule(/[?&]code=/, "[?&]code=", "random"),

  rule(
    /uthori[sz]ation/i,
    raw`(?:uthorization|UTHORIZATION)\\?["']?[:=,] ?\\?["']?[A-Za-z-]{3,20} `,
    "mixed",
  ),
  rule(/Basic /, raw`uthorization\\?["']?[:=,] ?\\?["']?Basic (?=[\w+/]{8})`, "words"),
  rule(
    /cookie|-b /i,
    raw`(?:[Cc]ookie["']?:? | -b (?<=curl [^\n]{0,300}))["']?(?<secret>[\w.-]{1,100}=[^\r\n"']*)`,
    "hex",
  ),

  rule(/ -/, ` (?:${PASSWORD_OPTIONS})`, "words"),
  // Any other program's short option for a password, and `-u user:password`.
  rule(
    / -/,
    raw` -(?:[pPwWak] (?!\w{1,60}:)|[pP](?=[^\s-])|[uU] ["']?[\w.@\\-]{1,60}[:%,]|a \w{1,60}:)`,
    "random",
  ),
  // A value that is piped to a program which reads a password.
  rule(
    /\|/,
    raw`(?:echo|printf) (?:-\w+ |["']?%s\S{0,3} )?(?:["']?\w{1,32}:)?(?=[^\n|]{1,200}\|[^\n|]{0,200}?(?:sudo -\w{0,3}S|passw|login|secret |with-token|kinit))`,
    "words",
  ),
];

let rules: SyntaxRule[] | undefined;

function ruleSpans(text: string, { pattern, minLevel }: SyntaxRule): SecretSpan[] {
  const spans: SecretSpan[] = [];
  for (let match = execAt(pattern, text, 0); match; match = pattern.exec(text)) {
    const span = match.indices?.groups?.secret as SecretSpan | undefined;
    const value = span ? { text: text.slice(...span), span, quote: '"' } : valueAt(text, pattern.lastIndex);
    if (value && (!minLevel || looksAtLeast(minLevel, value.text, value.quote !== undefined)))
      spans.push(value.span);
  }
  return spans;
}

/** Finds the values that the rules above match. */
export function syntaxSpans(text: string): SecretSpan[] {
  rules ??= createRules();
  return rules.filter((it) => it.trigger.test(text)).flatMap((it) => ruleSpans(text, it));
}

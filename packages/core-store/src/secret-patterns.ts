/**
 * What secretlint's rules miss. Each pattern marks the secret as the group `secret`. Repeats are bounded or
 * anchored at the start of a word, so that one enormous line still takes linear time.
 */
export interface SecretPattern {
  pattern: RegExp;
  /** Tells a secret from code or prose of the same shape. */
  unless?: (groups: Record<string, string | undefined>) => boolean;
}

const SECRET_NAME = [
  "pass(?:word|wd|phrase)",
  "(?<=_)(?:pass|pwd)",
  "secret(?:[_-]?key(?:[_-]?base)?)?",
  "token",
  "credentials?",
  "(?:api|access|account|private|signing|encryption|master|auth|license)[_-]?key",
].join("|");

const PLACEHOLDER = /^(?:\$\{|\$\(|\$[A-Z_]+$|\{\{|<|\[redacted\]|\*+$|\.\.\.$)/;
const NOT_A_VALUE = /^(?:true|false|null|nil|none|undefined|string|str|number|int|bool(?:ean)?|required)$/i;
const CODE = /^(?:[A-Za-z_][\w.]*[([]|[A-Za-z_]+(?:\.[A-Za-z_]+)+$)/;

/** `NAME=value` is always a setting; `token: expired` and `token = next()` are prose and code. */
function isHarmless({
  name = "",
  sign,
  quote,
  secret = "",
  end,
}: Record<string, string | undefined>): boolean {
  if (PLACEHOLDER.test(secret)) return true;
  if (quote) return false;
  const value = secret.replace(/[,;.)]+$/, "");
  if (value === "" || NOT_A_VALUE.test(value)) return true;
  if (sign === "=" && name === name.toUpperCase()) return false;
  if (CODE.test(value)) return true;
  if (sign === "=" || name === name.toUpperCase()) return false;
  const looksRandom = value.length >= 6 && /[\d!@#$%^&*+]/.test(value);
  return !looksRandom && !(end !== undefined && /^pass|secret/i.test(name));
}

const QUOTED_OR_BARE = String.raw`(?<quote>\\?["'])?(?<secret>(?<=["'])[^\r\n]{1,4096}?(?=\k<quote>)|[^\s"'\x60]+)`;
const KEY_BLOCK = "[A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----";

export const SECRET_PATTERNS: SecretPattern[] = [
  // A private key, also when output was cut so that only its start or its end is there.
  { pattern: new RegExp(`(?<secret>-----BEGIN${KEY_BLOCK}[\\s\\S]*?(?:-----END${KEY_BLOCK}|$))`, "g") },
  {
    pattern:
      /-----END(?<=(?<secret>(?:[\w+/=]+\r?\n|[\w+/=]{40,} ){1,200}(?:[\w+/=]+ )?)-----END)[A-Z0-9 ]{0,30}PRIVATE KEY/g,
  },
  { pattern: /(?<![\w-])(?<secret>eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*)/g },
  { pattern: /\b(?<secret>(?:AKIA|ASIA)[A-Z0-9]{16})\b/g },
  // Vendors' prefixes, at any length: secretlint wants the exact one, and misses a token that was cut.
  {
    pattern:
      /(?<![\w-])(?<secret>(?:sk-(?=[\w-]{0,60}\d)|[sr]k_(?:live|test)_|gh[pousr]_|github_pat_)[\w-]{16,})/g,
  },
  {
    pattern:
      /(?<![\w-])(?<secret>(?:AIza|glpat-|xox[abeprs]-|whsec_|pypi-AgE)[\w-]{16,}|hf_[A-Za-z0-9]{30,})/g,
  },
  {
    pattern: /:\/\/[^\s/:@]{0,256}:(?<secret>[^\s/]{1,256}|(?!\d+\/)[^\s@]{1,256})@(?=[\w[])/g,
    unless: ({ secret = "" }) => PLACEHOLDER.test(secret),
  },
  {
    pattern:
      /(?:\bAuthorization["']?: ?["']?(?:Basic|Token|Bearer)|\bBearer(?= \S{0,40}\d)) (?<secret>[\w.~+/=-]{8,})/gi,
  },
  { pattern: /\bcurl\b[^\n]{0,300}? (?:-u|--user)[ =]?["']?[^\s:]{1,100}:(?<secret>[^\s"'$][^\s"']*)/g },
  { pattern: /\b(?:mysql|mysqldump|mariadb)\b[^\n]{0,300}? -p["']?(?<secret>[^\s"'$][^\s"']*)/g },
  {
    pattern: new RegExp(`--(?:password|passphrase|token|secret|api-key) (?!-)${QUOTED_OR_BARE}`, "g"),
    unless: ({ secret = "" }) => PLACEHOLDER.test(secret) || /^(?:flag|option|is|and|or|to)$/.test(secret),
  },
  { pattern: /\bpass(?:word|phrase) is ["'`]?(?<secret>(?=\S{0,40}\d)[^\s"'`]{6,})/gi },
  {
    pattern: new RegExp(
      String.raw`(?<name>${SECRET_NAME})(?:\\?["'])?(?<sign>[ \t]{0,20}(?::=|=>|=(?!=)|:(?!:))[ \t]{0,20})` +
        String.raw`${QUOTED_OR_BARE}(?=(?<end>\r?\n|  |$)|)`,
      "gi",
    ),
    unless: isHarmless,
  },
];

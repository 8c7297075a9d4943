import { type Groups, isHarmless, isOrdinary, isPlaceholder, isUnlikeASecret } from "./secret-values.ts";

/**
 * What secretlint's rules miss. Each pattern marks the secret as the group `secret`. Repeats are bounded or are a
 * plain `+` or `*` over one class, so that an enormous line takes linear time and no stack.
 */
export interface SecretPattern {
  pattern: RegExp;
  /** Tells a secret from code or prose of the same shape. */
  unless?: (groups: Groups) => boolean;
}

const SECRET_WORD = [
  "pass(?:wor[dt]|wd|phrase)|contraseña|mot de passe|пароль|密码|パスワード",
  "(?<![a-z-]|--- )(?:pass|pwd)",
  "secret(?:[_-]?key(?:[_-]?base)?)?",
  "token",
  "credentials?",
  "(?:api|access|account|private|signing|encryption|master|auth|license)[_ -]?key",
].join("|");
/** Such as `DB_PASSWORD_PROD`, but not `TOKEN_FILE`, which only says something about a secret. */
const SUFFIX =
  "(?:_(?!(?:file|path|dir|url|uri|name|id|type|ttl|len|length|count|limit|expiry|expires|hash|env)\\b)[a-z0-9]{1,12}){0,2}";
const NAME = `(?<name>(?:${SECRET_WORD}|(?<=[_a-z])key)${SUFFIX})`;
/** What may close a name, such as the `"]` of `env["TOKEN"]`, Markdown's `**`, or a type. */
const AFTER_NAME = String.raw`(?:\\?["'\x60]\]?|\*\*|: ?(?:str|string|&str)(?= ?=))?`;
const SIGN = String.raw`(?<sign>[ \t]{0,20}(?:：|:=|=>|=(?!=)|:(?!:)(?:\*\*)?)[ \t]{0,20})`;
const QUOTED = String.raw`(?<=["'\x60])[^\r\n]{1,4096}?(?<![^\\]\\)(?=\k<quote>)`;
/** A bare value ends where a shell's next command begins. */
const BARE = String.raw`(?:(?!&&|\|\||;\s)[^\s"'\x60]){1,4096}`;
const VALUE = String.raw`(?<quote>\\?["'\x60])?(?<secret>${QUOTED}|${BARE})`;

const KEY_BLOCK = "[A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----";
const KEY_HEADERS = String.raw`(?:\s{1,20}(?:Proc-Type|DEK-Info|Version|Comment):[^\n]{0,200}){0,3}`;
const KEY_BODY = String.raw`(?:(?:\s|\\[nr]){1,40}[\w+/=]{20,8192}){1,400}(?:(?:\s|\\[nr]){1,40}[\w+/=]{1,19}(?=\s{0,9}(?:\\n)?-----END))?`;
const PASSWORD_OPTIONS = [
  "(?:mysql|mysqldump|mariadb)\\b[^\\n&;|]{0,300}? -p",
  "(?:sshpass|(?:docker|podman) login|mongosh?)\\b[^\\n&;|]{0,300}? -p ?",
  "redis-cli\\b[^\\n&;|]{0,300}? -a ",
  "gh secret set\\b[^\\n&;|]{0,300}? (?:-b|--body)[ =]",
].join("|");
const PREFIXES =
  "sk-(?=[\\w-]{0,60}\\d)|[sr]k_(?:live|test)_|gh[pousr]_|github_pat_|AIza|glpat-|xox[abeprs]-|whsec_|pypi-AgE";

const rule = (source: string, flags: string, unless?: SecretPattern["unless"]): SecretPattern => ({
  pattern: new RegExp(source, `dg${flags}`),
  unless,
});
const { raw } = String;

export const secretPatterns = (): SecretPattern[] => [
  // A private key, also when output was cut so that only its start or its end is there.
  rule(`-----BEGIN${KEY_BLOCK}${KEY_HEADERS}(?<secret>${KEY_BODY})`, ""),
  rule(
    raw`-----END(?<=(?<secret>(?:[\w+/=]{1,200}\r?\n|[\w+/=]{40,200} ){1,200}(?:[\w+/=]{1,80} )?)-----END)${KEY_BLOCK}`,
    "",
  ),
  rule(raw`(?<![\w-])(?<secret>eyJ[\w-]{8}[\w-]*\.[\w-]{8}[\w-]*\.[\w-]*)`, ""),
  rule(raw`\b(?<secret>(?:AKIA|ASIA)[A-Z0-9]{16})\b`, ""),
  // Vendors' prefixes, at any length: secretlint wants the exact one, and misses a token that was cut.
  rule(raw`(?<![A-Za-z0-9])(?<secret>(?:${PREFIXES})[\w-]{16}[\w-]*|hf_[A-Za-z0-9]{30,200})`, ""),

  rule(raw`://[^\s/:@]{0,256}:(?<secret>[^\s/]{1,256}|(?!\d+/)[^\s@]{1,256})@(?=[\w[])`, "", isPlaceholder),
  rule(raw`https?://(?<secret>[\w-]{1,256})@`, "", isOrdinary(16)),
  rule(raw`[?&](?:key|sig|signature|auth|code)=(?<secret>[\w%+/=-]{1,1024})`, "i", isOrdinary(16)),
  rule(
    raw`(?:\bAuthorization["']?: ?["']?(?:Basic|Token|Bearer)|\bBearer(?= \S{0,40}\d)) (?<secret>[\w.~+/=-]{8,8192})`,
    "i",
  ),
  rule(raw`\bCookie: ?(?<secret>[\w.-]{1,100}=[^\r\n"']{1,8192})`, "i"),

  rule(raw`\bcurl\b[^\n]{0,300}? (?:-u|--user)[ =]?["']?[^\s:]{1,100}:${VALUE}`, "", isPlaceholder),
  rule(raw`\b(?:${PASSWORD_OPTIONS})${VALUE}`, "", isPlaceholder),
  rule(
    raw`--(?:password|passphrase|token|secret|api-key) (?!-|(?:flag|option|is|and|or|to)\b)${VALUE}`,
    "",
    isPlaceholder,
  ),

  rule(raw`${NAME}${AFTER_NAME}${SIGN}${VALUE}(?=(?<end>\r?\n|  |$)|)`, "i", isHarmless),
  // A name and its value with no sign between: prose, a Dockerfile, `aws configure set`, SQL, XML and Kubernetes.
  rule(raw`(?:${SECRET_WORD})${SUFFIX}(?:(?: [a-z]{1,20}){0,4} is:?)? ${VALUE}`, "i", isUnlikeASecret),
  rule(raw`(?:\bPASSWORD|IDENTIFIED BY) (?='[^\s'])${VALUE}`, "", isPlaceholder),
  rule(raw`<\w{0,20}(?:${SECRET_WORD})>(?<secret>[^<\s]{1,4096})</`, "i", isPlaceholder),
  rule(raw`name: ["']?\w{0,60}?(?:${SECRET_WORD})${SUFFIX}["']?\s{1,40}value: ${VALUE}`, "i", isPlaceholder),
];

/**
 * What secretlint's rules miss. Each pattern marks the secret as the group `secret`. Repeats are bounded or are a
 * plain `+` or `*` over one class, so that an enormous line takes linear time and no stack.
 */
export interface SecretPattern {
  pattern: RegExp;
  /** Tells a secret from code or prose of the same shape. */
  unless?: (groups: Groups) => boolean;
}

type Groups = Record<string, string | undefined>;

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

const PLACEHOLDER =
  /^(?:\$\{|\$\(|\$[A-Z_]+$|\{\{|<|\[redacted\]|\*+$|\.\.\.$|(?:include|omit|same-origin)$)/;
const NOT_A_VALUE = /^(?:true|false|null|nil|none|undefined|string|str|number|int|bool(?:ean)?|required)$/i;
/** A call, an index, a dotted name or a type's name. */
const CODE =
  /^(?:[A-Za-z_.]{2,80}(?:\d*[([](?:$|.*[)\]])|[([]\D*$)|[A-Za-z_]+(?:\.[A-Za-z_]+)+$|(?:[A-Z][a-z]{2,20}){2,8}$)/;
const ALGORITHM =
  /^(?:sha-?\d{1,3}|md5|base(?:32|58|64)|argon2|pbkdf2|utf-?\d+|[hre]s(?:256|384|512)|aes-?\d{3}|oauth2|ed25519|\d+)(?:id)?(?:-[a-z]+)?$/i;

const isPlaceholder = ({ secret = "" }: Groups): boolean => PLACEHOLDER.test(secret);
const looksRandom = (value: string, length: number): boolean =>
  value.length >= length && /[\d!@#$%^&*+]|[a-z][A-Z].*[a-z][A-Z]/.test(value) && !CODE.test(value);
const isOrdinary =
  (length: number) =>
  (groups: Groups): boolean =>
    isPlaceholder(groups) || !looksRandom(groups.secret ?? "", length);

/** `NAME=value` is always a setting; `token: expired` and `token = next()` are prose and code. */
function isHarmless({ name = "", sign, quote, secret = "", end }: Groups): boolean {
  const value = secret.replace(/[,;.]+$|(?<!\(.*)\)[),;]*$/, "");
  const isShouted = name === name.toUpperCase();
  const isPassword = /^(?:pass|pwd|secret)/i.test(name);
  if (PLACEHOLDER.test(secret) || !/[\p{L}\d]/u.test(value) || (!isPassword && /^\d{1,7}$/.test(value)))
    return true;
  // Most keys are keys of maps and caches, and most passes are a test's.
  if (/^key/i.test(name))
    return !/^(?:KEY|Key)/.test(name) || !looksRandom(value, isShouted ? 12 : 20) || !/\d/.test(value);
  if (/^(?:pass|pwd)$/i.test(name) && sign !== "=" && !quote) return isUnlikeASecret({ secret });
  if (quote && quote !== "`") return false;
  if (
    NOT_A_VALUE.test(value) ||
    (value.toLowerCase().endsWith(name.toLowerCase()) && /^[a-z_.]+$/.test(value) && !isPassword)
  )
    return true;
  if (sign === "=" && isShouted) return false;
  if (CODE.test(value)) return true;
  const standsAlone = end !== undefined || quote !== undefined;
  return sign !== "=" && !looksRandom(value, 6) && !(standsAlone && (isPassword || isShouted));
}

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

/** After a mere space most words are prose, paths or short hashes, so only letters mixed with digits count. */
function isUnlikeASecret({ secret = "" }: Groups): boolean {
  const value = secret.replace(/[,;.)]+$/, "");
  const isMixed = /[A-Za-z]/.test(value) && /\d/.test(value) && value.length >= 8;
  const isPathOrVersion = /^v?\d+\.\d|\.[a-z]{1,4}(?::\d+)*$|^[([<$]/.test(value);
  return !isMixed || isPathOrVersion || ALGORITHM.test(value) || /^[0-9a-f]{7,12}$/.test(value);
}

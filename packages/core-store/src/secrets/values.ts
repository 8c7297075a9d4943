// Rates how much a value looks like a secret. Callers choose the level that they need from the value's context.
import { anyPattern } from "../util/patterns.ts";
import { isSecretWord, lowerCaseWords, wordSet } from "./names.ts";
import { isMadeOfWords, isRandom } from "./randomness.ts";

export type SecretSpan = [start: number, end: number];

/**
 * What a value can look like, from the least to the most secret.
 * - `harmless`: a placeholder, a variable, code, a path or a sentence. It is never a secret.
 * - `name`: a few words with one such as "password" among them. In code that names a secret, and in a setting it is one.
 * - `words`: words, a number, a version or a ticket's id, such as `swordfish`, `30d` or `gray-100`.
 * - `mixed`: words with digits or signs, as people make passwords, such as `hunter22`.
 * - `hex`: a hash or a UUID, or a key that is written like one.
 * - `random`: generated text, or a password that has all four kinds of character.
 */
const LEVELS = ["harmless", "name", "words", "mixed", "hex", "random"] as const;
export type Secrecy = (typeof LEVELS)[number];

export const REDACTED = "[redacted]";
/** Only this much of a value is checked, to bound the work. */
export const MAX_CHECKED_CHARS = 160;

/** A variable of a shell or a template, a slot of a format string, or a word in brackets such as our own mark. */
const VARIABLE =
  /^(?:\$\{|\$\([a-z]|\$(?:env:)?(?:[A-Z_\d]+|[a-z][A-Za-z_]*\d?)(?:$|[/.[-])|\{\{|[#%]?\{[\w .:()[\]'"]*\}|%\w+%$|%\(\w+\)s|\\[uUx][\da-f]{2}|%[sv](?:$|:)|<[\w -]*$|<.*>$|\[(?:redacted|forgotten)\]|\[[A-Za-z _-]+\]$|__\w+__$|@[\w.]+@$)/;
const FILLER = /\*{3}|\.{3}|…|•|x{5}|X{5}|EXAMPLE|[-_/:]\{[A-Za-z_]+\}/;
const PLACEHOLDER_WORDS =
  wordSet(`your here example placeholder changeme changeit replace insert redacted dummy fake
  sample todo tbd xxx`);
/** Keywords, types, states and well-known defaults. A value of only these words gives nothing away. */
const COMMON_WORDS =
  wordSet(`true false null nil none undefined yes no on off string str text number int bool boolean
  bytes any unknown object varchar char await async new function lambda required optional enabled disabled auto default
  empty missing invalid valid wrong incorrect expired hidden masked set unset ok include omit same origin inherit my the
  change me test foo bar baz admin root user guest postgres value flag option argument parameter is and or to not`);
const SENTENCE = /^[A-Z].*\b(?:a|an|the|is|are|be|must|not|no|to|of|at|for|or|and|in|with)\b|[.?:,]$/;

const PATH = anyPattern([
  /^(?:[a-z][a-z+]*:\/\/|\/\/|[~.]{1,2}\/|\/[a-z.][a-z_.-]*(?:\/|$)|[A-Z]:\\|arn:)/,
  /^[\w./\\~*-]*(?:\/@[\w./-]+)?\.(?:[cm]?[jt]sx?|py|go|rs|rb|java|php|sh|css|html|md|txt|json|ya?ml|toml|xml|ini|conf|env|pem|key|crt|p12|pfx|jks|png|svg|log)(?::\d+)*$/,
]);
/** Matches object ids such as `msg_…`, which look like keys but are not secret. Time-sorted ids start with 01. */
const OBJECT_ID =
  /^(?:[a-z_]+_01[A-Za-z0-9]{18,24}$|(?:msg|req|resp|call|chatcmpl|cmpl|run|thread|asst|step|batch|job|task|file|rs|fc|ws|ses|session|conv|org|proj|prj|team|user|acct|cus|pi|ch|pm|seti|sub|si|in|evt|txn|price|prod|plan|card|order|cs|dpl|trace|pk)[_-](?!.*secret))/;
export const isObjectId = (value: string): boolean => OBJECT_ID.test(value);
/** A call, an index, a type with arguments, a member or the start of an expression. */
const CODE = anyPattern([
  /^[!&*@:+]?(?:[A-Za-z_$]{3}[\w$.!]*[([<]|[A-Za-z_$][A-Za-z_$]*\d{0,3}(?:\??\.|->|::)[A-Za-z_$#](?![a-z]*\d\d)|[A-Za-z_$]+(?:\d*[([<](?:$|.*[)\]>])|[([<]\D*$))/,
  /^\w+::\w|^[([{/\\^]|^[!&*@:][A-Za-z_]+$/,
]);
/** Matches punctuation inside a word, which generated passwords often have and code does not. */
const STRAY_SIGN = /[\w)\]][@#%^~$\\]|\w![^.[]|\d[a-z]{0,2}[A-Z][a-z]?[\d[({]/;
const HEX =
  /(?<![a-z\d])(?:0x[0-9a-f]{17,}|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|\d{20,}|(?=\d*[a-f])[0-9a-f]{12,})(?![a-z\d])/gi;
/** A number, or a commit's short hash. */
const NUMBER = /^-?(?:0x[0-9a-fA-F]+|[0-9a-f]+)$/;
const VERSION = /^(?:[v~^]|[<>]=?)?\d+(?:\.\d+){1,3}(?:-[\w.]+)?$/;
const ALGORITHM =
  /^(?:(?:hmac|pbkdf2|aes|rsa|ecdsa|with|sha|md|base|argon|blake|utf|[hrep]s|ed|x|chacha|poly|pkcs|rfc|iso|tlsv?|u?int|float|secp)\d{0,5}){1,3}(?:id|url|gcm|cbc|sum|b|[kr]1|array)?$/i;
/** One part of a name such as `color-primary-500`, `PROJ-123`, `v1.2` or `2h30m`. */
const PART = /^(?:[A-Za-zÀ-ɏ]*\d*|(?:\d+[a-zA-Zµ%]{1,3})+|[0-9a-f]{7,11}|\d+[a-z]+|[A-Za-z]+\d[a-z]+)$/;

export const isPlaceholder = (value: string): boolean => VARIABLE.test(value) || FILLER.test(value);

/** Whether a word only names a secret. "supersecret" does not: it is a password itself. */
const isLabel = (word: string): boolean =>
  word.length <= 10 && isSecretWord(word) && !/^..+secret$/.test(word);

const isPlainName = (value: string): boolean =>
  /^[A-Za-zÀ-\ud7ff_.:/-]+\d?$/.test(value) && !/^[A-Z][a-z]+\d$/.test(value);

/** Such as "your-key-here", "Password", "required" or "Must be at least 8 characters". */
function onlyDescribes(value: string): boolean {
  const words = lowerCaseWords(value);
  if (/^[A-Za-z _.:/-]+\d*$/.test(value) && words.some((word) => PLACEHOLDER_WORDS.has(word))) return true;
  if (value.includes(" "))
    return SENTENCE.test(value) || (/^[A-Z]|password/.test(value) && words.some(isSecretWord));
  return isPlainName(value) && words.length > 0 && words.every((it) => COMMON_WORDS.has(it) || isLabel(it));
}

function namesASecret(value: string): boolean {
  const words = lowerCaseWords(value);
  return isPlainName(value) && words.length <= 4 && words.some(isLabel);
}

function isWords(value: string): boolean {
  if (value.length < 6 || /^[\w.+-]+@(?:[\w-]+\.[a-z.]+|\d+(?:\.\d+){3})$/.test(value)) return true;
  // A value with no digit and no sign after a letter counts as words, and so does a long camel-case name.
  if (
    /\s|[\u0400-\ud7ff]/.test(value) ||
    !/\d|[A-Za-zÀ-ɏ][!@#$%&]|^\w{17}/.test(value) ||
    (/^[A-Za-z\d]{17,}$/.test(value) && isMadeOfWords(value))
  )
    return true;
  if (/^[A-Za-z_.-]*[A-Z][a-z]+[A-Za-z_.-]*\d+$/.test(value) && /[_.-]/.test(value)) return false;
  const parts = value.split(/[\s_./:,=-]+/);
  if (parts.length > 1) return parts.every((part) => PART.test(part) || /^\d+T\d+$/.test(part));
  return /^(?:[A-Za-zÀ-ɏ]*\d?|\d+|(?:\d+[a-zA-Zµ%]{1,3}){1,2}|\d{1,4}[a-z]{1,7})$/.test(value);
}

function levelOf(value: string, isQuoted: boolean): Secrecy {
  if (value.length < 3 || !/[A-Za-zÀ-\ud7ff\d]/.test(value) || isPlaceholder(value)) return "harmless";
  if (PATH.test(value) || VERSION.test(value)) return "harmless";
  const isCode = !isQuoted && CODE.test(value) && !STRAY_SIGN.test(value);
  const withoutHex = value.replace(HEX, "");
  if (withoutHex !== value) return isRandom(withoutHex, 12) ? "random" : "hex";
  if (NUMBER.test(value) || ALGORITHM.test(value)) return "words";
  if (isRandom(value, isCode ? 10 : 8)) return isObjectId(value) ? "mixed" : "random";
  if (isCode || onlyDescribes(value)) return "harmless";
  if (
    value.length >= 8 &&
    [/[a-z]/, /[A-Z]/, /\d/, /[!@#$%&*]/].every((it) => it.test(value)) &&
    !isWords(value)
  )
    return "random";
  if (namesASecret(value)) return "name";
  return isWords(value) ? "words" : "mixed";
}

/** Whether a password is probably real, unlike `postgres`, `password123` or `Test1234!`. */
export function looksLikeRealPassword(value: string): boolean {
  if (looksAtLeast("hex", value, true) && (value.length >= 20 || isRandom(value, 8))) return true;
  const kinds = [/[a-z]/, /[A-Z]/, /\d/, /[^\w\s.-]/].filter((it) => it.test(value)).length;
  const isMadeUp = lowerCaseWords(value).some(
    (it) => isSecretWord(it) || COMMON_WORDS.has(it) || PLACEHOLDER_WORDS.has(it),
  );
  return kinds >= 3 && value.length >= 10 && !isMadeUp && looksAtLeast("mixed", value, true);
}

/** Whether the value looks at least as secret as `minLevel`. */
export function looksAtLeast(minLevel: Secrecy, value: string, isQuoted = false): boolean {
  // Most candidates are plain words, which need no closer look.
  if (minLevel !== "name" && minLevel !== "words" && /^(?:.{0,5}|[A-Z]?[a-z]{1,15})$/.test(value))
    return false;
  return LEVELS.indexOf(levelOf(value.slice(0, MAX_CHECKED_CHARS), isQuoted)) >= LEVELS.indexOf(minLevel);
}

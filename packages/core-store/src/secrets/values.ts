// Judges a value by itself. The place where it stands decides how much it must look like a secret.
import { isTelltale, wordSet, wordsOf } from "./names.ts";
import { isMadeOfWords, isRandom } from "./randomness.ts";

export type Span = [start: number, end: number];

/**
 * What a value can look like, from the least to the most secret.
 * - `harmless`: a placeholder, a variable, code, a path or a sentence. It is never a secret.
 * - `name`: a few words with one such as "password" among them. In code that names a secret, and in a setting it is one.
 * - `words`: words, a number, a version or a ticket's id, such as `swordfish`, `30d` or `gray-100`.
 * - `mixed`: words with digits or signs, as people make passwords, such as `hunter22`.
 * - `hex`: a hash or a UUID, or a key that is written like one.
 * - `random`: generated text, or a password that has all four kinds of character.
 */
const LOOKS = ["harmless", "name", "words", "mixed", "hex", "random"] as const;
export type Look = (typeof LOOKS)[number];

export const MARK = "[redacted]";
/** Only this much of a value is judged, which bounds the work for each. */
export const MAX_JUDGED = 160;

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

const PATH =
  /^(?:[a-z][a-z+]*:\/\/|\/\/|[~.]{1,2}\/|\/[a-z.][a-z_.-]*(?:\/|$)|[A-Z]:\\|arn:)|^[\w./\\~*-]*(?:\/@[\w./-]+)?\.(?:[cm]?[jt]sx?|py|go|rs|rb|java|php|sh|css|html|md|txt|json|ya?ml|toml|xml|ini|conf|env|pem|key|crt|p12|pfx|jks|png|svg|log)(?::\d+)*$/;
/** Services write the ids of their objects like their keys, with the kind of object as the prefix. Those that sort by time start with 01. */
const OBJECT_ID =
  /^(?:[a-z_]+_01[A-Za-z0-9]{18,24}$|(?:msg|req|resp|call|chatcmpl|cmpl|run|thread|asst|step|batch|job|task|file|rs|fc|ws|ses|session|conv|org|proj|prj|team|user|acct|cus|pi|ch|pm|seti|sub|si|in|evt|txn|price|prod|plan|card|order|cs|dpl|trace|pk)[_-](?!.*secret))/;
export const isObjectId = (value: string): boolean => OBJECT_ID.test(value);
/** A call, an index, a type with arguments, a member or the start of an expression. */
const CODE =
  /^[!&*@:+]?(?:[A-Za-z_$]{3}[\w$.!]*[([<]|[A-Za-z_$][A-Za-z_$]*\d{0,3}(?:\??\.|->|::)[A-Za-z_$#](?![a-z]*\d\d)|[A-Za-z_$]+(?:\d*[([<](?:$|.*[)\]>])|[([<]\D*$))|^\w+::\w|^[([{/\\^]|^[!&*@:][A-Za-z_]+$/;
/** Code has no such sign within a word, and a generated password often does. */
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

/** "supersecret" is a password, though it ends in a telltale word. */
const isLabel = (word: string): boolean => word.length <= 10 && isTelltale(word) && !/^..+secret$/.test(word);

const isPlainName = (value: string): boolean =>
  /^[A-Za-zÀ-\ud7ff_.:/-]+\d?$/.test(value) && !/^[A-Z][a-z]+\d$/.test(value);

/** Such as "your-key-here", "Password", "required" or "Must be at least 8 characters". */
function onlyDescribes(value: string): boolean {
  const words = wordsOf(value);
  if (/^[A-Za-z _.:/-]+\d*$/.test(value) && words.some((word) => PLACEHOLDER_WORDS.has(word))) return true;
  if (value.includes(" "))
    return SENTENCE.test(value) || (/^[A-Z]|password/.test(value) && words.some(isTelltale));
  return isPlainName(value) && words.length > 0 && words.every((it) => COMMON_WORDS.has(it) || isLabel(it));
}

function namesASecret(value: string): boolean {
  const words = wordsOf(value);
  return isPlainName(value) && words.length <= 4 && words.some(isLabel);
}

function isWords(value: string): boolean {
  if (value.length < 6 || /^[\w.+-]+@(?:[\w-]+\.[a-z.]+|\d+(?:\.\d+){3})$/.test(value)) return true;
  // Signs alone make a password only where people put them, and a long name in camel case is code.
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

function lookOf(value: string, isQuoted: boolean): Look {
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

/** Whether a password is one that is likely in use, and not such as `postgres`, `password123` or `Test1234!`. */
export function looksReal(value: string): boolean {
  if (looksAtLeast("hex", value, true) && (value.length >= 20 || isRandom(value, 8))) return true;
  const kinds = [/[a-z]/, /[A-Z]/, /\d/, /[^\w\s.-]/].filter((it) => it.test(value)).length;
  const isMadeUp = wordsOf(value).some(
    (it) => isTelltale(it) || COMMON_WORDS.has(it) || PLACEHOLDER_WORDS.has(it),
  );
  return kinds >= 3 && value.length >= 10 && !isMadeUp && looksAtLeast("mixed", value, true);
}

/** Whether the value looks at least as secret as `least`. */
export function looksAtLeast(least: Look, value: string, isQuoted = false): boolean {
  // Most candidates are plain words, which need no closer look.
  if (least !== "name" && least !== "words" && /^(?:.{0,5}|[A-Z]?[a-z]{1,15})$/.test(value)) return false;
  return LOOKS.indexOf(lookOf(value.slice(0, MAX_JUDGED), isQuoted)) >= LOOKS.indexOf(least);
}

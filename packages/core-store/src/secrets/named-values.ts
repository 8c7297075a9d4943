// Finds secrets by a name such as `password`: values that are assigned to it, linked to it by a few words, or near it.
import { execAt, ID_WORDS, lowerCaseWords, type SecretName, type SecretNameKind, wordSet } from "./names.ts";
import { type Value, valueAt } from "./read-value.ts";
import { looksAtLeast, type Secrecy, type SecretSpan } from "./values.ts";

/** Matches an assignment operator, after whatever closes the name: the `"]` of `env["TOKEN"]`, `**` or a type. */
const ASSIGNMENT =
  /(?:\\?["'`]\]?|\*\*|: ?&?[Ss]tr(?:ing)?(?= ?=))?(?<sign>[ \t]{0,40}(?:：|[:?]=|=>|=(?!=)|:-|:(?!:)(?:\*\*)?)[ \t]{0,40}|>(?=[^<\s]{1,200}<\/)| (?:is )?(?=["'][^\s"',;)]))|["']?,?\s{1,40}"?value"?[:=] ?/y;
const LINE_END = /\r?\n|\\n| {2}| #|$/y;

/** Whether the text is a setting, where a plain word is a literal value and not the name of a variable. */
function isSetting(
  text: string,
  name: SecretName,
  sign: string,
  { text: value, span, quote }: Value,
): boolean {
  const isUpperCase = name.text === name.text.toUpperCase();
  if (/^\d{1,3}$|^\d+[a-z]{1,3}$/.test(value)) return false;
  if (name.kind === "token")
    return isUpperCase && sign === "=" && !/^[\d.]{1,7}$/.test(value) && name.text !== "PWD";
  if (sign === " " && !isUpperCase && !name.text.startsWith("-")) return false;
  if (quote) return quote !== "`" || sign.includes(":");
  if (/^[> ]$|^$/.test(sign) || (sign === "=" && (isUpperCase || name.text.startsWith("-")))) return true;
  if (/^[A-Za-z]+(?:_[A-Za-z]+)+$|^[A-Z]?[a-z]+(?:[A-Z][a-z]+)+$/.test(value)) return false;
  if (sign === "=") return !/[,)]/.test(text.charAt(span[1]));
  const isStatement =
    /[:?]=|=>/.test(sign) || (sign.includes("=") && /^(?:self|this|\w{1,4})\./.test(name.text));
  return !isStatement && execAt(LINE_END, text, span[1]) !== null;
}

function minLevelAssigned(text: string, name: SecretName, sign: string, value: Value): Secrecy {
  if (name.kind === "password" || name.kind === "token") {
    if (isSetting(text, name, sign, value))
      return /^[A-Z\d_]+$/.test(name.text) && /^(?:=|: )$/.test(sign) ? "name" : "words";
    return name.kind === "token" && value.text.length < 8 ? "hex" : "mixed";
  }
  // A hash under a plain `key` is usually a map key. In a URL, or under a name such as `stripe_key`, it is a secret.
  const isQualified = lowerCaseWords(name.text).length > 1 || /[?&]/.test(text.charAt(name.start - 1));
  // A session's id is a UUID in a log, and plain hex in a cookie.
  const isCookie = name.kind === "session" && sign === "=" && !value.text.includes("-");
  return isCookie || (name.kind === "key" && isQualified) ? "hex" : "random";
}

function assignedTo(text: string, name: SecretName): SecretSpan | undefined {
  const match = execAt(ASSIGNMENT, text, name.end);
  const isOption = /^--?\w/.test(name.text) && /^ [^-]/.test(text.slice(name.end, name.end + 2));
  if (!match && !isOption) return undefined;
  const sign = match ? (match.groups?.sign ?? "") : " ";
  const value = valueAt(text, name.end + (match?.[0].length ?? 1));
  if (!value) return undefined;
  // After a space, `TOKEN= PORT=80` has no value, and neither has `--secret id=npm`.
  if (!value.quote && sign.endsWith(" ") && /^[A-Za-z_]+=[^=]/.test(value.text)) return undefined;
  // Skip UI labels, as in `"confirmPassword": "Confirm"`.
  if (/^[A-Z][a-z]+$/.test(value.text) && lowerCaseWords(name.text).includes(value.text.toLowerCase()))
    return undefined;
  const minLevel = minLevelAssigned(text, name, sign, value);
  // An environment variable's value is text, not code, unless it ends like a call.
  const isText =
    /["']/.test(value.quote ?? "") ||
    (sign === "=" && /^[A-Z_]+$/.test(name.text) && !/[()[\]]$/.test(value.text));
  return looksAtLeast(minLevel, value.text, isText) ? value.span : undefined;
}

const MAX_WORDS = 10;
const MAX_DISTANCE = 120;
/** Matches the next quoted word, or the next bare word without code punctuation, and the gap before it. */
const NEXT_WORD =
  /(?<gap>[\s\S]{0,120}?)(?:(?<=["'])(?<quoted>[^\s"'`\\(),\]][^\s"'`\\]{0,159})(?=\\?["'])|(?<bare>(?<!\\)[\w$#@%+/~][\w!#$%&*+./?@^~-]{0,159}))/y;
/** The search stops at the end of a sentence or line, unless the line ends with a sign such as `:` or `=`. */
const STOP = /[.!?;] |(?<![:=(,{|>]\s{0,40}|\\n)(?:\r?\n|\\n)/;
/** Words that lead from a name to its value, in a sentence or in a call. */
const LINKING_WORDS =
  wordSet(`is was are to as be should will has been now still set changed reset value default fill type
  send keys or ist lautet est es`);
const PREPOSITIONS = wordSet("for of on in at from");

/** Whether nothing but linking words, perhaps after a phrase such as "for staging", stands before the value. */
function isLinked(words: string[], gap: string, isQuoted: boolean): boolean {
  if (!isQuoted && /[,(.;[]|\| /.test(gap)) return false;
  const [first = "", last = ""] = [words[0], words.at(-1)];
  return (
    words.every((it) => LINKING_WORDS.has(it)) ||
    (PREPOSITIONS.has(first) && (LINKING_WORDS.has(last) || /[:=]/.test(gap)))
  );
}

const MIN_LEVEL_LINKED: Record<SecretNameKind, Secrecy> = {
  password: "mixed",
  token: "mixed",
  key: "hex",
  session: "random",
  login: "random",
};

/** Whether the word names the next value as an id or a hash, and is not just an item in a list. */
const isLabel = (word: string, after: string, gap: string): boolean =>
  ID_WORDS.has(lowerCaseWords(word).at(-1) ?? "") && (/[:=]/.test(after) || !/[(,"']/.test(gap));

/** The search ends at `limit`, where the next name takes over, so that no text is searched twice. */
function valuesAfter(text: string, name: SecretName, limit: number): SecretSpan[] {
  const spans: SecretSpan[] = [];
  const words: string[] = [];
  let isInClause = true;
  for (let [position, count] = [name.end, 0]; position <= limit && count < MAX_WORDS; count++) {
    const match = execAt(NEXT_WORD, text, position);
    const { gap = "", quoted, bare = "" } = match?.groups ?? {};
    const [word, start] = [quoted ?? bare.replace(/[.?]+$/, ""), position + gap.length];
    // A name alone on its line is a caption for the next line's first word.
    const isCaption = count === 0 && /^\r?\n$/.test(gap);
    if (!match || start > name.end + MAX_DISTANCE || (STOP.test(gap) && !isCaption)) break;
    // After a comma a sentence goes on with something else.
    isInClause &&= words.length === 0 || quoted !== undefined || !gap.includes(",");
    const isNamed = isInClause && !isCaption && isLinked(words, gap, quoted !== undefined);
    // Without a verb such as "is", the word after "token" or "key" is often an ordinary name.
    const isLoose = name.kind !== "password" && words.length === 0 && !quoted && /^[a-z]+$/i.test(name.text);
    const linked = isLoose ? (name.kind === "token" ? "hex" : "random") : MIN_LEVEL_LINKED[name.kind];
    const isCalled = !quoted && /[([<]/.test(text.charAt(start + word.length));
    if (!isCalled && looksAtLeast(isNamed ? linked : "random", word, quoted !== undefined)) {
      const whole = valueAt(text, quoted ? start - 1 : start)?.span[1] ?? 0;
      spans.push([start, Math.max(whole, start + word.length)]);
    } else if (isLabel(word, text.slice(start + word.length, start + word.length + 2), gap)) break;
    if (isCaption) break;
    words.push(...lowerCaseWords(word));
    position = start + word.length;
  }
  return spans;
}

/** As in "… is the admin password" and "use … as the key". */
const BEFORE =
  /(?<=(?<value>[^\s"'`]{6,160})["'`]? (?:is|as|for) (?:the|my|our|your|an?) (?:\w{1,20} ){0,2})/dy;

function valueBefore(text: string, name: SecretName): SecretSpan | undefined {
  const match = name.kind !== "login" && execAt(BEFORE, text, name.start);
  const isSecret = match && looksAtLeast(name.kind === "token" ? "hex" : "random", match.groups?.value ?? "");
  return isSecret ? (match.indices?.groups?.value as SecretSpan) : undefined;
}

/** Returns the spans of the secret values that belong to the given names. */
export function namedValueSpans(text: string, names: SecretName[]): SecretSpan[] {
  return names.flatMap((name, index) => {
    // Go prints this before a test's name.
    if (text.startsWith("--- PASS", name.start - 4)) return [];
    const assigned = assignedTo(text, name);
    if (assigned) return [assigned];
    if (name.kind === "session") return [];
    const before = valueBefore(text, name);
    return [...(before ? [before] : []), ...valuesAfter(text, name, names[index + 1]?.start ?? text.length)];
  });
}

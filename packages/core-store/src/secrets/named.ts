// Values that a name points to: assigned to it, linked to it by a few words, or merely near it.
import { execAt, LABELS, type Name, type NameKind, wordSet, wordsOf } from "./names.ts";
import { type Value, valueAt } from "./read-value.ts";
import { type Look, looksAtLeast, type Span } from "./values.ts";

/** What may close a name, such as the `"]` of `env["TOKEN"]`, Markdown's `**` or a type, and then the sign. */
const ASSIGNMENT =
  /(?:\\?["'`]\]?|\*\*|: ?&?[Ss]tr(?:ing)?(?= ?=))?(?<sign>[ \t]{0,40}(?:：|[:?]=|=>|=(?!=)|:-|:(?!:)(?:\*\*)?)[ \t]{0,40}|>(?=[^<\s]{1,200}<\/)| (?:is )?(?=["'][^\s"',;)]))|["']?,?\s{1,40}"?value"?[:=] ?/y;
const LINE_END = /\r?\n|\\n| {2}| #|$/y;

/** Whether the text is a setting, where a plain word is the value itself and no variable's name. */
function isLiteral(text: string, name: Name, sign: string, { text: value, span, quote }: Value): boolean {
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

function leastWhenAssigned(text: string, name: Name, sign: string, value: Value): Look {
  if (name.kind === "password" || name.kind === "token") {
    if (isLiteral(text, name, sign, value))
      return /^[A-Z\d_]+$/.test(name.text) && /^(?:=|: )$/.test(sign) ? "name" : "words";
    return name.kind === "token" && value.text.length < 8 ? "hex" : "mixed";
  }
  // A hash under a plain `key` is a map's, but not in an address or under a service's name.
  const isOwned = wordsOf(name.text).length > 1 || /[?&]/.test(text.charAt(name.start - 1));
  // A session's id is a UUID in a log, and plain hex in a cookie.
  const isCookie = name.kind === "session" && sign === "=" && !value.text.includes("-");
  return isCookie || (name.kind === "key" && isOwned) ? "hex" : "random";
}

function assignedTo(text: string, name: Name): Span | undefined {
  const match = execAt(ASSIGNMENT, text, name.end);
  const isOption = /^--?\w/.test(name.text) && /^ [^-]/.test(text.slice(name.end, name.end + 2));
  if (!match && !isOption) return undefined;
  const sign = match ? (match.groups?.sign ?? "") : " ";
  const value = valueAt(text, name.end + (match?.[0].length ?? 1));
  if (!value) return undefined;
  // After a space, `TOKEN= PORT=80` has no value, and neither has `--secret id=npm`.
  if (!value.quote && sign.endsWith(" ") && /^[A-Za-z_]+=[^=]/.test(value.text)) return undefined;
  // Such as the label in `"confirmPassword": "Confirm"`.
  if (/^[A-Z][a-z]+$/.test(value.text) && wordsOf(name.text).includes(value.text.toLowerCase()))
    return undefined;
  const least = leastWhenAssigned(text, name, sign, value);
  // The value of a variable of the environment is no code, unless it ends like a call.
  const isText =
    /["']/.test(value.quote ?? "") ||
    (sign === "=" && /^[A-Z_]+$/.test(name.text) && !/[()[\]]$/.test(value.text));
  return looksAtLeast(least, value.text, isText) ? value.span : undefined;
}

/** How far after a name a value is looked for. */
const MAX_WORDS = 10;
const MAX_DISTANCE = 120;
/** A word in quotes, or one without the punctuation of code, with what stands before it. */
const NEXT_WORD =
  /(?<gap>[\s\S]{0,120}?)(?:(?<=["'])(?<quoted>[^\s"'`\\(),\]][^\s"'`\\]{0,159})(?=\\?["'])|(?<bare>(?<!\\)[\w$#@%+/~][\w!#$%&*+./?@^~-]{0,159}))/y;
/** A sentence or a line ends the search, unless the line leads on to the next. */
const STOP = /[.!?;] |(?<![:=(,{|>]\s{0,40}|\\n)(?:\r?\n|\\n)/;
/** Words that lead from a name to its value, in a sentence or in a call. */
const LINKS =
  wordSet(`is was are to as be should will has been now still set changed reset value default fill type
  send keys or ist lautet est es`);
const PREPOSITIONS = wordSet("for of on in at from");

/** Whether nothing but linking words, perhaps after a phrase such as "for staging", stands before the value. */
function isLinked(words: string[], gap: string, isQuoted: boolean): boolean {
  if (!isQuoted && /[,(.;[]|\| /.test(gap)) return false;
  const [first = "", last = ""] = [words[0], words.at(-1)];
  return (
    words.every((it) => LINKS.has(it)) || (PREPOSITIONS.has(first) && (LINKS.has(last) || /[:=]/.test(gap)))
  );
}

const LEAST_WHEN_LINKED: Record<NameKind, Look> = {
  password: "mixed",
  token: "mixed",
  key: "hex",
  session: "random",
  login: "random",
};

/** Whether the word names the next value as an id or a hash, and is not just an item in a list. */
const isLabel = (word: string, after: string, gap: string): boolean =>
  LABELS.has(wordsOf(word).at(-1) ?? "") && (/[:=]/.test(after) || !/[(,"']/.test(gap));

/** The search ends at `limit`, where the next name takes over, so that no text is searched twice. */
function following(text: string, name: Name, limit: number): Span[] {
  const spans: Span[] = [];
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
    // Without a verb between them, "token" and "key" are as often followed by the name of a thing.
    const isLoose = name.kind !== "password" && words.length === 0 && !quoted && /^[a-z]+$/i.test(name.text);
    const linked = isLoose ? (name.kind === "token" ? "hex" : "random") : LEAST_WHEN_LINKED[name.kind];
    const isCalled = !quoted && /[([<]/.test(text.charAt(start + word.length));
    if (!isCalled && looksAtLeast(isNamed ? linked : "random", word, quoted !== undefined)) {
      const whole = valueAt(text, quoted ? start - 1 : start)?.span[1] ?? 0;
      spans.push([start, Math.max(whole, start + word.length)]);
    } else if (isLabel(word, text.slice(start + word.length, start + word.length + 2), gap)) break;
    if (isCaption) break;
    words.push(...wordsOf(word));
    position = start + word.length;
  }
  return spans;
}

/** As in "… is the admin password" and "use … as the key". */
const BEFORE =
  /(?<=(?<value>[^\s"'`]{6,160})["'`]? (?:is|as|for) (?:the|my|our|your|an?) (?:\w{1,20} ){0,2})/dy;

function preceding(text: string, name: Name): Span | undefined {
  const match = name.kind !== "login" && execAt(BEFORE, text, name.start);
  const isSecret = match && looksAtLeast(name.kind === "token" ? "hex" : "random", match.groups?.value ?? "");
  return isSecret ? (match.indices?.groups?.value as Span) : undefined;
}

export function namedSpans(text: string, names: Name[]): Span[] {
  return names.flatMap((name, index) => {
    // Go prints this before a test's name.
    if (text.startsWith("--- PASS", name.start - 4)) return [];
    const assigned = assignedTo(text, name);
    if (assigned) return [assigned];
    if (name.kind === "session") return [];
    const before = preceding(text, name);
    return [...(before ? [before] : []), ...following(text, name, names[index + 1]?.start ?? text.length)];
  });
}

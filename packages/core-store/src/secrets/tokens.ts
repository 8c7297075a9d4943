// Finds tokens of any provider by shape alone: a short prefix with a random body, or one long random word.
import { execAt, ID_WORDS, lowerCaseWords } from "./names.ts";
import { hasBothCases, isRandom } from "./randomness.ts";
import { isObjectId, isPlaceholder, MAX_CHECKED_CHARS, type SecretSpan } from "./values.ts";

/** The lookbehind keeps the search from starting again at each letter of a short word. */
const LONG_WORD = /(?<![\w.-])[\w.-]{20}[\w.-]*/g;
const PREFIX = /^(?:[A-Za-z][A-Za-z0-9]{0,11}[_.-]){1,3}/;
const SECRET_PREFIX = /(?:^|[_.-])(?:[sr]k|key|pat|api|token|\w*sec(?:ret)?)[_.-]/i;
/** Matches the name that a word is assigned to, or else the word before it. */
const PRECEDING_NAME = /(?<=(?<name>[\w-]{1,60})(?<sign>[\s"'`\\:=,(]{1,6}))/y;
const BASE64_REST = /(?:[+/][\w+/]*)?={0,2}/y;
const BASE64_LINES = /(?<=[\w+/=]{40}(?:\r?\n|\\n)\s{0,20})|[\w-]{1,200}(?:\r?\n|\\n)\s{0,20}[\w+/]{40}/y;

function isPrefixed(word: string): boolean {
  const prefix = word.match(PREFIX)?.[0];
  const words = lowerCaseWords(prefix ?? "");
  if (!prefix || isObjectId(word) || words.some((it) => ID_WORDS.has(it))) return false;
  const body = word.slice(word.search(/[_.-]/) + 1);
  if (SECRET_PREFIX.test(prefix)) return /[0-9a-f]{24}/.test(body) || isRandom(body, 16);
  // Builds and caches put hashes after a dash or a dot, and providers their keys after an underscore.
  if (/[0-9a-f]{20}/.test(body) && !hasBothCases(body))
    return /^[a-z]\w{1,11}_(?:[0-9a-f]{8}){4,16}(?:_\w+)?$/.test(word);
  return isRandom(body, 20) && (hasBothCases(body) || /(?=[A-Za-z]{0,23}\d)[A-Za-z0-9]{24}/.test(body));
}

const isEncodedText = (word: string): boolean =>
  /^[\s -~]*$/.test(Buffer.from(word, "base64").toString("latin1"));

function isBareToken(word: string, text: string, start: number): boolean {
  if (word.length < 32 || !hasBothCases(word) || !isRandom(word, 32) || isEncodedText(word)) return false;
  const { name = "", sign = "" } = execAt(PRECEDING_NAME, text, start)?.groups ?? {};
  // Code and data are full of random ids, so a bare word there is skipped, unless it has Google's key prefix.
  const isData =
    /["'=(]/.test(sign + text.charAt(start - 1)) && !(sign.includes("=") && /^[A-Z_\d]+$/.test(name));
  return (!isData || word.startsWith("AIza")) && !execAt(BASE64_LINES, text, start);
}

function isLabelled(text: string, start: number): boolean {
  const name = execAt(PRECEDING_NAME, text, start)?.groups?.name ?? "";
  const words = lowerCaseWords(name);
  return (
    ID_WORDS.has(words.at(-1) ?? "") || words.includes("public") || /^(?:ssh-|ecdsa-|base64$|h1$)/.test(name)
  );
}

/** Finds the words that are long enough to be tokens, skipping plain identifiers. */
export function longWordsIn(text: string): SecretSpan[] {
  const spans: SecretSpan[] = [];
  for (let match = execAt(LONG_WORD, text, 0); match; match = LONG_WORD.exec(text))
    if (/\d|[A-Z][A-Z]|[a-z]{20}/.test(match[0])) spans.push([match.index, LONG_WORD.lastIndex]);
  return spans;
}

export function tokenSpans(text: string, longWords: SecretSpan[]): SecretSpan[] {
  return longWords.flatMap(([first, last]): SecretSpan[] => {
    const start = first + (text[first - 1] === "\\" ? 1 : 0);
    const end = last - (text[last - 1] === "." ? 1 : 0);
    const word = text.slice(start, Math.min(end, start + MAX_CHECKED_CHARS));
    // A part of a path, a file's name or a piece of base64 is no token.
    if (/[+/%$]/.test(text.charAt(start - 1)) || /\.[a-z]{1,5}$/.test(word) || isPlaceholder(word)) return [];
    const isBare = !PREFIX.test(word) && !/[+/]/.test(text.charAt(end));
    if (!(isBare ? isBareToken(word, text, start) : isPrefixed(word)) || isLabelled(text, start)) return [];
    return [[start, end + (execAt(BASE64_REST, text, end)?.[0].length ?? 0)]];
  });
}

// Tokens that need no name, of any provider: a short prefix and a generated body, or a long generated word by itself.
import { execAt, LABELS, wordsOf } from "./names.ts";
import { hasBothCases, isRandom } from "./randomness.ts";
import { isObjectId, isPlaceholder, MAX_JUDGED, type Span } from "./values.ts";

const LONG_WORD = /[\w.-]{20}[\w.-]*/g;
const PREFIX = /^(?:[A-Za-z][A-Za-z0-9]{0,11}[_.-]){1,3}/;
const SECRET_PREFIX = /(?:^|[_.-])(?:[sr]k|key|pat|api|token|\w*sec(?:ret)?)[_.-]/i;
/** The name that the word is given, or the word before it. */
const LEAD = /(?<=(?<name>[\w-]{1,60})(?<sign>[\s"'`\\:=,(]{1,6}))/y;
const BASE64_REST = /(?:[+/][\w+/]*)?={0,2}/y;
const BASE64_LINES = /(?<=[\w+/=]{40}(?:\r?\n|\\n)\s{0,20})|[\w-]{1,200}(?:\r?\n|\\n)\s{0,20}[\w+/]{40}/y;

function isPrefixed(word: string): boolean {
  const prefix = word.match(PREFIX)?.[0];
  const words = wordsOf(prefix ?? "");
  if (!prefix || isObjectId(word) || words.some((it) => LABELS.has(it))) return false;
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
  const { name = "", sign = "" } = execAt(LEAD, text, start)?.groups ?? {};
  // Code and data are full of generated ids, so there a name must say that it is secret. Only Google's key says so itself.
  const isData =
    /["'=(]/.test(sign + text.charAt(start - 1)) && !(sign.includes("=") && /^[A-Z_\d]+$/.test(name));
  return (!isData || word.startsWith("AIza")) && !execAt(BASE64_LINES, text, start);
}

function isLabelled(text: string, start: number): boolean {
  const name = execAt(LEAD, text, start)?.groups?.name ?? "";
  const words = wordsOf(name);
  return (
    LABELS.has(words.at(-1) ?? "") || words.includes("public") || /^(?:ssh-|ecdsa-|base64$|h1$)/.test(name)
  );
}

/** The words that are long enough for a token, without plain identifiers, which most are. */
export function longWordsIn(text: string): Span[] {
  const spans: Span[] = [];
  for (let match = execAt(LONG_WORD, text, 0); match; match = LONG_WORD.exec(text))
    if (/\d|[A-Z][A-Z]|[a-z]{20}/.test(match[0])) spans.push([match.index, LONG_WORD.lastIndex]);
  return spans;
}

export function tokenSpans(text: string, longWords: Span[]): Span[] {
  return longWords.flatMap(([first, last]): Span[] => {
    const start = first + (text[first - 1] === "\\" ? 1 : 0);
    const end = last - (text[last - 1] === "." ? 1 : 0);
    const word = text.slice(start, Math.min(end, start + MAX_JUDGED));
    // A part of a path, a file's name or a piece of base64 is no token.
    if (/[+/%$]/.test(text.charAt(start - 1)) || /\.[a-z]{1,5}$/.test(word) || isPlaceholder(word)) return [];
    const isBare = !PREFIX.test(word) && !/[+/]/.test(text.charAt(end));
    if (!(isBare ? isBareToken(word, text, start) : isPrefixed(word)) || isLabelled(text, start)) return [];
    return [[start, end + (execAt(BASE64_REST, text, end)?.[0].length ?? 0)]];
  });
}

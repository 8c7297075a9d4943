// Finds where a value ends, in a shell line, a URL, a config file or code.
import { execAt } from "./names.ts";
import { isRandom } from "./randomness.ts";
import { MAX_CHECKED_CHARS, type SecretSpan } from "./values.ts";

export interface Value {
  /** For a long value, `text` and `span` cover only the start. */
  text: string;
  span: SecretSpan;
  quote?: string;
}

/** Matches a quoted value, also with escaped quotes or a prefix (`b"…"`). A quote before a space or comma opens none. */
const QUOTED =
  /[bru@]?(?<quote>\\?["'`])(?!\s|[,;)+.]\W)(?<value>(?:(?!\k<quote>)(?:\\.|[^\\\r\n])){1,160})(?=\k<quote>)/y;
/** A bare value ends where the next command, parameter, tag or escaped line begins. */
const BARE =
  /(?<quote>\\?["'`])?(?<value>(?:(?!&&|\|\||[;,]\s|[;&,][\w ]{2,40}=[^=]|\\[nr"]|<\/)[^\s"'`\u3000-\u303f\uff00-\uff20]){1,160})/y;
/** Some services show a generated password in groups. */
const GROUPS = /(?:[a-z]{4} ){3}[a-z]{4}\b/y;
const REST = /[^\s"'`\\<]*/y;

/** Returns the true end of a value whose span was cut off at `MAX_CHECKED_CHARS`. */
export const endOfValue = (text: string, [start, end]: SecretSpan): number =>
  end - start === MAX_CHECKED_CHARS ? end + (execAt(REST, text, end)?.[0].length ?? 0) : end;

/** Punctuation at the end belongs to the sentence or the code around the value. */
function trimmed(value: string): string {
  if (value.endsWith("...")) return value;
  let end = value.length;
  const isOuter = (last: string): boolean =>
    ",;.:".includes(last) || (")]}".includes(last) && !value.includes("([{".charAt(")]}".indexOf(last))));
  while (end > 0 && isOuter(value.charAt(end - 1))) end--;
  return value.slice(0, end);
}

export function valueAt(text: string, position: number): Value | undefined {
  const grouped = execAt(GROUPS, text, position)?.[0].replaceAll(" ", "");
  if (grouped && isRandom(grouped, 16)) return { text: grouped, span: [position, GROUPS.lastIndex] };
  const quoted = execAt(QUOTED, text, position);
  const match = quoted ?? execAt(BARE, text, position);
  if (!match) return undefined;
  const { quote, value = "" } = match.groups ?? {};
  const start = position + match[0].length - value.length;
  const isWhole = quoted !== null || value.length === MAX_CHECKED_CHARS;
  const own = isWhole ? value : trimmed(value);
  return { text: own, span: [start, start + own.length], quote: isWhole ? quote : undefined };
}

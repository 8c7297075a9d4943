// Separates the sentences that a user typed from what they pasted or quoted in the same message.
import { anyPattern, FORGOTTEN_MARK } from "@lorepin/core-store/internal";
import { anyOf } from "./words.ts";

/** A sentence of a message. */
export interface TypedSentence {
  text: string;
  /** The same characters in lower case, with every quotation masked, so that offsets hold for both. */
  plain: string;
  /**
   * It is `doubtful` if it may have been pasted: it is in a list, beside a log, in a specification, or in a very long message.
   * It is `listed` if it follows a label such as "Rules:".
   */
  standing: "typed" | "doubtful" | "listed";
}

/** People rarely type more prose than this. */
const MAX_TYPED = 1500;
const FENCED = /^[ \t]*(```|~~~)[\s\S]*?(?:^[ \t]*\1.*|$(?![\s\S]))|"""[\s\S]*?"""/gm;
const QUOTED = /`[^`\n]+`|"[^"]+"|“[^“”]+”|«[^«»]+»|(?<![\w'’])['‘][^\n]+?['’](?!\w)/g;
/** A slash command's arguments are for that command, and a role is given by programs and by other agents. */
const NOT_A_MESSAGE = /^(?:\/[\w:-]+(?:\s|$)|you are (?:an?|the) |your (?:task|job|role) is )/;
/** A heading, a tag, a table, a letter's greeting or a label of a specification. All that follows one is pasted. */
const DOCUMENT_START =
  /^(?:#{1,6} |<\/?[a-z][\w-]*[ >]|\||-{3,}$|\*\*[^*]+\*\*:?$|(?:hi|hello|hey|dear) (?:team|all|everyone|folks)\b|(?:task|context|scope|goal|objective|plan|spec|constraints|requirements|acceptance criteria|instructions|steps?|subject|from(?! now| here))\b[\w ]{0,20}(?::| —))/;
/** A line of a log, a terminal, code or a quotation. */
const OUTPUT = anyPattern([
  /^(?: {4}|\t|\s*(?:[>$[{}+@✓✗⚠⎿│]|\/[/*]|\d[\d/:.-]{4}|at \S+ \(|(?:npm )?(?:error|err!|warn(?:ing)?|info|debug|hint|fatal|remote)\b))/,
  /[{};]$|\S:\d+:|\b\d\d:\d\d:\d\d\b|^[\w.-]+ +\| /,
]);
/** A log's level, which may stand anywhere in a line. All that follows it is the log's. */
const LOG_LEVEL =
  /\b(?:WARN(?:ING)?|ERROR|FATAL|INFO|NOTICE|DEPRECAT\w+|\w+(?:Warning|Error))\b(?=[\]:])|\b(?:WARN|FATAL)\b/;
/** Words by which a message shows that it holds a specification or a program's message, wherever they stand. */
const NAMES_PASTE = new RegExp(
  `\\b${anyOf(`shall (?!i |we )\\w+, as an? \\w+\\W+i want, ^(?!(?:always|never) )(?:[\\w-]+ ){0,4}(?:spec(?:ification)?|requirements|user story|acceptance criteria)$,
    (?:this|these|above) (?:spec(?:ification)?|requirements?|ticket|warning|output|log)(?!\\.\\w), (?:implement|explain) (?:this|the above)(?=\\W*$),
    what does (?:this|that|it) mean, (?:prints|printed|shows|logs|logged) (?:this|a warning)`)}\\b`,
);
/** A requirement for the program. A user's aside has one at most, and a specification has several. */
const REQUIREMENT = /(?<!\b(?:you|we|i)) must (?!(?:never|always) be )/;
const LIST_ITEM = /^\s*(?:[-*•]|\d{1,2}[.)]) +/;
/** Words that announce someone else's text. */
const INTRODUCTION =
  /\b(?:here(?:'s| is| are)(?! the thing)|what does this mean|(?:write|add|put) this (?:in|to|down)|the following|below|pasted?|pasting|forward(?:ed|ing)|wrote|says|said|reads|sent (?:me|us|this)|(?:summari[sz]e|translate|proofread|rewrite) this)\b/;
/** After one of these labels, the user goes on in their own voice. */
const RULE_LABEL =
  /(?:^|[.!,] )(?:(?:a|an|one|two|three|some|few|more|new|my|our|general|house|ground|standing|project|and|also) )*(?:rules?(?: for (?:you|this \w+))?|from now on|going forward|in (?:the )?future)(?: from now on| going forward)?$/;
const OWN_LABEL =
  /\b(?:remember(?: this)?|reminder|important|note|btw|by the way|also|again|please|ps|fyi|things?|in general|in mind|correction|reference|(?:say|repeat) (?:it|this)|this (?:repo|project|codebase))$/;
const SENTENCE = /\S.*?(?:(?<!\b(?:e\.g|i\.e|vs|etc))[.!?](?=\s|$)|$)/g;
/** A line that stops here was wrapped, and the next one goes on with its sentence. */
const WRAPPED = /(?<=[^\n]{70}[\w,]|\b(?:should|must|will|to|it|they|and|that|which))\n(?=[a-z])/g;

/** Lower-cases a text and masks its quotations, without changing its length. */
const plainOf = (text: string): string =>
  text
    .replace(QUOTED, (quoted) => "_".repeat(quoted.length))
    .replace(/[A-Z]/g, (letter) => letter.toLowerCase())
    .replaceAll("’", "'");

interface Line {
  text: string;
  plain: string;
}

/** Splits a message into paragraphs of lines. A block of code becomes one line of output. */
function paragraphsOf(message: string): Line[][] {
  const text = message.replace(/\r\n?/g, "\n").replace(FENCED, "\n>\n").replace(WRAPPED, " ");
  const plain = plainOf(text);
  return [...plain.matchAll(/(?:.*\S.*(?:\n|$))+/g)].map((paragraph) =>
    [...paragraph[0].matchAll(/.*\S/g)].map(({ 0: line, index }) => {
      const start = paragraph.index + index;
      return { text: text.slice(start, start + line.length), plain: line };
    }),
  );
}

function sentencesIn({ text, plain }: Line, standing: TypedSentence["standing"]): TypedSentence[] {
  return [...plain.matchAll(SENTENCE)].map(({ 0: sentence, index }) => ({
    text: text.slice(index, index + sentence.length),
    plain: sentence,
    standing,
  }));
}

const sliceLine = ({ text, plain }: Line, start: number, end?: number): Line => ({
  text: text.slice(start, end),
  plain: plain.slice(start, end),
});

/** What the lines that were read so far say about the next ones. */
interface Reading {
  sentences: TypedSentence[];
  /** The last line announced pasted text, or a list of rules. */
  announced?: "paste" | "rules";
}

/** Reads one line. Returns false if the rest of its paragraph is pasted. */
function readLine(whole: Line, reading: Reading, isBesideOutput: boolean): boolean {
  const bullet = whole.plain.match(LIST_ITEM)?.[0].length ?? 0;
  const line = sliceLine(whole, bullet, whole.text.match(LOG_LEVEL)?.index);
  const isListed = reading.announced === "rules" && bullet > 0;
  const standing = isListed ? "listed" : bullet > 0 || isBesideOutput ? "doubtful" : "typed";
  if (!isListed) reading.announced = undefined;
  for (const { index } of line.plain.matchAll(/:(?= |$)/g)) {
    const [label, isLast] = [line.plain.slice(0, index), index === line.plain.length - 1];
    if (RULE_LABEL.test(label) && isLast) reading.announced = "rules";
    if (RULE_LABEL.test(label) || (OWN_LABEL.test(label) && !INTRODUCTION.test(label))) continue;
    reading.sentences.push(...sentencesIn(sliceLine(line, 0, index + 1), standing));
    if (isLast || INTRODUCTION.test(label)) reading.announced = "paste";
    return false;
  }
  const sentences = sentencesIn(line, standing);
  const introduction = sentences.findIndex(({ plain }) => INTRODUCTION.test(plain));
  reading.sentences.push(...(introduction < 0 ? sentences : sentences.slice(0, introduction + 1)));
  if (introduction >= 0) reading.announced = "paste";
  return introduction < 0;
}

/** Returns the sentences that the user wrote themselves, as far as a message's form shows that. */
export function typedSentences(message: string): TypedSentence[] {
  const paragraphs = paragraphsOf(message.trim());
  if (NOT_A_MESSAGE.test(paragraphs[0]?.[0]?.plain ?? "")) return [];
  const reading: Reading = { sentences: [] };
  let hasDocument = false;
  for (const lines of paragraphs) {
    const isOutput = ({ plain }: Line): boolean => OUTPUT.test(plain) || /^_+$/.test(plain);
    if (reading.announced === "paste") {
      // Output ends where its paragraph does. Nothing shows where pasted prose ends.
      if (!lines.some(isOutput)) break;
      reading.announced = undefined;
      continue;
    }
    const end = lines.findIndex(({ plain }) => DOCUMENT_START.test(plain.trim()));
    const own = end < 0 ? lines : lines.slice(0, end);
    const hasOutput = own.some(isOutput);
    const stop = own.findIndex((line) => !isOutput(line) && !readLine(line, reading, hasOutput));
    if (stop >= 0 && own.slice(stop + 1).some(isOutput)) reading.announced = undefined;
    hasDocument = end >= 0;
    if (hasDocument) break;
  }
  const sentences = reading.sentences.filter(({ text }) => !text.includes(FORGOTTEN_MARK));
  const isDoubtful =
    hasDocument ||
    sentences.some(({ plain }) => NAMES_PASTE.test(plain)) ||
    sentences.filter(({ plain }) => REQUIREMENT.test(plain)).length > 1 ||
    sentences.reduce((sum, { text }) => sum + text.length, 0) > MAX_TYPED;
  return isDoubtful ? sentences.map((it) => ({ ...it, standing: "doubtful" })) : sentences;
}

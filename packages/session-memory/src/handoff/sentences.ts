// Splits Markdown into the sentences that a quotation is made of.
import { oneLine } from "@lorepin/core-store/internal";

export interface Sentence {
  text: string;
  /** An item is a sentence in a list, or a row of a table. */
  kind: "prose" | "item" | "heading" | "code";
  /** It is the first of its paragraph, list or block. */
  startsParagraph: boolean;
}

/** A letter or digit of any script, roughly: compiling `\p{L}` costs the start hook a millisecond each time. */
const WORD = /[\w\u00c0-\u1fff\u3040-\ud7ff]/;
const BLOCK =
  /^([ \t]{0,12}```[^\n]*\n[\s\S]*?(?:\n[ \t]{0,12}```|$(?![\s\S]))|(?:[ \t]{0,12}\|.*(?:\n|$)){2,})/m;
const HEADING = /^#{1,6} +/;
const LIST_ITEM = /^(?:[-*•] +|(?=\d{1,3}[.)] ))/;
const SENTENCE_END = /(?<=[^\d.][.!?])(?<!\b(?:e\.g|i\.e|vs)\.) (?=[^a-z])|(?<=[。！？])/;
/** Text that was wrapped by hand goes on in the next line. */
const WRAP = /(?<=[\w,])[ \t]{0,8}\n[ \t]{0,8}(?=[a-z(`])/g;

/** Removes emphasis and link targets, outside code. A web address is kept, since it is what a reader would need. */
const withoutMarkup = (line: string): string =>
  line.replace(
    /`[^`]{1,500}`|(?<![\w/*])\*\*(?! )((?:`[^`]{1,300}`|[^*`]){1,300})\*\*|\[([^\]]{1,200})\]\(([^)\s]{1,500})\)/g,
    (code, bold?: string, label?: string, url?: string) =>
      bold ?? (url?.startsWith("http") ? url : label) ?? code,
  );

/** Code stays in one piece. A table is read as a list of its rows. */
function blockSentences(block: string): Sentence[] {
  if (!block.trimStart().startsWith("|"))
    return [
      { text: `\`${oneLine(block.replace(/^[ \t]*```.*$/gm, ""))}\``, kind: "code", startsParagraph: true },
    ];
  const rows = block.split("\n").filter((row) => WORD.test(row));
  return rows.map((row, index) => ({
    text: withoutMarkup(oneLine(row)).replace(/^\| ?| ?\|$/g, ""),
    kind: "item",
    startsParagraph: index === 0,
  }));
}

function lineSentences(raw: string, isDiff: boolean): Omit<Sentence, "startsParagraph">[] {
  const line = oneLine(raw).replace(/^> /, "");
  if (HEADING.test(line))
    return [{ text: withoutMarkup(line.replace(HEADING, "")).replace(/(?<![:.!?])$/, ":"), kind: "heading" }];
  if (isDiff) return [{ text: line, kind: "item" }];
  const kind = LIST_ITEM.test(line) ? "item" : "prose";
  return withoutMarkup(line.replace(LIST_ITEM, ""))
    .split(SENTENCE_END)
    .map((text) => ({ text, kind }));
}

function paragraphSentences(paragraph: string): Sentence[] {
  const isDiff = /^\+ /m.test(paragraph) && /^- /m.test(paragraph);
  return paragraph
    .split(/(^#{1,6} .*$)/m)
    .flatMap((part) => part.replace(WRAP, " ").split("\n"))
    .filter((line) => WORD.test(line))
    .flatMap((line) => lineSentences(line, isDiff))
    .map((sentence, index) => ({ ...sentence, startsParagraph: index === 0 }));
}

export const sentencesOf = (markdown: string): Sentence[] =>
  markdown
    .replaceAll("\r\n", "\n")
    .split(BLOCK)
    .flatMap((part, index): Sentence[] =>
      index % 2 === 1 ? blockSentences(part) : part.split(/\n[ \t]*\n/).flatMap(paragraphSentences),
    );

/** Puts sentences on one line. Punctuation takes the place of the bullets and blank lines that kept them apart. */
export const joinSentences = (sentences: Sentence[]): string =>
  sentences
    .map(({ text, kind }, index) => {
      const next = sentences[index + 1];
      if (!next || kind === "code" || /(?:[.!?:;,。！？]|:\/\/\S+)$/.test(text)) return text;
      if (next.startsParagraph) return next.kind === "code" ? text : `${text}.`;
      return kind === "item" || next.kind === "item" ? `${text};` : text;
    })
    .join(" ");

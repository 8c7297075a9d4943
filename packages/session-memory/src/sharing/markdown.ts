// Writes recorded text as Markdown that keeps its lists and code, and cannot change the document around it.
import { clip, oneLine } from "@lorepin/core-store/internal";

const CODE_BLOCK = /^[ \t]*(`{3,}|~{3,})[^`\n]*\n([\s\S]*?)(?:^[ \t]*\1[`~]*[ \t]*$|$(?![\s\S]))/gm;
const MAX_CODE_LINES = 20;

const longestRun = (text: string): number => Math.max(0, ...(text.match(/`+/g) ?? []).map((it) => it.length));

export function inlineCode(text: string): string {
  const line = oneLine(text);
  const [ticks, space] = ["`".repeat(longestRun(line) + 1), line.includes("`") ? " " : ""];
  return ticks + space + line + space + ticks;
}

export function codeBlock(text: string): string {
  const lines = text.replace(/^\n+/, "").trimEnd().split("\n");
  const shown = lines.length > MAX_CODE_LINES ? [...lines.slice(0, MAX_CODE_LINES), "…"] : lines;
  const fence = "`".repeat(Math.max(3, longestRun(text) + 1));
  // Git, and Lorepin's reader, would take these for a conflict in the file itself.
  return [fence, ...shown.map((it) => it.replace(/^(?=[<=>]{7})/, " ")), fence].join("\n");
}

/** Escapes HTML, links, images and stray backticks. A mention is put in backticks, so that it notifies nobody. */
const escaped = (text: string): string =>
  text
    .replace(/[\\`<]|\](?=[(:[])/g, "\\$&")
    .replace(/(?<=^|[\s(])@[\w/.-]*\w/g, "`$&` ")
    .replace(/` (?=[\s.,:;)])/g, "`");

/** One line of text. Code in backticks stays code, and a link becomes its label and its address. */
export function inlineText(text: string): string {
  const pieces = oneLine(text)
    .replace(/`[^`]+`|!?\[([^[\]]{1,200})\]\(([^)\s]{1,500})\)/g, (code, label?: string, url?: string) =>
      label ? label + (url?.startsWith("http") && url !== label ? ` (${url})` : "") : code,
    )
    .split(/(?<!`)(`[^`]+`)(?!`)/);
  // A forge would take the backtick after an address for a part of it.
  const isBeforeCode = (index: number): boolean => index < pieces.length - 1;
  return pieces
    .map((piece, index) => {
      if (index % 2 === 1) return piece;
      return escaped(isBeforeCode(index) ? piece.replace(/(?::\/\/|www\.)\S*$/, "$& ") : piece);
    })
    .join("")
    .trim()
    .replace(/^(?:[#>|=~+-]|\*(?=[ *]*$| ))/, "\\$&");
}

/** A heading becomes bold text and a table a list, so that the document's own headings are the only ones. */
function proseLine(line: string): string {
  const [, heading] = line.match(/^\s*#{1,6} +(.*)/) ?? [];
  if (heading) return `\n**${inlineText(heading.replaceAll("**", ""))}**\n`;
  const [, row] = line.match(/^\s*\|(.*)\|\s*$/) ?? [];
  if (row)
    return `- ${inlineText(
      row
        .split(/(?<!\\)\|/)
        .map((cell) => cell.trim())
        .join(" · "),
    )}`;
  const [, indent, bullet, item] = line.match(/^(\s*)([-*+•]|\d{1,3}[.)]) +(.*)/) ?? [];
  if (bullet) return `${indent ? "   " : ""}${/\d/.test(bullet) ? bullet : "-"} ${inlineText(item ?? "")}`;
  return inlineText(line.replace(/^[\s>]+/, ""));
}

const proseBlocks = (text: string): string[] =>
  text
    .split("\n")
    .filter((line) => !/^[\s|:=*_─-]+$/.test(line) || line.trim() === "")
    .map(proseLine)
    .join("\n")
    .split(/\n{2,}/)
    .map((block) => block.trim())
    .filter(Boolean);

function blocksOf(text: string): string[] {
  const pieces = text.split(CODE_BLOCK);
  return pieces.flatMap((piece, index) => [proseBlocks(piece), [], [codeBlock(piece)]][index % 3] ?? []);
}

/** A text's paragraphs, lists and code, cut to about `size` characters at the end of a line where one is near. */
export function blockText(text: string, size: number): string {
  const end = text.lastIndexOf("\n", size);
  if (text.length <= size || end < size / 2) return blocksOf(clip(text, size)).join("\n\n");
  const blocks = blocksOf(text.slice(0, end));
  // A heading, or a line that ends in a colon, would announce what was cut.
  const last = blocks.findLastIndex((it) => !/^\*\*.*\*\*$|^.*:$/.test(it));
  return [...blocks.slice(0, last + 1), "…"].join("\n\n");
}

// The list of rules in the user's own part of an instruction file. Lorepin only ever adds to it.
import { lineEndOf, locateBlock } from "./block.ts";
import { peek } from "./target.ts";

const HEADING = "## Rules";
const FENCED = /^ {0,3}(`{3,}|~{3,})[\s\S]*?^ {0,3}\1/gm;
/** A heading "Rules" with the list right below it. An item may go on in indented lines. */
const RULE_LIST = /^#{1,6} +Rules[ \t]*(?:\r?\n)+(?:([-*+]) .*(?:\r?\n[ \t]+\S.*)*(?:\r?\n(?=\1 ))?)+/im;

const comparable = (line: string): string => line.trim().replace(/\.$/, "").toLowerCase();
const blank = (text: string): string => text.replace(/[^\r\n]/g, "~");

/** Whether a text has the instruction as a line or a list item of its own, outside comments and code. */
export const listsInstruction = (text: string, instruction: string): boolean =>
  // Most texts lack the words altogether, and this runs at every start.
  text.toLowerCase().includes(comparable(instruction)) &&
  text
    .replace(FENCED, "")
    .replace(/<!--[\s\S]*?-->/g, "")
    .split("\n")
    .some((line) => comparable(line.replace(/^\s*[-*+] /, "")) === comparable(instruction));

/** Reads instruction files, and returns a function that says which of them list an instruction. */
export function filesListing(root: string, names: string[]): (instruction: string) => string[] {
  const files = names.map((name) => ({ name, text: peek(root, name) }));
  return (instruction) =>
    files.flatMap(({ name, text }) => (listsInstruction(text, instruction) ? name : []));
}

/** The text with one more item in its list of rules. A new list goes before Lorepin's block, or else at the end. */
export function withRule(text: string, rule: string, file: string): string {
  const [eol, block] = [lineEndOf(text), locateBlock(text, file)];
  const own = block
    ? text.slice(0, block.from) + blank(text.slice(block.from, block.to)) + text.slice(block.to)
    : text;
  const list = own
    .replace(FENCED, blank)
    .replace(/^\xef\xbb\xbf/, "\n\n\n")
    .match(RULE_LIST);
  if (list) {
    const end = (list.index ?? 0) + list[0].length;
    return `${text.slice(0, end)}${eol}${list[1]} ${rule}${text.slice(end)}`;
  }
  const [before, after] = [
    text.slice(0, block?.from).replace(/ +$/, (it) => (block ? "" : it)),
    block ? text.slice(block.from) : "",
  ];
  const gap = /^(?:\xef\xbb\xbf)?$|\n\r?\n$/.test(before) ? "" : before.endsWith("\n") ? eol : eol + eol;
  return `${before}${gap}${HEADING}${eol}${eol}- ${rule}${eol}${after && eol}${after}`;
}

// Text edits to JSON with comments, where a removal exactly undoes an insertion. jsonc-parser's own `modify`
// reformats the neighbouring lines, which would leave its trace in the user's file.
import { createScanner, type Node } from "jsonc-parser";

const endOf = (node: Node): number => node.offset + node.length;

export const splice = (text: string, start: number, end: number, insert = ""): string =>
  text.slice(0, start) + insert + text.slice(end);

/** The offset of the comma that follows a node, past any comments. */
function commaAfter(text: string, node: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
}

const spaceBefore = (text: string, offset: number): number => text.slice(0, offset).trimEnd().length;

function indentAt(text: string, offset: number): string {
  return text.slice(text.lastIndexOf("\n", offset) + 1, offset).match(/^[ \t]*/)?.[0] ?? "";
}

/** Formats a value with the file's own line endings and indentation, for a line indented by `indent`. */
function styled(
  text: string,
  value: unknown,
  indent: string,
): { newline: string; unit: string; json: string } {
  const newline = text.includes("\r\n") ? "\r\n" : "\n";
  const unit = text.match(/^[ \t]+(?=")/m)?.[0] ?? "  ";
  return { newline, unit, json: JSON.stringify(value, null, unit).replaceAll("\n", newline + indent) };
}

export function replaceValue(text: string, node: Node, value: unknown): string {
  return splice(text, node.offset, endOf(node), styled(text, value, indentAt(text, node.offset)).json);
}

/** Adds a last property (with `key`) or item to an object or a list. */
export function appendNode(text: string, container: Node, value: unknown, key?: string): string {
  const last = container.children?.at(-1);
  const close = endOf(container) - 1;
  const at = spaceBefore(text, close);
  const name = key === undefined ? "" : `${JSON.stringify(key)}: `;
  const outer = indentAt(text, container.offset);
  const { newline, unit } = styled(text, null, "");
  const isOneLine = !text.slice(container.offset, close).includes("\n");
  const indent = last && !isOneLine ? indentAt(text, last.offset) : outer + unit;
  const entry =
    last && isOneLine
      ? ` ${name}${JSON.stringify(value)}`
      : newline + indent + name + styled(text, value, indent).json;
  if (!last) return splice(text, at, at, entry + (isOneLine ? newline + outer : ""));
  if (commaAfter(text, last) !== undefined) return splice(text, at, at, `${entry},`);
  return splice(splice(text, at, at, entry), endOf(last), endOf(last), ",");
}

/** Removes a property or an item, with the space before it and one comma. Comments stay. */
export function removeNode(text: string, node: Node): string {
  const entry = node.parent?.type === "property" ? node.parent : node;
  const siblings = entry.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(entry) - 1];
  const own = commaAfter(text, entry);
  const before = own === undefined && previous ? commaAfter(text, previous) : undefined;
  let result = own === undefined ? text : splice(text, own, own + 1);
  const start = spaceBefore(text, entry.offset);
  // A line comment before the entry must still end before whatever follows it.
  const wouldJoin = /\/\/[^\n]*$/.test(text.slice(previous ? endOf(previous) : entry.parent?.offset, start));
  const isLineEnd = /^[ \t]*\r?\n/.test(result.slice(endOf(entry)));
  result = splice(result, wouldJoin && !isLineEnd ? entry.offset : start, endOf(entry));
  return before === undefined ? result : splice(result, before, before + 1);
}

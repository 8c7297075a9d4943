import { eastAsianWidth } from "get-east-asian-width";
import { oneLine, stripEscapes } from "../text.ts";
import type { Colour, Style } from "./ui.ts";

const LABEL_WIDTH = 10;

/** Accents and joiners take no room. U+FE0F is left out, since it makes the sign before it a wide emoji. */
const NO_WIDTH = /(?!\ufe0f)\p{Mn}|[\u200b-\u200f]/u;

/**
 * Counting by code point can only overestimate. The libraries that count by grapheme build an `Intl.Segmenter`, which
 * takes a tenth of a command's time.
 */
const columnsOf = (character: string): number =>
  character < "\u0300" ? 1 : NO_WIDTH.test(character) ? 0 : eastAsianWidth(character.codePointAt(0) ?? 0);

/** How many terminal columns a text takes. */
export const widthOf = (text: string): number =>
  [...stripEscapes(text)].reduce((sum, it) => sum + columnsOf(it), 0);

/** The longest start of the text that fits. */
function head(text: string, width: number): string {
  let [used, end] = [0, 0];
  for (const character of text) {
    used += columnsOf(character);
    if (used > width) break;
    end += character.length;
  }
  return text.slice(0, end);
}

/** One line of at most `width` columns. Give it text without colour. */
export function fitWidth(text: string, width: number): string {
  const plain = oneLine(text);
  return head(plain, width) === plain ? plain : `${head(plain, width - 1).trimEnd()}…`;
}

/** Pads a text with spaces to `width` terminal columns. */
export const padToWidth = (text: string, width: number): string =>
  text + " ".repeat(Math.max(0, width - widthOf(text)));

/** Breaks at spaces where it can. */
function wrap(text: string, width: number, maxLines = Number.POSITIVE_INFINITY): string[] {
  const lines: string[] = [];
  let rest = oneLine(text);
  while (lines.length < maxLines - 1) {
    const index = head(rest, width).length;
    if (index === rest.length) break;
    const space = rest.lastIndexOf(" ", index);
    const end = space > index / 3 ? space : Math.max(1, index);
    lines.push(rest.slice(0, end));
    rest = rest.slice(end).trimStart();
  }
  return [...lines, fitWidth(rest, width)];
}

/** Lays out text in labelled rows that fit a terminal, whatever script it is in. */
export class Layout {
  readonly paint: Style["paint"];
  readonly columns: number;
  /** The columns that are left beside the labels. */
  readonly width: number;

  constructor({ columns, paint }: Style) {
    this.paint = paint;
    this.columns = Math.max(40, columns);
    this.width = this.columns - LABEL_WIDTH;
  }

  /** Puts the label beside the first line. Without lines, there is no row. */
  row(label: string, lines: string[], colour: Colour = "bold"): string[] {
    const lead = (): string => this.paint(colour, label) + " ".repeat(LABEL_WIDTH - label.length);
    return lines.map((line, index) => (index === 0 ? lead() : " ".repeat(LABEL_WIDTH)) + line);
  }

  text(text: string, maxLines?: number, colour?: Colour): string[] {
    return wrap(text, this.width, maxLines).map((line) => (colour ? this.paint(colour, line) : line));
  }

  /** Wraps text with a hanging indent, after a `lead` that is coloured already. */
  hanging(lead: string, text: string, maxLines?: number): string[] {
    const indent = widthOf(lead);
    return wrap(text, this.width - indent, maxLines).map(
      (line, index) => (index === 0 ? lead : " ".repeat(indent)) + line,
    );
  }

  bullets(items: string[], maxLines?: number): string[] {
    return items.flatMap((item) => this.hanging("- ", item, maxLines));
  }

  /** One line: a `lead` that is coloured already, text that is cut to fit, and a dim note at the right edge. */
  line(lead: string, text: string, note: string): string {
    const room = this.width - widthOf(lead);
    const right = fitWidth(note, Math.floor(room / 2));
    if (!right) return lead + fitWidth(text, room);
    const left = room - widthOf(right);
    return lead + padToWidth(fitWidth(text, left - 2), left) + this.paint("dim", right);
  }

  /** Groups of rows, with a blank line between those that have any. */
  page(...groups: string[][]): string {
    return groups
      .filter((group) => group.length > 0)
      .map((group) => group.join("\n"))
      .join("\n\n");
  }
}

// Text in labelled rows that fit a terminal, whatever script it is in.
import { type Colour, oneLine, type Style } from "@lorepin/core-store";
import truncatedWidth from "fast-string-truncated-width";
import { wrapAnsi } from "fast-wrap-ansi";

const LABEL = 10;

export const widthOf = (text: string): number => truncatedWidth(text).width;

/** One line of at most `width` columns. Give it text without colour. */
export function fit(text: string, width: number): string {
  const plain = oneLine(text.slice(0, 4000));
  const { index, truncated } = truncatedWidth(plain, { limit: Math.max(1, width), ellipsis: "…" });
  return truncated ? `${plain.slice(0, index).trimEnd()}…` : plain;
}

export const padded = (text: string, width: number): string =>
  text + " ".repeat(Math.max(0, width - widthOf(text)));

export function wrap(text: string, width: number, maxLines = Number.POSITIVE_INFINITY): string[] {
  const lines = wrapAnsi(oneLine(text), width, { hard: true }).split("\n");
  if (lines.length <= maxLines) return lines;
  return [
    ...lines.slice(0, maxLines - 1),
    fit(`${lines.slice(maxLines - 1, maxLines + 1).join(" ")} …`, width),
  ];
}

export class Layout {
  readonly paint: Style["paint"];
  readonly columns: number;
  /** What is left beside the labels. */
  readonly width: number;

  constructor({ columns, paint }: Style) {
    this.paint = paint;
    this.columns = Math.max(40, columns);
    this.width = this.columns - LABEL;
  }

  /** The label stands beside the first line only. No lines, no row. */
  row(label: string, lines: string[], colour: Colour = "bold"): string[] {
    return lines.map(
      (line, index) =>
        (index === 0 ? this.paint(colour, label) + " ".repeat(LABEL - label.length) : " ".repeat(LABEL)) +
        line,
    );
  }

  text(text: string, maxLines?: number, colour?: Colour): string[] {
    return wrap(text, this.width, maxLines).map((line) => (colour ? this.paint(colour, line) : line));
  }

  /** Wrapped text behind a lead that is painted already. */
  hanging(lead: string, text: string, maxLines?: number): string[] {
    const indent = widthOf(lead);
    return wrap(text, this.width - indent, maxLines).map(
      (line, index) => (index === 0 ? lead : " ".repeat(indent)) + line,
    );
  }

  bullets(items: string[], maxLines?: number): string[] {
    return items.flatMap((item) => this.hanging("- ", item, maxLines));
  }

  /** A lead that is painted already, text that is cut to fit, and a quiet note at the right edge. */
  line(lead: string, text: string, note: string): string {
    const room = this.width - widthOf(lead);
    const right = fit(note, Math.floor(room / 2));
    if (!right) return lead + fit(text, room);
    const left = room - widthOf(right);
    return lead + padded(fit(text, left - 2), left) + this.paint("dim", right);
  }

  /** Groups of rows, with a blank line between those that have any. */
  page(...groups: string[][]): string {
    return groups
      .filter((group) => group.length > 0)
      .map((group) => group.join("\n"))
      .join("\n\n");
  }
}

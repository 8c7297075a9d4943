// Finds values in a column whose heading names a secret, in CSV, Markdown and a program's aligned output.
import { type SecretName, secretKindOf } from "./names.ts";
import { looksAtLeast, type Secrecy, type SecretSpan } from "./values.ts";

const MAX_HEADER = 500;
const SEPARATORS = [/\|/, /\t/, /,/, /;/, / {2,}/];
const HEADING = /^[\w\s./()#"*`-]*$/;

interface Table {
  separator: RegExp;
  /** For each column, how secret a value in it must look. */
  columns: (Secrecy | undefined)[];
}

function minLevelFor(heading: string): Secrecy | undefined {
  const kind = secretKindOf(heading);
  return kind === "password" ? "mixed" : kind === "token" ? "hex" : kind === "key" ? "random" : undefined;
}

function parseHeader(line: string): Table | undefined {
  const separator = SEPARATORS.find((it) => it.test(line.trim()));
  const headings = separator ? line.trim().split(separator) : [];
  if (!separator || !headings.every((it) => it.length <= 40 && HEADING.test(it))) return undefined;
  const columns = headings.map(minLevelFor);
  return columns.some(Boolean) ? { separator, columns } : undefined;
}

function spansInRow({ separator, columns }: Table, line: string, offset: number): SecretSpan[] | undefined {
  const cells = line.trim().split(separator, columns.length + 1);
  if (cells.length !== columns.length) return undefined;
  let position = 0;
  return cells.flatMap((cell, index): SecretSpan[] => {
    const value = cell.trim().replace(/^["`]|["`]$/g, "");
    const [start, minLevel] = [line.indexOf(value, position), columns[index]];
    position = start + value.length;
    const isSecret = minLevel && !value.includes(" ") && looksAtLeast(minLevel, value);
    return isSecret ? [[offset + start, offset + position]] : [];
  });
}

export function tableSpans(text: string, names: SecretName[]): SecretSpan[] {
  const spans: SecretSpan[] = [];
  const endOfLine = (position: number): number => (text.indexOf("\n", position) + 1 || text.length + 1) - 1;
  let end = -1;
  for (const name of names) {
    if (name.start <= end) continue;
    const start = text.lastIndexOf("\n", name.start) + 1;
    end = endOfLine(name.end);
    const table = end - start <= MAX_HEADER && end < text.length && parseHeader(text.slice(start, end));
    while (table && end < text.length) {
      const next = endOfLine(end + 1);
      const line = text.slice(end + 1, next);
      const row = /^[-+=|: ]+\r?$/.test(line) ? [] : spansInRow(table, line, end + 1);
      if (!row) break;
      spans.push(...row);
      end = next;
    }
  }
  return spans;
}

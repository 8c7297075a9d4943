// A Jupyter notebook is read as the text of its cells. Its outputs are never indexed or shown.
import { type JSONVisitor, visit } from "jsonc-parser";

export interface NotebookText {
  text: string;
  /** False if the JSON has several lines of a cell on one line, so that the later ones had to move down. */
  hasFileLines: boolean;
}

interface Cell {
  type?: string;
  /** Each string of the source, with the row of the file that it stands on. */
  source: { row: number; text: string }[];
}

const CONFLICT_MARKER = /^(?:<{7}|={7}|>{7}|\|{7})(?: .*)?$/gm;
const CELL_START = /^# %%(?: \[[\w+#-]+\])?$/;
const COMMAND = /^([ \t]{0,80}(?:\w[\w, ]{0,80}= *)?)([%!][%A-Za-z].*)|^[\w.]+\?+$/;

export const isNotebook = (path: string): boolean => /\.ipynb$/i.test(path);

function cellsOf(json: string): { cells: Cell[]; language: string } {
  const cells = new Map<string, Cell>();
  let language = "python";
  const visitor: JSONVisitor = {
    onLiteralValue(text, _offset, _length, row, _column, pathOf) {
      // Format 3 has its cells in worksheets, and calls their source `input`.
      const path = pathOf().join("/");
      if (/^metadata\/(?:kernelspec\/language|language_info\/name)$/.test(path)) language = String(text);
      const [, id, key] =
        path.match(/^((?:worksheets\/\d+\/)?cells\/\d+)\/(cell_type|source|input)(?:\/\d+)?$/) ?? [];
      if (!id || typeof text !== "string") return;
      const cell = cells.get(id) ?? { source: [] };
      cells.set(id, cell);
      if (key === "cell_type") cell.type = text;
      else cell.source.push({ row, text });
    },
  };
  try {
    visit(json, visitor);
  } catch (error) {
    // The JSON is nested too deeply for the stack. The cells before that place are kept.
    if (!(error instanceof RangeError)) throw error;
  }
  return { cells: [...cells.values()], language: language.toLowerCase() };
}

/**
 * Decodes each line of the cells onto the row that it has in the JSON, and leaves the other rows empty. A cell starts
 * with `# %%`, and prose becomes comments. Returns `undefined` for a text that is not a notebook's JSON.
 */
export function notebookText(saved: string): NotebookText | undefined {
  const json = saved.replace(CONFLICT_MARKER, "");
  if (!/^\s*\{/.test(json)) return undefined;
  const { cells, language } = cellsOf(json);
  const lines: string[] = [];
  let hasFileLines = true;
  const put = (row: number, line: string): void => {
    hasFileLines &&= lines.length <= row;
    while (lines.length < row) lines.push("");
    lines.push(line);
  };
  for (const { type = "code", source } of cells) {
    if (!source[0]) continue;
    const label = type === "code" ? language : type;
    put(source[0].row - 1, /^i?python/.test(label) ? "# %%" : `# %% [${label.match(/[\w+#-]{1,20}/)?.[0]}]`);
    for (const { row, text } of source)
      for (const line of text.replace(/\r?\n$/, "").split(/\r\n?|\n/))
        put(row, type === "code" ? line : `# ${line}`.trimEnd());
  }
  return { text: lines.map((line) => `${line}\n`).join(""), hasFileLines };
}

/** Blanks what is not Python: the cells of other languages, and IPython's commands. */
export function pythonIn(text: string): string {
  let isPython = true;
  const lines = (notebookText(text)?.text ?? text).split("\n").map((line) => {
    if (CELL_START.test(line)) {
      isPython = line === "# %%";
      return "";
    }
    if (/^%%(?!time|capture|prun|writefile \S+\.py)/.test(line)) isPython = false;
    if (!isPython) return line.startsWith("#") ? line : "";
    // A line that closes a bracket continues an expression, as `%name)` does.
    if (line.split(")").length > line.split("(").length) return line;
    // The command stays as a string, so that a change to it is a change to its function.
    return line.replace(COMMAND, (_, start = "", command = "") => `${start}...(${JSON.stringify(command)})`);
  });
  return lines.join("\n");
}

// The answer of `read`, as data and as text.
import { oneLine, plural } from "@lorepin/core-store/internal";
import { formatRange, listLine } from "../outline/render.ts";
import {
  type FileDescription,
  type RelatedFiles,
  relatedLines,
  renderDescription,
} from "../reading/description.ts";
import { type Excerpt, isWholeFile, splitLines } from "../reading/excerpts.ts";
import { type CallerKind, maxSourceFor, optionName } from "./context.ts";

const MAX_RELATED = 300;
const FIRST_RELATED = 3;

export interface FileReadResult extends Partial<RelatedFiles> {
  path: string;
  lines: number;
  outline?: FileDescription;
  excerpts: Excerpt[];
  /** What could import the file and was not looked at. Only `related` and an answer without the index have it. */
  unchecked?: string[];
  /** Set for a notebook, whose excerpts are the text of its cells and not the JSON in the file. */
  notebook?: { hasFileLines: boolean };
  /** The other files, if the call named several. */
  others?: FileReadResult[];
}

export const showsWholeFile = ({ rest, ...part }: Excerpt, lineCount: number): boolean =>
  isWholeFile({ ...part, end: rest?.end ?? part.end }, lineCount);

/** An empty line needs no number, since its neighbours have one. */
const numbered = ({ text, start }: Excerpt): string =>
  splitLines(text)
    .map((line, index) => (/^[\r\n]+$/.test(line) ? line : `${start + index}\t${line}`))
    .join("");

const notebookRemark = ({ hasFileLines }: { hasFileLines: boolean }): string =>
  `These are its cells without outputs, not the file's JSON. The line numbers are ${hasFileLines ? "" : "not "}the file's.`;

/** Puts all remarks above the source, so that none can be mistaken for its end. Only the first excerpt names the file. */
function excerptLines(
  { path, lines, notebook }: FileReadResult,
  excerpt: Excerpt,
  isFirst: boolean,
  caller: CallerKind,
): string[] {
  const { symbol, text, rest, isCut } = excerpt;
  const extent = `(${excerpt.end - excerpt.start + 1 === lines ? "" : "of "}${plural(lines, "line")})`;
  const header = [
    `${isFirst ? oneLine(path) : ""}:${formatRange(excerpt)}`,
    ...(symbol ? [oneLine(symbol)] : []),
    ...(isFirst ? [extent] : []),
    ...(notebook && isFirst ? [notebookRemark(notebook)] : []),
    ...(isCut ? [`The line is cut after ${text.length} characters.`] : []),
    ...(text.includes("\ufffd") ? ["A \ufffd may stand for bytes that are not UTF-8."] : []),
    ...(rest ? [`For the rest, use ${optionName(caller, "lines")} ${rest.start}-${rest.end}.`] : []),
  ];
  // The lines of a notebook that are not in a cell are empty.
  if (notebook)
    return [
      header.join(" "),
      numbered(excerpt)
        .replace(/\n{3,}/g, "\n\n")
        .trim(),
    ];
  return [header.join(" "), (showsWholeFile(excerpt, lines) ? text : numbered(excerpt)).replace(/\n$/, "")];
}

function clipOutline(outline: string, maxCharacters: number): string {
  if (outline.length <= maxCharacters) return outline;
  const end = Math.max(outline.lastIndexOf("\n", maxCharacters), maxCharacters - 500);
  return `${outline.slice(0, end)}\nThe outline is cut here; search finds any symbol further down.`;
}

function fileLines(file: FileReadResult, caller: CallerKind, fileCount: number): string[] {
  const { path, lines, outline, excerpts, importers = [], changesWith = [] } = file;
  const related = relatedLines({ importers, changesWith }, FIRST_RELATED);
  if (lines === 0) return [`${oneLine(path)} is empty.`, ...related];
  const source = excerpts.flatMap((excerpt, index) => excerptLines(file, excerpt, index === 0, caller));
  if (outline)
    return [clipOutline(renderDescription(outline), maxSourceFor(caller) / fileCount), ...related, ...source];
  // Among several files, what stands above a header would seem to end the file before it.
  return fileCount > 1 ? source : [...related, ...source];
}

function allRelatedLines(file: FileReadResult, fileCount: number): string[] {
  const { path, importers = [], changesWith = [], unchecked = [] } = file;
  const related = relatedLines({ importers, changesWith }, Math.ceil(MAX_RELATED / fileCount));
  const name = oneLine(path);
  const none = unchecked.length > 0 ? `No importer of ${name} was found` : `No file imports ${name}`;
  return [
    ...(importers.length > 0
      ? []
      : [`${none}${related.length > 0 ? "" : ", and none usually changes with it"}.`]),
    ...(importers.length > 0 && fileCount > 1 ? [name] : []),
    ...related,
    ...listLine("Not checked for imports", unchecked, 6),
  ];
}

export const filesOf = ({ others = [], ...first }: FileReadResult): FileReadResult[] => [first, ...others];

export const isOnlyOutline = ({ outline, excerpts }: FileReadResult): boolean =>
  outline !== undefined && excerpts.length === 0;

export function renderAnswer(result: FileReadResult, caller: CallerKind, isRelated = false): string {
  const files = filesOf(result);
  if (isRelated) return files.flatMap((file) => allRelatedLines(file, files.length)).join("\n");
  const hint = `This is an outline. For source, read file#symbol or file:12-40, or use ${optionName(caller, "full")}.`;
  return files
    .flatMap((file) => [...fileLines(file, caller, files.length), ...(isOnlyOutline(file) ? [hint] : [])])
    .join("\n");
}

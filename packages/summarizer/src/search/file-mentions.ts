// Finds the files that a query names, either by path (as in a stack trace) or as a module.
import { modulePath } from "../roles.ts";
import type { CodeQuery } from "./query.ts";

const MAX_PATHS = 200;
const LOCATION =
  /(?<![^\s"'`(<[,=:])([^\s"'`()<>[\],=:]{3,400})(?:(?::|", line |\(|:line | on line )(\d+))?/g;
const INSTALLED = /node_modules|site-packages|\/lib\/python|\.cargo|\/pkg\/mod\//;
const TOP_FRAME = 3;
const WHOLE_QUERY = 3;
const MODULE_WEIGHT = 0.2;
const BODY_WEIGHT = 0.1;

export interface FileMention {
  weight: number;
  line?: number;
}

const commonSuffixLength = (a: string[], b: string[]): number => {
  const count = a.toReversed().findIndex((part, index) => part !== b.at(-1 - index));
  return count < 0 ? a.length : count;
};

/** The files whose paths end most like `parts`. */
function closest(parts: string[], files: number[], paths: string[], atLeast: number): number[] {
  const exact = files.filter((file) => parts.length > 1 && paths[file] === parts.join("/"));
  if (exact.length > 0) return exact;
  const lengths = files.map((file) => commonSuffixLength(parts, paths[file]?.split("/") ?? []));
  const longest = lengths.reduce((a, b) => Math.max(a, b), atLeast);
  return files.filter((_, index) => lengths[index] === longest);
}

export type FileFinder = (name: string) => { files: number[]; isModule: boolean };

/** Indexes the paths when it is first asked, since most texts name no file. */
export function fileFinder(paths: string[]): FileFinder {
  let find: FileFinder | undefined;
  return (name) => {
    find ??= indexedFinder(paths);
    return find(name);
  };
}

/** An accented letter matches in either of its Unicode spellings. */
function indexedFinder(given: string[]): FileFinder {
  const paths = given.map((path) => path.normalize());
  const lastPart = (path = ""): string => path.slice(path.lastIndexOf("/") + 1);
  const modules = paths.map(modulePath);
  const byName = Map.groupBy(paths.keys(), (file) => lastPart(paths[file]));
  const byModule = Map.groupBy(paths.keys(), (file) => lastPart(modules[file]));
  return (name) => {
    const [parts, dotted] = [name.normalize().split(/[/\\]/), name.normalize().split(/[./]/)];
    // A dependency's `index.js` must not match ours, so its folder has to match too.
    const files = closest(parts, byName.get(parts.at(-1) ?? "") ?? [], paths, INSTALLED.test(name) ? 2 : 1);
    if (files.length > 0) return { files, isModule: false };
    return { files: closest(dotted, byModule.get(dotted.at(-1) ?? "") ?? [], modules, 2), isModule: true };
  };
}

const pathsIn = (text: string): RegExpExecArray[] =>
  [...text.matchAll(LOCATION)].filter(([, name = ""]) =>
    // The first test spares most texts the second, which is slow to compile.
    /[./\\]./.test(name) ? /[\p{L}\p{M}\w][./\\][\p{L}\w]|^\.\w/u.test(name) : /^[A-Z]\w+file$/.test(name),
  );

/** Drops the @ with which a prompt attaches a file, and the punctuation of the sentence around it. */
const bareName = (name: string): string => name.replace(/^[@*]+|[.;!?*]+$/g, "");

/** The files that a text names anywhere, each with 1, or with its share of a name that fits several. */
export function namedFiles(find: FileFinder, text: string): Map<number, number> {
  const shares = new Map<number, number>();
  for (const [, name = ""] of pathsIn(text).slice(0, MAX_PATHS)) {
    const { files, isModule } = find(bareName(name));
    for (const file of isModule ? [] : files)
      shares.set(file, Math.max(shares.get(file) ?? 0, 1 / files.length));
  }
  return shares;
}

export function mentionedFiles(paths: string[], { text, head }: CodeQuery): Map<number, FileMention> {
  const mentions = new Map<number, FileMention>();
  const found = pathsIn(text);
  const find = fileFinder(paths);
  // Python prints the innermost frame last, and others first.
  if (text.includes("most recent call last")) found.reverse();
  // A stack trace counts for less when it is a small part of a long report.
  const traceShare =
    Math.min(1, (2 * found.filter(([, , line]) => line).length) / text.split("\n").length) ** 2;
  let frames = 0;
  for (const { 1: name = "", 2: line, index } of found.slice(0, MAX_PATHS)) {
    const { files, isModule } = find(bareName(name));
    if (files.length === 0) continue;
    const prominence = line ? (TOP_FRAME * traceShare) / ++frames : index < head.length ? 1 : BODY_WEIGHT;
    const weight = name === text ? WHOLE_QUERY : (prominence * (isModule ? MODULE_WEIGHT : 1)) / files.length;
    for (const file of files) {
      if (weight > (mentions.get(file)?.weight ?? 0))
        mentions.set(file, { weight, line: line ? Number(line) : undefined });
    }
  }
  return mentions;
}

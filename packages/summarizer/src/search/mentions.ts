// Files that a query names: by path, as in a stack trace, or as a module.
import { withoutEnding } from "./path-signal.ts";
import type { Query } from "./query.ts";

const MAX_PLACES = 200;
const PLACE = /(?<![^\s"'`(<[,=:])([^\s"'`()<>[\],=:]{3,400})(?:(?::|", line |\(|:line | on line )(\d+))?/g;
const INSTALLED = /node_modules|site-packages|\/lib\/python|\.cargo|\/pkg\/mod\//;
const INNERMOST = 3;
const MODULE = 0.2;
const IN_PASSING = 0.1;

export interface Mention {
  weight: number;
  line?: number;
}

const sharedEnd = (a: string[], b: string[]): number => {
  const count = a.toReversed().findIndex((part, index) => part !== b.at(-1 - index));
  return count < 0 ? a.length : count;
};

/** The files whose paths end most like `parts`. */
function closest(parts: string[], files: number[], paths: string[], atLeast: number): number[] {
  const lengths = files.map((file) => sharedEnd(parts, paths[file]?.split("/") ?? []));
  const longest = lengths.reduce((a, b) => Math.max(a, b), atLeast);
  return files.filter((_, index) => lengths[index] === longest);
}

/** Finds the files that a path or a module's name can mean. */
function finder(paths: string[]): (place: string) => { files: number[]; isModule: boolean } {
  const lastPart = (path = ""): string => path.slice(path.lastIndexOf("/") + 1);
  const modules = paths.map(withoutEnding);
  const byName = Map.groupBy(paths.keys(), (file) => lastPart(paths[file]));
  const byModule = Map.groupBy(paths.keys(), (file) => lastPart(modules[file]));
  return (place) => {
    const [parts, dotted] = [place.split(/[/\\]/), place.split(/[./]/)];
    // Someone else's `index.js` is no mention of ours.
    const files = closest(parts, byName.get(parts.at(-1) ?? "") ?? [], paths, INSTALLED.test(place) ? 2 : 1);
    if (files.length > 0) return { files, isModule: false };
    return { files: closest(dotted, byModule.get(dotted.at(-1) ?? "") ?? [], modules, 2), isModule: true };
  };
}

export function mentionedFiles(paths: string[], { text, head }: Query): Map<number, Mention> {
  const mentions = new Map<number, Mention>();
  const places = [...text.matchAll(PLACE)].filter(([, place = ""]) =>
    /\w[./\\]\w|^\.\w|^[A-Z]\w+file$/.test(place),
  );
  if (places.length === 0) return mentions;
  const find = finder(paths);
  // Python prints the innermost frame last, and others first.
  if (text.includes("most recent call last")) places.reverse();
  // In a report, a trace is one clue among others.
  const traceShare =
    Math.min(1, (2 * places.filter(([, , line]) => line).length) / text.split("\n").length) ** 2;
  let frames = 0;
  for (const { 1: place = "", 2: line, index } of places.slice(0, MAX_PLACES)) {
    const { files, isModule } = find(place.replace(/[.;!?]+$/, ""));
    if (files.length === 0) continue;
    const prominence = line ? (INNERMOST * traceShare) / ++frames : index < head.length ? 1 : IN_PASSING;
    const weight = place === text ? 1 : (prominence * (isModule ? MODULE : 1)) / files.length;
    for (const file of files) {
      if (weight > (mentions.get(file)?.weight ?? 0))
        mentions.set(file, { weight, line: line ? Number(line) : undefined });
    }
  }
  return mentions;
}

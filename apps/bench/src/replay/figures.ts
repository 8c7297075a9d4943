// The figures of one start point. What was true there comes from the transcripts alone.

import { posix } from "node:path";
import type { Conversation } from "./projects.ts";

/** A file that more than this share of a project's conversations edit, such as a changelog, links none of them. */
const HUB_SHARE = 0.25;
const LAST_FILES = 10;

/** What `lorepin related --json` prints. */
export interface Related {
  text: string;
  conversations: string[];
  files: string[];
}

/** A figure is missing where it does not apply. */
export interface Figures {
  characters: number;
  cuts: number;
  lastFilesNamed?: number;
  toldCharacters: number;
  nextFilesNamed?: number;
  relatedFiles?: number;
  precision?: number;
  found?: number;
  namesUnrelated?: number;
}

export const shareOf = <Item>(items: Item[], test: (item: Item) => boolean): number =>
  items.filter(test).length / items.length;

/** Latest first. */
export const filesEdited = ({ edits }: Conversation, before = Number.POSITIVE_INFINITY): string[] => [
  ...new Set(
    edits
      .filter(({ at }) => at < before)
      .map(({ path }) => path)
      .reverse(),
  ),
];

/** The conversations that had edited a file when `next` began, with the latest edit first. */
function earlierWork(all: Conversation[], next: Conversation): { id: string; files: string[] }[] {
  const lastEditAt = ({ edits }: Conversation): number =>
    edits.findLast(({ at }) => at < next.start)?.at ?? 0;
  return all
    .filter(lastEditAt)
    .sort((a, b) => lastEditAt(b) - lastEditAt(a))
    .map((it) => ({ id: it.id, files: filesEdited(it, next.start) }));
}

/** The earlier conversations that edited a file which `next` edits. */
export function relatedWork(all: Conversation[], next: Conversation): { id: string }[] {
  const working = all.filter(({ edits }) => edits.length > 0);
  const linking = filesEdited(next).filter(
    (file) => shareOf(working, ({ edits }) => edits.some(({ path }) => path === file)) <= HUB_SHARE,
  );
  return earlierWork(all, next).filter(({ files }) => files.some((file) => linking.includes(file)));
}

function relatedFigures(all: Conversation[], next: Conversation, [first]: string[]): Partial<Figures> {
  const related = relatedWork(all, next);
  const isRight = Number(related.some(({ id }) => id === first));
  return {
    precision: first ? isRight : undefined,
    ...(related.length > 0 ? { found: isRight } : { namesUnrelated: first ? 1 : 0 }),
  };
}

export function figuresOf(
  all: Conversation[],
  next: Conversation,
  trackedFiles: string[],
  { brief, related }: { brief: string; related?: Related },
): Figures {
  const told = brief + (related?.text ?? "");
  const figures: Figures = {
    characters: brief.length,
    cuts: brief.split("…").length - 1,
    toldCharacters: told.length,
  };
  const [last] = earlierWork(all, next);
  if (!last) return figures;
  figures.lastFilesNamed = shareOf(last.files.slice(0, LAST_FILES), (path) =>
    brief.includes(posix.basename(path)),
  );
  if (related && next.edits.length > 0)
    Object.assign(figures, relatedFigures(all, next, related.conversations));

  const nextFiles = filesEdited(next).filter((path) => trackedFiles.includes(path));
  if (nextFiles.length === 0) return figures;
  const words = told.split(/[^\w.-]+/);
  const isUniqueName = (name: string): boolean =>
    trackedFiles.filter((path) => posix.basename(path) === name).length === 1;
  figures.nextFilesNamed = shareOf(nextFiles, (path) => {
    const name = posix.basename(path);
    return told.includes(path) || (words.includes(name) && isUniqueName(name));
  });
  if (related) figures.relatedFiles = shareOf(nextFiles, (path) => related.files.slice(0, 5).includes(path));
  return figures;
}

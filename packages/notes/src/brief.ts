import type { BriefScope, Project, Section } from "@lorepin/core-store";
import { growingLine } from "@lorepin/core-store/internal";
import { openNotebook } from "./notebook.ts";
import { renderNote } from "./wording.ts";

/** Ranks are on the hand-off's scale: the first few come before the todos. */
export async function briefSections(
  project: Project,
  { isFull, changedAfter, onError, timeLimit }: BriefScope,
): Promise<Section[]> {
  const book = await openNotebook(project, {
    onError,
    timeLimit,
  });
  const pinned = book.notes.pinned();
  const checked = await book.check(pinned.slice(0, isFull ? 60 : 12));
  const news = checked.filter(
    ({ updatedAt, state }) => state !== "current" || Date.parse(updatedAt) > (changedAfter ?? 0),
  );
  return [
    {
      heading: "Pinned notes:",
      noun: "pinned note",
      lines: news.map((note, index) =>
        growingLine({ [(index < 4 ? 14 : 29) + index / 20]: 200, 44: 500, 86: isFull ? 2000 : 500 }, (size) =>
          renderNote(note, size),
        ),
      ),
      omitted: changedAfter === undefined ? pinned.length - checked.length : 0,
    },
  ];
}

import type { Project, Section } from "@lorepin/core-store";
import { growing } from "@lorepin/session-memory";
import { type Hurry, openNotebook, sayNote } from "@lorepin/session-memory/notes";
import { codeReader } from "@lorepin/summarizer/prints";

interface PinnedOptions {
  isFull: boolean;
  /** Only what a conversation that was resumed cannot know yet. */
  changedAfter?: number;
  onFault?(error: unknown): undefined;
  hurry?: Hurry;
}

/** Ranks are on the hand-off's scale: the first few come before the todos. */
export async function pinnedSection(
  project: Project,
  { isFull, changedAfter, onFault, hurry }: PinnedOptions,
): Promise<Section> {
  const book = await openNotebook(project, {
    reader: codeReader,
    onFault,
    hurry,
  });
  const pinned = book.notes.pinned();
  const checked = await book.check(pinned.slice(0, isFull ? 60 : 12));
  const news = checked.filter(
    ({ updatedAt, state }) => state !== "current" || Date.parse(updatedAt) > (changedAfter ?? 0),
  );
  return {
    heading: "Pinned notes:",
    noun: "pinned note",
    lines: news.map((note, index) =>
      growing({ [(index < 4 ? 14 : 29) + index / 20]: 200, 44: 500, 86: isFull ? 2000 : 500 }, (size) =>
        sayNote(note, size),
      ),
    ),
    omitted: changedAfter === undefined ? pinned.length - checked.length : 0,
  };
}

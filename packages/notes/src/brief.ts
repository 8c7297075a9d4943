import { type BriefScope, PRIORITY, type Project, type Section } from "@lorepin/core-store";
import { growingLine } from "@lorepin/core-store/internal";
import { openNotebook } from "./notebook.ts";
import { ruleSections } from "./rules/sections.ts";
import { renderNote } from "./wording.ts";

/** Returns the rules and the pinned notes. A resumed conversation gets only what has changed or is not current. */
export async function briefSections(project: Project, scope: BriefScope): Promise<Section[]> {
  const { isFull, changedAfter, onError, timeLimit } = scope;
  const rules = await ruleSections(project, scope);
  const notebook = await openNotebook(project, { onError, timeLimit });
  const pinned = notebook.notes.pinned();
  const checked = await notebook.check(pinned.slice(0, isFull ? 60 : 12));
  const news = checked.filter(
    ({ updatedAt, state }) => state !== "current" || Date.parse(updatedAt) > (changedAfter ?? 0),
  );
  return [
    ...rules,
    {
      heading: "Pinned notes:",
      noun: "pinned note",
      lines: news.map((note, index) =>
        growingLine(PRIORITY.pinnedNote(index, isFull), (size) => renderNote(note, size)),
      ),
      omitted: changedAfter === undefined ? pinned.length - checked.length : 0,
    },
  ];
}

import { type Context, explain, type Project } from "@lorepin/core-store";
import { openNotebook } from "@lorepin/notes";

const MAX_CHECKED = 200;
const CHECK_MS = 500;

export interface NoteCounts {
  total: number;
  /** The latest, as far as there was time. */
  checked: number;
  stale: number;
}

export async function countNotes({ warn }: Context, project: Project): Promise<NoteCounts> {
  const onError = (error: unknown): void => warn(explain(error));
  const book = await openNotebook(project, {
    onError,
    timeLimit: { deadline: Date.now() + CHECK_MS },
  });
  const { notes, total } = book.notes.latest(MAX_CHECKED);
  const checked = (await book.check(notes)).filter(({ anchors }) => !anchors.some((it) => it.isUnchecked));
  return { total, checked: checked.length, stale: checked.filter(({ state }) => state !== "current").length };
}

// Keeps answers that took git or many hand-offs to find, so that a start with nothing new needs neither.
import type { Store } from "@lorepin/core-store";
import { fileStamp } from "@lorepin/core-store/internal";

/** An answer, and the files that it depends on, each with its stamp from before the answer was worked out. */
export interface Watched<Answer> {
  answer: Answer;
  stamps: [file: string, stamp: string][];
}

export const stampsOf = (files: string[]): Watched<unknown>["stamps"] =>
  files.map((file) => [file, fileStamp(file)]);

/** Returns the last answer under `name` if the question is the same and none of its files has changed. */
export async function cachedAnswer<Answer>(
  store: Store,
  { name, question }: { name: string; question: string },
  find: () => Promise<Watched<Answer>>,
): Promise<Watched<Answer>> {
  const sql = "SELECT data FROM open_work_answers WHERE name = ? AND question = ?";
  const row = store.get<{ data: string }>(sql, name, question);
  const cached: Watched<Answer> | undefined = row && JSON.parse(row.data);
  if (cached?.stamps.every(([file, stamp]) => fileStamp(file) === stamp)) return cached;
  const found = await find();
  if (!store.isReadOnly)
    store.run(
      "INSERT OR REPLACE INTO open_work_answers VALUES (?, ?, ?)",
      name,
      question,
      JSON.stringify(found),
    );
  return found;
}

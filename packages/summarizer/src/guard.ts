// The read guard. It declines, and never swaps a result: a client that thinks a file was read lets it be overwritten.
import { clip, type Project, realPath, worktreePath } from "@lorepin/core-store";
import { readSource } from "./indexing/sources.ts";
import { withoutOptimisers } from "./optimisers.ts";
import { contentLines, headerLine } from "./outline/render.ts";
import { outlineSource } from "./outline/source.ts";
import { isLarge, purposeLines } from "./reading/description.ts";
import { Summaries } from "./summaries/store.ts";

const PARSE_MS = 1500;
const MAX_REASON = 9000;
/** With fewer there is nothing to choose from. */
const MIN_SYMBOLS = 3;

/**
 * Gives the reason to decline a whole-file read, or `undefined` to let it pass. `reader` is one conversation, or one
 * subagent of it, and is declined each file once.
 */
export async function guardRead(
  { location: { root }, store }: Project,
  reader: string,
  file: string,
): Promise<string | undefined> {
  const path = worktreePath(root, realPath(file));
  const source = path ? readSource(root, path) : "absent";
  if (typeof source === "string" || !isLarge(source)) return undefined;
  const summaries = new Summaries(store);
  if (store.get("SELECT 1 FROM declined_reads WHERE reader = ? AND path = ?", reader, source.path))
    return undefined;
  using _ = withoutOptimisers(source.text.length);
  const outline = await outlineSource(source.path, source.text, PARSE_MS);
  if (outline.symbols.length < MIN_SYMBOLS) return undefined;
  const lines = [
    "Lorepin's read guard: this file is large, so here is its outline instead. Read the lines you need with offset and limit, or repeat this Read to get it all.",
    headerLine(source.path, outline),
    ...purposeLines(outline.purpose, summaries.of(source.hash)),
    ...contentLines(outline, source.text.length),
  ];
  const reason = clip(lines.join("\n"), MAX_REASON);
  if (reason.length > source.text.length / 2) return undefined;
  // Only once this is saved may the read be declined, or the second would be too.
  const values = [reader, source.path, Date.now(), source.text.length, reason.length];
  return store.run("INSERT OR IGNORE INTO declined_reads VALUES (?, ?, ?, ?, ?)", ...values) > 0
    ? reason
    : undefined;
}

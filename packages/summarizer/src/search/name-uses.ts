import { plural, termsOf } from "@lorepin/core-store/internal";
import type { CodeMap } from "../code-map.ts";

/** Counting uses reads and resolves every file that has the name, which is too slow for a common one. */
const MAX_COUNTED_FILES = 40;

/** Says how often a defined name is used, and how to list the uses. `within` is where it is defined. */
export async function describeUses(map: CodeMap, name: string, within = ""): Promise<string> {
  const [term] = termsOf(name.slice(name.lastIndexOf(".") + 1));
  if (!term) return `refs ${name} lists its uses.`;
  const files = map.filesWith(map.db.postings(term).body.flatMap(({ contents }) => contents)).length;
  if (files > MAX_COUNTED_FILES)
    return `Used in up to ${plural(files, "file")}; refs ${name} lists the uses.`;
  const { findUses } = await import("../refs/find.ts");
  const { uses } = findUses(map, { name, path: within });
  if (uses.length === 0) return "No uses were found.";
  const possible = uses.filter(({ certain }) => !certain).length;
  const where = plural(new Set(uses.map(({ path }) => path)).size, "file");
  const doubt = possible > 0 ? ` (${possible} only possible)` : "";
  return `${plural(uses.length, "use")} in ${where}${doubt}; refs ${name} lists them.`;
}

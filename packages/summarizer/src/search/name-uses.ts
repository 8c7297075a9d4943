import { plural, termsOf } from "@lorepin/core-store/internal";
import type { CodeMap } from "../code-map.ts";
import { lastPart } from "../outline/outline.ts";
import { roleOf } from "../roles.ts";
import { countsByContent } from "./name-occurrences.ts";
import { sum } from "./scores.ts";

/** Counting uses resolves all code that has the name. Beyond this many words of it, the index gives an upper bound instead. */
const MAX_RESOLVED_WORDS = 200_000;

/** Says how often a defined name is used, and how to list the uses. `within` is where it is defined. */
export async function describeUses(map: CodeMap, name: string, within = ""): Promise<string> {
  const [term] = termsOf(lastPart(name));
  if (!term) return `refs ${name} lists its uses.`;
  const counts = countsByContent(map.db.postings(term).body);
  const files = map.filesWith(counts.keys()).filter(({ path }) => roleOf(path) !== "docs");
  if (sum(files.map(({ words }) => words)) > MAX_RESOLVED_WORDS) {
    const mentions = plural(sum(files.map(({ content }) => counts.get(content) ?? 0)), "mention");
    return `Up to ${mentions} in ${plural(files.length, "file")}; refs ${name} lists the uses.`;
  }
  const { findUses } = await import("../refs/find.ts");
  const { uses } = findUses(map, { name, path: within });
  if (uses.length === 0) return "No uses were found.";
  const possible = uses.filter(({ certain }) => !certain).length;
  const where = plural(new Set(uses.map(({ path }) => path)).size, "file");
  const doubt = possible > 0 ? ` (${possible} only possible)` : "";
  return `${plural(uses.length, "use")} in ${where}${doubt}; refs ${name} lists them.`;
}

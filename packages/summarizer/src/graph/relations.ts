import { posix } from "node:path";
import { DAY_MS, plural, searchWords, tally } from "@lorepin/core-store/internal";
import type { CodeMap } from "../code-map.ts";
import { type CoChange, findCoChanges } from "../history/commits.ts";
import { readSource } from "../indexing/sources.ts";
import { isMarkdown } from "../languages/registry.ts";
import { roleOf } from "../roles.ts";
import { findImporters } from "./importers.ts";
import { importGraph } from "./imports.ts";
import { uncheckedImporters } from "./unchecked.ts";

const RECENT_DAYS = 90;
/** A caller that asks about more files than this probably goes through them all, and the whole graph is then quicker. */
const MAX_LOOKUPS = 30;

/** How much can go wrong when the file is changed. */
export interface FileRisk {
  /** Only `read` gives "unknown", when it does not wait for the index. */
  level: "low" | "medium" | "high" | "unknown";
  reasons: string[];
}

/** The names in a Go file's code, other than those after a dot. */
function bareNames(root: string, path: string): Set<string> {
  const source = readSource(root, path);
  const code = typeof source === "string" ? "" : source.text.replace(/\/\/.*|"[^"\n]*"|\.\w+/g, " ");
  return new Set(searchWords(code));
}

/** Answers how files relate to each other, through imports and through shared commits. */
export class Relations {
  readonly #map: CodeMap;
  /** The importers of each file that was asked about. */
  readonly #found = new Map<string, string[]>();
  #graph: Map<string, string[]> | undefined;
  /** The Go files of the folder that was last asked about, with the names in each. */
  #package = new Map<string, { defines?: string[]; words: Set<string> }>();
  #recentCommits: Map<string, number> | undefined;

  constructor(map: CodeMap) {
    this.#map = map;
  }

  /** Lists the importers, source files first. A document that links to code does not count. */
  importersOf(path: string): string[] {
    if (!this.#map.isShown(path)) return [];
    const importers = this.#importers(path).filter((other) => isMarkdown(path) || !isMarkdown(other));
    const all = [...new Set([...this.#usersInPackage(path), ...importers])].filter((it) =>
      this.#map.isShown(it),
    );
    const { source = [], rest = [] } = Object.groupBy(all, (other) =>
      roleOf(other) === "source" ? "source" : "rest",
    );
    return [...source, ...rest];
  }

  coChangesOf(path: string): CoChange[] {
    const map = this.#map;
    return findCoChanges(map.commits, path).filter(
      (other) => map.db.file(other.path) && map.isShown(other.path),
    );
  }

  riskOf(path: string, sensitive: string[]): FileRisk {
    const since = Date.now() - RECENT_DAYS * DAY_MS;
    this.#recentCommits ??= tally(this.#map.commits.flatMap(({ at, paths }) => (at >= since ? paths : [])));
    const [importers, commits] = [this.importersOf(path).length, this.#recentCommits.get(path) ?? 0];
    const steps = (count: number): number => Number(count >= 3) + Number(count >= 10);
    const points = steps(importers) + steps(commits) + Math.min(2, sensitive.length);
    // Changing a document or a test cannot break other code.
    const isHarmless = ["docs", "test"].includes(roleOf(path));
    const noun = isMarkdown(path) ? "link" : "importer";
    const isUncertain = importers === 0 && !uncheckedImporters(this.#map, path).next().done;
    return {
      level: isHarmless || points === 0 ? "low" : points < 3 ? "medium" : "high",
      reasons: [
        isUncertain ? `no ${noun} found` : plural(importers, noun),
        ...(commits > 0 ? [`${plural(commits, "commit")} in ${RECENT_DAYS} days`] : []),
        ...sensitive,
      ],
    };
  }

  #importers(path: string): string[] {
    const map = this.#map;
    if (this.#found.size >= MAX_LOOKUPS) this.#graph ??= importGraph(map.db.links(), () => map.importPaths);
    if (this.#graph) return this.#graph.get(path)?.sort() ?? [];
    if (!this.#found.has(path)) this.#found.set(path, findImporters(map, path));
    return this.#found.get(path) ?? [];
  }

  /** Go's files use those of their own folder without importing them. */
  #usersInPackage(path: string): string[] {
    if (!path.endsWith(".go")) return [];
    if (!this.#package.has(path)) {
      const { db, root } = this.#map;
      const folder = posix.dirname(path);
      const own = [...db.links(folder)].filter(
        ([other]) => other.endsWith(".go") && posix.dirname(other) === folder,
      );
      this.#package = new Map(
        own.map(([other, { defines }]) => [other, { defines, words: bareNames(root, other) }]),
      );
    }
    const names =
      this.#package.get(path)?.defines?.filter((name) => name !== "init" && name !== "main") ?? [];
    return [...this.#package].flatMap(([other, { defines, words }]) =>
      names.some((name) => words.has(name) && !defines?.includes(name)) ? other : [],
    );
  }
}

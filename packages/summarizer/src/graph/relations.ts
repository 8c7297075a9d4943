import { posix } from "node:path";
import { DAY_MS, plural, searchWords, tally } from "@lorepin/core-store/internal";
import type { CodeMap } from "../code-map.ts";
import { type CoChange, findCoChanges } from "../history/commits.ts";
import type { FileLinks } from "../indexing/links.ts";
import { readSource } from "../indexing/sources.ts";
import { isMarkdown } from "../languages/registry.ts";
import { roleOf } from "../roles.ts";
import { importGraph } from "./imports.ts";
import { uncheckedImporters } from "./unchecked.ts";

const RECENT_DAYS = 90;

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
  readonly #importers: Map<string, string[]>;
  readonly #links: Map<string, FileLinks>;
  /** Caches the names in each Go file of the folder that was last queried. */
  #words = new Map<string, Set<string>>();
  readonly #recentCommits: Map<string, number>;

  constructor(map: CodeMap) {
    const since = Date.now() - RECENT_DAYS * DAY_MS;
    this.#map = map;
    this.#links = map.links();
    this.#importers = importGraph(map.root, this.#links);
    this.#recentCommits = tally(map.commits.flatMap(({ at, paths }) => (at >= since ? paths : [])));
  }

  /** Lists the importers, source files first. A document that links to code does not count. */
  importersOf(path: string): string[] {
    const importers = (this.#importers.get(path) ?? []).filter(
      (other) => isMarkdown(path) || !isMarkdown(other),
    );
    const all = [...new Set([...this.#usersInPackage(path), ...importers])];
    const { source = [], rest = [] } = Object.groupBy(all, (other) =>
      roleOf(other) === "source" ? "source" : "rest",
    );
    return [...source, ...rest];
  }

  coChangesOf(path: string): CoChange[] {
    const present = new Set(this.#map.refresh.rows.map((row) => row.path));
    return findCoChanges(this.#map.commits, path).filter((other) => present.has(other.path));
  }

  riskOf(path: string, sensitive: string[]): FileRisk {
    const [importers, commits] = [this.importersOf(path).length, this.#recentCommits.get(path) ?? 0];
    const steps = (count: number): number => Number(count >= 3) + Number(count >= 10);
    const points = steps(importers) + steps(commits) + Math.min(2, sensitive.length);
    // Changing a document or a test cannot break other code.
    const isHarmless = ["docs", "test"].includes(roleOf(path));
    const noun = isMarkdown(path) ? "link" : "importer";
    const isUncertain = importers === 0 && uncheckedImporters(this.#map, path).length > 0;
    return {
      level: isHarmless || points === 0 ? "low" : points < 3 ? "medium" : "high",
      reasons: [
        isUncertain ? `no ${noun} found` : plural(importers, noun),
        ...(commits > 0 ? [`${plural(commits, "commit")} in ${RECENT_DAYS} days`] : []),
        ...sensitive,
      ],
    };
  }

  /** Go's files use those of their own folder without importing them. */
  #usersInPackage(path: string): string[] {
    const { language, defines = [] } = this.#links.get(path) ?? {};
    if (language !== "go") return [];
    if (!this.#words.has(path)) {
      const folder = posix.dirname(path);
      const own = [...this.#links].filter(
        ([other, links]) => links.language === "go" && posix.dirname(other) === folder,
      );
      this.#words = new Map(own.map(([other]) => [other, bareNames(this.#map.root, other)]));
    }
    const names = defines.filter((name) => name !== "init" && name !== "main");
    const uses = (other: string): boolean =>
      names.some(
        (name) => this.#words.get(other)?.has(name) && !this.#links.get(other)?.defines?.includes(name),
      );
    return [...this.#words.keys()].filter(uses);
  }
}

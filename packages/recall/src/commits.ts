// The repository's commits, as items to find.

import { type Project, redact } from "@lorepin/core-store";
import {
  clip,
  countTombstones,
  digest,
  isForgotten,
  isTeamNote,
  madeWhilePaused,
} from "@lorepin/core-store/internal";
import { type Item, itemOf, type Shelf } from "./item.ts";

const MAX_COMMITS = 10_000;
const MAX_FILES = 200;
const ID_LENGTH = 10;

/** The branch that a commit was made on, if that was in this clone. */
function branchesOf({ store }: Project, shas: string[]): Map<string, string> {
  const sql =
    "SELECT substr(id, 8) AS sha, branch FROM events WHERE id IN (SELECT 'commit:' || value FROM json_each(?)) AND branch NOTNULL";
  return new Map(
    store
      .all<{ sha: string; branch: string }>(sql, JSON.stringify(shas))
      .map(({ sha, branch }) => [sha, branch]),
  );
}

/** `sources` has, by commit, a branch that holds it. */
async function commitItems(project: Project, sources: Map<string, string>): Promise<Map<string, Item>> {
  if (sources.size === 0) return new Map();
  const { git } = project;
  const options = [
    "-z",
    "--no-walk",
    "--root",
    "--no-color",
    "--no-renames",
    "--name-only",
    "--format=%x01%H %at %ct%x00%B",
    "--stdin",
  ];
  const output = await git(["log", ...options, "--"], { input: `${[...sources.keys()].join("\n")}\n` });
  const [wasPaused, branches] = [madeWhilePaused(project.store), branchesOf(project, [...sources.keys()])];
  const items = `\0${output}`
    .split("\0\u0001")
    .slice(1)
    .flatMap((record): [string, Item][] => {
      const [head = "", message = "", ...paths] = record.split("\0");
      const [sha = "", ...seconds] = head.split(" ");
      const times = seconds.map((it) => Number(it) * 1000);
      if (!branches.has(sha) && times.some((at) => wasPaused(at, 999))) return [];
      const text = clip(redact(message.slice(0, 20_000)).trim(), 4000);
      const files = paths
        .slice(0, MAX_FILES)
        .map((path) => path.replace(/^\n/, ""))
        .filter((path) => path !== "" && !isTeamNote(path));
      const branch = branches.get(sha) ?? sources.get(sha) ?? null;
      return [
        [
          sha,
          itemOf({ id: sha.slice(0, ID_LENGTH), kind: "commit", text, at: times[0] ?? 0, branch, files }),
        ],
      ];
    });
  return new Map(items);
}

/** The newest that any local branch or this worktree has. `tips` changes whenever one of those moves. */
export function commitShelf(project: Project, tips: string): Shelf {
  const forgotten = countTombstones(project.store, "event");
  const read: Shelf["read"] = async (known) => {
    const list = [
      "log",
      "--no-merges",
      "--source",
      "--format=%H %S",
      `--max-count=${MAX_COMMITS}`,
      "--ignore-missing",
    ];
    const [output, own] = await Promise.all([
      project.git([...list, "HEAD", "--branches", "--"]),
      project.branch(),
    ]);
    const commits = Array.from(output.matchAll(/^(\w+) (.*)$/gm), ([, sha = "", source = ""]) => ({
      sha,
      source,
    }))
      .filter(({ sha }) => forgotten === 0 || !isForgotten(project.store, "event", `commit:${sha}`))
      .reverse();
    const fresh = commits.filter(({ sha }) => !known.has(sha.slice(0, ID_LENGTH)));
    const items = await commitItems(
      project,
      new Map(fresh.map(({ sha, source }) => [sha, source === "HEAD" ? (own ?? source) : source])),
    );
    return commits.flatMap(
      ({ sha }) => items.get(sha) ?? (known.has(sha.slice(0, ID_LENGTH)) ? sha.slice(0, ID_LENGTH) : []),
    );
  };
  return { name: "commits", stamp: digest(`${tips} ${forgotten}`), read };
}

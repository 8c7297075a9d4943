// Reads the repository's commits as items for the index.

import { type Project, redact } from "@lorepin/core-store";
import {
  clip,
  countTombstones,
  digest,
  isForgotten,
  isTeamFile,
  madeWhilePaused,
} from "@lorepin/core-store/internal";
import { refsFingerprint } from "@lorepin/git-tracker/internal";
import { type IndexSegment, itemOf, type RecallItem } from "./item.ts";

const MAX_COMMITS = 10_000;
const MAX_FILES = 200;

const idOf = (sha: string): string => sha.slice(0, 10);

/** Returns the branch that each commit was made on, for those made in this clone. */
function branchesOf({ store }: Project, shas: string[]): Map<string, string> {
  const sql =
    "SELECT substr(id, 8) AS sha, branch FROM events WHERE id IN (SELECT 'commit:' || value FROM json_each(?)) AND branch NOTNULL";
  const rows = store.all<{ sha: string; branch: string }>(sql, JSON.stringify(shas));
  return new Map(rows.map(({ sha, branch }) => [sha, branch]));
}

/** Reads commits, except those made during a pause. `sources` maps each commit to a branch that contains it. */
async function commitItems(project: Project, sources: Map<string, string>): Promise<Map<string, RecallItem>> {
  const [shas, items] = [[...sources.keys()], new Map<string, RecallItem>()];
  if (shas.length === 0) return items;
  const options = ["-z", "--no-walk", "--root", "--no-color", "--no-renames", "--name-only", "--stdin"];
  const output = await project.git(["log", ...options, "--format=%x01%H %at %ct%x00%B", "--"], {
    input: `${shas.join("\n")}\n`,
  });
  const [wasPaused, branches] = [madeWhilePaused(project.store), branchesOf(project, shas)];
  for (const record of `\0${output}`.split("\0\u0001").slice(1)) {
    const [head = "", message = "", ...paths] = record.split("\0");
    const [sha = "", ...seconds] = head.split(" ");
    const times = seconds.map((it) => Number(it) * 1000);
    if (!branches.has(sha) && times.some((at) => wasPaused(at, 999))) continue;
    const text = clip(redact(message.slice(0, 20_000)).trim(), 4000);
    const files = paths
      .slice(0, MAX_FILES)
      .map((path) => path.replace(/^\n/, ""))
      .filter((path) => path !== "" && !isTeamFile(path));
    const branch = branches.get(sha) ?? sources.get(sha) ?? null;
    items.set(sha, itemOf({ id: idOf(sha), kind: "commit", text, at: times[0] ?? 0, branch, files }));
  }
  return items;
}

/** The newest commits of all local branches and of this worktree. */
export function commitSegment(project: Project): IndexSegment {
  const tips = refsFingerprint(project.location.commonDir);
  const forgotten = countTombstones(project.store, "event");
  const read: IndexSegment["read"] = async (known) => {
    const list = ["log", "--no-merges", "--source", "--format=%H %S", "--ignore-missing"];
    const [output, own] = await Promise.all([
      project.git([...list, `--max-count=${MAX_COMMITS}`, "HEAD", "--branches", "--"]),
      project.branch(),
    ]);
    const commits = [...output.matchAll(/^(\w+) (.*)$/gm)]
      .map(([, sha = "", source = ""]) => ({ sha, source }))
      .filter(({ sha }) => forgotten === 0 || !isForgotten(project.store, "event", `commit:${sha}`))
      .reverse();
    const fresh = commits.filter(({ sha }) => !known.has(idOf(sha)));
    const items = await commitItems(
      project,
      new Map(fresh.map(({ sha, source }) => [sha, source === "HEAD" ? (own ?? source) : source])),
    );
    return commits.flatMap(({ sha }) => items.get(sha) ?? (known.has(idOf(sha)) ? idOf(sha) : []));
  };
  return { name: "commits", stamp: digest(`${tips} ${forgotten}`), read };
}

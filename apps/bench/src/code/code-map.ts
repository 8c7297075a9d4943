// The code map on released packages, through the built command line.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { CLI, type Folder, Sandbox } from "@lorepin/testkit";
import { withMeaning } from "../meaning.ts";
import { cpuSeconds, median } from "../measure.ts";
import { report } from "../report.ts";
import { fetchCorpora, readJsonLines } from "./corpora.ts";
import { outlines } from "./outlines.ts";
import { ranking } from "./ranking.ts";
import { type PastCommit, replay } from "./replay.ts";

const CACHE = join(import.meta.dirname, "../../.cache/corpora");
const ROUNDS = 7;

/** The baseline says how much CPU its own indexing took, without Node's start or its queries. */
function baselineSeconds(box: Folder, data: string): number {
  const { status, stderr } = box.run(process.execPath, [
    join(data, "bm25.mjs"),
    join(data, "queries.jsonl"),
    CACHE,
  ]);
  if (status !== 0) throw new Error(`The baseline failed: ${stderr}`);
  return stderr
    .trim()
    .split("\n")
    .reduce((sum, line) => sum + JSON.parse(line).indexCpuMs / 1000, 0);
}

function coldIndex(box: Folder, repos: Folder[], data: string): void {
  const rounds = Array.from({ length: ROUNDS }, () => {
    const baseline = baselineSeconds(box, data);
    const own = repos.reduce((sum, repo) => {
      rmSync(join(repo.path, ".git/lorepin"), { recursive: true, force: true });
      return sum + cpuSeconds(repo, [CLI, "index"]);
    }, 0);
    return { baseline, own, ratio: own / baseline };
  });
  const [own, baseline, value = Number.NaN] = (["own", "baseline", "ratio"] as const).map((key) =>
    median(rounds.map((it) => it[key])),
  );
  const ratios = rounds.map(({ ratio }) => ratio);
  const detail = `${own?.toFixed(1)} s beside ${baseline?.toFixed(2)} s; rounds from ${Math.min(...ratios).toFixed(1)} to ${Math.max(...ratios).toFixed(1)}`;
  report({ name: "Cold index, CPU beside plain BM25", value, unit: "x", digits: 1, atMost: 10, detail });
}

/** Makes a repository of each corpus, with its history. */
export function corpusRepos(box: Sandbox, data: string): Map<string, Folder> {
  const repos = new Map(fetchCorpora(data, CACHE).map(({ name }) => [name, box.folder(name)]));
  for (const [name, repo] of repos)
    replay(repo, join(CACHE, name), readJsonLines<PastCommit>(join(data, "history", `${name}.jsonl`)));
  return repos;
}

export async function codeMap(data: string): Promise<void> {
  using box = new Sandbox();
  const repos = corpusRepos(box, data);
  coldIndex(box, [...repos.values()], data);
  await outlines([...repos.values()]);
  ranking(box, repos, data);

  for (const repo of repos.values()) repo.lorepin("init", "--no-install", "--no-instructions");
  const env = withMeaning(box, [...repos.values()]);
  ranking(box, new Map(Array.from(repos, ([name, repo]) => [name, repo.with(env)])), data, "with meaning");

  console.error("Again, without their history.");
  const bare = new Map([...repos.keys()].map((name) => [name, box.folder(`bare/${name}`)]));
  for (const [name, repo] of bare) replay(repo, join(CACHE, name), []);
  ranking(box, bare, data, "without history");
}

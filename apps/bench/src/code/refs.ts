// How well `refs` agrees with real compilers, through the built command line.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Folder, Sandbox } from "@lorepin/testkit";
import { median } from "../measure.ts";
import { report } from "../report.ts";
import { groundTruth, REPOSITORIES } from "./truth/repositories.ts";
import { type Line, lineKey, type TrueSymbol, type Truth } from "./truth/sample.ts";

/** How many lines an answer had, how many of them were right, and how many the compiler found. */
interface Count {
  given: number;
  right: number;
  wanted: number;
}

interface Score extends Record<"all" | "certain" | "words", Count> {
  characters: number;
}

/** The lines that have the name as a whole word, as `rg -nw` finds them. */
function wordMatches(repo: Folder, name: string): Line[] {
  const output = repo.git("grep", "-I", "-n", "-z", "-w", "-F", "-e", name);
  return Array.from(output.matchAll(/^([^\0\n]+)\0(\d+)\0/gm), ([, path = "", line]) => ({
    path,
    line: Number(line),
  }));
}

function score(repo: Folder, { files }: Truth, { place, name, uses }: TrueSymbol): Score {
  const wanted = new Set(uses.map(lineKey));
  const count = (lines: Line[]): Count => {
    const given = new Set(lines.filter(({ path }) => files.includes(path)).map(lineKey));
    return {
      given: given.size,
      right: [...given].filter((key) => wanted.has(key)).length,
      wanted: wanted.size,
    };
  };
  // A symbol that `refs` does not know has found nothing, and is not left out.
  const { status, stdout, stderr } = repo.cli("refs", place, "--json");
  if (status !== 0) console.error(`refs ${place} failed: ${stderr.trim()}`);
  const found: (Line & { certain: boolean })[] = status === 0 ? JSON.parse(stdout) : [];
  const text = repo.cli("refs", place);
  return {
    all: count(found),
    certain: count(found.filter(({ certain }) => certain)),
    words: count(wordMatches(repo, name)),
    characters: text.stdout.length + text.stderr.length,
  };
}

/** The share pooled over uses, with the mean over symbols beside it. An empty answer has no precision. */
function share(counts: Count[], of: "given" | "wanted"): { value: number; digits: number; detail: string } {
  const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
  const [right, total] = [sum(counts.map((it) => it.right)), sum(counts.map((it) => it[of]))];
  const shares = counts.filter((it) => it[of] > 0).map((it) => it.right / it[of]);
  const mean = (sum(shares) / shares.length).toFixed(3);
  return {
    value: right / total,
    digits: 3,
    detail: `${right} of ${total} lines; mean of ${shares.length} symbols ${mean}`,
  };
}

function reportScores(label: string, scores: Score[]): void {
  const [all = [], certain = [], words = []] = (["all", "certain", "words"] as const).map((key) =>
    scores.map((it) => it[key]),
  );
  report({ name: `${label}: recall`, ...share(all, "wanted"), atLeast: 0.98 });
  report({ name: `${label}: precision`, ...share(all, "given") });
  report({ name: `${label}: precision of certain uses`, ...share(certain, "given"), atLeast: 0.97 });
  report({ name: `${label}: recall of certain uses`, ...share(certain, "wanted"), atLeast: 0.85 });
  report({ name: `${label}: precision of whole words`, ...share(words, "given") });
  const value = median(scores.map(({ characters }) => characters));
  report({ name: `${label}: median characters`, value, digits: 0, atMost: 699 });
}

/** `data` holds clones under the names in `REPOSITORIES`, and `only` chooses among them, with commas. */
export async function refs(
  data: string,
  { only, seed = "1" }: { only?: string; seed?: string },
): Promise<void> {
  using box = new Sandbox();
  const names = only?.split(",") ?? Object.keys(REPOSITORIES).filter((name) => existsSync(join(data, name)));
  if (names.length === 0)
    throw new Error(`${data} has no clone called ${Object.keys(REPOSITORIES).join(", ")}.`);
  const scores: Score[] = [];
  for (const name of names) {
    const truth = await groundTruth(name, join(data, name), seed);
    box.git("clone", "--quiet", "--shared", join(data, name), name);
    const repo = box.at(name);
    repo.lorepin("index");
    const dropped = truth.symbols.flatMap(({ inText }) => inText).length;
    console.log(
      `${name} at ${repo.git("rev-parse", "--short", "HEAD")}: ${dropped} references in comments and strings do not count.`,
    );
    const own = truth.symbols.map((symbol) => score(repo, truth, symbol));
    reportScores(name, own);
    scores.push(...own);
  }
  if (names.length > 1) reportScores("All", scores);
}

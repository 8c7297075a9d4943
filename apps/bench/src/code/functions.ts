// Checks a repository out at an earlier commit, and searches for the subjects of later commits that changed one or two functions.
import { globSync } from "node:fs";
import { dirname, join } from "node:path";
import type { CodeHit } from "@lorepin/summarizer";
import { CLI, type Folder, Sandbox } from "@lorepin/testkit";
import { median } from "../measure.ts";
import { report } from "../report.ts";
import { type FunctionTask, functionTasks } from "./functions-changed.ts";

/** The checkout is this many commits before the clone's HEAD, along first parents. */
const COMMITS_BACK = 400;
const FIRST_MATCHES = 5;
const TARGET = 0.6;

interface Outcome {
  /** The best rank of a match in a changed function. */
  rank: number;
  characters: number;
}

function outcomeOf(repo: Folder, { subject, functions }: FunctionTask): Outcome {
  const search = (...options: string[]): string => {
    const { status, stdout, stderr } = repo.run(process.execPath, [CLI, "search", ...options, "-"], {
      input: subject,
    });
    if (status !== 0) throw new Error(`The search for "${subject}" failed: ${stderr}`);
    return stdout;
  };
  const hits: CodeHit[] = JSON.parse(search("--json"));
  const ranks = hits.flatMap((hit) =>
    hit.matches
      .filter(({ line }) =>
        functions.some(({ path, start, end }) => path === hit.path && start <= line && line <= end),
      )
      .map(({ rank }) => rank),
  );
  return { rank: Math.min(...ranks), characters: search().length };
}

function reportOutcomes(name: string, outcomes: Outcome[], atLeast?: number): void {
  const share = (places: number): number =>
    outcomes.filter(({ rank }) => rank <= places).length / outcomes.length;
  const characters = median(outcomes.map((it) => it.characters));
  report({
    name: `Function in ${FIRST_MATCHES} matches, ${name} (${outcomes.length})`,
    value: share(FIRST_MATCHES),
    atLeast,
    detail: `first match right ${share(1).toFixed(2)}; median answer ${characters} characters`,
  });
}

export const clonesIn = (data: string): string[] => globSync("*/.git", { cwd: data }).map(dirname).sort();

/** Checks a copy of the clone out at an earlier commit. The later commits are the tasks. */
export async function earlierCheckout(
  box: Sandbox,
  data: string,
  name: string,
): Promise<{ repo: Folder; tasks: FunctionTask[] }> {
  box.git("clone", "--quiet", "--shared", "--no-checkout", join(data, name), `clones/${name}`);
  const repo = box.at(`clones/${name}`);
  const [tip, base] = [repo.git("rev-parse", "HEAD"), repo.git("rev-parse", `HEAD~${COMMITS_BACK}`)];
  repo.git("checkout", "--quiet", "--detach", base);
  return { repo, tasks: await functionTasks(repo, base, tip) };
}

/** `data` is a folder of clones, which are left as they are. */
export async function functions(data: string): Promise<void> {
  using box = new Sandbox();
  const all: Outcome[] = [];
  for (const name of clonesIn(data)) {
    const { repo, tasks } = await earlierCheckout(box, data, name);
    const outcomes = tasks.map((task) => outcomeOf(repo, task));
    reportOutcomes(name, outcomes);
    all.push(...outcomes);
  }
  reportOutcomes("all", all, TARGET);
}

// Asks `why` about each project's last commit, and scores the conversation that it names for each line.

import { execFileSync } from "node:child_process";
import { appendFileSync, writeFileSync } from "node:fs";
import { openLorepin } from "@lorepin/sdk";
import { Sandbox } from "@lorepin/testkit";
import { report } from "../report.ts";
import { shareOf } from "./figures.ts";
import { ReplayedMachine } from "./machine.ts";
import { survivingLines } from "./oracle/written-lines.ts";
import { type Git, type Project, readProjects } from "./projects.ts";
import { InferredReflog } from "./reflog.ts";
import type { ReplayOptions } from "./replay.ts";

type Verdict = "right" | "wrong" | "silent";

async function judgeProject(project: Project, out?: string): Promise<Verdict[]> {
  using box = new Sandbox();
  using machine = new ReplayedMachine(box, project, new InferredReflog(project));
  const repo = machine.moveToEnd();
  repo.lorepin("init", "--yes", "--no-instructions", "--no-install");
  const lorepin = await openLorepin({ cwd: repo.path, env: repo.env });
  const git: Git = (args) =>
    execFileSync("git", args, { cwd: repo.path, env: repo.env, maxBuffer: 2 ** 30 })
      .toString()
      .trimEnd();
  const verdicts: Verdict[] = [];
  for (const [path, written] of survivingLines(project, git)) {
    // A file that `why` refuses, as it does one that may hold keys, counts as no answer.
    const answer = await lorepin
      .run("why", { place: path, limit: 1000 })
      .catch((error) => console.error(`${path}: ${error}`));
    const lines = written.map(({ line, conversation }) => {
      const named = answer?.data.conversations.find((it) =>
        it.lines.some(({ start, end }) => start <= line && line <= end),
      )?.id;
      const verdict: Verdict = named === conversation ? "right" : named ? "wrong" : "silent";
      return { line, conversation, named, verdict };
    });
    verdicts.push(...lines.map(({ verdict }) => verdict));
    if (out)
      appendFileSync(out, `${JSON.stringify({ project: project.name, path, text: answer?.text, lines })}\n`);
  }
  return verdicts;
}

function reportVerdicts(name: string, verdicts: Verdict[], hasTargets: boolean): void {
  const share = (wanted: Verdict): number => shareOf(verdicts, (it) => it === wanted);
  const figure = { digits: 3, detail: `${verdicts.length} lines` };
  report({ ...figure, name: `${name}: right`, value: share("right"), ...(hasTargets && { atLeast: 0.9 }) });
  report({ ...figure, name: `${name}: wrong`, value: share("wrong"), ...(hasTargets && { atMost: 0.02 }) });
}

export async function why(data: string, { only, out }: ReplayOptions): Promise<void> {
  if (out) writeFileSync(out, "");
  const all: Verdict[][] = [];
  for (const project of readProjects(data, only)) {
    const verdicts = await judgeProject(project, out);
    reportVerdicts(`Why, in ${project.name}`, verdicts, false);
    all.push(verdicts);
  }
  reportVerdicts("Why", all.flat(), true);
}

// Asks `why` about each project's last commit, and scores the conversation that it names for each line.

import { execFileSync } from "node:child_process";
import { appendFileSync, writeFileSync } from "node:fs";
import { openLorepin } from "@lorepin/sdk";
import { Sandbox } from "@lorepin/testkit";
import { report } from "../report.ts";
import { shareOf } from "./figures.ts";
import { ReplayedMachine } from "./machine.ts";
import { survivingLines, writingCheck } from "./oracle/written-lines.ts";
import { type Git, type Project, readProjects } from "./projects.ts";
import { InferredReflog } from "./reflog.ts";
import type { ReplayOptions } from "./replay.ts";

type Verdict = "right" | "wrong" | "silent";

interface Judgement {
  verdicts: Verdict[];
  /** For each long line that `why` gives to a conversation, whether that conversation's edits hold its text. */
  confirmations: boolean[];
}

async function judgeProject(project: Project, out?: string): Promise<Judgement> {
  using box = new Sandbox();
  using machine = new ReplayedMachine(box, project, new InferredReflog(project));
  const repo = machine.moveToEnd();
  repo.lorepin("init", "--yes", "--no-instructions", "--no-install");
  const lorepin = await openLorepin({ cwd: repo.path, env: repo.env });
  const git: Git = (args) =>
    execFileSync("git", args, { cwd: repo.path, env: repo.env, maxBuffer: 2 ** 30 })
      .toString()
      .trimEnd();
  const { verdicts, confirmations }: Judgement = { verdicts: [], confirmations: [] };
  const hasWritten = writingCheck(project);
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
    const texts = repo.read(path).split("\n");
    for (const { id, lines: ranges } of answer?.data.conversations ?? [])
      for (const { start, end } of ranges)
        confirmations.push(...texts.slice(start - 1, end).flatMap((text) => hasWritten(id, text) ?? []));
    if (out)
      appendFileSync(out, `${JSON.stringify({ project: project.name, path, text: answer?.text, lines })}\n`);
  }
  return { verdicts, confirmations };
}

function reportVerdicts(name: string, judged: Judgement[]): void {
  const verdicts = judged.flatMap((it) => it.verdicts);
  const confirmations = judged.flatMap((it) => it.confirmations);
  const share = (wanted: Verdict): number => shareOf(verdicts, (it) => it === wanted);
  const figure = { digits: 3, detail: `${verdicts.length} lines` };
  report({ ...figure, name: `${name}: right`, value: share("right"), atLeast: 0.9 });
  report({ ...figure, name: `${name}: wrong`, value: share("wrong"), atMost: 0.02 });
  const value = shareOf(confirmations, (it) => !it);
  report({ digits: 3, detail: `${confirmations.length} lines`, name: `${name}: unconfirmed`, value });
}

export async function why(data: string, { only, out }: ReplayOptions): Promise<void> {
  if (out) writeFileSync(out, "");
  const all: Judgement[] = [];
  for (const project of readProjects(data, only)) {
    const judged = await judgeProject(project, out);
    reportVerdicts(`Why, in ${project.name}`, [judged]);
    all.push(judged);
  }
  reportVerdicts("Why", all);
}

// Replays real projects conversation by conversation, and scores what each would have been told.

import { appendFileSync, writeFileSync } from "node:fs";
import { CLI, type Folder, Sandbox } from "@lorepin/testkit";
import { type Figure, report } from "../report.ts";
import { type Figures, figuresOf, type Related, shareOf } from "./figures.ts";
import { ReplayedMachine } from "./machine.ts";
import { resultsOf } from "./oracle/results.ts";
import { toldFailures } from "./oracle/told.ts";
import { describe, failureLeftBehind, judge, type Verdict } from "./oracle/verdicts.ts";
import { type Conversation, type Project, readProjects } from "./projects.ts";
import { InferredReflog } from "./reflog.ts";

const MEANS: Record<keyof Figures, Omit<Figure, "value">> = {
  characters: { name: "Brief: characters", digits: 0, atMost: 2000 },
  cuts: { name: "Brief: cuts", atMost: 2.5 },
  lastFilesNamed: { name: "Brief: the last work's files named", atLeast: 0.85 },
  toldCharacters: { name: "Told: characters", digits: 0, atMost: 3000 },
  nextFilesNamed: { name: "Told: the next work's files named", atLeast: 0.7 },
  relatedFiles: { name: "Related: files, R@5" },
  precision: { name: "Related: precision", atLeast: 0.8 },
  found: { name: "Related: found", atLeast: 0.62 },
  namesUnrelated: { name: "Related: names one when none is related", atMost: 0.25 },
};

export interface ReplayOptions {
  /** Names of projects, with commas between. */
  only?: string;
  /** Take every nth start point. */
  every?: string;
  /** A JSONL file to write each start point to. */
  out?: string;
}

interface StartPoint {
  project: string;
  /** The conversation's place in its project, from 0. */
  k: number;
  conversation: string;
  brief: string;
  related: Related;
  figures: Figures;
  failures: (Verdict & { command: string })[];
  failureLeftBehind?: string;
}

export function askRelated(repo: Folder, prompt: string): Related {
  const { status, stdout, stderr } = repo.run(process.execPath, [CLI, "related", "--index", "--json", "-"], {
    input: prompt,
  });
  if (status !== 0) throw new Error(`lorepin related failed: ${stderr}`);
  return JSON.parse(stdout);
}

/** Moves the machine to the start of each conversation in turn, or of every nth. */
export function* startPoints(
  { conversations }: Project,
  machine: ReplayedMachine,
  every = "1",
): Generator<{ next: Conversation; repo: Folder }> {
  if (!/^[1-9]\d*$/.test(every)) throw new Error(`--every must be a whole number above 0, not ${every}.`);
  const starts = conversations
    .filter((it, k) => k > 0 && it.isStartPoint)
    .filter((_, n) => n % Number(every) === 0);
  for (const next of starts) {
    const repo = machine.moveTo(next);
    if (next === starts[0]) repo.lorepin("init", "--yes", "--no-instructions", "--no-install");
    yield { next, repo };
  }
}

function* replayProject(project: Project, every?: string): Generator<StartPoint> {
  using box = new Sandbox();
  const { conversations, git } = project;
  const reflog = new InferredReflog(project);
  using machine = new ReplayedMachine(box, project, reflog);
  const results = resultsOf(project, reflog.commitAtStart);
  for (const { next, repo } of startPoints(project, machine, every)) {
    const told = {
      brief: `${repo.lorepin("brief")}\n`,
      related: askRelated(repo, next.prompt),
    };
    const commit = reflog.commitAtStart.get(next) as string;
    const past = { results: results.filter(({ run }) => run.at < next.start), git, commit };
    const leftBehind = failureLeftBehind(conversations, next.start, past);
    yield {
      project: project.name,
      k: conversations.indexOf(next),
      conversation: next.id,
      ...told,
      figures: figuresOf(conversations, next, machine.trackedFiles(), told),
      failures: toldFailures(told.brief.replaceAll(repo.path, next.facts.cwd)).map((failure) => ({
        command: failure.command,
        ...judge(failure, past),
      })),
      failureLeftBehind: leftBehind && describe(leftBehind),
    };
  }
}

function reportFailures(points: StartPoint[]): void {
  const value = shareOf(points, ({ failures }) => failures.length > 0);
  report({ name: "Brief: reports a failure", value, atMost: 0.1, detail: `${points.length} start points` });
  const verdicts = points.flatMap(({ failures }) => failures.map(({ verdict }) => verdict));
  const count = (verdict: string): number => verdicts.filter((it) => it === verdict).length;
  report({
    name: "Told failures that are false",
    value: count("false") / Math.max(1, verdicts.length),
    digits: 3,
    atMost: 0.03,
    detail: `${count("true")} true, ${count("false")} false, ${count("unclear")} unclear`,
  });
  const broken = points.filter((point) => point.failureLeftBehind);
  report({
    name: "Failures missed",
    value: broken.filter(({ failures }) => failures.length === 0).length,
    digits: 0,
    detail: `of ${broken.length} start points right after one`,
  });
}

export function replay(data: string, { only, every, out }: ReplayOptions): void {
  if (out) writeFileSync(out, "");
  const points: StartPoint[] = [];
  for (const project of readProjects(data, only)) {
    console.error(`Replaying ${project.name}: ${project.conversations.length} conversations.`);
    for (const point of replayProject(project, every)) {
      points.push(point);
      if (out) appendFileSync(out, `${JSON.stringify(point)}\n`);
    }
  }
  for (const [key, figure] of Object.entries(MEANS)) {
    const values = points.flatMap(({ figures }) => figures[key as keyof Figures] ?? []);
    const value = values.reduce((sum, it) => sum + it, 0) / values.length;
    if (values.length > 0) report({ ...figure, value, detail: `${values.length} start points` });
  }
  reportFailures(points);
}

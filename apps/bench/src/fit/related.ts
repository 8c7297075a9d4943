// The two logistic regressions of related work, on the start points of the replay.
import { FILE_WEIGHTS, findRelated, likelyFiles, scoreWork, WORK_WEIGHTS } from "@lorepin/recall/internal";
import { openLorepin } from "@lorepin/sdk";
import { type Folder, Sandbox } from "@lorepin/testkit";
import { filesEdited, relatedWork } from "../replay/figures.ts";
import { ReplayedMachine } from "../replay/machine.ts";
import { type Project, readProjects } from "../replay/projects.ts";
import { InferredReflog } from "../replay/reflog.ts";
import { askRelated, type ReplayOptions, startPoints } from "../replay/replay.ts";
import { printFit } from "./cross-validation.ts";
import { bestScores, type Example, type Group, type Model } from "./model.ts";

type FileSignal = keyof typeof FILE_WEIGHTS;
type WorkSignal = keyof typeof WORK_WEIGHTS;
type Findings = Awaited<ReturnType<typeof findRelated>>;

/** What the product knew when a conversation began, and what the conversation went on to do. */
export interface StartPoint extends Pick<NonNullable<Findings>, "signals" | "weighed"> {
  edited: string[];
  /** The ids of the earlier conversations that edited one of those files. */
  related: string[];
}

export const FILE_ODDS: Model<FileSignal> = {
  title: "Files that a task changes: FILE_WEIGHTS in packages/recall/src/related/likelihood.ts",
  present: FILE_WEIGHTS,
  kind: "log odds",
};

const WORK_ODDS: Model<WorkSignal> = {
  title: "Work that shares a file with a task: WORK_WEIGHTS in packages/recall/src/related/likelihood.ts",
  present: WORK_WEIGHTS,
  kind: "log odds",
};

export function fileExample({ signals, weighed, edited }: StartPoint): Example<FileSignal> {
  return {
    right: new Set(edited.filter((path) => signals.indexOf.has(path))),
    scorer: () => (weights) =>
      new Map(
        Array.from(likelyFiles(signals, weighed, weights, Number.NEGATIVE_INFINITY))
          .filter(([path]) => signals.indexOf.has(path))
          .map(([path, { chance }]) => [path, Math.log(chance / (1 - chance))]),
      ),
  };
}

function workExample({ signals, weighed, related }: StartPoint): Example<WorkSignal> {
  const chances = likelyFiles(signals, weighed);
  return {
    right: new Set(related),
    scorer: () => (weights) =>
      bestScores(scoreWork(weighed, chances, weights).map(({ work, score }) => [work.session, score])),
  };
}

async function findIn(repo: Folder, prompt: string): Promise<Findings> {
  // The command reads the transcripts and builds the indexes, by the replay's clock.
  askRelated(repo, "");
  const project = (await openLorepin({ cwd: repo.path, env: repo.env })).openProject();
  try {
    return await findRelated(project, prompt, { indexMs: Number.POSITIVE_INFINITY });
  } finally {
    project.store.close();
  }
}

/** A conversation that edits nothing has no right answer, and one whose prompt has no topic gets no scores. */
async function replayed(project: Project, every?: string): Promise<StartPoint[]> {
  console.error(`Replaying ${project.name}: ${project.conversations.length} conversations.`);
  using box = new Sandbox();
  using machine = new ReplayedMachine(box, project, new InferredReflog(project));
  const points: StartPoint[] = [];
  for (const { next, repo } of startPoints(project, machine, every)) {
    const found = next.edits.length > 0 && (await findIn(repo, next.prompt));
    if (!found) continue;
    const related = relatedWork(project.conversations, next).map(({ id }) => id);
    points.push({ signals: found.signals, weighed: found.weighed, edited: filesEdited(next), related });
  }
  return points;
}

export async function fitRelated(data: string, { only, every }: ReplayOptions): Promise<void> {
  const projects = await Array.fromAsync(readProjects(data, only), (project) => replayed(project, every));
  const groupsOf = <Name extends string>(exampleOf: (point: StartPoint) => Example<Name>): Group<Name>[] =>
    projects.map((points) => (work) => work(points.map(exampleOf)));
  await printFit(FILE_ODDS, groupsOf(fileExample));
  await printFit(WORK_ODDS, groupsOf(workExample));
}

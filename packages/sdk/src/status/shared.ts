// What `status` says of hand-offs that were committed to branches.
import type { Project } from "@lorepin/core-store";
import { ago, type Layout } from "@lorepin/core-store/internal";
import {
  describeAuthor,
  type FinishedHandoff,
  findShared,
  finishedHandoffs,
} from "@lorepin/session-memory/internal";

const MAX_LINES = 4;
const REASONS = {
  merged: "its branch is merged",
  gone: "its branch is gone",
  stale: "it was shared on a trunk over two weeks ago",
};

export interface SharedStatus {
  /** This branch's hand-off, while it takes the place of the user's own work. */
  current: { file: string; title: string; author: string; at: string } | null;
  /** Why this branch's file cannot be read. */
  problem: string | null;
  /** The files that can be deleted. */
  finished: FinishedHandoff[];
}

export async function sharedStatus(project: Project, branch: string | null): Promise<SharedStatus> {
  const { shared, problem = null } = await findShared(project, branch);
  const current =
    shared?.told === "whole"
      ? {
          file: shared.file,
          title: shared.title,
          author: describeAuthor(shared),
          at: new Date(shared.at).toISOString(),
        }
      : null;
  return { current, problem, finished: await finishedHandoffs(project, branch) };
}

export function sharedRows({ current, problem, finished }: SharedStatus, layout: Layout): string[] {
  const more = finished.length - MAX_LINES;
  return layout.row("Shared", [
    ...(current ? layout.text(`Handed over by ${current.author}, ${ago(current.at)}`, 2, "dim") : []),
    ...(current ? layout.text(`“${current.title || current.file}”; \`lorepin handoff\` shows it.`, 3) : []),
    ...(problem ? layout.text(problem, 4, "yellow") : []),
    ...finished
      .slice(0, MAX_LINES)
      .flatMap(({ file, reason }) => layout.text(`${file} can be deleted: ${REASONS[reason]}.`, 4, "yellow")),
    ...(more > 0 ? layout.text(`So can ${more} more; \`lorepin status --json\` lists them.`, 2, "dim") : []),
  ]);
}

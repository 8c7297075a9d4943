import type { Project } from "@lorepin/core-store";
import { isPausedAt, pausesOf } from "@lorepin/core-store/internal";
import type { Automation } from "../config/shapes.ts";
import { occurrence, Runs } from "../runs.ts";
import { States } from "../states.ts";
import { lookAt, nextTime, type Schedule } from "./schedule.ts";

/** Unlike sleep, a pause is not made up for. */
function pastPauses({ store }: Project, schedule: Schedule, lookedAt: number): number {
  return pausesOf(store).reduce((from, pause) => {
    const next = pause.to !== null && pause.to > from ? nextTime(schedule, from) : null;
    return next !== null && isPausedAt([pause], next) ? (pause.to as number) - 1 : from;
  }, lookedAt);
}

/** Queues a run if its time has come. Gives when to look again. */
export function collectSchedule(
  project: Project,
  automation: Automation,
  schedule: Schedule,
  branch: string | null,
): number | null {
  const [states, runs, { id }] = [new States(project), new Runs(project.store), automation];
  return project.store.transaction(() => {
    const state = states.get(id);
    if (!state || state.paused) return null;
    const { due, lookedAt } = lookAt(schedule, pastPauses(project, schedule, state.lookedAt), Date.now());
    if (lookedAt !== state.lookedAt) states.advance(id, { lookedAt });
    // Behind a slow run, one that waits stands for all.
    if (due !== null && !runs.open(id, "queued"))
      runs.queue(
        automation,
        occurrence("schedule", `It is time (${schedule.cron})`, {
          branch,
          data: { due: new Date(due).toISOString() },
        }),
      );
    return nextTime(schedule, lookedAt);
  });
}

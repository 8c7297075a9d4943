import type { Project } from "@lorepin/core-store";
import { isPausedAt, pausesOf } from "@lorepin/core-store/internal";
import { type CronSchedule, checkSchedule, nextTime } from "../config/cron.ts";
import type { Automation } from "../config/shapes.ts";
import { RunQueue, triggerEvent } from "../runs.ts";
import { AutomationStates } from "../states.ts";

/** Skips the times that fell in a pause. Times that were missed while the machine slept are still due. */
export function skipPauses({ store }: Project, schedule: CronSchedule, lookedAt: number): number {
  return pausesOf(store).reduce((from, pause) => {
    const next = pause.to !== null && pause.to > from ? nextTime(schedule, from) : null;
    return next !== null && isPausedAt([pause], next) ? (pause.to as number) - 1 : from;
  }, lookedAt);
}

/** Queues a run if the schedule is due. Returns when to check again. */
export function collectSchedule(
  project: Project,
  automation: Automation,
  schedule: CronSchedule,
  branch: string | null,
): number {
  const [states, runs, { id }] = [new AutomationStates(project), new RunQueue(project.store), automation];
  return project.store.transaction(() => {
    const state = states.get(id);
    if (!state || state.paused) return Number.POSITIVE_INFINITY;
    const { due, lookedAt } = checkSchedule(
      schedule,
      skipPauses(project, schedule, state.lookedAt),
      Date.now(),
    );
    if (lookedAt !== state.lookedAt) states.advance(id, { lookedAt });
    // At most one run waits, so that a slow automation builds up no backlog.
    if (due !== null && !runs.oldest(id, "queued")) {
      const data = { due: new Date(due).toISOString() };
      runs.queue(automation, triggerEvent("schedule", `It is time (${schedule.cron})`, { branch, data }));
    }
    return nextTime(schedule, lookedAt) ?? Number.POSITIVE_INFINITY;
  });
}

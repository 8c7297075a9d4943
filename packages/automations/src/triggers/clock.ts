import type { Project } from "@lorepin/core-store";
import type { Automation } from "../config/shapes.ts";
import { occurrence, Runs } from "../runs.ts";
import { States } from "../states.ts";
import { lookAt, nextTime, type Schedule } from "./schedule.ts";

/** Queues a run if its time has come. Gives when to look again. */
export function collectSchedule(project: Project, automation: Automation, schedule: Schedule): number | null {
  const [states, runs, { id }] = [new States(project), new Runs(project.store), automation];
  return project.store.transaction(() => {
    const state = states.get(id);
    if (!state || state.paused) return null;
    const { due, lookedAt } = lookAt(schedule, state.lookedAt, Date.now());
    if (lookedAt !== state.lookedAt) states.advance(id, { lookedAt });
    // Behind a slow run, one that waits stands for all.
    if (due !== null && !runs.open(id, "queued"))
      runs.queue(
        automation,
        occurrence("schedule", `It is time (${schedule.cron})`, {
          data: { due: new Date(due).toISOString() },
        }),
      );
    return nextTime(schedule, lookedAt);
  });
}

import {
  type Context,
  currentPause,
  defineOperation,
  describePause,
  endPause,
  explain,
  type Pause,
  startPause,
} from "@lorepin/core-store";
import { describeClone } from "@lorepin/core-store/snapshots";
import * as z from "zod";
import { catchUpWithProgress } from "./brief/operations.ts";
import { timesOfUnread } from "./catch-up.ts";
import { loadWithheld, saveWithheld } from "./exchange/withheld.ts";

async function keepOutsideStore(context: Context): Promise<void> {
  const project = context.project();
  try {
    saveWithheld(project, await describeClone(project.location, project.git));
  } catch (error) {
    context.warn(`A new clone would not know of this pause. ${explain(error)}`);
  }
}

/** The times of all that was written during a pause. */
async function timesDuring(context: Context, { from }: Pause): Promise<number[]> {
  const project = context.project();
  // If the clock has been put back since, the pause began after the last thing that was recorded by the right one.
  const sql = `SELECT max(ifnull((SELECT max(at) FROM entries WHERE at < ?1), 0),
    ifnull((SELECT max(at) FROM events WHERE at < ?1), 0)) AS at`;
  const start = from <= Date.now() ? from : (project.store.get<{ at: number }>(sql, Date.now())?.at ?? 0);
  // Git's times are in whole seconds.
  return (await timesOfUnread(project)).filter((at) => at >= start || (at % 1000 === 0 && at + 999 >= start));
}

export const pause = defineOperation({
  name: "pause",
  summary: "Stop recording in this project; what happens meanwhile is never taken in",
  effect: "write",
  worksPaused: true,
  input: z.object({
    reason: z.string().trim().min(1).max(200).optional().describe("Why, for when a write is refused"),
  }),
  positional: ["reason..."],
  tool: {
    name: "pause",
    description: "Stop recording in this project until resume is called, when the user asks for that.",
  },
  async run(context, { reason }) {
    const project = context.project();
    // Nothing is read during a pause, so this is the last chance for a while. The pause begins even if it fails.
    await catchUpWithProgress(context, project).catch((error) => context.warn(explain(error)));
    const branch = await project.branch();
    const changed = project.store.transaction(() => {
      const isNew = startPause(project.store, reason);
      if (isNew)
        project.events.append({ type: "pause", message: reason ?? "Paused", branch, source: "lorepin" });
      return isNew;
    });
    await keepOutsideStore(context);
    return { paused: true, changed, pause: currentPause(project.store) as Pause };
  },
  render: ({ changed, pause }) =>
    changed
      ? "Lorepin is paused in this project. What happens until `lorepin resume` is never recorded."
      : `Lorepin has been ${describePause(pause)}.`,
});

export const resume = defineOperation({
  name: "resume",
  summary: "Record again after a pause",
  effect: "write",
  worksPaused: true,
  input: z.object({}),
  tool: {
    name: "resume",
    description: "Record again after a pause. Call it only when the user asks for that.",
  },
  async run(context) {
    const project = context.project();
    await loadWithheld(project);
    const current = currentPause(project.store);
    if (!current) return { paused: false, changed: false };
    await endPause(project.store, await timesDuring(context, current));
    const branch = await project.branch();
    project.events.append({ type: "resume", message: "Resumed", branch, source: "lorepin" });
    await keepOutsideStore(context);
    return { paused: false, changed: true };
  },
  render: ({ changed }) => (changed ? "Lorepin is recording again." : "Lorepin is not paused."),
});

import { type Context, defineOperation, explain, type Project } from "@lorepin/core-store";
import {
  catchUp,
  currentPause,
  describePause,
  endPause,
  loadWithheld,
  type Pause,
  shareResume,
  startPause,
  takeSnapshot,
  ZONE_ERROR_MS,
} from "@lorepin/core-store/internal";
import * as z from "zod";
import { timesOfUnread } from "../capture/catch-up.ts";

/** A snapshot holds the work up to the pause, and its folder tells a new clone of the pause itself. */
async function keepOutsideStore(
  context: Context,
  keep: (project: Project) => Promise<unknown>,
): Promise<void> {
  await keep(context.project()).catch((error) =>
    context.warn(`A new clone would not know of this pause. ${explain(error)}`),
  );
}

/** The times of all that was written during a pause. */
async function timesDuring(project: Project, { from }: Pause): Promise<number[]> {
  // The store that began the pause had read all before it, so what is unread is of the pause, even if a fast clock
  // dated its start. An imported event has a place below 1.
  const sql = `SELECT type FROM events WHERE source = 'lorepin' AND type IN ('pause', 'resume') AND seq > 0
    ORDER BY seq DESC`;
  const isOwn = project.store.get<{ type: string }>(sql)?.type === "pause";
  const start = from > Date.now() ? 0 : from - (isOwn ? ZONE_ERROR_MS : 0);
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
    await catchUp(context, "conversations").catch((error) => context.warn(explain(error)));
    const branch = await project.branch();
    const changed = project.store.transaction(() => {
      const isNew = startPause(project.store, reason);
      if (isNew)
        project.events.append({ type: "pause", message: reason ?? "Paused", branch, source: "lorepin" });
      return isNew;
    });
    await keepOutsideStore(context, (it) => takeSnapshot(it, "daily"));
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
    await endPause(project.store, await timesDuring(project, current));
    const branch = await project.branch();
    project.events.append({ type: "resume", message: "Resumed", branch, source: "lorepin" });
    await keepOutsideStore(context, (it) => shareResume(it, current));
    return { paused: false, changed: true };
  },
  render: ({ changed }) => (changed ? "Lorepin is recording again." : "Lorepin is not paused."),
});

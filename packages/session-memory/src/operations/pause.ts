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

/** A new clone learns of a pause from the snapshot folder, so the user is warned if that could not be written. */
const warnNotShared = (context: Context, error: unknown): void =>
  context.warn(`A new clone would not know of this pause. ${explain(error)}`);

/** Returns the times of everything that was written during a pause. */
async function timesDuring(project: Project, { from }: Pause): Promise<number[]> {
  // If this store began the pause, it had read everything before it. All that is unread then belongs to the pause,
  // even if a fast clock dated its start. Imported events have a `seq` below 1.
  const sql = `SELECT type FROM events WHERE source = 'lorepin' AND type IN ('pause', 'resume') AND seq > 0
    ORDER BY seq DESC`;
  const isOwn = project.store.get<{ type: string }>(sql)?.type === "pause";
  const start = from > Date.now() ? 0 : from - (isOwn ? ZONE_ERROR_MS : 0);
  // Git's times are in whole seconds.
  return (await timesOfUnread(project)).filter((at) => at >= start || (at % 1000 === 0 && at + 999 >= start));
}

export const pause = defineOperation({
  name: "pause",
  summary: "Stop recording in this project until you run `resume`",
  effect: "write",
  worksPaused: true,
  input: z.object({
    reason: z
      .string()
      .trim()
      .min(1)
      .max(200)
      .optional()
      .describe("The reason, which is shown to anyone who tries to save something"),
  }),
  positional: ["reason..."],
  tool: {
    name: "pause",
    description: "Stop recording in this project until resume is called. Call it only when the user asks.",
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
    await takeSnapshot(project, "daily").catch((error) => warnNotShared(context, error));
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
    description: "Start recording again after a pause. Call it only when the user asks.",
  },
  async run(context) {
    const project = context.project();
    await loadWithheld(project);
    const current = currentPause(project.store);
    if (!current) return { paused: false, changed: false };
    await endPause(project.store, await timesDuring(project, current));
    const branch = await project.branch();
    project.events.append({ type: "resume", message: "Resumed", branch, source: "lorepin" });
    await shareResume(project, current).catch((error) => warnNotShared(context, error));
    return { paused: false, changed: true };
  },
  render: ({ changed }) => (changed ? "Lorepin is recording again." : "Lorepin is not paused."),
});

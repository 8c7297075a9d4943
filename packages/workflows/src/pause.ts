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
import * as z from "zod";
import { catchUpWithProgress } from "./brief/operations.ts";
import { notePausesInSnapshots } from "./exchange/amend.ts";

function tellSnapshots({ project, warn }: Context): void {
  try {
    notePausesInSnapshots(project());
  } catch (error) {
    warn(`The snapshots do not know of this pause. ${explain(error)}`);
  }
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
    tellSnapshots(context);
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
    const changed = await endPause(project.store);
    if (changed)
      project.events.append({
        type: "resume",
        message: "Resumed",
        branch: await project.branch(),
        source: "lorepin",
      });
    tellSnapshots(context);
    return { paused: false, changed };
  },
  render: ({ changed }) => (changed ? "Lorepin is recording again." : "Lorepin is not paused."),
});

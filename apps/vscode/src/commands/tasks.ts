// Dispatched tasks. A row stands for one run, and each command acts on the run of its row.
import { plural } from "@lorepin/core-store/internal";
import { requireConsent } from "../engine.ts";
import { quoted, shorten } from "../text.ts";
import {
  announce,
  type EditorCommand,
  inProject,
  type ProjectCall,
  pageCommand,
  withProgress,
} from "./register.ts";

const apply = inProject(async (call) => {
  const { project, id, attempt } = call;
  const { title, run } = (await withProgress(project.run("dispatch show", { id, attempt }))).data;
  const name = `run ${run?.attempt} of ${quoted(title)}`;
  const doubts = [
    run?.outcome !== "done" && `It did not succeed${run?.reason ? `: ${shorten(run.reason)}` : "."}`,
    run?.leftOut.length && `Its diff lacks some of the agent's work: ${shorten(run.leftOut.join(", "))}.`,
  ].filter(Boolean);
  if (doubts.length > 0) await requireConsent(`Apply ${name}? ${doubts.join(" ")}`, "Apply Anyway");
  const files = run?.changes?.files ?? [];
  const unsaved = project.unsavedAmong(files).map(({ path }) => path);
  if (unsaved.length > 0) {
    const question = `You have unsaved edits in ${shorten(unsaved.join(", "))}. Save them, and merge ${name} with them?`;
    await requireConsent(question, "Save and Apply");
    await project.save(files);
  }
  const { data } = await withProgress(
    project.run("dispatch apply", { id, attempt, force: doubts.length > 0 }),
  );
  announce(
    call,
    `Applied ${name}: ${plural(data.written.length, "file")} changed, and nothing was committed.`,
  );
});

const discard = inProject(async (call) => {
  const { project, id, attempt } = call;
  const { title } = (await project.run("dispatch show", { id, attempt })).data;
  const name = `run ${attempt} of ${quoted(title)}`;
  await requireConsent(`Discard the changes of ${name}? It cannot be undone.`, "Discard");
  const { closed } = (await withProgress(project.run("dispatch discard", { id, attempt }))).data;
  const hasLanded = closed.some(({ review }) => review === "applied");
  announce(
    call,
    hasLanded ? `The changes of ${name} are in your files already, and stay.` : `Discarded ${name}.`,
  );
});

/** Only a task that had not started can be put back for free. */
const cancel = inProject(async (call) => {
  const { project, id } = call;
  const { title, status } = (await project.run("dispatch show", { id })).data;
  const isRunning = status === "running";
  if (isRunning) await requireConsent(`Stop ${quoted(title)}? A retry starts from the beginning.`, "Stop");
  await withProgress(project.run("dispatch cancel", { id }));
  announce(
    call,
    `Cancelled ${quoted(title)}.`,
    isRunning ? undefined : () => project.run("dispatch retry", { id, was: { status: "cancelled" } }),
  );
});

const retry = inProject(async (call) => {
  const { project, id } = call;
  const { title } = (await withProgress(project.run("dispatch retry", { id }))).data;
  announce(call, `Queued ${quoted(title)} again.`, () =>
    project.run("dispatch cancel", { id, was: { status: "pending" } }),
  );
});

const titleOf = ({ id, attempt }: ProjectCall): string => `task ${id}${attempt ? ` run ${attempt}` : ""}`;

export const TASK_COMMANDS: Record<string, EditorCommand> = {
  "task.show": pageCommand(titleOf, ({ project, id, attempt }) =>
    project.run("dispatch show", { id, attempt }),
  ),
  "task.diff": pageCommand(
    (call) => `${titleOf(call)}.diff`,
    ({ project, id, attempt }) => project.run("dispatch diff", { id, attempt }),
  ),
  "task.apply": apply,
  "task.discard": discard,
  "task.cancel": cancel,
  "task.retry": retry,
};

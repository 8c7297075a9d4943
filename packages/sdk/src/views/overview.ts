import { clientName } from "@lorepin/clients/internal";
import { defineOperation } from "@lorepin/core-store";
import { currentPause, runInContext } from "@lorepin/core-store/internal";
import { dispatchQueue, type Task } from "@lorepin/dispatch-engine";
import { snapshotIfDue } from "@lorepin/import-export/internal";
import { type CheckedNote, notes } from "@lorepin/notes";
import { describeAnchor, noteKindLabel, ruleOrigin } from "@lorepin/notes/internal";
import { readBranchTexts, readProfile, type Todo, TodoList } from "@lorepin/project-state";
import { todoMarks } from "@lorepin/project-state/internal";
import { sessionMemory } from "@lorepin/session-memory";
import { describeOpenParts, listOpenWork, type OpenWork } from "@lorepin/session-memory/internal";
import { codeReader } from "@lorepin/summarizer/internal";
import * as z from "zod";

const RECENT = 50;
const OPEN_PARTS_SIZE = 300;

/** A note as an editor shows it. */
export interface EditorNote extends Pick<CheckedNote, "id" | "text" | "why" | "answer" | "state"> {
  /** Such as "decision" or "open question". */
  kind: string;
  /** The conversation in which it was written. */
  session?: string;
  anchors: (Pick<CheckedNote["anchors"][number], "path" | "symbol" | "state" | "isDetected"> & {
    description: string;
  })[];
}

/** Everything that an editor shows of a project. */
export interface ProjectOverview {
  name: string;
  branch: string | null;
  focus: string | null;
  isPaused: boolean;
  todos: (Todo & { marks: string[] })[];
  notes: EditorNote[];
  conversations: {
    id: string;
    title: string;
    client: string;
    branch: string | null;
    endedAt: string | null;
  }[];
  hasOlderConversations: boolean;
  /** `parts` says what is open. */
  openWork: (Pick<OpenWork, "id" | "goal" | "at"> & { parts: string })[];
  /** `files` are the instruction files that have the rule. */
  rules: { id: string; text: string; origin: string; session: string | null; files: string[] }[];
  tasks: (Pick<Task, "id" | "title" | "status" | "agent" | "attemptsToReview"> & {
    /** The number of its latest run. */
    attempt?: number;
  })[];
}

function toShownNote(note: CheckedNote): EditorNote {
  const { id, text, why, answer, state } = note;
  // The note is filed under its first anchor: one that somebody chose, and of those one that makes it stale.
  const anchors = note.anchors
    .toSorted(
      (a, b) =>
        Number(a.isDetected ?? 0) - Number(b.isDetected ?? 0) ||
        Number(b.state === state) - Number(a.state === state),
    )
    .map((it) => ({ ...it, description: describeAnchor(it) }));
  return { id, text, why, answer, state, kind: noteKindLabel(note), session: note.origin.session, anchors };
}

export const overview = defineOperation({
  name: "overview",
  summary: "Return all that an editor shows of a project",
  effect: "read",
  input: z.object({}),
  async run(context): Promise<ProjectOverview> {
    const project = context.project();
    const listConversations = await sessionMemory.operations["conversations list"]();
    const { data: conversations } = await runInContext(listConversations, { limit: RECENT + 1 }, context);
    const { data: rules } = await runInContext(await notes.operations["rules list"](), {}, context);
    const { work } = await listOpenWork(project);
    const listTasks = await dispatchQueue.operations["dispatch list"]();
    const { data: tasks } = await runInContext(listTasks, { limit: RECENT }, context);
    const { data: allNotes } = await runInContext(await notes.operations["notes list"](), {}, context);
    await snapshotIfDue(project);
    const branch = await project.branch();
    return {
      name: readProfile(project).name,
      branch,
      focus: readBranchTexts(project, branch).focus?.text ?? null,
      isPaused: currentPause(project.store) !== undefined,
      todos: new TodoList(project.store)
        .list({ status: "open", branch })
        .map((todo) => ({ ...todo, marks: todoMarks(todo) })),
      notes: allNotes.map(toShownNote),
      conversations: conversations.slice(0, RECENT).map((it) => ({ ...it, client: clientName(it.client) })),
      hasOlderConversations: conversations.length > RECENT,
      openWork: work.map((it) => ({
        id: it.id,
        goal: it.goal,
        at: it.at,
        parts: describeOpenParts(it, OPEN_PARTS_SIZE),
      })),
      rules: rules.map((it) => ({ ...it, origin: ruleOrigin(it) })),
      tasks: tasks.map(({ id, title, status, agent, attemptsToReview, run }) => ({
        id,
        title,
        status,
        agent,
        attemptsToReview,
        attempt: run?.attempt,
      })),
    };
  },
  render: ({ name }) => name,
});

export const symbols = defineOperation({
  name: "symbols",
  summary: "List the symbols of a text, which need not be saved",
  effect: "read",
  input: z.object({ path: z.string(), text: z.string() }),
  run: (_context, { path, text }) => codeReader.symbolSpans(path, text),
  render: (spans) => spans.map(({ name, start, end }) => `${start}-${end} ${name}`).join("\n"),
});

import {
  type Context,
  currentPause,
  defineOperation,
  perform,
  readBranchTexts,
  readProfile,
  type Todo,
  TodoList,
  todoMarks,
} from "@lorepin/core-store";
import type { Task } from "@lorepin/dispatch-engine";
import { type CheckedNote, describeAnchor, kindOf } from "@lorepin/session-memory/notes";
import { spansOf } from "@lorepin/summarizer/prints";
import * as z from "zod";
import { type Conversation, timeline } from "../dashboard/timeline.ts";
import { snapshotIfDue } from "../exchange/daily.ts";
import * as load from "../load.ts";

const RECENT = 50;

export interface ShownNote extends Pick<CheckedNote, "id" | "text" | "why" | "answer" | "state"> {
  /** Such as "decision" or "open question". */
  kind: string;
  anchors: (Pick<CheckedNote["anchors"][number], "path" | "symbol" | "state"> & { description: string })[];
}

export interface Overview {
  name: string;
  branch: string | null;
  focus: string | null;
  isPaused: boolean;
  todos: (Todo & { marks: string[] })[];
  notes: ShownNote[];
  conversations: Conversation[];
  tasks: (Pick<Task, "id" | "title" | "status" | "agent"> & {
    /** The latest run whose changes wait for a review. */
    attemptToReview: number | null;
  })[];
}

const dataOf = async <Data>(context: Context, operation: load.Load, input = {}): Promise<Data> =>
  (await perform(await operation(), input, context)).data as Data;

function shown(note: CheckedNote): ShownNote {
  const { id, text, why, answer, state } = note;
  // What makes it stale is what the user has to look at.
  const anchors = note.anchors
    .toSorted((a, b) => Number(b.state === state) - Number(a.state === state))
    .map((it) => ({
      path: it.path,
      symbol: it.symbol,
      state: it.state,
      description: describeAnchor(it),
    }));
  return { id, text, why, answer, state, kind: kindOf(note), anchors };
}

export const overview = defineOperation({
  name: "overview",
  summary: "Give all that an editor shows of a project",
  effect: "read",
  input: z.object({}),
  async run(context): Promise<Overview> {
    const project = context.project();
    const { data: moments } = await perform(timeline, { kind: "sessions", limit: RECENT }, context);
    const tasks = await dataOf<Task[]>(context, load.queue("list"), { limit: RECENT });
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
      notes: (await dataOf<CheckedNote[]>(context, load.notes("list"))).map(shown),
      conversations: moments.filter((it) => it.kind === "conversation"),
      tasks: tasks.map(({ id, title, status, agent, attemptsToReview }) => ({
        id,
        title,
        status,
        agent,
        attemptToReview: status === "running" ? null : (attemptsToReview.at(-1) ?? null),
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
  run: (_context, { path, text }) => spansOf(path, text),
  render: (spans) => spans.map(({ name, start, end }) => `${start}-${end} ${name}`).join("\n"),
});

// What the brief says of the state that people and agents keep by hand. Ranks are on the hand-off's scale, lowest
// first: the goodbye and the focus come before all of it, todos after its files, and long notes last.
import {
  ago,
  clip,
  describePause,
  line,
  localTime,
  type Pause,
  type Project,
  readBranchTexts,
  readProfile,
  type Section,
  type Todo,
  TodoList,
  todoMarks,
} from "@lorepin/core-store";
import { withoutExcludedComments } from "@lorepin/core-store/exclusions";
import { type Farewell, growing, inert, type Narration, quote } from "@lorepin/session-memory";
import { branchName } from "./sections.ts";

export function farewellSection(farewells: Farewell[], branch: string | null): Section {
  const lines = farewells.map(({ at, message, branch: own }, index) => {
    const lead = `Goodbye message${own === branch ? "" : ` from ${branchName(own)}`}, ${ago(at)}: `;
    return growing(
      { [1 + index * 12]: 300, [18 + index * 12]: 1000, 55: 4000 },
      (size) => lead + quote(clip(message, size)),
    );
  });
  return { noun: "goodbye message", lines };
}

/** `workedAt` is when the hand-off's conversation ended: a pause since then may hide newer work. */
export function pauseSection(pauses: Pause[], workedAt = Number.POSITIVE_INFINITY): Section {
  const last = pauses.at(-1);
  if (last?.to === null) {
    const text = `Lorepin has been ${inert(describePause(last))}: nothing is recorded, and its writing tools refuse. Only the user should resume it.`;
    return { lines: [line(0, text)] };
  }
  if (!last || last.to < workedAt) return { lines: [] };
  return {
    lines: [
      line(
        15,
        `Nothing was recorded from ${localTime(last.from)} to ${localTime(last.to)}, at the user's wish.`,
      ),
    ],
  };
}

function todoLine(todo: Todo, index: number): Section["lines"][number] {
  // Every todo here is this branch's or the project's.
  const marks = clip(inert(todoMarks({ ...todo, branch: null }).join(", ")), 120);
  const rank = (index < 3 ? 19.5 : 32) + index / 10 + (todo.source === "suggested" ? 10 : 0);
  return growing(
    { [rank]: 140, 61: 600 },
    (size) => `${todo.id} ${quote(clip(todo.text, size))}${marks && ` (${marks})`}`,
  );
}

/** With `changedAfter`, only what a conversation that was resumed cannot know yet. */
export function stateSections(
  project: Project,
  branch: string | null,
  options: { isFull: boolean; changedAfter?: number },
): Section[] {
  const { isFull, changedAfter } = options;
  const isNews = (at: string): boolean => Date.parse(at) > (changedAfter ?? 0);
  const { focus, notes } = readBranchTexts(project, branch);
  const { stage, blockers } =
    changedAfter === undefined ? readProfile(project) : { stage: null, blockers: [] };
  const list = new TodoList(project.store);
  const query = { status: "open", branch } as const;
  const limit = isFull ? 100 : 5;
  const todos = withoutExcludedComments(list.list({ ...query, limit }), project.exclusions);
  const hasTodos = todos.some(({ updatedAt }) => isNews(updatedAt));
  const noteSizes = { 24: 240, 45: 700, 87: isFull ? 12_000 : 700 };
  return [
    {
      lines: [
        ...(focus && isNews(focus.at)
          ? [
              growing(
                { 9: 160, 28: 500 },
                (size) => `Focus, set ${ago(focus.at)}: ${quote(clip(focus.text, size))}`,
              ),
            ]
          : []),
        ...(stage ? [line(31, `Project stage: ${quote(stage)}`)] : []),
      ],
    },
    {
      heading: "The project is blocked by:",
      noun: "blocker",
      lines: blockers.map((it, index) => line(22 + index * 4, quote(it))),
    },
    {
      heading: "Todos, most urgent first:",
      noun: "todo",
      lines: hasTodos ? todos.map(todoLine) : [],
      omitted: hasTodos && todos.length === limit ? list.count(query) - limit : 0,
    },
    {
      noun: "branch note",
      lines:
        notes && isNews(notes.at)
          ? [
              growing(
                noteSizes,
                (size) => `Branch notes, saved ${ago(notes.at)}: ${quote(clip(notes.text, size))}`,
              ),
            ]
          : [],
    },
  ];
}

export function narrationSections({ narrative, modelFailure }: Narration): Section[] {
  if (!narrative)
    return modelFailure ? [{ lines: [line(20, `No model summary: ${clip(inert(modelFailure), 300)}`)] }] : [];
  const listed = (heading: string, noun: string, items: string[], rank: number): Section => ({
    heading,
    noun,
    lines: items.map((item, index) => line(rank + index * 2, quote(item))),
  });
  return [
    {
      lines: [
        growing(
          { 20.5: 400, 41: 1200 },
          (size) => `A model's summary of that work: ${quote(clip(narrative.summary, size))}`,
        ),
      ],
    },
    listed("Decisions, as that model saw them:", "decision", narrative.decisions, 25),
    listed("Open questions, as that model saw them:", "question", narrative.openQuestions, 26),
  ];
}

// How a todo, a note, a conversation and a task look in the side bar.
import { ago } from "@lorepin/core-store/internal";
import type { ProjectOverview, ShownNote } from "@lorepin/sdk/internal";
import { type MarkdownString, ThemeColor, ThemeIcon, type TreeItem } from "vscode";
import { brief, card } from "./text.ts";

/** `id` is that of the thing, and `opens` the command for a click on it. */
export type Row = Pick<TreeItem, "label" | "description" | "tooltip" | "iconPath" | "contextValue"> & {
  id: string;
  opens?: string;
};

const coloured = (icon: string, colour: string): ThemeIcon => new ThemeIcon(icon, new ThemeColor(colour));

const TODO_ICONS: Record<string, string> = { in_progress: "play-circle", blocked: "circle-slash" };

const todoRow = ({ id, text, marks, status, source, priority }: ProjectOverview["todos"][number]): Row => {
  const icon = TODO_ICONS[status] ?? (source === "suggested" ? "lightbulb" : "circle-large-outline");
  return {
    id,
    label: brief(text),
    description: marks.join(", "),
    tooltip: card("Todo", [text, marks.join(", ")]),
    iconPath:
      priority === "high" || priority === "critical"
        ? coloured(icon, "list.errorForeground")
        : new ThemeIcon(icon),
    contextValue: "todo",
  };
};

export const noteCard = ({ kind, state, text, why, answer, anchors }: ShownNote): MarkdownString =>
  card(`Lorepin: ${state === "current" ? "" : "stale "}${kind}`, [
    text,
    answer && `Answer: ${answer}`,
    why && `Why: ${why}`,
    ...anchors.map(({ description }) => description),
  ]);

function noteRow(note: ShownNote): Row {
  const { id, text, state, kind, anchors } = note;
  const place = anchors[0] && (anchors[0].symbol ?? anchors[0].path);
  return {
    id,
    label: brief(text),
    description: brief([state !== "current" && state, place ?? kind].filter(Boolean).join(", ")),
    tooltip: noteCard(note),
    iconPath:
      state === "current"
        ? new ThemeIcon(place ? "pinned" : "note")
        : coloured("warning", "list.warningForeground"),
    contextValue: `note ${state}`,
    opens: "lorepin.note.open",
  };
}

const conversationRow = ({
  id,
  goal,
  report,
  client,
  branch,
  at,
  failing,
}: ProjectOverview["conversations"][number]): Row => ({
  id,
  label: brief(goal ?? report ?? client),
  description: [client, ago(at), branch].filter(Boolean).join(", "),
  tooltip: card(client, [goal, report]),
  iconPath:
    failing.length > 0
      ? coloured("comment-discussion", "list.errorForeground")
      : new ThemeIcon("comment-discussion"),
  opens: "lorepin.session.show",
});

const TASK_ICONS = {
  pending: "clock",
  running: "sync~spin",
  completed: "pass",
  failed: "error",
  cancelled: "circle-slash",
};

const taskRow = ({ id, title, status, agent, attemptToReview }: ProjectOverview["tasks"][number]): Row => ({
  id,
  label: brief(title),
  description: `${status}${attemptToReview ? ", to review" : ""}`,
  tooltip: card(`Task for ${agent}`, [title]),
  iconPath: attemptToReview
    ? coloured("git-pull-request", "list.highlightForeground")
    : new ThemeIcon(TASK_ICONS[status]),
  contextValue: `task ${attemptToReview ? "review" : status}`,
  opens: "lorepin.task.show",
});

const staleFirst = (a: ShownNote, b: ShownNote): number =>
  Number(a.state === "current") - Number(b.state === "current");

export const ROWS: Record<string, (overview: ProjectOverview) => Row[]> = {
  todos: ({ todos }) => todos.map(todoRow),
  notes: ({ notes }) => notes.toSorted(staleFirst).map(noteRow),
  sessions: ({ conversations }) => conversations.map(conversationRow),
  dispatches: ({ tasks }) => tasks.map(taskRow),
};

// How a todo, a note, a conversation and a task look in the side bar.
import { ago } from "@lorepin/core-store/internal";
import type { EditorNote, ProjectOverview } from "@lorepin/sdk/internal";
import { type MarkdownString, ThemeColor, ThemeIcon, type TreeItem } from "vscode";
import { shorten, tooltipCard } from "./text.ts";

/** `id` is the item's own id, and `opens` the command that a click on it runs. */
export type SideBarRow = Pick<TreeItem, "label" | "description" | "tooltip" | "iconPath" | "contextValue"> & {
  id: string;
  opens?: string;
};

const iconOf = (name: string, colour: string | false): ThemeIcon =>
  new ThemeIcon(name, colour ? new ThemeColor(colour) : undefined);

const TODO_ICONS: Record<string, string> = { in_progress: "play-circle", blocked: "circle-slash" };

const todoRow = ({
  id,
  text,
  marks,
  status,
  source,
  priority,
}: ProjectOverview["todos"][number]): SideBarRow => {
  const icon = TODO_ICONS[status] ?? (source === "suggested" ? "lightbulb" : "circle-large-outline");
  return {
    id,
    label: shorten(text),
    description: marks.join(", "),
    tooltip: tooltipCard("Todo", [text, marks.join(", ")]),
    iconPath: iconOf(icon, (priority === "high" || priority === "critical") && "list.errorForeground"),
    contextValue: "todo",
  };
};

export const noteCard = ({ kind, state, text, why, answer, anchors }: EditorNote): MarkdownString =>
  tooltipCard(`Lorepin: ${state === "current" ? "" : "stale "}${kind}`, [
    text,
    answer && `Answer: ${answer}`,
    why && `Why: ${why}`,
    ...anchors.map(({ description }) => description),
  ]);

function noteRow(note: EditorNote): SideBarRow {
  const { id, text, state, kind, anchors } = note;
  const place = anchors[0] && (anchors[0].symbol ?? anchors[0].path);
  return {
    id,
    label: shorten(text),
    description: shorten([state !== "current" && state, place ?? kind].filter(Boolean).join(", ")),
    tooltip: noteCard(note),
    iconPath:
      state === "current"
        ? new ThemeIcon(place ? "pinned" : "note")
        : iconOf("warning", "list.warningForeground"),
    contextValue: `note ${state}`,
    opens: "lorepin.note.open",
  };
}

type ShownConversation = ProjectOverview["conversations"][number];

const conversationRow = ({
  id,
  goal,
  report,
  client,
  branch,
  at,
  failing,
}: ShownConversation): SideBarRow => ({
  id,
  label: shorten(goal ?? report ?? client),
  description: [client, ago(at), branch].filter(Boolean).join(", "),
  tooltip: tooltipCard(client, [goal, report]),
  iconPath: iconOf("comment-discussion", failing.length > 0 && "list.errorForeground"),
  opens: "lorepin.session.show",
});

const TASK_ICONS = {
  pending: "clock",
  running: "sync~spin",
  completed: "pass",
  failed: "error",
  cancelled: "circle-slash",
};

const taskRow = ({
  id,
  title,
  status,
  agent,
  attemptToReview,
}: ProjectOverview["tasks"][number]): SideBarRow => ({
  id,
  label: shorten(title),
  description: `${status}${attemptToReview ? ", to review" : ""}`,
  tooltip: tooltipCard(`Task for ${agent}`, [title]),
  iconPath: attemptToReview
    ? iconOf("git-pull-request", "list.highlightForeground")
    : new ThemeIcon(TASK_ICONS[status]),
  contextValue: `task ${attemptToReview ? "review" : status}`,
  opens: "lorepin.task.show",
});

const staleFirst = (a: EditorNote, b: EditorNote): number =>
  Number(a.state === "current") - Number(b.state === "current");

export const ROWS: Record<string, (overview: ProjectOverview) => SideBarRow[]> = {
  todos: ({ todos }) => todos.map(todoRow),
  notes: ({ notes }) => notes.toSorted(staleFirst).map(noteRow),
  sessions: ({ conversations }) => conversations.map(conversationRow),
  dispatches: ({ tasks }) => tasks.map(taskRow),
};

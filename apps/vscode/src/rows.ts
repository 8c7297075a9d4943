// How a todo, a note, a conversation, a task, a rule and open work look in the side bar.
import { ago } from "@lorepin/core-store/internal";
import type { EditorNote, ProjectOverview } from "@lorepin/sdk/internal";
import { type MarkdownString, ThemeColor, ThemeIcon, type TreeItem } from "vscode";
import { shorten, tooltipCard } from "./text.ts";

/** `id` is the item's own id, and `opens` the command that a click on it runs. */
export type SideBarRow = Pick<TreeItem, "label" | "description" | "tooltip" | "iconPath" | "contextValue"> & {
  id: string;
  attempt?: number;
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
    iconPath: state === "current" ? new ThemeIcon("note") : iconOf("warning", "list.warningForeground"),
    contextValue: `note ${state}`,
    opens: "lorepin.note.open",
  };
}

const conversationRow = ({
  id,
  title,
  client,
  branch,
  endedAt,
}: ProjectOverview["conversations"][number]): SideBarRow => ({
  id,
  label: shorten(title),
  description: [client, endedAt && ago(endedAt), branch].filter(Boolean).join(", "),
  tooltip: tooltipCard(client, [title, id]),
  iconPath: new ThemeIcon("comment-discussion"),
  opens: "lorepin.conversation.show",
});

const OLDER_CONVERSATIONS: SideBarRow = {
  id: "",
  label: "Older conversations…",
  iconPath: new ThemeIcon("ellipsis"),
  opens: "lorepin.conversations",
};

const ruleRow = ({ id, text, origin, session, files }: ProjectOverview["rules"][number]): SideBarRow => ({
  id,
  label: shorten(text),
  description: files.length > 0 ? `in ${files.join(", ")}` : origin,
  tooltip: tooltipCard("Rule", [text, origin]),
  iconPath: new ThemeIcon("law"),
  contextValue: "rule",
  opens: session ? "lorepin.rule.open" : undefined,
});

const workRow = ({ id, goal, parts, at }: ProjectOverview["openWork"][number]): SideBarRow => ({
  id,
  label: shorten(goal ?? parts),
  description: shorten(`${parts} ${ago(at)}`),
  tooltip: tooltipCard("Open work", [goal, parts]),
  iconPath: new ThemeIcon("tools"),
  contextValue: "work",
  opens: "lorepin.conversation.show",
});

const TASK_ICONS = {
  pending: "clock",
  running: "sync~spin",
  completed: "pass",
  failed: "error",
  cancelled: "circle-slash",
};

/** The first row is the task with its latest run. Each earlier run that waits for a review has a row of its own. */
function taskRows({
  id,
  title,
  status,
  agent,
  attempt,
  attemptsToReview,
}: ProjectOverview["tasks"][number]): SideBarRow[] {
  const common = {
    id,
    label: shorten(title),
    tooltip: tooltipCard(`Task for ${agent}`, [title]),
    opens: "lorepin.task.show",
  };
  const toReview = iconOf("git-pull-request", "list.highlightForeground");
  // A task that is queued again has no run yet, so even its latest run is an earlier one.
  const own = status === "pending" ? undefined : attempt;
  const isToReview = own !== undefined && attemptsToReview.includes(own);
  const latest = {
    ...common,
    attempt: own,
    description: [own && own > 1 && `run ${own}`, status, isToReview && "to review"]
      .filter(Boolean)
      .join(", "),
    iconPath: isToReview ? toReview : new ThemeIcon(TASK_ICONS[status]),
    contextValue: `task ${status}${isToReview ? " review" : ""}`,
  };
  const earlier = attemptsToReview
    .filter((it) => it !== own)
    .toReversed()
    .map((it) => ({
      ...common,
      attempt: it,
      description: `run ${it}, to review`,
      iconPath: toReview,
      contextValue: "task earlier review",
    }));
  return [latest, ...earlier];
}

const staleFirst = (a: EditorNote, b: EditorNote): number =>
  Number(a.state === "current") - Number(b.state === "current");

export const ROWS: Record<string, (overview: ProjectOverview) => SideBarRow[]> = {
  todos: ({ todos }) => todos.map(todoRow),
  notes: ({ notes }) => notes.toSorted(staleFirst).map(noteRow),
  sessions: ({ conversations, hasOlderConversations }) => [
    ...conversations.map(conversationRow),
    ...(hasOlderConversations ? [OLDER_CONVERSATIONS] : []),
  ],
  openWork: ({ openWork }) => openWork.map(workRow),
  rules: ({ rules }) => rules.map(ruleRow),
  dispatches: ({ tasks }) => tasks.flatMap(taskRows),
};

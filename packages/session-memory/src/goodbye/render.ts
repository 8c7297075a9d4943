import { clientName } from "@lorepin/clients/internal";
import type { Style } from "@lorepin/core-store";
import { fitWidth, Layout, localTime, nameBranch, plural, shortSha } from "@lorepin/core-store/internal";
import { sourceTodoLine } from "@lorepin/git-tracker/internal";
import { narrationRows } from "../narrate/rows.ts";
import type { RecordedActivity, SessionRecord } from "../sessions/records.ts";

const MAX_ITEMS = 12;

const firstOf = (items: string[]): string[] =>
  items.length > MAX_ITEMS ? [...items.slice(0, MAX_ITEMS), `and ${items.length - MAX_ITEMS} more`] : items;

/** Returns one line for each thing that happened in a session record. */
export function describeActivity(activity: RecordedActivity): string[] {
  const { conversations, commits, files, otherBranches, finishedTodos, logged } = activity;
  return [
    ...conversations.flatMap(({ client, goal, report }) => [
      ...(goal ? [`${clientName(client)} was asked: “${goal}”`] : []),
      ...(report ? [`${goal ? "It" : clientName(client)} reported: “${report}”`] : []),
    ]),
    ...(files.length > 0 ? [`Edited ${firstOf(files).join(", ")}`] : []),
    ...firstOf(commits.map(({ sha, subject }) => `Committed ${shortSha(sha)} ${subject}`)),
    ...otherBranches.map(
      ({ branch, commits, files }) =>
        `On ${nameBranch(branch)}: ${[...firstOf(files), ...firstOf(commits).map((it) => `“${it}”`)].join(", ")}`,
    ),
    ...firstOf(finishedTodos.map(({ id, text }) => `Finished ${id} ${text}`)),
    ...logged.map(({ type, message }) => `Logged ${type}: ${message}`),
  ];
}

export function renderRecord(record: SessionRecord, style: Style): string {
  const layout = new Layout(style);
  const { id, at, branch, message, sourceTodos, suggestedTodos } = record;
  const list = (label: string, items: string[], otherwise?: string): string[] =>
    layout.row(
      label,
      items.length === 0 && otherwise ? layout.text(otherwise, 1, "dim") : layout.bullets(items, 8),
    );
  const title = `Session record ${id}, ${localTime(Date.parse(at))}, on ${nameBranch(branch)}`;
  return layout.page(
    [
      layout.paint("bold", fitWidth(title, layout.columns)),
      layout.paint("dim", "─".repeat(layout.columns)),
      ...layout.row("Message", message ? layout.text(message) : []),
    ],
    narrationRows(record, layout),
    list("Happened", describeActivity(record.happened), "Nothing was recorded."),
    list("Left open", record.unfinished, "Nothing."),
    list("Next", record.nextSteps),
    list("In source", [
      ...firstOf(sourceTodos.added.map((todo) => `Added ${sourceTodoLine(todo)}`)),
      ...firstOf(sourceTodos.resolved.map((todo) => `Resolved ${sourceTodoLine(todo)}`)),
    ]),
    layout.row("Suggested", [
      ...suggestedTodos.map((todo) => layout.line(`${layout.paint("dim", todo.id)}  `, todo.text, "")),
      ...(suggestedTodos.length > 0
        ? layout.text("Keep one with `lorepin todo promote <id>`, or dismiss it.", 2, "dim")
        : []),
    ]),
  );
}

export function recordLine(
  { id, at, branch, message, narrative, happened }: SessionRecord,
  { columns }: Style,
): string {
  const gist =
    message ||
    narrative?.summary ||
    happened.conversations.at(-1)?.goal ||
    plural(happened.commits.length, "commit");
  return `${id}  ${localTime(Date.parse(at))}  ${fitWidth(`${fitWidth(branch ?? "detached", 20)}: ${gist}`, Math.max(40, columns) - 28)}`;
}

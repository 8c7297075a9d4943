import { plural } from "@lorepin/core-store/internal";
import { Disposable, StatusBarAlignment, window } from "vscode";
import type { EditorProject } from "./project.ts";
import type { EditorProjects } from "./projects.ts";
import { inLabel, tooltipCard } from "./text.ts";

function summaryOf({ overview, error }: EditorProject): string {
  if (error || !overview) return "$(error) Lorepin";
  const { focus, todos, notes, isPaused } = overview;
  const stale = notes.filter(({ state }) => state !== "current").length;
  const parts = [
    focus && inLabel(focus, 40),
    plural(todos.length, "todo"),
    stale > 0 && plural(stale, "stale note"),
    isPaused && "paused",
  ];
  return `$(pinned) ${parts.filter(Boolean).join(" · ")}`;
}

/** Shows the project of the active file in the status bar. */
export function showStatusBar(projects: EditorProjects): Disposable {
  const item = window.createStatusBarItem("status", StatusBarAlignment.Left);
  item.name = "Lorepin";
  let project: EditorProject | undefined;
  function update(): void {
    project =
      projects.of(window.activeTextEditor?.document.uri) ??
      projects.all.find((it) => it === project) ??
      projects.all[0];
    if (!project) return void item.hide();
    const { name, overview, error } = project;
    item.text = summaryOf(project);
    item.tooltip = tooltipCard(`Lorepin: ${name}`, [
      error,
      overview?.focus,
      ...(overview?.todos.slice(0, 5).map(({ text }) => `○ ${text}`) ?? []),
    ]);
    item.command = { command: "lorepin.status", title: "Show Status", arguments: [{ root: project.root }] };
    item.show();
  }
  return Disposable.from(item, projects.onDidChange(update), window.onDidChangeActiveTextEditor(update));
}

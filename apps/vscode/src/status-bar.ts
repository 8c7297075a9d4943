import { basename } from "node:path";
import { plural } from "@lorepin/core-store/internal";
import { Disposable, StatusBarAlignment, window } from "vscode";
import type { EditorProject } from "./project.ts";
import type { EditorProjects } from "./projects.ts";
import { inLabel, tooltipCard } from "./text.ts";

function summaryOf({ label, overview, error }: EditorProject): string {
  if (error || !overview) return `$(error) ${inLabel(label, 40)}`;
  const { focus, todos, notes, isPaused } = overview;
  const stale = notes.filter(({ state }) => state !== "current").length;
  const parts = [
    inLabel(label, 40),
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
    const uri = window.activeTextEditor?.document.uri;
    project = projects.of(uri) ?? projects.all.find((it) => it === project) ?? projects.all[0];
    if (!project) return void item.hide();
    item.show();
    const other = projects.notSetUpOf(uri);
    if (other) {
      item.text = `$(pinned) ${inLabel(basename(other), 40)} · not set up`;
      item.tooltip = "Set up Lorepin";
      item.command = "lorepin.init";
      return;
    }
    const { label, overview, error } = project;
    item.text = summaryOf(project);
    item.tooltip = tooltipCard(`Lorepin: ${label}`, [
      error,
      overview?.focus,
      ...(overview?.todos.slice(0, 5).map(({ text }) => `○ ${text}`) ?? []),
    ]);
    item.command = { command: "lorepin.status", title: "Show Status", arguments: [{ root: project.root }] };
  }
  return Disposable.from(item, projects.onDidChange(update), window.onDidChangeActiveTextEditor(update));
}

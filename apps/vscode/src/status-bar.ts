import { plural } from "@lorepin/core-store/internal";
import { Disposable, StatusBarAlignment, window } from "vscode";
import type { Project } from "./project.ts";
import type { Projects } from "./projects.ts";
import { card, inLabel } from "./text.ts";

function summaryOf({ overview, fault }: Project): string {
  if (fault || !overview) return "$(error) Lorepin";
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

/** It follows the file at hand. */
export function showStatusBar(projects: Projects): Disposable {
  const item = window.createStatusBarItem("status", StatusBarAlignment.Left);
  item.name = "Lorepin";
  let project: Project | undefined;
  function update(): void {
    project =
      projects.of(window.activeTextEditor?.document.uri) ??
      projects.all.find((it) => it === project) ??
      projects.all[0];
    if (!project) return void item.hide();
    const { name, overview, fault } = project;
    item.text = summaryOf(project);
    item.tooltip = card(`Lorepin: ${name}`, [
      fault,
      overview?.focus,
      ...(overview?.todos.slice(0, 5).map(({ text }) => `○ ${text}`) ?? []),
    ]);
    item.command = { command: "lorepin.status", title: "Show Status", arguments: [{ root: project.root }] };
    item.show();
  }
  return Disposable.from(item, projects.onDidChange(update), window.onDidChangeActiveTextEditor(update));
}

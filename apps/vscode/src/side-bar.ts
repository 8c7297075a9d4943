import { Disposable, EventEmitter, ThemeIcon, type TreeItem, TreeItemCollapsibleState, window } from "vscode";
import type { CommandTarget } from "./commands/register.ts";
import type { EditorProjects } from "./projects.ts";
import { ROWS } from "./rows.ts";

/** The views are redrawn this often, so that "5 minutes ago" stays true. */
const CLOCK_MS = 60_000;

/** A context menu passes the node to its command, so a node is also a command's argument. */
type SideBarNode = CommandTarget & { item: TreeItem };

function nodesIn(projects: EditorProjects, view: string, parent: SideBarNode | undefined): SideBarNode[] {
  if (!parent && projects.hasSeveral)
    return projects.all.map(({ root, label }) => ({
      root,
      item: {
        id: root,
        label,
        tooltip: root,
        iconPath: new ThemeIcon("repo"),
        contextValue: "project",
        collapsibleState: TreeItemCollapsibleState.Expanded,
      },
    }));
  const project = parent ? projects.all.find(({ root }) => root === parent.root) : projects.all[0];
  if (!project) return [];
  const { root, overview, error, warnings } = project;
  const problem = (label: string): SideBarNode => ({
    root,
    item: { label, tooltip: label, iconPath: new ThemeIcon("error") },
  });
  if (error || !overview) return [problem(error ?? "")];
  const rows = (ROWS[view]?.(overview) ?? []).map(({ id, attempt, opens, ...row }) => {
    const target = { root, id, attempt };
    const command = opens ? { command: opens, title: "Open", arguments: [target] } : undefined;
    return { ...target, item: { ...row, id: JSON.stringify(target), command } };
  });
  return [...(view === "notes" ? warnings.map(problem) : []), ...rows];
}

export function showSideBar(projects: EditorProjects): Disposable {
  const changed = new EventEmitter<void>();
  const clock = setInterval(() => changed.fire(), CLOCK_MS);
  const views = Object.keys(ROWS).map((view) =>
    window.registerTreeDataProvider<SideBarNode>(`lorepin.${view}`, {
      onDidChangeTreeData: changed.event,
      getChildren: (parent) => nodesIn(projects, view, parent),
      getTreeItem: ({ item }) => item,
    }),
  );
  return Disposable.from(
    ...views,
    changed,
    projects.onDidChange(() => changed.fire()),
    new Disposable(() => clearInterval(clock)),
  );
}

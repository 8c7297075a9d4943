import {
  Disposable,
  EventEmitter,
  type MarkdownString,
  ThemeIcon,
  type TreeItem,
  TreeItemCollapsibleState,
  window,
} from "vscode";
import type { CommandTarget } from "./commands/register.ts";
import type { EditorProjects } from "./projects.ts";
import { ROWS } from "./rows.ts";

/** The views are checked this often, so that "5 minutes ago" stays true. */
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

/** A redraw loses a click that is under way, so a view is only redrawn if its own rows have changed. */
function showView(projects: EditorProjects, view: string): Disposable {
  const changed = new EventEmitter<void>();
  let drawn = "";
  function update(): void {
    const parents = [undefined, ...(projects.hasSeveral ? nodesIn(projects, view, undefined) : [])];
    const nodes = parents.flatMap((parent) => nodesIn(projects, view, parent));
    const now = JSON.stringify(
      nodes.map((it) => [it, (it.item.tooltip as MarkdownString | undefined)?.value]),
    );
    if (now !== drawn) changed.fire();
    drawn = now;
  }
  const clock = setInterval(update, CLOCK_MS);
  return Disposable.from(
    window.registerTreeDataProvider<SideBarNode>(`lorepin.${view}`, {
      onDidChangeTreeData: changed.event,
      getChildren: (parent) => nodesIn(projects, view, parent),
      getTreeItem: ({ item }) => item,
    }),
    changed,
    projects.onDidChange(update),
    new Disposable(() => clearInterval(clock)),
  );
}

export const showSideBar = (projects: EditorProjects): Disposable =>
  Disposable.from(...Object.keys(ROWS).map((view) => showView(projects, view)));

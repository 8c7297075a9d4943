import { Disposable, EventEmitter, ThemeIcon, type TreeItem, TreeItemCollapsibleState, window } from "vscode";
import type { Subject } from "./commands/register.ts";
import type { Projects } from "./projects.ts";
import { ROWS } from "./rows.ts";

/** Keeps "5 minutes ago" true. */
const CLOCK_MS = 60_000;

/** A menu hands its command the node. */
type Node = Subject & { item: TreeItem };

function nodesIn(projects: Projects, view: string, parent: Node | undefined): Node[] {
  if (!parent && projects.all.length > 1)
    return projects.all.map(({ root, name }) => ({
      root,
      item: {
        id: root,
        label: name,
        tooltip: root,
        iconPath: new ThemeIcon("repo"),
        collapsibleState: TreeItemCollapsibleState.Expanded,
      },
    }));
  const project = parent ? projects.all.find(({ root }) => root === parent.root) : projects.all[0];
  if (!project) return [];
  const { root, overview, fault, warnings } = project;
  const problem = (label: string): Node => ({
    root,
    item: { label, tooltip: label, iconPath: new ThemeIcon("error") },
  });
  if (fault || !overview) return [problem(fault ?? "")];
  const rows = (ROWS[view]?.(overview) ?? []).map(({ id, opens, ...row }) => {
    const command = opens ? { command: opens, title: "Open", arguments: [{ root, id }] } : undefined;
    return { root, id, item: { ...row, id: `${root} ${id}`, command } };
  });
  return [...(view === "notes" ? warnings.map(problem) : []), ...rows];
}

export function showSideBar(projects: Projects): Disposable {
  const changed = new EventEmitter<void>();
  const clock = setInterval(() => changed.fire(), CLOCK_MS);
  const views = Object.keys(ROWS).map((view) =>
    window.registerTreeDataProvider<Node>(`lorepin.${view}`, {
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

import type { JSX } from "preact";
import type { Route } from "../data/route.ts";
import type { IconName } from "../ui/icons.tsx";
import { AutomationsView } from "../views/automations.tsx";
import { BriefView } from "../views/brief.tsx";
import { DispatchesView } from "../views/dispatches.tsx";
import { NotesView } from "../views/notes.tsx";
import { ProjectsView } from "../views/projects.tsx";
import { SearchView } from "../views/search.tsx";
import { TimelineView } from "../views/timeline.tsx";
import { TodosView } from "../views/todos.tsx";
import { UsageView } from "../views/usage.tsx";

export interface View {
  name: IconName;
  title: string;
  Body(props: { route: Route }): JSX.Element;
}

export const ALL_PROJECTS: View = { name: "projects", title: "All projects", Body: ProjectsView };

/** The digit shortcuts follow this order. */
export const VIEWS: View[] = [
  { name: "brief", title: "Brief", Body: BriefView },
  { name: "timeline", title: "Timeline", Body: TimelineView },
  { name: "todos", title: "Todos", Body: TodosView },
  { name: "notes", title: "Notes", Body: NotesView },
  { name: "search", title: "Search", Body: SearchView },
  { name: "dispatches", title: "Dispatches", Body: DispatchesView },
  { name: "automations", title: "Automations", Body: AutomationsView },
  { name: "usage", title: "Usage", Body: UsageView },
  ALL_PROJECTS,
];

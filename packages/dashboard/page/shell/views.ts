import type { JSX } from "preact";
import type { Route } from "../data/route.ts";
import type { IconName } from "../ui/icons.tsx";
import { lazy } from "../ui/lazy.tsx";
import { BriefView } from "../views/brief.tsx";
import { ProjectsView } from "../views/projects.tsx";
import { SearchView } from "../views/search.tsx";
import { TimelineView } from "../views/timeline.tsx";
import { TodosView } from "../views/todos.tsx";

export interface View {
  name: IconName;
  title: string;
  /** The key that opens it. */
  key: string;
  Body(props: { route: Route }): JSX.Element;
}

const ConversationsView = lazy(async () => (await import("../views/conversations.tsx")).ConversationsView);
const NotesView = lazy(async () => (await import("../views/notes.tsx")).NotesView);
const DispatchesView = lazy(async () => (await import("../views/dispatches.tsx")).DispatchesView);
const AutomationsView = lazy(async () => (await import("../views/automations.tsx")).AutomationsView);
const UsageView = lazy(async () => (await import("../views/usage.tsx")).UsageView);

export const ALL_PROJECTS: View = { name: "projects", title: "All projects", key: "9", Body: ProjectsView };

/** Todos and Search come with the page, since people type into them right after pressing their key. */
export const VIEWS: View[] = [
  { name: "brief", title: "Brief", key: "1", Body: BriefView },
  { name: "timeline", title: "Timeline", key: "2", Body: TimelineView },
  { name: "conversations", title: "Conversations", key: "c", Body: ConversationsView },
  { name: "todos", title: "Todos", key: "3", Body: TodosView },
  { name: "notes", title: "Notes", key: "4", Body: NotesView },
  { name: "search", title: "Search", key: "5", Body: SearchView },
  { name: "dispatches", title: "Dispatches", key: "6", Body: DispatchesView },
  { name: "automations", title: "Automations", key: "7", Body: AutomationsView },
  { name: "usage", title: "Usage", key: "8", Body: UsageView },
  ALL_PROJECTS,
];

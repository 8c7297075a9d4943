import type { JSX } from "preact";
import type { Route } from "../data/route.ts";
import { Automations } from "../views/automations.tsx";
import { Brief } from "../views/brief.tsx";
import { Dispatches } from "../views/dispatches.tsx";
import { Notes } from "../views/notes.tsx";
import { Projects } from "../views/projects.tsx";
import { Search } from "../views/search.tsx";
import { Timeline } from "../views/timeline.tsx";
import { Todos } from "../views/todos.tsx";
import { Usage } from "../views/usage.tsx";
import type { IconName } from "./icons.tsx";

export interface View {
  name: IconName;
  title: string;
  Body(props: { route: Route }): JSX.Element;
}

export const ALL_PROJECTS: View = { name: "projects", title: "All projects", Body: Projects };

/** The digit keys go by this order. */
export const VIEWS: View[] = [
  { name: "brief", title: "Brief", Body: Brief },
  { name: "timeline", title: "Timeline", Body: Timeline },
  { name: "todos", title: "Todos", Body: Todos },
  { name: "notes", title: "Notes", Body: Notes },
  { name: "search", title: "Search", Body: Search },
  { name: "dispatches", title: "Dispatches", Body: Dispatches },
  { name: "automations", title: "Automations", Body: Automations },
  { name: "usage", title: "Usage", Body: Usage },
  ALL_PROJECTS,
];

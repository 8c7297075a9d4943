import { type Project, registerProject } from "@lorepin/core-store";
import { recordFault } from "./faults.ts";

/** Keeps the list of projects current in passing. An agent's sandbox may not let it, which must not stop the command. */
export function noteWhereabouts(project: Project): void {
  if (project.store.isReadOnly) return;
  try {
    registerProject(project);
  } catch (error) {
    recordFault(project.location, "project list", error);
  }
}

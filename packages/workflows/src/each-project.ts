import {
  type Context,
  type KnownProject,
  openProject,
  type Project,
  requireLocation,
} from "@lorepin/core-store";
import { SCHEMAS } from "./schemas.ts";

/** Works in one of the user's other projects. */
export async function inProject<T>(
  { env }: Context,
  { root }: KnownProject,
  work: (project: Project) => Promise<T>,
): Promise<T> {
  using project = openProject(requireLocation(root), { env, schemas: SCHEMAS });
  return await work(project);
}

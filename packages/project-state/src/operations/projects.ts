import { type Dirent, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Context, Location } from "@lorepin/core-store";
import { defineOperation, explain, locate, openProject, usageError } from "@lorepin/core-store";
import {
  clip,
  formatTable,
  homeFolder,
  isInitialized,
  oneLine,
  plural,
  requireFolder,
  SKIPPED_FOLDERS,
} from "@lorepin/core-store/internal";
import * as z from "zod";
import { forgetMissingProjects, knownProjects, registerProject } from "../known-projects.ts";

const MAX_DEPTH = 6;

/** The repositories in and below a folder. Links are not followed. */
function* repositories(folder: string, depth: number, unreadable: string[]): Generator<Location | undefined> {
  let entries: Dirent[] = [];
  try {
    entries = readdirSync(folder, { withFileTypes: true });
  } catch {
    unreadable.push(folder);
  }
  if (entries.some(({ name }) => name === ".git")) yield locate(folder);
  if (depth === MAX_DEPTH) return;
  for (const entry of entries.filter((it) => it.isDirectory() && !SKIPPED_FOLDERS.test(it.name)))
    yield* repositories(join(folder, entry.name), depth + 1, unreadable);
}

/** Adds a project to the list. An error only warns, so that one broken project does not hide the others. */
function register({ env, features, warn }: Context, location: Location | undefined): void {
  if (!location || !isInitialized(location)) return;
  try {
    using project = openProject(location, { env, features });
    registerProject(project);
  } catch (error) {
    warn(explain(error));
  }
}

function scanFolder(context: Context, folder: string): void {
  requireFolder(folder);
  const unreadable: string[] = [];
  for (const location of repositories(folder, 0, unreadable)) register(context, location);
  if (unreadable[0])
    context.warn(`${plural(unreadable.length, "folder")} could not be read, such as ${unreadable[0]}.`);
}

export const projects = defineOperation({
  name: "projects",
  summary: "List the projects that use Lorepin on this machine",
  effect: "write",
  input: z.object({
    folder: z.string().min(1).optional().describe("Where to scan; the home folder if none is given"),
    scan: z
      .boolean()
      .default(false)
      .describe("Search a folder for more projects, such as ones that were moved"),
    prune: z.boolean().default(false).describe("Remove the projects whose folder is gone from the list"),
  }),
  positional: ["folder"],
  tool: {
    name: "projects",
    description:
      "List the user's projects that use Lorepin. Call it when you need to find another of their projects.",
  },
  run(context, { folder, scan, prune }) {
    const { cwd, env } = context;
    if (folder && !scan) throw usageError("projects", "A folder is only for --scan.");
    register(context, locate(cwd));
    if (scan) scanFolder(context, resolve(cwd, folder ?? homeFolder(env)));
    if (prune) forgetMissingProjects(env);
    return knownProjects(env);
  },
  render(known, _input, { paint }) {
    if (known.length === 0)
      return "No projects are known. Run `lorepin init` in one, or `lorepin projects --scan`.";
    const rows = known.map(({ name, root, missing }) => [
      clip(oneLine(name), 30),
      oneLine(root) + (missing ? paint("yellow", " (missing)") : ""),
    ]);
    const hint = "\n--scan finds one that was moved, and --prune drops the rest.";
    return formatTable(rows) + (known.some(({ missing }) => missing) ? hint : "");
  },
});

// What all commands share: finding their project, reporting errors, and refreshing the views afterwards.
import type { Outcome } from "@lorepin/core-store";
import { commands, Disposable, ProgressLocation, window } from "vscode";
import type { EngineClient } from "../engine.ts";
import type { ResultPages } from "../pages.ts";
import type { EditorProject } from "../project.ts";
import type { EditorProjects } from "../projects.ts";
import { inMessage, messageOf } from "../text.ts";

/** The argument that a row, a code lens or a quick fix passes to its command. */
export interface CommandTarget {
  root: string;
  id?: string;
}

export interface EditorServices {
  engine: EngineClient;
  projects: EditorProjects;
  pages: ResultPages;
}

export type EditorCommand = (services: EditorServices, subject?: Partial<CommandTarget>) => Promise<unknown>;

/** `id` is "" if the command was not run on an item. */
export type ProjectCall = EditorServices & { project: EditorProject; id: string };

export const inProject =
  (work: (call: ProjectCall) => Promise<unknown>): EditorCommand =>
  async (services, { root, id = "" } = {}) => {
    const { projects } = services;
    const project =
      projects.all.find((it) => it.root === root) ?? (root ? undefined : await projects.choose());
    return project && work({ ...services, project, id });
  };

/** Shows progress while an operation runs, and then its warnings. */
export async function withProgress<Result extends Outcome<unknown>>(work: Promise<Result>): Promise<Result> {
  const result = await window.withProgress(
    { location: ProgressLocation.Window, title: "Lorepin" },
    () => work,
  );
  for (const warning of result.warnings) void window.showWarningMessage(inMessage(warning));
  return result;
}

/** Makes a command that runs an operation in a project, and opens its text as a page. `title` may hold {id}. */
export const pageCommand = (
  title: string,
  run: (call: ProjectCall) => Promise<Outcome<unknown>>,
): EditorCommand =>
  inProject(async (call) =>
    call.pages.show(
      `${call.project.name} ${title.replace("{id}", call.id)}`,
      (await withProgress(run(call))).text,
    ),
  );

export function registerCommands(services: EditorServices, all: Record<string, EditorCommand>): Disposable {
  const registered = Object.entries(all).map(([name, command]) =>
    commands.registerCommand(`lorepin.${name}`, async (subject) => {
      try {
        await command(services, subject ?? undefined);
      } catch (error) {
        void window.showErrorMessage(inMessage(messageOf(error)));
      }
      await services.projects.refresh();
    }),
  );
  return Disposable.from(...registered);
}

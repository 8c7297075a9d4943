// What all commands share: finding their project, telling of a failure, and showing the result at once.
import type { Outcome } from "@lorepin/core-store";
import { commands, Disposable, ProgressLocation, window } from "vscode";
import type { Engine } from "../engine.ts";
import type { Pages } from "../pages.ts";
import type { Project } from "../project.ts";
import type { Projects } from "../projects.ts";
import { inMessage, messageOf } from "../text.ts";

/** What a row, a lens or a quick fix is about. */
export interface Subject {
  root: string;
  id?: string;
}

export interface Services {
  engine: Engine;
  projects: Projects;
  pages: Pages;
}

export type Command = (services: Services, subject?: Partial<Subject>) => Promise<unknown>;

/** `id` is "" if the command was given on no row. */
export type InProject = Services & { project: Project; id: string };

export const inProject =
  (work: (call: InProject) => Promise<unknown>): Command =>
  async (services, { root, id = "" } = {}) => {
    const { projects } = services;
    const project =
      projects.all.find((it) => it.root === root) ?? (root ? undefined : await projects.choose());
    return project && work({ ...services, project, id });
  };

/** Shows that Lorepin is at work, and then what it warned of. */
export async function attended<Result extends Outcome<unknown>>(work: Promise<Result>): Promise<Result> {
  const result = await window.withProgress(
    { location: ProgressLocation.Window, title: "Lorepin" },
    () => work,
  );
  for (const warning of result.warnings) void window.showWarningMessage(inMessage(warning));
  return result;
}

/** A command that opens an operation's answer. */
export const showing = (name: "notes show" | "dispatch show", title: (id?: string) => string): Command =>
  inProject(async ({ project, pages, id }) =>
    pages.show(`${project.name} ${title(id)}`, (await attended(project.run(name, { id }))).text),
  );

export function registerCommands(services: Services, all: Record<string, Command>): Disposable {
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

// What all commands share: finding their project, reporting errors, and refreshing the views afterwards.
import { setTimeout as sleep } from "node:timers/promises";
import type { Outcome } from "@lorepin/core-store";
import { CancellationError, commands, Disposable, ProgressLocation, window } from "vscode";
import type { EngineClient } from "../engine.ts";
import type { ResultPages } from "../pages.ts";
import type { EditorProject } from "../project.ts";
import type { EditorProjects } from "../projects.ts";
import type { ReaderPanels } from "../reader/panels.ts";
import { inMessage, messageOf } from "../text.ts";
import { chooseProject } from "./choose-project.ts";

/** The longest gap between two clicks that systems take for a double click, unless the user has set another. */
const DOUBLE_CLICK_MS = 500;

/** The argument that a row, a code lens, a link or a quick fix passes to its command. */
export interface CommandTarget {
  root: string;
  id?: string;
  /** Which run of a task. */
  attempt?: number;
  /** Which part of a conversation. */
  part?: { from?: number; before?: number; end?: boolean };
}

export interface EditorServices {
  engine: EngineClient;
  projects: EditorProjects;
  pages: ResultPages;
  panels: ReaderPanels;
}

export type EditorCommand = (services: EditorServices, subject?: Partial<CommandTarget>) => Promise<unknown>;

/** `id` is "" if the command was not run on an item. */
export type ProjectCall = EditorServices & CommandTarget & { project: EditorProject; id: string };

export const inProject =
  (work: (call: ProjectCall) => Promise<unknown>): EditorCommand =>
  async (services, { root, id = "", attempt, part } = {}) => {
    const project = root ? services.projects.at(root) : await chooseProject(services);
    return work({ ...services, project, root: project.root, id, attempt, part });
  };

/** For a button in a view's title. The editor passes it the last clicked row, which the user did not choose for it. */
export const ignoringRow =
  (command: EditorCommand): EditorCommand =>
  (services) =>
    command(services);

const underWay = new Set<string>();

/**
 * For a button on a row that moves or removes the row. The change waits until a double click would be over, so that
 * the second click lands on the same row, where it is ignored, and not on the one that takes its place.
 */
export const oncePerClick =
  (command: EditorCommand): EditorCommand =>
  async (services, subject) => {
    const key = JSON.stringify([subject?.root, subject?.id]);
    if (underWay.has(key)) return;
    underWay.add(key);
    try {
      await sleep(DOUBLE_CLICK_MS);
      await command(services, subject);
      await services.projects.refresh();
    } finally {
      underWay.delete(key);
    }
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

async function reportAndRefresh({ projects }: EditorServices, work: () => Promise<unknown>): Promise<void> {
  try {
    await work();
  } catch (error) {
    if (!(error instanceof CancellationError)) void window.showErrorMessage(inMessage(messageOf(error)));
  }
  await projects.refresh();
}

let isJustAfterUndo = false;

/** Says what was changed and in which project, and offers to take it back. */
export function announce(call: ProjectCall, what: string, undo?: () => Promise<Outcome<unknown>>): void {
  const message = inMessage(`${call.project.label}: ${what}`);
  void window.showInformationMessage(message, ...(undo ? ["Undo"] : [])).then(async (chosen) => {
    if (!chosen || !undo) return;
    // A notification closes at a click and the next takes its place, so this is a double click's second half.
    if (isJustAfterUndo) return announce(call, what, undo);
    isJustAfterUndo = true;
    void reportAndRefresh(call, () => withProgress(undo()));
    await sleep(DOUBLE_CLICK_MS);
    isJustAfterUndo = false;
  });
}

/** Runs an operation, and announces it with the undo that the operation offers. */
export async function change<Data>(
  call: ProjectCall,
  work: Promise<Outcome<Data>>,
  describe: (data: Data) => string,
): Promise<void> {
  const { data, text, isUnchanged, undo } = await withProgress(work);
  announce(
    call,
    isUnchanged ? text : describe(data),
    undo && (() => call.engine.runByName(undo[0], call.root, undo[1])),
  );
}

/** Makes a command that runs an operation in a project, and opens its text as a page. */
export const pageCommand = (
  titleOf: (call: ProjectCall) => string,
  run: (call: ProjectCall) => Promise<Outcome<unknown>>,
): EditorCommand =>
  inProject(async (call) =>
    call.pages.show(titleOf(call), (await withProgress(run(call))).text, call.project),
  );

/** A command with a dot in its name acts on one row. The editor leaves the row out if the click meets a redraw. */
export function registerCommands(services: EditorServices, all: Record<string, EditorCommand>): Disposable {
  const registered = Object.entries(all).map(([name, command]) =>
    commands.registerCommand(`lorepin.${name}`, (subject) =>
      reportAndRefresh(services, async () => {
        if (name.includes(".") && !subject)
          throw new Error("Nothing was done, since the list was just changing. Choose the row again.");
        await command(services, subject ?? undefined);
      }),
    ),
  );
  return Disposable.from(...registered);
}

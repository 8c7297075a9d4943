import { homedir } from "node:os";
import { basename } from "node:path";
import { locate } from "@lorepin/core-store";
import { commands, Uri, window, workspace } from "vscode";
import { requireConsent } from "../engine.ts";
import { inLabel, quoted } from "../text.ts";
import { ask, askToEdit } from "./ask.ts";
import { dashboard } from "./dashboard.ts";
import { announce, change, type EditorCommand, inProject, pageCommand, withProgress } from "./register.ts";

const init: EditorCommand = async ({ engine, pages, projects }) => {
  const folders = workspace.workspaceFolders ?? [];
  if (folders.length === 0) throw new Error("Open a project's folder first.");
  const atHand = projects.notSetUpOf(window.activeTextEditor?.document.uri);
  const folder = atHand
    ? { name: basename(atHand), uri: Uri.file(atHand) }
    : folders.length === 1
      ? folders[0]
      : await window.showWorkspaceFolderPick();
  if (!folder) return;
  const question = `Lorepin keeps its memory in a git repository, and ${folder.name} is in none.`;
  if (workspace.isTrusted && !locate(folder.uri.fsPath)) await requireConsent(question, "Create One");
  await pages.show(
    `${folder.name} set-up`,
    (await withProgress(engine.run("set up", folder.uri.fsPath))).text,
  );
};

const focus = inProject((call) => {
  const { project } = call;
  return askToEdit(
    {
      title: `Focus of ${project.label}`,
      prompt: "What is the work on this branch about?",
      value: project.overview?.focus ?? "",
      mayBeEmpty: true,
    },
    async () => (await project.run("focus")).data.text,
    (text, was) =>
      change(
        call,
        project.run("focus", { ...(text ? { text } : { clear: true }), was: { text: was } }),
        (now) => (now.text ? `Set the focus to ${quoted(now.text)}.` : "Cleared the focus."),
      ),
  );
});

const goodbye = inProject(({ project, pages }) =>
  ask(
    {
      title: `Goodbye to ${project.label}`,
      prompt: "What should the next conversation hear first? It may be empty.",
      mayBeEmpty: true,
    },
    async (message) => {
      const { text } = await withProgress(project.run("goodbye", { message: message || undefined }));
      await pages.show("goodbye", text, project);
    },
  ),
);

const sync = inProject(async (call) => {
  const { text, failed } = await withProgress(call.project.run("sync"));
  if (failed) throw new Error(`${call.project.label}: ${text}`);
  announce(call, text);
});

const projects: EditorCommand = async ({ engine }) => {
  const known = (await withProgress(engine.run("projects", homedir()))).data.filter(
    ({ missing }) => !missing,
  );
  const choices = known.map(({ name, root }) => ({ label: inLabel(name), description: inLabel(root), root }));
  const placeHolder = known.length > 0 ? "Which project?" : "No project on this machine uses Lorepin yet.";
  const chosen = await window.showQuickPick(choices, { placeHolder, matchOnDescription: true });
  const forceNewWindow = Boolean(workspace.workspaceFolders);
  if (chosen) await commands.executeCommand("vscode.openFolder", Uri.file(chosen.root), { forceNewWindow });
};

const daemonStatus: EditorCommand = async ({ engine, pages }) =>
  pages.show("Lorepin daemon", (await withProgress(engine.run("daemon status", homedir()))).text);

export const PROJECT_COMMANDS: Record<string, EditorCommand> = {
  init,
  status: pageCommand(
    () => "status",
    ({ project }) => project.run("status", { ai: false }),
  ),
  focus,
  goodbye,
  sync,
  events: pageCommand(
    () => "events",
    ({ project }) => project.run("activity", { limit: 200 }),
  ),
  projects,
  daemonStatus,
  dashboard,
};

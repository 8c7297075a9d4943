import { type ExtensionContext, window, workspace } from "vscode";
import { FIND_COMMANDS } from "./commands/find.ts";
import { HISTORY_COMMANDS } from "./commands/history.ts";
import { NOTE_COMMANDS } from "./commands/notes.ts";
import { PROJECT_COMMANDS } from "./commands/project.ts";
import { registerCommands } from "./commands/register.ts";
import { TASK_COMMANDS } from "./commands/tasks.ts";
import { TODO_COMMANDS } from "./commands/todos.ts";
import { TOLD_COMMANDS } from "./commands/told.ts";
import { EngineClient } from "./engine.ts";
import { provideMcpServers } from "./mcp.ts";
import { showNotesInCode } from "./notes-in-code.ts";
import { ResultPages } from "./pages.ts";
import { EditorProjects } from "./projects.ts";
import { ReaderPanels } from "./reader/panels.ts";
import { showSideBar } from "./side-bar.ts";
import { warnOfStaleNotes } from "./stale-notes.ts";
import { showStatusBar } from "./status-bar.ts";
import { messageOf } from "./text.ts";

export async function activate(context: ExtensionContext): Promise<void> {
  const log = window.createOutputChannel("Lorepin", { log: true });
  const onError = (error: unknown): void => log.error(messageOf(error));
  const engine = new EngineClient(log);
  const [projects, pages, panels] = [
    new EditorProjects(engine, onError),
    new ResultPages(),
    new ReaderPanels(),
  ];
  const refresh = (): Promise<void> => projects.refresh({ isForced: false });
  const commands = {
    ...PROJECT_COMMANDS,
    ...TODO_COMMANDS,
    ...TASK_COMMANDS,
    ...TOLD_COMMANDS,
    ...HISTORY_COMMANDS,
    ...NOTE_COMMANDS,
    ...FIND_COMMANDS,
  };
  context.subscriptions.push(
    projects,
    engine,
    pages,
    panels,
    log,
    registerCommands({ engine, projects, pages, panels }, commands),
    showStatusBar(projects),
    showSideBar(projects),
    showNotesInCode(projects, onError),
    warnOfStaleNotes(projects, onError),
    provideMcpServers(projects, context),
    workspace.onDidSaveTextDocument(refresh),
    workspace.onDidChangeWorkspaceFolders(refresh),
    workspace.onDidGrantWorkspaceTrust(refresh),
    workspace.onDidChangeConfiguration(
      (change) => change.affectsConfiguration("lorepin.node") && engine.dispose(),
    ),
  );
  await projects.refresh();
}

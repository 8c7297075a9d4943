import { type ExtensionContext, window, workspace } from "vscode";
import { FIND_COMMANDS } from "./commands/find.ts";
import { NOTE_COMMANDS } from "./commands/notes.ts";
import { PROJECT_COMMANDS } from "./commands/project.ts";
import { registerCommands } from "./commands/register.ts";
import { WORK_COMMANDS } from "./commands/work.ts";
import { EngineClient } from "./engine.ts";
import { provideMcpServers } from "./mcp.ts";
import { showNotesInCode } from "./notes-in-code.ts";
import { ResultPages } from "./pages.ts";
import { EditorProjects } from "./projects.ts";
import { showSideBar } from "./side-bar.ts";
import { warnOfStaleNotes } from "./stale-notes.ts";
import { showStatusBar } from "./status-bar.ts";
import { messageOf } from "./text.ts";

export async function activate(context: ExtensionContext): Promise<void> {
  const log = window.createOutputChannel("Lorepin", { log: true });
  const onError = (error: unknown): void => log.error(messageOf(error));
  const engine = new EngineClient(log);
  const [projects, pages] = [new EditorProjects(engine, onError), new ResultPages()];
  const refresh = (): Promise<void> => projects.refresh({ isForced: false });
  const commands = { ...PROJECT_COMMANDS, ...WORK_COMMANDS, ...NOTE_COMMANDS, ...FIND_COMMANDS };
  context.subscriptions.push(
    projects,
    engine,
    pages,
    log,
    registerCommands({ engine, projects, pages }, commands),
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

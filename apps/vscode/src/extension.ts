import { type ExtensionContext, window, workspace } from "vscode";
import { FIND_COMMANDS } from "./commands/find.ts";
import { NOTE_COMMANDS } from "./commands/notes.ts";
import { PROJECT_COMMANDS } from "./commands/project.ts";
import { registerCommands } from "./commands/register.ts";
import { WORK_COMMANDS } from "./commands/work.ts";
import { Engine } from "./engine.ts";
import { offerServers } from "./mcp.ts";
import { showNotesInCode } from "./notes-in-code.ts";
import { Pages } from "./pages.ts";
import { Projects } from "./projects.ts";
import { showSideBar } from "./side-bar.ts";
import { warnOfStaleNotes } from "./stale-notes.ts";
import { showStatusBar } from "./status-bar.ts";
import { messageOf } from "./text.ts";

export async function activate(context: ExtensionContext): Promise<void> {
  const log = window.createOutputChannel("Lorepin", { log: true });
  const onError = (error: unknown): void => log.error(messageOf(error));
  const engine = new Engine(log);
  const [projects, pages] = [new Projects(engine, onError), new Pages()];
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
    offerServers(projects, context),
    workspace.onDidSaveTextDocument(refresh),
    workspace.onDidChangeWorkspaceFolders(refresh),
    workspace.onDidGrantWorkspaceTrust(refresh),
    workspace.onDidChangeConfiguration(
      (change) => change.affectsConfiguration("lorepin.node") && engine.dispose(),
    ),
  );
  await projects.refresh();
}

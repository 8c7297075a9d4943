// Gives the editor's agent a server for each project, unless the user's own settings do.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ifExists } from "@lorepin/core-store/internal";
import { parse } from "jsonc-parser";
import {
  Disposable,
  EventEmitter,
  type ExtensionContext,
  lm,
  McpStdioServerDefinition,
  workspace,
} from "vscode";
import { CLI_FOLDER, nodeProgram } from "./engine.ts";
import type { EditorProjects } from "./projects.ts";

/** Whether a settings file configures Lorepin's server. The parser tolerates syntax errors. */
const namesServer = (file: string): boolean =>
  parse(ifExists(() => readFileSync(file, "utf8")) ?? "")?.servers?.lorepin !== undefined;

export function provideMcpServers(
  projects: EditorProjects,
  { globalStorageUri, extension }: ExtensionContext,
): Disposable {
  // Editors that are built on VS Code may lack this API.
  if (!lm?.registerMcpServerDefinitionProvider) return Disposable.from();
  function definitions(): McpStdioServerDefinition[] {
    if (namesServer(join(globalStorageUri.fsPath, "../../mcp.json"))) return [];
    const withOwn = (workspace.workspaceFolders ?? [])
      .filter(({ uri }) => namesServer(join(uri.fsPath, ".vscode/mcp.json")))
      .map(({ uri }) => projects.of(uri));
    const { program, env } = nodeProgram();
    return projects.all
      .filter((it) => !withOwn.includes(it))
      .map(({ root, label }) => {
        const args = [join(CLI_FOLDER, "bin", "lorepin.cjs"), "mcp", "-C", root];
        const title = projects.hasSeveral ? `Lorepin ${label}` : "Lorepin";
        return new McpStdioServerDefinition(title, program, args, env, extension.packageJSON.version);
      });
  }
  const changed = new EventEmitter<void>();
  let offered = "[]";
  function update(): void {
    const now = JSON.stringify(definitions());
    if (now !== offered) changed.fire();
    offered = now;
  }
  return Disposable.from(
    changed,
    projects.onDidChange(update),
    lm.registerMcpServerDefinitionProvider("lorepin", {
      onDidChangeMcpServerDefinitions: changed.event,
      provideMcpServerDefinitions: definitions,
    }),
  );
}

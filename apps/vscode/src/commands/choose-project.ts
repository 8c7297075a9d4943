// Decides which project a command is for, when no row or link says so.
import { basename } from "node:path";
import { CancellationError, window, workspace } from "vscode";
import type { EngineClient } from "../engine.ts";
import type { EditorProject } from "../project.ts";
import type { EditorProjects } from "../projects.ts";
import { inLabel, inMessage } from "../text.ts";

/**
 * Returns the project of the file at hand. With no such file it returns the window's only repository. In every other
 * case it asks, and sets the chosen repository up if need be.
 */
export async function chooseProject({
  projects,
  engine,
}: {
  projects: EditorProjects;
  engine: EngineClient;
}): Promise<EditorProject> {
  if (!workspace.isTrusted) throw new Error("Lorepin runs nothing until you trust this workspace.");
  const uri = window.activeTextEditor?.document.uri;
  const file = uri?.scheme === "file" ? uri : undefined;
  if (!projects.of(file)) await projects.refresh({ isForced: false });
  const { all, notSetUp } = projects;
  if (all.length === 0) throw new Error("Lorepin is not set up here. Run “Lorepin: Set Up in This Folder”.");
  const obvious = file ? projects.of(file) : !projects.hasSeveral && all[0];
  if (obvious) return obvious;

  const atHand = projects.notSetUpOf(file);
  const choices = [
    ...all.map(({ label, root }) => ({ label: inLabel(label), description: inLabel(root), root })),
    ...notSetUp.map((root) => ({
      label: `$(add) Set up Lorepin in ${inLabel(basename(root))}`,
      description: inLabel(root),
      root,
    })),
  ].toSorted((a, b) => Number(b.root === atHand) - Number(a.root === atHand));
  const placeHolder = `${atHand ? `Lorepin is not set up in ${basename(atHand)}. ` : ""}Which project?`;
  const chosen = await window.showQuickPick(choices, { placeHolder });
  if (!chosen) throw new CancellationError();
  if (notSetUp.includes(chosen.root)) {
    const { warnings } = await engine.run("set up", chosen.root);
    for (const warning of warnings) void window.showWarningMessage(inMessage(warning));
    await projects.refresh();
  }
  return projects.at(chosen.root);
}

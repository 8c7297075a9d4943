// Lets the user choose the file or symbol that a note is anchored to.
import { type TextEditor, window } from "vscode";
import type { EditorProject } from "../project.ts";
import { inLabel } from "../text.ts";

export interface AnchorTarget {
  path: string;
  symbol: string | null;
}

export const nameOf = ({ path, symbol }: AnchorTarget): string => (symbol ? `${path}#${symbol}` : path);

/** The first and last selected line, counted from 1. White space at either end of the selection is ignored. */
export function selectedLines({ document, selection }: TextEditor): [number, number] {
  const [text, start] = [document.getText(selection), document.offsetAt(selection.start)];
  const lineAt = (offset: number): number => document.positionAt(start + Math.max(0, offset)).line + 1;
  return [lineAt(text.search(/\S/)), lineAt(text.trimEnd().length)];
}

/** The targets in the active file: `around` those that contain the selection, innermost first, and its `others`. */
export async function targetsInEditor(
  project: EditorProject,
): Promise<{ around: AnchorTarget[]; others: AnchorTarget[]; isSelected: boolean }> {
  const editor = window.activeTextEditor;
  const path = editor && project.pathOf(editor.document.uri);
  if (!path) return { around: [], others: [], isSelected: false };
  const [first, last] = selectedLines(editor);
  const { data: spans } = await project.run("symbols", { path, text: editor.document.getText() });
  const holding = spans.filter(({ top, end }) => top <= first && last <= end).reverse();
  const targetsOf = (some: typeof spans): AnchorTarget[] =>
    [...new Set(some.map(({ name }) => name))].map((symbol) => ({ path, symbol }));
  return {
    around: [...targetsOf(holding), { path, symbol: null }],
    others: targetsOf(spans.filter((it) => !holding.includes(it))),
    isSelected: !editor.selection.isEmpty,
  };
}

/** Null stands for the whole project. */
export async function pickTarget<Choice extends AnchorTarget | null>(
  targets: Choice[],
  title: string,
): Promise<Choice | undefined> {
  const items = targets.map((target) => ({
    label: target ? inLabel(target.symbol ?? target.path) : "The whole project",
    description: target && !target.symbol ? "the whole file" : "",
    target,
  }));
  return (await window.showQuickPick(items, { title }))?.target;
}

// What in the editor a note is to be pinned to.
import { type TextEditor, window } from "vscode";
import type { Project } from "../project.ts";
import { inLabel } from "../text.ts";

export interface Place {
  path: string;
  symbol: string | null;
}

export const nameOf = ({ path, symbol }: Place): string => (symbol ? `${path}#${symbol}` : path);

/** Counted from 1, without blank space at either end. */
function selectedLines({ document, selection }: TextEditor): [number, number] {
  const [text, start] = [document.getText(selection), document.offsetAt(selection.start)];
  const lineAt = (offset: number): number => document.positionAt(start + Math.max(0, offset)).line + 1;
  return [lineAt(text.search(/\S/)), lineAt(text.trimEnd().length)];
}

/** Of the file at hand, if it is the project's: what holds the selection, innermost first, and its other symbols. */
export async function placesAtHand(
  project: Project,
): Promise<{ around: Place[]; others: Place[]; isSelected: boolean }> {
  const editor = window.activeTextEditor;
  const path = editor && project.pathOf(editor.document.uri);
  if (!path) return { around: [], others: [], isSelected: false };
  const [first, last] = selectedLines(editor);
  const { data: spans } = await project.run("symbols", { path, text: editor.document.getText() });
  const holding = spans.filter(({ top, end }) => top <= first && last <= end).reverse();
  const placesOf = (some: typeof spans): Place[] =>
    [...new Set(some.map(({ name }) => name))].map((symbol) => ({ path, symbol }));
  return {
    around: [...placesOf(holding), { path, symbol: null }],
    others: placesOf(spans.filter((it) => !holding.includes(it))),
    isSelected: !editor.selection.isEmpty,
  };
}

/** Null stands for the whole project. */
export async function pickPlace<Choice extends Place | null>(
  places: Choice[],
  title: string,
): Promise<Choice | undefined> {
  const items = places.map((place) => ({
    label: place ? inLabel(place.symbol ?? place.path) : "The whole project",
    description: place && !place.symbol ? "the whole file" : "",
    place,
  }));
  return (await window.showQuickPick(items, { title }))?.place;
}

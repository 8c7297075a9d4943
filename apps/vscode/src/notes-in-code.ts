// Notes on the code that they are anchored to: a mark in the gutter, their words above it, and the rest on hover.
import { join } from "node:path";
import {
  CodeLens,
  Disposable,
  EventEmitter,
  Hover,
  languages,
  type Range,
  type TextEditorDecorationType,
  window,
  workspace,
} from "vscode";
import { marksIn, type NoteMark } from "./marks.ts";
import type { EditorProjects } from "./projects.ts";
import { noteCard } from "./rows.ts";
import { inLabel } from "./text.ts";

export const FILES = { scheme: "file" };

/** The room for all code lenses on one line together. */
const LENS_CHARACTERS = 100;

const gutterMark = (name: string): TextEditorDecorationType =>
  window.createTextEditorDecorationType({
    gutterIconPath: join(__dirname, "../media", `${name}.svg`),
    gutterIconSize: "contain",
  });

function lensesFor(marks: NoteMark[]): CodeLens[] {
  return [...Map.groupBy(marks, ({ head }) => head.start.line).values()].flatMap((together) =>
    together.map(({ root, note: { id, state, text }, head }) => {
      const words = inLabel(text, Math.max(24, Math.floor(LENS_CHARACTERS / together.length)));
      // A space right after the icon would be trimmed.
      const title = state === "current" ? `$(note)\u200b ${words}` : `$(warning)\u200b Stale: ${words}`;
      return new CodeLens(head, { title, command: "lorepin.note.act", arguments: [{ root, id }] });
    }),
  );
}

export function showNotesInCode(projects: EditorProjects, onError: (error: unknown) => void): Disposable {
  const [current, stale, changed] = [gutterMark("current"), gutterMark("stale"), new EventEmitter<void>()];
  async function decorate(): Promise<void> {
    for (const editor of window.visibleTextEditors) {
      const marks = await marksIn(projects, editor.document);
      const isStale = ({ head }: NoteMark): boolean =>
        marks.some((it) => it.head.isEqual(head) && it.note.state !== "current");
      const startOf = ({ head }: NoteMark): Range => head.with({ end: head.start });
      editor.setDecorations(stale, marks.filter(isStale).map(startOf));
      editor.setDecorations(current, marks.filter((it) => !isStale(it)).map(startOf));
    }
  }
  const redecorate = (): Promise<void> => decorate().catch(onError);
  return Disposable.from(
    current,
    stale,
    changed,
    projects.onDidChange(redecorate),
    projects.onDidChange(() => changed.fire()),
    window.onDidChangeVisibleTextEditors(redecorate),
    workspace.onDidSaveTextDocument(redecorate),
    workspace.onDidChangeConfiguration(() => changed.fire()),
    languages.registerCodeLensProvider(FILES, {
      onDidChangeCodeLenses: changed.event,
      provideCodeLenses: async (document) =>
        workspace.getConfiguration("lorepin").get("codeLens")
          ? lensesFor(await marksIn(projects, document))
          : [],
    }),
    languages.registerHoverProvider(FILES, {
      async provideHover(document, position) {
        const here = (await marksIn(projects, document)).filter(({ head }) => head.contains(position));
        return here.length > 0 ? new Hover(here.map(({ note }) => noteCard(note))) : undefined;
      },
    }),
  );
}

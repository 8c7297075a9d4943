// A note whose code has changed is a warning on that code, with quick fixes.
import { existsSync } from "node:fs";
import {
  CodeAction,
  CodeActionKind,
  Diagnostic,
  DiagnosticSeverity,
  Disposable,
  languages,
  type Uri,
  workspace,
} from "vscode";
import { actionsFor } from "./commands/notes.ts";
import { savedText } from "./lines.ts";
import { marksIn, marksInText, type NoteMark } from "./marks.ts";
import { FILES } from "./notes-in-code.ts";
import type { EditorProject } from "./project.ts";
import type { EditorProjects } from "./projects.ts";
import { shorten } from "./text.ts";

const isStale = ({ anchor }: NoteMark): boolean => anchor.state !== "current";

function diagnosticOf({ note, anchor, head }: NoteMark): Diagnostic {
  const message = `This note may no longer hold: “${shorten(note.text, 300)}”\n${anchor.description}`;
  return Object.assign(new Diagnostic(head, message, DiagnosticSeverity.Warning), {
    source: "Lorepin",
    code: note.id,
  });
}

async function textOf(uri: Uri): Promise<string> {
  const open = workspace.textDocuments.find((it) => it.uri.toString() === uri.toString());
  return open?.getText() ?? savedText(uri);
}

/** A note on a file that is not in this checkout has no code to warn on, and shows only in the side bar. */
async function diagnosticsOf(project: EditorProject): Promise<[Uri, Diagnostic[]][]> {
  const anchors = project.overview?.notes.flatMap((note) => note.anchors) ?? [];
  const paths = new Set(
    anchors.flatMap(({ path, state }) => (state === "current" || path.endsWith("/") ? [] : path)),
  );
  const found: [Uri, Diagnostic[]][] = [];
  for (const path of project.error ? [] : paths) {
    const uri = project.uriOf(path);
    const marks = existsSync(uri.fsPath) ? await marksInText(project, path, () => textOf(uri)) : [];
    found.push([uri, marks.filter(isStale).map(diagnosticOf)]);
  }
  return found;
}

function fixesFor(mark: NoteMark, among: NoteMark[]): CodeAction[] {
  const { root, note } = mark;
  const which = among.length > 1 ? `: “${shorten(note.text, 40)}”` : "";
  return actionsFor(note).map(({ title, command }) =>
    Object.assign(new CodeAction(title + which, CodeActionKind.QuickFix), {
      diagnostics: [diagnosticOf(mark)],
      command: { title, command, arguments: [{ root, id: note.id }] },
    }),
  );
}

export function warnOfStaleNotes(projects: EditorProjects, onError: (error: unknown) => void): Disposable {
  const collection = languages.createDiagnosticCollection("lorepin");
  let latest = 0;
  async function publish(): Promise<void> {
    const own = ++latest;
    const found = await Promise.all(projects.all.map(diagnosticsOf));
    if (own !== latest) return;
    collection.clear();
    collection.set(found.flat());
  }
  const republish = (): Promise<void> => publish().catch(onError);
  return Disposable.from(
    collection,
    projects.onDidChange(republish),
    // The code may have moved without a change to the note's state, and the warning must follow it.
    workspace.onDidChangeTextDocument(
      ({ document }) => !document.isDirty && collection.has(document.uri) && republish(),
    ),
    languages.registerCodeActionsProvider(
      FILES,
      {
        async provideCodeActions(document, range) {
          if (!collection.get(document.uri)?.length) return [];
          const here = (await marksIn(projects, document)).filter(
            (it) =>
              isStale(it) && it.body.start.line <= range.end.line && range.start.line <= it.body.end.line,
          );
          return here.flatMap((mark) => fixesFor(mark, here));
        },
      },
      { providedCodeActionKinds: [CodeActionKind.QuickFix] },
    ),
  );
}

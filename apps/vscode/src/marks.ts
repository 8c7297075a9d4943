// Where in a file its notes belong. Symbols are found in the text as it is in the editor, saved or not.
import type { EditorNote, ProjectOverview } from "@lorepin/sdk/internal";
import { Range, type TextDocument } from "vscode";
import type { EditorProject } from "./project.ts";
import type { EditorProjects } from "./projects.ts";

export interface NoteMark {
  root: string;
  note: EditorNote;
  anchor: EditorNote["anchors"][number];
  /** The symbol's first line. It is the file's first line for a note on the whole file, or on a symbol that is gone. */
  head: Range;
  /** The whole symbol, or else the whole file. */
  body: Range;
}

export async function marksInText(
  project: EditorProject,
  path: string,
  read: () => PromiseLike<string> | string,
): Promise<NoteMark[]> {
  const own = (project.overview?.notes ?? []).flatMap((note) =>
    note.anchors
      .filter((anchor) => anchor.path === path)
      .map((anchor) => ({ root: project.root, note, anchor })),
  );
  if (own.length === 0) return [];
  const text = await read();
  const spans = own.some(({ anchor }) => anchor.symbol)
    ? (await project.run("symbols", { path, text })).data
    : [];
  const lines = text.split(/\r\n?|\n/);
  return own.flatMap((mark) => {
    // A getter and its setter have one name, as overloads do, and a note on that name is about all of them.
    const named = spans.filter(({ name }) => name === mark.anchor.symbol);
    return (named.length > 0 ? named : [{ start: 1, end: lines.length }]).map(({ start, end }) => {
      const indent = Math.max(0, lines[start - 1]?.search(/\S/) ?? 0);
      const rangeTo = (line: number): Range => new Range(start - 1, indent, line, lines[line]?.length ?? 0);
      return { ...mark, head: rangeTo(start - 1), body: rangeTo(end - 1) };
    });
  });
}

const cache = new WeakMap<
  TextDocument,
  { version: number; overview?: ProjectOverview; marks: Promise<NoteMark[]> }
>();

export function marksIn(projects: EditorProjects, document: TextDocument): Promise<NoteMark[]> {
  const project = projects.of(document.uri);
  const path = project?.pathOf(document.uri);
  if (!project || !path || project.error) return Promise.resolve([]);
  const [last, { version }, { overview }] = [cache.get(document), document, project];
  if (last?.version === version && last.overview === overview) return last.marks;
  const marks = marksInText(project, path, () => document.getText());
  cache.set(document, { version, overview, marks });
  return marks;
}

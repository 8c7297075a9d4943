// Where in a file its notes belong. Symbols are found in the text as it is in the editor, saved or not.
import type { ProjectOverview, ShownNote } from "@lorepin/sdk/internal";
import { Range, type TextDocument } from "vscode";
import type { Project } from "./project.ts";
import type { Projects } from "./projects.ts";

export interface Mark {
  root: string;
  note: ShownNote;
  anchor: ShownNote["anchors"][number];
  /** The first line of the symbol. That of the file stands for all of it, and for a symbol that is gone. */
  head: Range;
  /** The whole symbol, or else the whole file. */
  body: Range;
}

export async function marksInText(
  project: Project,
  path: string,
  read: () => PromiseLike<string> | string,
): Promise<Mark[]> {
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
  const rangeOf = (first: number, last: number): Range =>
    new Range(
      first - 1,
      Math.max(0, lines[first - 1]?.search(/\S/) ?? 0),
      last - 1,
      lines[last - 1]?.length ?? 0,
    );
  return own.map((mark) => {
    const { start, end } = spans.find(({ name }) => name === mark.anchor.symbol) ?? {
      start: 1,
      end: lines.length,
    };
    return { ...mark, head: rangeOf(start, start), body: rangeOf(start, end) };
  });
}

const known = new WeakMap<
  TextDocument,
  { version: number; overview?: ProjectOverview; marks: Promise<Mark[]> }
>();

export function marksIn(projects: Projects, document: TextDocument): Promise<Mark[]> {
  const project = projects.of(document.uri);
  const path = project?.pathOf(document.uri);
  if (!project || !path || project.fault) return Promise.resolve([]);
  const [last, { version }, { overview }] = [known.get(document), document, project];
  if (last?.version === version && last.overview === overview) return last.marks;
  const marks = marksInText(project, path, () => document.getText());
  known.set(document, { version, overview, marks });
  return marks;
}

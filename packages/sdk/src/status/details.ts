// What `status --full` adds below the summary.

import { ago, type Layout, printable, shortSha } from "@lorepin/core-store/internal";
import { sourceTodoLine } from "@lorepin/git-tracker/internal";
import { profileLines } from "@lorepin/project-state/internal";
import type { ProjectStatus } from "./gather.ts";

const MAX_COMMENTS = 50;

/** Keeps the lines and list items of a longer text. */
const paragraphs = (text: string, layout: Layout): string[] =>
  printable(text)
    .split("\n")
    .flatMap((line) => (line.startsWith("- ") ? layout.bullets([line.slice(2)]) : layout.text(line)));

export function details({ project, notes, details: more }: ProjectStatus, layout: Layout): string[][] {
  if (!more) return [];
  const { brief, finishedTodos, commits, events, sourceTodos } = more;
  const facts = profileLines({ ...project, blockers: [] }).map(([label, value]) => `${label}: ${value}`);
  const rest = sourceTodos.length - MAX_COMMENTS;
  return [
    layout.row("Project", layout.bullets([...facts, `Folder: ${project.root}`])),
    // The slice drops the brief's tags and its opening line.
    layout.row("Hand-off", brief ? paragraphs(brief.split("\n").slice(2, -1).join("\n"), layout) : []),
    layout.row(
      "Finished",
      finishedTodos.map(({ id, text, finishedAt }) =>
        layout.line(`${layout.paint("dim", id)}  `, text, ago(finishedAt ?? 0)),
      ),
    ),
    layout.row(
      "Commits",
      commits.map(({ sha, subject, times }) =>
        layout.line(`${layout.paint("dim", shortSha(sha))}  `, subject, ago(times.at(-1) ?? 0)),
      ),
    ),
    layout.row(
      "Activity",
      events.map(({ type, message, at }) => layout.line("", `${type}: ${message}`, ago(at))),
    ),
    layout.row("In source", [
      ...layout.bullets(sourceTodos.slice(0, MAX_COMMENTS).map(sourceTodoLine), 2),
      ...(rest > 0 ? layout.text(`${rest} more; \`lorepin todo scan\` lists all.`, 2, "dim") : []),
    ]),
    layout.row("Notes", notes ? paragraphs(notes.text, layout) : []),
  ];
}

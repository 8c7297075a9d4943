// Notes and session records as pages of an Obsidian vault.
import { clip, localTime, oneLine, printable, slug } from "@lorepin/core-store/internal";
import type { SessionRecord } from "@lorepin/session-memory";
import { describeActivity } from "@lorepin/session-memory/internal";
import { stringify } from "yaml";
import { placeName } from "../note.ts";
import type { CheckedNote } from "../state/inspector.ts";
import { isInEffect } from "../store.ts";
import { describeAnchor } from "../wording.ts";

export const INDEX = "index";

export interface Contents {
  project: { id: string; name: string };
  notes: CheckedNote[];
  records: SessionRecord[];
}

/** Gives a wikilink to the page of a subject, or `undefined` if there is none. */
type Link = (subject: string, title?: string) => string | undefined;

export interface Page {
  subject: string;
  /** Where it goes when it is first written, from the project's folder and without its ending. */
  name: string;
  text(link: Link): string;
}

export const noteSubject = (id: string): string => `note ${id}`;
export const recordSubject = (id: string): string => `record ${id}`;

/** Text that stays text: no HTML, embed, link, comment or template, and no code that a plug-in would run. */
function plain(text: string): string {
  const escaped = (prose: string): string => prose.replace(/[\\<[`]|%(?=%)|~(?=~)/g, "\\$&");
  return printable(text)
    .split(/((?<!`)`(?![ \t]*\$?=)(?:(?!<%)[^`\n])+`(?!`))/)
    .map((part, index) => (index % 2 ? part : escaped(part).replaceAll("<%", "<\\%")))
    .join("");
}

const item = (text: string): string => plain(oneLine(text));
const titleOf = (text: string): string => clip(oneLine(text), 80).replace(/[[\]|<`%]/g, "");

function page(fields: object, ...parts: (string | false | undefined)[]): string {
  const front = Object.entries(fields).filter(([, value]) => value && [value].flat().length > 0);
  return `---\n${stringify(Object.fromEntries(front), { lineWidth: 0 })}---\n\n${parts.filter(Boolean).join("\n\n")}\n`;
}

const section = (heading: string, text: string | null): string | false =>
  Boolean(text) && `## ${heading}\n\n${plain(text ?? "")}`;

function list(heading: string, items: (string | undefined)[]): string | false {
  const lines = items.flatMap((it) => (it ? `- ${it}` : []));
  return lines.length > 0 && `## ${heading}\n\n${lines.join("\n")}`;
}

const recordTitle = ({ at, branch }: SessionRecord): string =>
  `${localTime(Date.parse(at))} on ${titleOf(branch ?? "no branch")}`;

/** Written during its stretch of work, on its branch. */
function isFrom({ createdAt, origin }: CheckedNote, { from, at, branch }: SessionRecord): boolean {
  return origin.by !== "team" && origin.branch === branch && createdAt >= from && createdAt <= at;
}

function notePage(note: CheckedNote, { records }: Contents): Page {
  const { id, kind, state, anchors, tags, createdAt, origin, replacedBy } = note;
  const text = (link: Link): string =>
    page(
      {
        id,
        type: "note",
        kind,
        state,
        created: createdAt.slice(0, 10),
        tags: tags.map((tag) => slug(tag)),
        about: anchors.map(placeName),
        branch: origin.branch,
        project: link(INDEX),
        supersedes: note.replaces.flatMap((old) => link(noteSubject(old)) ?? []),
        "superseded-by": replacedBy && link(noteSubject(replacedBy)),
      },
      state !== "current" && "> [!warning] Stale\n> The code has changed since this was written.",
      plain(note.text),
      section("Why", note.why),
      list("Alternatives", note.alternatives.map(item)),
      section("Answer", note.answer),
      list(
        "Code",
        anchors.map((anchor) => item(describeAnchor(anchor))),
      ),
      list(
        "Session",
        records.filter((it) => isFrom(note, it)).map((it) => link(recordSubject(it.id), recordTitle(it))),
      ),
    );
  return { subject: noteSubject(id), name: `Notes/${slug(note.text, " ")} ${id}`.replace("/ ", "/"), text };
}

function recordPage(record: SessionRecord, { notes }: Contents): Page {
  const { id, at, branch, head, message, narrative } = record;
  const text = (link: Link): string =>
    page(
      {
        id,
        type: "session",
        date: localTime(Date.parse(at)).replace(" ", "T"),
        branch,
        commit: head,
        project: link(INDEX),
      },
      plain(message ?? ""),
      section("Summary", narrative?.summary ?? null),
      list("Decisions", narrative?.decisions.map(item) ?? []),
      list("Happened", describeActivity(record.happened).map(item)),
      list("Left open", record.unfinished.map(item)),
      list("Next", record.nextSteps.map(item)),
      list(
        "Notes",
        notes.filter((it) => isFrom(it, record)).map((it) => link(noteSubject(it.id), titleOf(it.text))),
      ),
    );
  return {
    subject: recordSubject(id),
    name: `Sessions/${localTime(Date.parse(at)).slice(0, 10)} ${id}`,
    text,
  };
}

function indexPage({ project, notes, records }: Contents): Page {
  const text = (link: Link): string =>
    page(
      { type: "project", "project-id": project.id },
      list(
        "Notes",
        notes.filter(isInEffect).map((it) => link(noteSubject(it.id), titleOf(it.text))),
      ),
      list(
        "Sessions",
        records.map((it) => link(recordSubject(it.id), recordTitle(it))),
      ),
    );
  return { subject: INDEX, name: project.name, text };
}

export const pagesOf = (contents: Contents): Page[] => [
  indexPage(contents),
  ...contents.notes.map((note) => notePage(note, contents)),
  ...contents.records.map((record) => recordPage(record, contents)),
];

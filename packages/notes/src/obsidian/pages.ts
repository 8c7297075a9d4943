// Notes and session records as pages of an Obsidian vault.
import { clip, localTime, oneLine, printable, slug } from "@lorepin/core-store/internal";
import type { SessionRecord } from "@lorepin/session-memory";
import { describeActivity } from "@lorepin/session-memory/internal";
import { stringify } from "yaml";
import { placeName } from "../note.ts";
import type { CheckedNote } from "../state/checker.ts";
import { isInEffect } from "../store.ts";
import { describeAnchor } from "../wording.ts";

export const INDEX = "index";

export interface VaultContents {
  project: { id: string; name: string };
  notes: CheckedNote[];
  records: SessionRecord[];
}

/** Returns a wikilink to the page of a subject, or `undefined` if there is none. */
type PageLinker = (subject: string, title?: string) => string | undefined;

export interface VaultPage {
  subject: string;
  /** The path for a new page, relative to the project's folder and without ".md". */
  name: string;
  text(link: PageLinker): string;
}

export const noteSubject = (id: string): string => `note ${id}`;
export const recordSubject = (id: string): string => `record ${id}`;

/** Escapes HTML, embeds, links, comments, templates, and code that a plug-in would run. */
function escapeMarkdown(text: string): string {
  const escaped = (prose: string): string => prose.replace(/[\\<[`]|%(?=%)|~(?=~)/g, "\\$&");
  return printable(text)
    .split(/((?<!`)`(?![ \t]*\$?=)(?:(?!<%)[^`\n])+`(?!`))/)
    .map((part, index) => (index % 2 ? part : escaped(part).replaceAll("<%", "<\\%")))
    .join("");
}

const item = (text: string): string => escapeMarkdown(oneLine(text));
const titleOf = (text: string): string => clip(oneLine(text), 80).replace(/[[\]|<`%]/g, "");

function page(fields: object, ...parts: (string | false | undefined)[]): string {
  const front = Object.entries(fields).filter(([, value]) => value && [value].flat().length > 0);
  return `---\n${stringify(Object.fromEntries(front), { lineWidth: 0 })}---\n\n${parts.filter(Boolean).join("\n\n")}\n`;
}

const section = (heading: string, text: string | null): string | false =>
  Boolean(text) && `## ${heading}\n\n${escapeMarkdown(text ?? "")}`;

function list(heading: string, items: (string | undefined)[]): string | false {
  const lines = items.flatMap((it) => (it ? `- ${it}` : []));
  return lines.length > 0 && `## ${heading}\n\n${lines.join("\n")}`;
}

const linkToNote = (link: PageLinker) => (note: CheckedNote) =>
  link(noteSubject(note.id), titleOf(note.text));
const linkToRecord = (link: PageLinker) => (it: SessionRecord) =>
  link(recordSubject(it.id), `${localTime(Date.parse(it.at))} on ${titleOf(it.branch ?? "no branch")}`);

/** Whether the note was written on the record's branch, in the time that the record covers. */
function isFrom({ createdAt, origin }: CheckedNote, { from, at, branch }: SessionRecord): boolean {
  return origin.by !== "team" && origin.branch === branch && createdAt >= from && createdAt <= at;
}

function notePage(note: CheckedNote, { records }: VaultContents): VaultPage {
  const { id, kind, state, anchors, tags, createdAt, origin, replacedBy } = note;
  const text = (link: PageLinker): string =>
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
      escapeMarkdown(note.text),
      section("Why", note.why),
      list("Alternatives", note.alternatives.map(item)),
      section("Answer", note.answer),
      list("Code", anchors.map(describeAnchor).map(item)),
      list("Session", records.filter((it) => isFrom(note, it)).map(linkToRecord(link))),
    );
  return { subject: noteSubject(id), name: `Notes/${slug(note.text, " ")} ${id}`.replace("/ ", "/"), text };
}

function recordPage(record: SessionRecord, { notes }: VaultContents): VaultPage {
  const { id, at, branch, head, message, narrative } = record;
  const time = localTime(Date.parse(at));
  const text = (link: PageLinker): string =>
    page(
      { id, type: "session", date: time.replace(" ", "T"), branch, commit: head, project: link(INDEX) },
      escapeMarkdown(message ?? ""),
      section("Summary", narrative?.summary ?? null),
      list("Decisions", narrative?.decisions.map(item) ?? []),
      list("Happened", describeActivity(record.happened).map(item)),
      list("Left open", record.unfinished.map(item)),
      list("Next", record.nextSteps.map(item)),
      list("Notes", notes.filter((it) => isFrom(it, record)).map(linkToNote(link))),
    );
  return { subject: recordSubject(id), name: `Sessions/${time.slice(0, 10)} ${id}`, text };
}

function indexPage({ project, notes, records }: VaultContents): VaultPage {
  const text = (link: PageLinker): string =>
    page(
      { type: "project", "project-id": project.id },
      list("Notes", notes.filter(isInEffect).map(linkToNote(link))),
      list("Sessions", records.map(linkToRecord(link))),
    );
  return { subject: INDEX, name: project.name, text };
}

export const pagesOf = (contents: VaultContents): VaultPage[] => [
  indexPage(contents),
  ...contents.notes.map((note) => notePage(note, contents)),
  ...contents.records.map((record) => recordPage(record, contents)),
];

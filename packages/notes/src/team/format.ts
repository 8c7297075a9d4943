// Parses and writes a team note's Markdown file. People edit these, so parsing is lenient and writing keeps their
// edits.
import { posix } from "node:path";
import { LorepinError } from "@lorepin/core-store";
import { oneLine, plainLineEnds } from "@lorepin/core-store/internal";
import type { CodePlace } from "@lorepin/summarizer/internal";
import type { Document } from "yaml";
import {
  type Anchor,
  isFolder,
  NOTE_KINDS,
  type Note,
  type NoteWords,
  noteTextKey,
  placeName,
} from "../note.ts";
import { MISSING_FINGERPRINT } from "../state/code.ts";
import loadYaml from "./yaml.cjs";

const FRONT_MATTER = /^\s*---[ \t]*\n(?:(.*?)\n)??(?:---|\.\.\.)[ \t]*(?:\n|$)/s;
const SECTION = /^## +(Why|Alternatives|Answer):?[ \t]*$/gim;
/** Matches a line of text that would be mistaken for the file's structure. It is escaped with a backslash. */
const STRUCTURE = String.raw`\\*(?:# |## +(?:Why|Alternatives|Answer):?[ \t]*$|<{7} )`;
const MAX_ANCHORS = 50;
/** The YAML parser takes quadratic time in the number of keys. */
const MAX_FRONT_MATTER = 32_000;

/** A place that the file names. In a hand-written file it may have no fingerprint. */
export type WrittenAnchor = CodePlace & Partial<Anchor>;

export interface WrittenNote extends NoteWords, Pick<Note, "kind" | "tags" | "isPinned" | "replaces"> {
  id?: string;
  author?: string;
  date?: string;
  /** The text was edited by hand after the fingerprints were taken. */
  isReworded: boolean;
  /** `undefined` if the file does not say. */
  anchors?: WrittenAnchor[];
}

/** A digest of the text without its punctuation, since fixing that does not confirm a note. */
export const wordingOf = ({ text }: NoteWords): string =>
  noteTextKey(text.replace(/[.,;:!?`*_"'()]/g, " ")).slice(0, 8);

export const badNoteFile = (problem: string): LorepinError =>
  new LorepinError("BAD_FILE", problem, { hint: "Fix the file, or remove it." });

function split(saved: string): { front: Document; body: string } {
  const text = plainLineEnds(saved);
  if (/^<{7} /m.test(text) && /^>{7} /m.test(text)) throw badNoteFile("it has a merge conflict");
  const [whole = "", yaml = ""] = text.match(FRONT_MATTER) ?? [];
  if (!whole && /^\s*---[ \t]*\n/.test(text)) throw badNoteFile("its front matter has no closing ---");
  if (yaml.length > MAX_FRONT_MATTER) throw badNoteFile("its front matter is over 32,000 characters");
  const { isMap, parseDocument } = loadYaml();
  // Every value is text, so that an id such as 12e45678 is not taken for a number.
  const front = parseDocument(yaml, { schema: "failsafe" });
  const [error] = front.errors;
  if (error) throw badNoteFile(`its front matter is not YAML at line ${(error.linePos?.[0].line ?? 0) + 1}`);
  if (front.contents && !isMap(front.contents)) throw badNoteFile("its front matter is not a list of fields");
  return { front, body: text.slice(whole.length) };
}

function parseBody(body: string): NoteWords {
  const plain = (text: string): string =>
    text.replace(new RegExp(String.raw`^\\(?=${STRUCTURE})`, "gim"), "").trim();
  const [text = "", ...rest] = body.split(SECTION);
  const section = (name: string): string =>
    rest
      .filter((_, index) => index % 2 && rest[index - 1]?.toLowerCase() === name)
      .map(plain)
      .join("\n\n");
  return {
    text: plain(text.trimStart().replace(/^# +/, "")),
    why: section("why") || null,
    alternatives: section("alternatives")
      .split(/^(?:[-*+]|\d+\.) +/m)
      .map(oneLine)
      .filter(Boolean),
    answer: section("answer") || null,
  };
}

const SECTIONS = { why: "Why", alternatives: "Alternatives", answer: "Answer" } as const;

/** Only the parts that `words` changes are written anew. The rest of `body` stays as its author typed it. */
function formatBody(words: NoteWords, body: string): string {
  const escaped = (text: string): string => text.replace(new RegExp(`^(?=${STRUCTURE})`, "gim"), "\\");
  const old = parseBody(body);
  const starts = [...body.matchAll(SECTION)];
  const head = body.slice(0, starts[0]?.index);
  let sections = starts.map((match, index) => ({
    name: match[1]?.toLowerCase(),
    text: body.slice(match.index, starts[index + 1]?.index),
  }));
  for (const [order, [name, title]] of Object.entries(SECTIONS).entries()) {
    const [value, before] = [words[name as keyof typeof SECTIONS], old[name as keyof typeof SECTIONS]];
    if (JSON.stringify(value) === JSON.stringify(before)) continue;
    const content = Array.isArray(value) ? value.map((it) => `- ${oneLine(it)}`).join("\n") : value;
    const place = sections.findIndex((it) => it.name === name);
    sections = sections.filter((it) => it.name !== name);
    if (content)
      sections.splice(place < 0 ? order : place, 0, { name, text: `## ${title}\n\n${escaped(content)}\n` });
  }
  const parts = [
    words.text === old.text ? head : `\n${escaped(words.text)}\n`,
    ...sections.map((it) => it.text),
  ];
  if (parts.join("") === body) return body;
  return `${parts.map((part) => part.replace(/\n\n?$/, "")).join("\n\n")}\n`;
}

function placeOf(about: string): CodePlace {
  const [, written = "", symbol] = about.match(/^(.+?)(?:#([^/].*))?$/s) ?? [];
  const path = posix.normalize(written.replaceAll("\\", "/").replace(/%2[35]/g, decodeURIComponent));
  if (/^(?:\/|\w:|\.\.?(?:\/|$))|(?:^|\/)\.git(?:\/|$)|\p{Cc}/iu.test(path))
    throw badNoteFile(`${oneLine(about)} is not a path inside the repository, from its root`);
  return { path, symbol: symbol?.trim() ?? null };
}

function anchorsOf(about: string[], seen: unknown): WrittenAnchor[] {
  if (about.length > MAX_ANCHORS) throw badNoteFile(`it is about more than ${MAX_ANCHORS} places`);
  return about.map((name) => {
    const noted = Object.entries(seen ?? {}).find(([place]) => place === name)?.[1];
    const [, print, base, clue = ""] =
      String(noted).match(/^(\w{16}) (?:([0-9a-f]{7,64})|-)(?: (\S{1,200}))?$/) ?? [];
    return { ...placeOf(name), ...(print && { print, base: base ?? null, clue }) };
  });
}

function fieldsOf(front: Document): Record<string, unknown> {
  try {
    const fields = Object.entries(front.toJS() ?? {});
    return Object.fromEntries(fields.map(([name, value]) => [name.toLowerCase(), value]));
  } catch {
    throw badNoteFile("its front matter has an alias that cannot be followed");
  }
}

/** Throws with a message that can follow "is not a note:". */
export function parseNoteFile(saved: string): WrittenNote {
  const { front, body } = split(saved);
  const fields = fieldsOf(front);
  const list = (name: string, separator = /\n/): string[] =>
    [fields[name] ?? []].flat().flatMap((value) => {
      if (typeof value !== "string") throw badNoteFile(`its ${name} must be text, or a list of texts`);
      return value.split(separator).flatMap((it) => it.trim() || []);
    });
  const [id] = list("id");
  const [kind = "fact"] = list("kind");
  const [pinned = "false"] = list("pinned");
  const [author] = list("author");
  const [date] = list("date");
  const known = NOTE_KINDS.find((it) => it === kind.toLowerCase());
  if (!known) throw badNoteFile(`its kind must be one of ${NOTE_KINDS.join(", ")}`);
  if (id && !/^[\w-]{1,60}$/.test(id))
    throw badNoteFile("its id must be at most 60 letters, digits and dashes");
  if (!/^(?:true|false|yes|no)$/i.test(pinned)) throw badNoteFile("its pinned must be true or false");
  const words = parseBody(body);
  if (words.text === "") throw badNoteFile("it has no text");
  return {
    ...words,
    id: id?.toLowerCase(),
    kind: known,
    tags: list("tags", /,/).map((tag) => tag.replace(/^#/, "")),
    isPinned: /^[ty]/i.test(pinned),
    replaces: list("replaces", /,/).map((it) => it.toLowerCase()),
    isReworded: list("wording").some((key) => key !== wordingOf(words)),
    author,
    date: date && Date.parse(date) ? new Date(date).toISOString() : undefined,
    anchors:
      "about" in fields
        ? anchorsOf(list("about", Array.isArray(fields.about) ? /\n/ : /, /), fields.seen)
        : undefined,
  };
}

/** As in a link, a # of the path itself is %23. */
const nameOf = ({ path, symbol }: CodePlace): string =>
  placeName({ path: path.replace(/#|%(?=2[35])/g, encodeURIComponent), symbol });

const seenOf = ({ print, base, clue }: Anchor): string =>
  `${print} ${base?.slice(0, 12) ?? "-"} ${clue}`.trim();

/** Lists the fields to leave as the file spells them, because their value is unchanged or is never changed. */
function settledFields(note: Note, written: WrittenNote): string[] {
  const same = (["id", "kind", "tags", "replaces"] as const).filter(
    (name) => JSON.stringify(note[name]) === JSON.stringify(written[name]),
  );
  return [...same, ...(note.isPinned === written.isPinned ? ["pinned"] : []), "author", "date"];
}

/** Returns the file's new text. Other fields, comments and line ends of the `existing` text are kept. */
export function formatNoteFile(note: Note, existing = ""): string {
  const { front, body } = split(existing);
  const files = note.anchors.filter((anchor) => !isFolder(anchor) && anchor.print !== MISSING_FINGERPRINT);
  const fields = {
    id: note.id,
    kind: note.kind,
    tags: note.tags.length > 0 && note.tags,
    pinned: note.isPinned && "true",
    about: note.anchors.map(nameOf),
    replaces: note.replaces.length > 0 && note.replaces,
    author: note.origin.author,
    date: note.createdAt.slice(0, 10),
    wording: files.length > 0 && wordingOf(note),
    seen: files.length > 0 && Object.fromEntries(files.map((anchor) => [nameOf(anchor), seenOf(anchor)])),
  };
  const before = front.toJS() ?? {};
  const settled = existing ? settledFields(note, parseNoteFile(existing)) : [];
  for (const [name, value] of Object.entries(fields)) {
    const key = Object.keys(before).find((it) => it.toLowerCase() === name) ?? name;
    if (key in before && settled.includes(name)) continue;
    if (value && JSON.stringify(before[key]) !== JSON.stringify(value)) front.set(key, value);
    else if (!value && key in before) front.delete(key);
  }
  const layout = { lineWidth: 0, flowCollectionPadding: /: \[ /.test(existing) };
  const text = `---\n${front.toString(layout)}---\n${formatBody(note, body)}`;
  return existing.includes("\r\n") ? text.replaceAll("\n", "\r\n") : text;
}

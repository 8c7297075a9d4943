// Makes every change to a note. A shared note is changed in its file, which the store then reads back.
import { isDeepStrictEqual } from "node:util";
import { LorepinError, redact, refusal } from "@lorepin/core-store";
import { oneLine, printable, refuseIfChanged } from "@lorepin/core-store/internal";
import type { PlaceFinder } from "@lorepin/summarizer/internal";
import { AnchorFactory } from "./anchor-factory.ts";
import { distinctAnchors, type Note, noteTextKey, textsOf } from "./note.ts";
import type { Notebook } from "./notebook.ts";
import type { CheckedNote } from "./state/checker.ts";
import type { StoredNote } from "./store.ts";
import { syncTeamNotes } from "./team/folder.ts";
import { hasRedaction } from "./team/redaction.ts";
import { fileFor, removeNoteFile, requireCheckedOut, writeNoteFile } from "./team/write.ts";
import { recordTextHistory, unforgetText } from "./text-history.ts";

export interface NoteChange extends Partial<Omit<Note, "id" | "anchors" | "file">> {
  /** Each as `path` or `path#symbol`. */
  about?: string[];
  /** Whether to also anchor the files and symbols that the text mentions. */
  detect?: boolean;
  /** The change is refused unless the note still has these values. */
  was?: Record<string, unknown>;
}

const definedFields = <Values extends object>(values: Values): Partial<Values> =>
  Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined)) as Partial<Values>;

const union = <Item>(...lists: (Item[] | undefined)[]): Item[] => [
  ...new Set(lists.flatMap((it) => it ?? [])),
];

const clean = (text: string): string => printable(redact(text)).trim();

/** Redacts and trims a note's new texts. Texts that the `old` note already had are left unchanged. */
function cleaned(note: Note, old?: Note): Note {
  const known = new Set(old && textsOf(old));
  const block = (text: string): string => (known.has(text) ? text : clean(text));
  const line = (text: string): string => (known.has(text) ? text : oneLine(redact(text)));
  const lines = (list: string[]): string[] => union(list.map(line).filter(Boolean));
  const text = block(note.text);
  if (text === "")
    throw new LorepinError("USAGE", "The note has no text.", { hint: "Say what is to be remembered." });
  const [why, answer] = [block(note.why ?? "") || null, block(note.answer ?? "") || null];
  return { ...note, text, why, answer, alternatives: lines(note.alternatives), tags: lines(note.tags) };
}

/** An anchor that is made again on unchanged code differs only in its commit and its clue. */
const contentOf = (note: Note): object => ({
  ...note,
  anchors: note.anchors.map(({ path, symbol, print, isDetected }) => [
    path,
    symbol,
    print,
    isDetected === true,
  ]),
});

/** `before` is undefined for a new note. */
type WriteListener = (before: Note | undefined, after: Note) => void;

/** Creates and changes notes. Each method returns the note, checked against the code. */
export class NoteEditor {
  readonly #notebook: Notebook;
  readonly #anchors: AnchorFactory;
  readonly #onWrite: WriteListener | undefined;

  constructor(notebook: Notebook, finder: PlaceFinder, onWrite?: WriteListener) {
    this.#onWrite = onWrite;
    this.#notebook = notebook;
    this.#anchors = new AnchorFactory(notebook, finder);
  }

  /** Returns a note as it is stored, without checking it against the code. */
  find(prefix: string): StoredNote {
    return this.#notebook.notes.find(prefix);
  }

  /** Saves a note. If one has the same text already, this adds to that note and confirms it for the current code. */
  async remember(
    draft: NoteChange & Pick<Note, "text" | "origin"> & { mayChangeTeams?: boolean },
  ): Promise<CheckedNote & { isNew: boolean }> {
    const { notes, project } = this.#notebook;
    const { about = [], detect = true, origin, mayChangeTeams, ...fields } = draft;
    const replaces = (draft.replaces ?? []).map((id) => notes.find(id).id);
    const explicit = await this.#anchors.explicit(about);
    const duplicate = notes.withText(clean(draft.text));
    if (duplicate?.file && !mayChangeTeams) return this.#refuseToAddToTeamNote(duplicate, draft);
    const renewed = duplicate ? await this.#anchors.renewed(duplicate, "keep") : [];
    const anchors = distinctAnchors([
      ...(detect ? await this.#anchors.detected(draft.text, [...renewed, ...explicit]) : []),
      ...renewed,
      ...explicit,
    ]);
    const { id, old } = project.store.transaction(() => {
      const old = notes.withText(clean(draft.text));
      const note: Note = {
        ...(old ?? this.#emptyNote(origin)),
        ...definedFields(fields),
        text: old?.text ?? draft.text,
      };
      if (old) this.#restore(old);
      this.#write({
        ...note,
        anchors: distinctAnchors([...(old && !duplicate ? old.anchors : []), ...anchors]),
        replaces: union(old?.replaces, replaces).filter((it) => it !== note.id),
        tags: union(old?.tags, draft.tags),
        alternatives: union(old?.alternatives, draft.alternatives),
        isPinned: note.isPinned || old?.isPinned === true,
      });
      return { id: note.id, old };
    });
    return { ...(await this.#written(id, old)), isNew: !old };
  }

  /** Changes a note. Passing a text anchors it to the current code; other changes leave a stale note stale. */
  async edit(prefix: string, { about, detect = true, was, ...fields }: NoteChange): Promise<CheckedNote> {
    const old = this.find(prefix);
    const isReworded = fields.text !== undefined && noteTextKey(clean(fields.text)) !== noteTextKey(old.text);
    let anchors = about && (await this.#anchors.explicit(about));
    if (fields.text !== undefined && !isReworded) anchors ??= await this.#anchors.renewed(old, "keep");
    if (isReworded) {
      const text = fields.text ?? "";
      const mentioned = anchors && detect ? await this.#anchors.detected(text, anchors) : [];
      anchors = anchors
        ? distinctAnchors([...mentioned, ...anchors])
        : await this.#anchors.reworded(old, text, detect);
    }
    return this.#change(old.id, (note) => {
      refuseIfChanged(`Note ${note.id}`, note, was);
      const duplicate = isReworded ? this.#notebook.notes.withText(clean(fields.text ?? "")) : undefined;
      if (duplicate) throw refusal(`Note ${duplicate.id} says that already.`, "Let it supersede this one.");
      return { ...note, ...definedFields({ ...fields, anchors }) };
    });
  }

  /** Anchors a note to the current code, so that it is no longer stale. */
  async confirm(prefix: string): Promise<CheckedNote> {
    const old = this.find(prefix);
    const anchors = await this.#anchors.renewed(old, "refuse");
    return this.#change(old.id, (note) => ({ ...note, anchors }));
  }

  /** Anchors a note to other code. Its other anchors stay as they are, stale or not. */
  async move(prefix: string, to: string, from?: string): Promise<CheckedNote> {
    const old = this.find(prefix);
    const anchors = await this.#anchors.moved(old, to, from);
    return this.#change(old.id, (note) => ({ ...note, anchors }));
  }

  /**
   * Sets fields back to their values `before` a change, unless they have been changed again `after` it. A note that the
   * change added has nothing before, and is removed.
   */
  async revert(
    id: string,
    before: Partial<Note> | null,
    after: Record<string, unknown>,
  ): Promise<CheckedNote> {
    if (!before) {
      refuseIfChanged(`Note ${id}`, this.find(id), after);
      return this.remove(id);
    }
    return this.#change(id, (note) => {
      refuseIfChanged(`Note ${id}`, note, after);
      return { ...note, ...before };
    });
  }

  /** Takes a note out of effect and keeps its words. A team note loses its file. */
  async remove(prefix: string): Promise<CheckedNote> {
    const { id, file } = this.find(prefix);
    if (file) await this.unshare(id);
    this.#notebook.notes.setRetired(id, true);
    return this.#checked(id);
  }

  /** Puts a removed note back in effect. */
  restore(prefix: string): Promise<CheckedNote> {
    const { id } = this.find(prefix);
    this.#notebook.notes.setRetired(id, false);
    return this.#checked(id);
  }

  answer(prefix: string, answer: string, was?: NoteChange["was"]): Promise<CheckedNote> {
    const { id, kind } = this.find(prefix);
    if (kind === "question") return this.edit(id, { answer, was });
    throw refusal(`Note ${id} is a ${kind}, and no question.`, "Edit it instead.");
  }

  supersede(oldPrefix: string, newPrefix: string): Promise<CheckedNote> {
    const [old, next] = [this.find(oldPrefix), this.find(newPrefix)];
    if (old.id === next.id)
      throw new LorepinError("USAGE", "A note cannot supersede itself.", { hint: "Name two notes." });
    return this.#change(next.id, (note) => {
      this.#restore(note);
      return { ...note, replaces: union(note.replaces, [old.id]) };
    });
  }

  async share(prefix: string): Promise<CheckedNote> {
    const { notes, project } = this.#notebook;
    const author = (await project.git(["config", "user.name"], { accept: [1] })).trim() || undefined;
    return this.#change(notes.find(prefix).id, (note) => {
      if (note.file) return note;
      if (hasRedaction(note))
        throw refusal(
          `Note ${note.id} holds [redacted] or what looks like a secret, so it was not shared.`,
          "Edit it to do without, and then share it.",
        );
      notes.saveOwn({ ...note, isMirror: true });
      return { ...note, file: fileFor(note), origin: { ...note.origin, author } };
    });
  }

  /** Removes the team's file, and keeps the note as the user's own. */
  unshare(prefix: string): Promise<CheckedNote> {
    const { notes, project } = this.#notebook;
    const note = notes.find(prefix);
    requireCheckedOut(project, note);
    project.store.transaction(() => {
      const own = notes.own(note.id);
      // If the user edited their copy on a branch without the file, keep those edits.
      notes.saveOwn({ ...(own && !own.isMirror ? own : note), isMirror: false });
      notes.setRetired(note.id, false);
      if (note.file) removeNoteFile(project.location.root, note.file);
    });
    return this.#checked(note.id);
  }

  /** Anything added to a team note would be shared, and the caller has not asked for that. */
  async #refuseToAddToTeamNote(
    { id }: Note,
    { why, answer, tags, alternatives, about, replaces, isPinned }: NoteChange,
  ): Promise<CheckedNote & { isNew: boolean }> {
    if (![why, answer, tags, alternatives, about, replaces].some((it) => it?.length) && !isPinned)
      return { ...(await this.#checked(id)), isNew: false };
    throw refusal(
      `The team's note ${id} says that already, and nothing was added to it.`,
      "Edit it by its id to change it for everyone, or use other words for a note of your own.",
    );
  }

  #emptyNote(origin: Note["origin"]): Note {
    const at = new Date().toISOString();
    return {
      id: this.#notebook.notes.newId(),
      kind: "fact",
      text: "",
      why: null,
      alternatives: [],
      answer: null,
      tags: [],
      anchors: [],
      replaces: [],
      isPinned: false,
      origin,
      createdAt: at,
      updatedAt: at,
      file: null,
    };
  }

  /** Puts a retired or superseded note back in effect, unless a team note supersedes it. */
  #restore({ id }: Note): void {
    const { notes } = this.#notebook;
    notes.setRetired(id, false);
    for (let next = notes.get(id)?.replacedBy; next; next = notes.get(id)?.replacedBy) {
      const later = notes.get(next);
      if (!later || later.file) return;
      notes.saveOwn({
        ...later,
        replaces: later.replaces.filter((it) => it !== id),
        updatedAt: new Date().toISOString(),
      });
    }
  }

  #write(draft: Note): void {
    const { notes, project } = this.#notebook;
    const old = notes.get(draft.id);
    const note = cleaned({ ...draft, updatedAt: new Date().toISOString() }, old);
    requireCheckedOut(project, note);
    if (old) recordTextHistory(project.store, old);
    unforgetText(project.store, note);
    if (note.file) writeNoteFile(project.location.root, note.file, note, old);
    else notes.saveOwn({ ...note, isMirror: false });
  }

  async #change(id: string, change: (note: StoredNote) => Note): Promise<CheckedNote> {
    const before = this.#notebook.project.store.transaction(() => {
      const old = this.find(id);
      const note = change(old);
      // Writing would only give it a new date, and a team note's file a change to commit.
      if (!isDeepStrictEqual(contentOf(cleaned(note, old)), contentOf(old))) this.#write(note);
      return old;
    });
    return this.#written(id, before);
  }

  /** The listener gets the note as it was read back, since a team file does not keep every detail. */
  async #written(id: string, before: Note | undefined): Promise<CheckedNote> {
    const checked = await this.#checked(id);
    this.#onWrite?.(before, this.find(id));
    return checked;
  }

  async #checked(id: string): Promise<CheckedNote> {
    const { notes, project, code } = this.#notebook;
    await syncTeamNotes(project, code);
    return (await this.#notebook.check([notes.find(id)]))[0] as CheckedNote;
  }
}

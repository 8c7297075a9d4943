// Every change to a note. One that is shared is changed in its file, which the store then reads back.
import { LorepinError, redact, refusal } from "@lorepin/core-store";
import { oneLine, printable } from "@lorepin/core-store/internal";
import type { PlaceFinder } from "@lorepin/summarizer/internal";
import { type Note, textKey, textsOf } from "./note.ts";
import type { Notebook } from "./notebook.ts";
import { distinct, Pins } from "./pins.ts";
import type { CheckedNote } from "./state/inspector.ts";
import type { StoredNote } from "./store.ts";
import { syncTeamNotes } from "./team/folder.ts";
import { hasRedaction } from "./team/own-words.ts";
import { fileFor, removeNoteFile, requireCheckedOut, writeNoteFile } from "./team/write.ts";
import { noteWording, unforgetText } from "./wordings.ts";

export interface NoteChange extends Partial<Omit<Note, "id" | "anchors" | "file">> {
  /** Each as `path` or `path#symbol`. */
  about?: string[];
  /** Whether what the text names is anchored too. */
  detect?: boolean;
}

const given = <Values extends object>(values: Values): Partial<Values> =>
  Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined)) as Partial<Values>;

const union = <Item>(...lists: (Item[] | undefined)[]): Item[] => [
  ...new Set(lists.flatMap((it) => it ?? [])),
];

const clean = (text: string): string => printable(redact(text)).trim();

/** Only new words are cleaned: what the `old` note had stays as it is. */
function cleaned(note: Note, old?: Note): Note {
  const known = new Set(old && textsOf(old));
  const block = (text: string): string => (known.has(text) ? text : clean(text));
  const line = (text: string): string => (known.has(text) ? text : oneLine(redact(text)));
  const [why, answer] = [note.why, note.answer].map((it) => block(it ?? "") || null);
  const text = block(note.text);
  if (text === "")
    throw new LorepinError("USAGE", "The note has no text.", { hint: "Say what is to be remembered." });
  const [alternatives = [], tags = []] = [note.alternatives, note.tags].map((list) =>
    union(list.map(line).filter(Boolean)),
  );
  return { ...note, text, why: why ?? null, answer: answer ?? null, alternatives, tags };
}

export class NoteEditor {
  readonly #book: Notebook;
  readonly #pins: Pins;

  constructor(book: Notebook, finder: PlaceFinder) {
    this.#book = book;
    this.#pins = new Pins(book, finder);
  }

  /** The same text again adds to the note that has it, and says that it holds for the code as it is now. */
  async remember(
    draft: NoteChange & Pick<Note, "text" | "origin"> & { mayChangeTeams?: boolean },
  ): Promise<CheckedNote & { isNew: boolean }> {
    const { notes, project } = this.#book;
    const { about = [], detect = true, origin, mayChangeTeams, ...fields } = draft;
    const replaces = (draft.replaces ?? []).map((id) => notes.find(id).id);
    const explicit = await this.#pins.given(about);
    const twin = notes.withText(clean(draft.text));
    if (twin?.file && !mayChangeTeams) return this.#leftToTeam(twin, draft);
    const renewed = twin ? await this.#pins.renewed(twin, "keep") : [];
    const anchors = distinct([
      ...(detect ? await this.#pins.named(draft.text, [...renewed, ...explicit]) : []),
      ...renewed,
      ...explicit,
    ]);
    const { id, isNew } = project.store.transaction(() => {
      const old = notes.withText(clean(draft.text));
      const note: Note = { ...(old ?? this.#blank(origin)), ...given(fields), text: old?.text ?? draft.text };
      if (old) this.#revive(old);
      this.#write({
        ...note,
        anchors: distinct([...(old && !twin ? old.anchors : []), ...anchors]),
        replaces: union(old?.replaces, replaces).filter((it) => it !== note.id),
        tags: union(old?.tags, draft.tags),
        alternatives: union(old?.alternatives, draft.alternatives),
        isPinned: note.isPinned || old?.isPinned === true,
      });
      return { id: note.id, isNew: !old };
    });
    return { ...(await this.#checked(id)), isNew };
  }

  /** Words that are given are about the code as it is now. Any other change leaves the note's state alone. */
  async edit(prefix: string, { about, detect = true, ...fields }: NoteChange): Promise<CheckedNote> {
    const old = this.#book.notes.find(prefix);
    const isReworded = fields.text !== undefined && textKey(clean(fields.text)) !== textKey(old.text);
    let anchors = about && (await this.#pins.given(about));
    if (fields.text !== undefined && !isReworded) anchors ??= await this.#pins.renewed(old, "keep");
    if (isReworded) {
      const kept =
        anchors ??
        (await this.#pins.renewed({ ...old, anchors: old.anchors.filter((it) => !it.isDetected) }, "keep"));
      anchors = distinct([...(detect ? await this.#pins.named(fields.text ?? "", kept) : []), ...kept]);
    }
    return this.#change(old.id, (note) => {
      const twin = isReworded ? this.#book.notes.withText(clean(fields.text ?? "")) : undefined;
      if (twin) throw refusal(`Note ${twin.id} says that already.`, "Let it supersede this one.");
      return { ...note, ...given({ ...fields, anchors }) };
    });
  }

  /** It still holds, for the code as it is now. */
  async confirm(prefix: string): Promise<CheckedNote> {
    const old = this.#book.notes.find(prefix);
    const anchors = await this.#pins.renewed(old, "refuse");
    return this.#change(old.id, (note) => ({ ...note, anchors }));
  }

  answer(prefix: string, answer: string): Promise<CheckedNote> {
    const { id, kind } = this.#book.notes.find(prefix);
    if (kind === "question") return this.#change(id, (note) => ({ ...note, answer }));
    throw refusal(`Note ${id} is a ${kind}, and no question.`, "Edit it instead.");
  }

  supersede(oldPrefix: string, newPrefix: string): Promise<CheckedNote> {
    const [old, next] = [this.#book.notes.find(oldPrefix), this.#book.notes.find(newPrefix)];
    if (old.id === next.id)
      throw new LorepinError("USAGE", "A note cannot supersede itself.", { hint: "Name two notes." });
    return this.#change(next.id, (note) => {
      this.#revive(note);
      return { ...note, replaces: union(note.replaces, [old.id]) };
    });
  }

  async share(prefix: string): Promise<CheckedNote> {
    const { notes, project } = this.#book;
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
    const { notes, project } = this.#book;
    const note = notes.find(prefix);
    requireCheckedOut(project, note);
    project.store.transaction(() => {
      const own = notes.own(note.id);
      // A copy that was changed without the file has words of its own.
      notes.saveOwn({ ...(own && !own.isMirror ? own : note), isMirror: false });
      notes.setRetired(note.id, false);
      if (note.file) removeNoteFile(project.location.root, note.file);
    });
    return this.#checked(note.id);
  }

  /** What is added to a team's note is shared, which nobody has asked for. */
  async #leftToTeam(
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

  #blank(origin: Note["origin"]): Note {
    const at = new Date().toISOString();
    const empty = {
      text: "",
      why: null,
      alternatives: [],
      answer: null,
      tags: [],
      anchors: [],
      replaces: [],
    };
    return {
      id: this.#book.notes.newId(),
      kind: "fact",
      ...empty,
      isPinned: false,
      origin,
      createdAt: at,
      updatedAt: at,
      file: null,
    };
  }

  /** Has a note stand again. What the team has superseded stays so until they change that. */
  #revive({ id }: Note): void {
    const { notes } = this.#book;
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
    const { notes, project } = this.#book;
    const old = notes.get(draft.id);
    const note = cleaned({ ...draft, updatedAt: new Date().toISOString() }, old);
    requireCheckedOut(project, note);
    if (old) noteWording(project.store, old);
    unforgetText(project.store, note);
    if (note.file) writeNoteFile(project.location.root, note.file, note, old);
    else notes.saveOwn({ ...note, isMirror: false });
  }

  async #change(id: string, change: (note: StoredNote) => Note): Promise<CheckedNote> {
    this.#book.project.store.transaction(() => this.#write(change(this.#book.notes.find(id))));
    return this.#checked(id);
  }

  async #checked(id: string): Promise<CheckedNote> {
    const { notes, project, code } = this.#book;
    await syncTeamNotes(project, code);
    return (await this.#book.check([notes.find(id)]))[0] as CheckedNote;
  }
}

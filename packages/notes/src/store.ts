import { redact, type Store } from "@lorepin/core-store";
import { onlyMatch } from "@lorepin/core-store/internal";
import { anchorKey, chosenFirst, type Note, noteTextKey, textsOf } from "./note.ts";
import { notesSchema } from "./schema.ts";

/** The scope of the user's own notes. No worktree can have this name. */
const OWN = "*";

/**
 * SQL for whether a row of `notes` is visible in the worktree `?1`. A team file hides the user's own copy of it, and
 * any other note with the same text.
 */
const isVisible = (row: string): string => `${row}.scope IN ('${OWN}', ?1)
  AND NOT EXISTS (SELECT 1 FROM notes twin WHERE twin.id = ${row}.id AND twin.scope = ?1 AND twin.seq != ${row}.seq)
  AND NOT EXISTS (SELECT 1 FROM notes twin INDEXED BY notes_by_key
    WHERE twin.key = ${row}.key AND twin.scope = ?1 AND (${row}.scope = '${OWN}' OR twin.id < ${row}.id))`;

/** SQL for the note that supersedes this one. If two supersede each other, as after a merge, both stay in effect. */
const SUCCESSOR = `(SELECT later.id FROM replacements JOIN notes later ON later.seq = note
  WHERE old = notes.id AND later.scope IN ('${OWN}', ?1) AND NOT later.is_retired
    AND NOT EXISTS (SELECT 1 FROM replacements back WHERE back.note = notes.seq AND back.old = later.id)
    AND NOT EXISTS (SELECT 1 FROM notes twin WHERE twin.id = later.id AND twin.scope = ?1 AND twin.seq != later.seq))`;

const IN_EFFECT = `${isVisible("notes")} AND NOT is_retired AND ${SUCCESSOR} IS NULL`;

/** A note as the store returns it, before it is checked against the code. */
export interface StoredNote extends Note {
  replacedBy: string | null;
  /** The user has removed it, or it was shared and the team has. */
  isRetired: boolean;
}

type NoteRow = { data: string; replacedBy: string | null; isRetired: number };

function fromRow({ data, replacedBy, isRetired }: NoteRow): StoredNote {
  const note: Note = JSON.parse(data);
  return { ...note, anchors: chosenFirst(note.anchors), replacedBy, isRetired: isRetired === 1 };
}

/** Whether a note is neither superseded nor retired. */
export const isInEffect = ({
  replacedBy,
  isRetired,
}: Pick<StoredNote, "replacedBy" | "isRetired">): boolean => replacedBy === null && !isRetired;

/** Redacts new texts. Texts that the `old` note had are left unchanged, even if the rules have changed since. */
function withoutSecrets(
  { replacedBy: _, isRetired: __, ...note }: Note & Partial<StoredNote>,
  old?: Note,
): Note {
  const known = new Set(old && textsOf(old));
  const clean = (text: string): string => (known.has(text) ? text : redact(text));
  return {
    ...note,
    text: clean(note.text),
    why: note.why && clean(note.why),
    alternatives: note.alternatives.map(clean),
    answer: note.answer && clean(note.answer),
    tags: [...new Set(note.tags.map(clean))],
  };
}

/** The notes as one worktree has them: the user's own, which all worktrees share, and those of its team files. */
export class NoteStore {
  readonly #store: Store;
  readonly #worktree: string;

  constructor(store: Store, worktree: string) {
    store.use(notesSchema);
    this.#store = store;
    this.#worktree = worktree;
  }

  newId(): string {
    const { id } = this.#store.get("SELECT lower(hex(randomblob(4))) AS id") as { id: string };
    return this.#store.get("SELECT 1 FROM notes WHERE id = ?", id) ? this.newId() : id;
  }

  /** Saves one of the user's own notes, and returns it as stored. */
  saveOwn(note: Note): Note {
    return this.#save({ ...note, file: null }, OWN);
  }

  /** Saves a note from a team file, and updates the user's copy, which serves on branches without that file. */
  saveTeam(note: Note): void {
    const own = this.own(note.id);
    this.#save({ ...note, origin: own?.origin ?? note.origin }, this.#worktree);
    if (own?.isMirror) this.saveOwn({ ...note, origin: own.origin, isMirror: true });
    this.setRetired(note.id, false);
  }

  hasTeamNote(id: string): boolean {
    return (
      this.#store.get("SELECT 1 FROM notes WHERE id = ? AND scope = ?", id, this.#worktree) !== undefined
    );
  }

  removeTeam(id: string): void {
    this.#store.run("DELETE FROM notes WHERE id = ? AND scope = ?", id, this.#worktree);
  }

  setRetired(id: string, isRetired: boolean): void {
    this.#store.run("UPDATE notes SET is_retired = ? WHERE id = ? AND scope = ?", Number(isRetired), id, OWN);
  }

  own(id: string): Note | undefined {
    const row = this.#store.get<NoteRow>("SELECT data FROM notes WHERE id = ? AND scope = ?", id, OWN);
    return row && JSON.parse(row.data);
  }

  get(id: string): StoredNote | undefined {
    return this.#select(`id = ?2 AND ${isVisible("notes")}`, id)[0];
  }

  startingWith(prefix: string): StoredNote[] {
    return this.#select(`instr(id, ?2) = 1 AND ${isVisible("notes")}`, prefix.toLowerCase());
  }

  /** The note whose id starts that way, if it is the only one. */
  find(prefix: string): StoredNote {
    return onlyMatch(this.startingWith(prefix), { given: prefix, noun: "note", list: "notes" });
  }

  withText(text: string): StoredNote | undefined {
    return this.#select(`key = ?2 AND ${isVisible("notes")}`, noteTextKey(redact(text)))[0];
  }

  /** Includes superseded and retired notes. */
  all(): StoredNote[] {
    return this.#select(isVisible("notes"));
  }

  pinned(): StoredNote[] {
    return this.#select(`is_pinned AND ${IN_EFFECT}`);
  }

  /** Returns the most recently changed notes that are in effect, and how many are in effect in all. */
  latest(limit: number): { notes: StoredNote[]; total: number } {
    const newest = `SELECT seq FROM notes WHERE ${IN_EFFECT} ORDER BY updated_at DESC LIMIT ${limit}`;
    const counted = this.#store.get<{ total: number }>(
      `SELECT count(*) AS total FROM notes WHERE ${IN_EFFECT}`,
      this.#worktree,
    );
    return { notes: this.#select(`seq IN (${newest})`), total: counted?.total ?? 0 };
  }

  /** Returns the notes in effect that were anchored to a file. */
  anchoredTo(path: string): StoredNote[] {
    return this.#select(`seq IN (SELECT note FROM anchors WHERE path = ?2) AND ${IN_EFFECT}`, path);
  }

  /** Returns the notes in effect that have one of these anchors. */
  anchoredBy(keys: string[]): StoredNote[] {
    const having = "SELECT note FROM anchors WHERE key IN (SELECT value FROM json_each(?2))";
    return this.#select(`seq IN (${having}) AND ${IN_EFFECT}`, JSON.stringify(keys));
  }

  /** Changes whenever the notes of this worktree do. */
  stamp(): string {
    const sql = `SELECT concat_ws(' ', ?1, count(*), total(seq), total(updated_at % 1000000007), total(is_retired)) AS stamp
      FROM notes WHERE scope IN ('${OWN}', ?1)`;
    return this.#store.get<{ stamp: string }>(sql, this.#worktree)?.stamp ?? "";
  }

  /** Newest first. */
  #select(where: string, ...values: string[]): StoredNote[] {
    const sql = `SELECT data, ${SUCCESSOR} AS replacedBy, is_retired AS isRetired FROM notes
      WHERE ${where} ORDER BY updated_at DESC, seq DESC`;
    return this.#store.all<NoteRow>(sql, this.#worktree, ...values).map(fromRow);
  }

  #save(given: Note, scope: string): Note {
    const note = withoutSecrets(given, scope === OWN ? this.own(given.id) : undefined);
    const sql = `INSERT INTO notes (id, scope, key, is_pinned, updated_at, data) VALUES (?, ?, ?, ?, ?, ?)
      ON CONFLICT DO UPDATE SET key = excluded.key, is_pinned = excluded.is_pinned, updated_at = excluded.updated_at,
        data = excluded.data RETURNING seq`;
    const values = [
      noteTextKey(note.text),
      Number(note.isPinned),
      Date.parse(note.updatedAt),
      JSON.stringify(note),
    ];
    this.#store.transaction(() => {
      const seq = this.#store.all<{ seq: number }>(sql, note.id, scope, ...values)[0]?.seq ?? 0;
      for (const table of ["anchors", "replacements"])
        this.#store.run(`DELETE FROM ${table} WHERE note = ?`, seq);
      const insertAnchor = "INSERT OR IGNORE INTO anchors VALUES (?, ?, ?, ?)";
      for (const it of note.anchors) this.#store.run(insertAnchor, seq, anchorKey(it), it.path, it.clue);
      for (const old of note.replaces.filter((id) => id !== note.id))
        this.#store.run("INSERT OR IGNORE INTO replacements VALUES (?, ?)", seq, old);
    });
    return note;
  }
}

/** Returns the ids of the notes of all worktrees. */
export const knownNoteIds = (store: Store): string[] =>
  store.all<{ id: string }>("SELECT DISTINCT id FROM notes").map(({ id }) => id);

// A note on a file describes that file and names its symbols, so an agent that may not read the file does not get it.

import type { Exclusions, Project } from "@lorepin/core-store";
import { type Exclusion, exclusionError, oneLine } from "@lorepin/core-store/internal";
import { isFolder } from "./note.ts";
import type { CheckedNote } from "./state/checker.ts";
import { NoteStore, type StoredNote } from "./store.ts";

/** A note on a folder holds nothing from its files. A team note is itself a file, and may be excluded as one. */
function excludedFileOf(
  { anchors, file }: StoredNote | CheckedNote,
  exclusions: Exclusions | undefined,
): { path: string; exclusion: Exclusion } | undefined {
  const paths = anchors.flatMap((anchor) =>
    isFolder(anchor) || "isOnlyCited" in anchor
      ? []
      : [anchor.path, "movedFrom" in anchor ? anchor.movedFrom : null],
  );
  for (const path of [...paths, file]) {
    const exclusion = path && exclusions?.(path);
    if (exclusion) return { path, exclusion };
  }
  return undefined;
}

/** Replaces an excluded note's text with the reason why it is withheld. The result is shown, and never saved. */
export function withholdIfExcluded(note: CheckedNote, exclusions: Exclusions | undefined): CheckedNote {
  const found = excludedFileOf(note, exclusions);
  if (!found) return note;
  const text = `Withheld: ${oneLine(found.path)} ${found.exclusion.reason}.`;
  const emptied = { why: null, alternatives: [], answer: null, tags: [], anchors: [], file: null };
  return { ...note, ...emptied, text, state: "current", isWithheld: true };
}

/** Refuses to look up an excluded note by id, since anchoring it to another file or sharing it would reveal its text. */
export class GuardedNoteStore extends NoteStore {
  readonly #exclusions: Exclusions | undefined;

  constructor({ store, location, exclusions }: Project) {
    super(store, location.worktree);
    this.#exclusions = exclusions;
  }

  override find(prefix: string): StoredNote {
    const note = super.find(prefix);
    const found = excludedFileOf(note, this.#exclusions);
    if (found) throw exclusionError(`Note ${note.id} is withheld: ${found.path}`, found.exclusion);
    return note;
  }
}

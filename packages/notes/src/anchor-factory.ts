import { join } from "node:path";
import { LorepinError, redact, refusal } from "@lorepin/core-store";
import { oneLine } from "@lorepin/core-store/internal";
import type { CodePlace, PlaceFinder } from "@lorepin/summarizer/internal";
import { type Anchor, distinctAnchors, placeName } from "./note.ts";
import type { Notebook } from "./notebook.ts";
import type { StoredNote } from "./store.ts";

/** Creates anchors: places in the code, each with the fingerprint that it has now. */
export class AnchorFactory {
  readonly #notebook: Notebook;
  readonly #finder: PlaceFinder;

  constructor(notebook: Notebook, finder: PlaceFinder) {
    this.#notebook = notebook;
    this.#finder = finder;
  }

  async #anchorAt(place: CodePlace): Promise<Anchor | undefined> {
    const fingerprint = await this.#notebook.code.fingerprintAt(place);
    return (
      fingerprint && {
        path: place.path,
        symbol: place.symbol,
        print: fingerprint.print,
        clue: fingerprint.clue,
        base: await this.#notebook.code.head(),
      }
    );
  }

  /** A team file can name any path, so the path gets the same checks as one that the user types. */
  async #anchorAgain({ path, symbol }: CodePlace): Promise<Anchor | undefined> {
    await this.#finder.find(join(this.#notebook.code.root, path));
    return this.#anchorAt({ path, symbol });
  }

  async explicit(about: string[]): Promise<Anchor[]> {
    const anchors: Anchor[] = [];
    for (const name of about) {
      const anchor = await this.#anchorAt(await this.#finder.find(name));
      if (!anchor)
        throw new LorepinError("NOT_FOUND", `${oneLine(name)} could not be read.`, {
          hint: "Anchor the note to its whole file.",
        });
      anchors.push(anchor);
    }
    return distinctAnchors(anchors);
  }

  async detected(text: string, given: CodePlace[]): Promise<Anchor[]> {
    const anchors: Anchor[] = [];
    for (const place of await this.#finder.namedIn(redact(text), given)) {
      // A property's name means both accessors, but in a note on its setter it means that setter.
      if (given.some((it) => placeName(it) === `${placeName(place)}.setter`)) continue;
      const anchor = await this.#anchorAt(place);
      if (anchor) anchors.push({ ...anchor, isDetected: true });
    }
    return anchors;
  }

  /**
   * Returns the anchors of a note with new words. It keeps those that it had, whether or not the words still name them.
   * Only a mention of code that is gone is dropped, and only if the note is then still anchored.
   */
  async reworded(note: StoredNote, text: string, detect: boolean): Promise<Anchor[]> {
    const [checked] = await this.#notebook.check([note]);
    const renewed = await this.renewed(note, "keep");
    const kept = renewed.filter((it, index) => !it.isDetected || checked?.anchors[index]?.state !== "gone");
    const anchors = distinctAnchors([...(detect ? await this.detected(text, kept) : []), ...kept]);
    return anchors.length > 0 ? anchors : renewed;
  }

  /** Returns the note's anchors with `to` in place of `from`, or else of those that give the note its state. */
  async moved(note: StoredNote, to: string, from?: string): Promise<Anchor[]> {
    const [checked] = await this.#notebook.check([note]);
    const anchors = checked?.anchors ?? [];
    const isLeft = anchors.map((it) => (from ? placeName(it) === from : it.state === checked?.state));
    if (from && !isLeft.includes(true))
      throw new LorepinError("NOT_FOUND", `Note ${note.id} is not anchored to ${oneLine(from)}.`, {
        hint: `Its places are: ${oneLine(anchors.map(placeName).join(", ")) || "none"}.`,
      });
    const added = await this.explicit([to]);
    // The new place goes first, so that the note is filed under it, and last, so that it replaces an older anchor there.
    return distinctAnchors([...added, ...note.anchors.filter((_, index) => !isLeft[index]), ...added]);
  }

  /** Returns the note's anchors, with their current paths and fingerprints. */
  async renewed(note: StoredNote, ifGone: "keep" | "refuse"): Promise<Anchor[]> {
    const [checked] = await this.#notebook.check([note]);
    const anchors: Anchor[] = [];
    for (const [index, now] of checked?.anchors.entries() ?? []) {
      if (now.isOnlyCited && ifGone === "refuse") {
        throw refusal(
          `${oneLine(now.path)} does not exist, so note ${note.id} cannot be confirmed.`,
          "Correct the path in its text. If the file is another project's, put that project's name before it: name/path.",
        );
      }
      const old = note.anchors[index];
      if (!old) continue;
      const isAsNoted = now.state === "current" && !now.movedFrom;
      const anchor = isAsNoted || now.state === "gone" ? old : await this.#anchorAgain(now);
      if (now.state === "gone" && ifGone === "refuse") {
        throw refusal(
          `${oneLine(placeName(now))} is gone, so note ${note.id} cannot be confirmed.`,
          "Edit the note to say what it is about now, or supersede it.",
        );
      }
      anchors.push(anchor && anchor !== old ? { ...anchor, isDetected: old.isDetected } : old);
    }
    return anchors;
  }
}

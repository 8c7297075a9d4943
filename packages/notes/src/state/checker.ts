import { isLorepinError, type Project } from "@lorepin/core-store";
import type { TimeLimit } from "@lorepin/core-store/internal";
import type { CodePlace, Fingerprint } from "@lorepin/summarizer/internal";
import {
  type Anchor,
  type AnchorLocation,
  anchorKey,
  isFolder,
  NOTE_STATES,
  type NoteState,
} from "../note.ts";
import type { StoredNote } from "../store.ts";
import { AnchorCache, type AnchorCacheEntry } from "./anchor-cache.ts";
import { type BlamedCommit, blame, isUntouchedSince } from "./blame.ts";
import { CheckSkippedError, WorktreeCode } from "./code.ts";
import { isAboutEditing } from "./editing-notes.ts";
import { findMissingFiles } from "./missing-files.ts";
import { MoveFinder } from "./moves.ts";

/** An anchor, compared with the code as it is now. */
export interface CheckedAnchor extends CodePlace {
  state: NoteState;
  /** The path that it was anchored to, if it has another now. */
  movedFrom: string | null;
  /** What changed or removed it, if that is in this branch's history. */
  commit: BlamedCommit | null;
  isUncommitted: boolean;
  /** Its file has changed, and either a hook had no time to compare it or git failed. It counts as changed. */
  isUnchecked?: true;
  /** The note's text names this file, which does not exist. It is no stored anchor, and follows those in the list. */
  isOnlyCited?: true;
  /** The note's text mentions this place, and nobody chose it. */
  isDetected?: true;
}

/** A note, with its state in one worktree. */
export interface CheckedNote extends Omit<StoredNote, "anchors"> {
  /** The worst state among its anchors. */
  state: NoteState;
  anchors: CheckedAnchor[];
  /** It is about a file that the asking agent may not read, and its text only says so. */
  isWithheld?: true;
}

export interface NoteCheckerOptions {
  /** If this is set, a failure of git is passed to it and not thrown. The note then counts as stale. */
  onError?(error: unknown): void;
  timeLimit?: TimeLimit;
}

type KeyedAnchor = [key: string, anchor: Anchor];

/** An anchor from an earlier release can hold another digest of the same code. */
const printFor = (anchor: Anchor, now: Fingerprint): string =>
  now.earlierPrint === anchor.print ? anchor.print : now.print;

function toCheckedAnchor(anchor: Anchor, entry: AnchorCacheEntry | undefined): CheckedAnchor {
  const { path = anchor.path, print, blamed } = entry ?? {};
  const cause = blamed?.cause ?? null;
  return {
    path,
    symbol: anchor.symbol,
    state: print === anchor.print ? "current" : print || !entry ? "changed" : "gone",
    movedFrom: path === anchor.path ? null : anchor.path,
    commit: cause === "uncommitted" ? null : cause,
    isUncommitted: cause === "uncommitted",
    ...(!entry && { isUnchecked: true }),
    ...(anchor.isDetected && { isDetected: true }),
  };
}

const asUnchanged = ({ isUnchecked: _, ...anchor }: CheckedAnchor): CheckedAnchor => ({
  ...anchor,
  state: "current",
  commit: null,
  isUncommitted: false,
});

const toCitedAnchor = (path: string): CheckedAnchor => ({
  path,
  symbol: null,
  state: "gone",
  movedFrom: null,
  commit: null,
  isUncommitted: false,
  isOnlyCited: true,
});

/** Works out whether notes still match the code in a worktree. */
export class NoteChecker {
  readonly code: WorktreeCode;
  readonly #cache: AnchorCache;
  readonly #onError: NoteCheckerOptions["onError"];

  constructor(project: Project, { onError, timeLimit }: NoteCheckerOptions) {
    this.code = new WorktreeCode(project, timeLimit);
    this.#cache = new AnchorCache(project);
    this.#onError = onError;
  }

  async check(notes: StoredNote[]): Promise<CheckedNote[]> {
    const anchors = new Map(
      notes.flatMap((note) => note.anchors).map((anchor) => [anchorKey(anchor), anchor]),
    );
    const entries = await this.#locate([...anchors]);
    const missing = await this.attempt(() => findMissingFiles(this.code, this.#cache, notes));
    return notes.map((note) => {
      const compared = note.anchors.map((anchor) => toCheckedAnchor(anchor, entries.get(anchorKey(anchor))));
      const checked = [
        ...compared.map((it) => (it.state === "changed" && isAboutEditing(note.text) ? asUnchanged(it) : it)),
        ...(missing?.get(note) ?? []).map(toCitedAnchor),
      ];
      const state = NOTE_STATES.findLast((it) => checked.some((anchor) => anchor.state === it)) ?? "current";
      return { ...note, state, anchors: checked };
    });
  }

  /** Returns the result of `work`, or `undefined` if a hook has no time for it or git fails. */
  async attempt<T>(work: () => Promise<T>): Promise<T | undefined> {
    try {
      return await work();
    } catch (error) {
      if (error instanceof CheckSkippedError) return undefined;
      if (!this.#onError || !isLorepinError(error, "GIT_FAILED")) throw error;
      this.#onError(error);
      return undefined;
    }
  }

  /** Finds each anchor's code. An anchor that could not be checked is missing from the result. */
  async #locate(anchors: KeyedAnchor[]): Promise<Map<string, AnchorCacheEntry>> {
    const earlier = this.#cache.entriesFor(anchors.map(([key]) => key));
    const [found, lost] = [new Map<string, AnchorCacheEntry>(), [] as KeyedAnchor[]];
    for (const [path, group] of Map.groupBy(anchors, ([, anchor]) => anchor.path)) {
      const symbols = group.map(([, { symbol }]) => symbol);
      this.code.expect(path, symbols);
      // An anchor's cached print may be in an earlier form, so the anchors that need a parse must not see it.
      const isCached = ([key]: KeyedAnchor): number =>
        Number(earlier.get(key)?.digest === this.code.file(path)?.digest);
      for (const [key, anchor] of group.toSorted((a, b) => isCached(a) - isCached(b))) {
        const entry = await this.attempt(() => this.#inPlace(anchor, earlier.get(key)));
        if (entry) found.set(key, entry);
        else if (entry === null) lost.push([key, anchor]);
      }
    }
    const lostAnchors = lost.map(([, anchor]) => anchor);
    const moves = new MoveFinder(this.code, lostAnchors);
    for (const [key, anchor] of lost) {
      const last = earlier.get(key);
      const trace = await this.attempt(() => moves.follow(anchor, last?.print ? undefined : last?.path));
      const moved =
        trace?.print &&
        !isFolder(anchor) &&
        (await this.attempt(() => this.code.fingerprintAt({ ...anchor, path: trace.path })));
      if (trace)
        found.set(key, this.#entryFor(anchor, moved ? { ...trace, print: printFor(anchor, moved) } : trace));
    }
    const stale = anchors.flatMap(([key, anchor]) => {
      const now = found.get(key);
      return now && now.print !== anchor.print ? { anchor, now, last: earlier.get(key) } : [];
    });
    for (const batch of this.code.batchesOf(stale))
      await Promise.all(
        batch.map(async ({ anchor, now, last }) => {
          now.blamed = await this.attempt(() => this.#blame(anchor, now, last));
        }),
      );
    this.#cache.save(
      [...found].filter(([key, now]) => JSON.stringify(now) !== JSON.stringify(earlier.get(key))),
    );
    return found;
  }

  #entryFor(anchor: Anchor, { path, print }: AnchorLocation): AnchorCacheEntry {
    const left = path === anchor.path ? undefined : this.code.file(anchor.path)?.digest;
    return { path, print, digest: this.code.file(path)?.digest, left };
  }

  /** Looks at the anchor's own path, and then where it was last seen. Returns null if the code is at neither. */
  async #inPlace(anchor: Anchor, last: AnchorCacheEntry | undefined): Promise<AnchorCacheEntry | null> {
    const { path, symbol, clue } = anchor;
    // The file may be unchanged. If not, the blame will probably need the cached version's fingerprint.
    const fingerprint = last?.print ? { print: last.print, clue } : undefined;
    if (last?.digest) this.code.assume({ path: last.path, digest: last.digest }, symbol, fingerprint);
    if (last?.left) this.code.assume({ path, digest: last.left }, symbol, undefined);
    for (const at of new Set([path, last?.print ? last.path : path])) {
      const now = await this.code.fingerprintAt({ path: at, symbol });
      if (now) return this.#entryFor(anchor, { path: at, print: printFor(anchor, now) });
    }
    return null;
  }

  async #blame(
    anchor: Anchor,
    now: AnchorCacheEntry,
    last: AnchorCacheEntry | undefined,
  ): Promise<AnchorCacheEntry["blamed"]> {
    const head = await this.code.head();
    const known = last && Boolean(last.print) === Boolean(now.print) ? last.blamed : undefined;
    if (known?.head === head) return known;
    const isSettled =
      known?.head && known.cause && (await isUntouchedSince(this.code, known.head, [anchor.path, now.path]));
    return { cause: isSettled ? known.cause : await blame(this.code, anchor, now), head };
  }
}

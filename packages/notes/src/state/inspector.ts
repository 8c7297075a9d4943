// Works out whether notes still hold in a worktree.

import { isLorepinError, type Project } from "@lorepin/core-store";
import type { TimeLimit } from "@lorepin/core-store/internal";
import type { CodePlace } from "@lorepin/summarizer/internal";
import { type Anchor, anchorKey, STATES, type State, type Trace } from "../note.ts";
import type { StoredNote } from "../store.ts";
import { AnchorCache, type AnchorCacheEntry } from "./anchor-cache.ts";
import { blame, type Culprit, isUntouchedSince } from "./blame.ts";
import { CannotTell, Code } from "./code.ts";
import { Follower } from "./follow.ts";

/** An anchor as it is now. */
export interface Verdict extends CodePlace {
  state: State;
  /** The path that it was pinned to, if it has another now. */
  movedFrom: string | null;
  /** What changed or removed it, if that is in this branch's history. */
  commit: Culprit | null;
  isUncommitted: boolean;
  /** Its file is not as it was, and a hook had no time to compare, or git failed. It counts as changed. */
  isUnchecked?: true;
}

export interface CheckedNote extends Omit<StoredNote, "anchors"> {
  /** The worst of its anchors'. */
  state: State;
  anchors: Verdict[];
  /** It is about a file that the asking agent may not read, and its text only says so. */
  isWithheld?: true;
}

export interface InspectorOptions {
  /** With this, it is no failure when git cannot tell. The note then counts as stale. */
  onError?(error: unknown): void;
  timeLimit?: TimeLimit;
}

type Keyed = [key: string, anchor: Anchor];

function verdictOf(anchor: Anchor, sighting: AnchorCacheEntry | undefined): Verdict {
  const { path = anchor.path, print, blamed } = sighting ?? {};
  const cause = blamed?.cause ?? null;
  return {
    path,
    symbol: anchor.symbol,
    state: print === anchor.print ? "current" : print || !sighting ? "changed" : "gone",
    movedFrom: path === anchor.path ? null : anchor.path,
    commit: cause === "uncommitted" ? null : cause,
    isUncommitted: cause === "uncommitted",
    ...(!sighting && { isUnchecked: true }),
  };
}

export class Inspector {
  readonly code: Code;
  readonly #sightings: AnchorCache;
  readonly #onError: InspectorOptions["onError"];

  constructor(project: Project, { onError, timeLimit }: InspectorOptions) {
    this.code = new Code(project, timeLimit);
    this.#sightings = new AnchorCache(project);
    this.#onError = onError;
  }

  async check(notes: StoredNote[]): Promise<CheckedNote[]> {
    const anchors = new Map(
      notes.flatMap((note) => note.anchors).map((anchor) => [anchorKey(anchor), anchor]),
    );
    const sightings = await this.#sight([...anchors]);
    return notes.map((note) => {
      const verdicts = note.anchors.map((anchor) => verdictOf(anchor, sightings.get(anchorKey(anchor))));
      const state = STATES.findLast((it) => verdicts.some((verdict) => verdict.state === it)) ?? "current";
      return { ...note, state, anchors: verdicts };
    });
  }

  /** Gives what `work` does, or `undefined` if a hook has no time for it or git cannot do it. */
  async attempt<T>(work: () => Promise<T>): Promise<T | undefined> {
    try {
      return await work();
    } catch (error) {
      if (error instanceof CannotTell) return undefined;
      if (!this.#onError || !isLorepinError(error, "GIT_FAILED")) throw error;
      this.#onError(error);
      return undefined;
    }
  }

  /** An anchor that could not be looked at has no sighting. */
  async #sight(anchors: Keyed[]): Promise<Map<string, AnchorCacheEntry>> {
    const earlier = this.#sightings.of(anchors.map(([key]) => key));
    const [found, lost] = [new Map<string, AnchorCacheEntry>(), [] as Keyed[]];
    for (const [path, group] of Map.groupBy(anchors, ([, anchor]) => anchor.path)) {
      this.code.expect(
        path,
        group.map(([, { symbol }]) => symbol),
      );
      for (const [key, anchor] of group) {
        const sighting = await this.attempt(() => this.#inPlace(anchor, earlier.get(key)));
        if (sighting) found.set(key, sighting);
        else if (sighting === null) lost.push([key, anchor]);
      }
    }
    const follower = new Follower(
      this.code,
      lost.map(([, anchor]) => anchor),
    );
    for (const [key, anchor] of lost) {
      const last = earlier.get(key);
      const trace = await this.attempt(() => follower.follow(anchor, last?.print ? undefined : last?.path));
      if (trace) found.set(key, this.#sighting(anchor, trace));
    }
    for (const [key, anchor] of anchors) {
      const now = found.get(key);
      if (now && now.print !== anchor.print)
        now.blamed = await this.attempt(() => this.#blame(anchor, now, earlier.get(key)));
    }
    this.#sightings.save(
      [...found].filter(([key, now]) => JSON.stringify(now) !== JSON.stringify(earlier.get(key))),
    );
    return found;
  }

  #sighting(anchor: Anchor, { path, print }: Trace): AnchorCacheEntry {
    const left = path === anchor.path ? undefined : this.code.file(anchor.path)?.digest;
    return { path, print, digest: this.code.file(path)?.digest, left };
  }

  /** Where it was pinned, or else where it was last seen. Null if it is at neither. */
  async #inPlace(anchor: Anchor, last: AnchorCacheEntry | undefined): Promise<AnchorCacheEntry | null> {
    const { path, symbol, clue } = anchor;
    // Its file may still have that text, and if not, git is likely to give it as the one before the change.
    if (last?.digest)
      this.code.assume(
        { path: last.path, digest: last.digest },
        symbol,
        last.print ? { print: last.print, clue } : undefined,
      );
    if (last?.left) this.code.assume({ path, digest: last.left }, symbol, undefined);
    for (const at of new Set([path, last?.print ? last.path : path])) {
      const now = await this.code.printAt({ path: at, symbol });
      if (now) return this.#sighting(anchor, { path: at, print: now.print });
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

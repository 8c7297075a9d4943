// Works out whether notes still hold in a worktree.
import { isLorepinError, type Project } from "@lorepin/core-store";
import {
  type Anchor,
  anchorKey,
  type CodeReader,
  isFolder,
  type Place,
  STATES,
  type State,
} from "../note.ts";
import type { StoredNote } from "../store.ts";
import { blame, type Culprit, isAncestor } from "./blame.ts";
import { Code, once } from "./code.ts";
import { Follower } from "./follow.ts";
import { type Sighting, Sightings } from "./sightings.ts";

/** An anchor as it is now. */
export interface Verdict extends Place {
  state: State;
  /** The path that it was pinned to, if it has another now. */
  movedFrom: string | null;
  /** What changed or removed it, if that is in this branch's history. */
  commit: Culprit | null;
  isUncommitted: boolean;
}

export interface CheckedNote extends Omit<StoredNote, "anchors"> {
  /** The worst of its anchors'. */
  state: State;
  anchors: Verdict[];
}

export interface InspectorOptions {
  reader: CodeReader;
  /** With this, it is no failure when git cannot say where code went or what changed it. The note then still counts as stale. */
  onFault?(error: unknown): void;
  /** Ends git. It is only asked for when git is first started. */
  signal?(): AbortSignal;
}

function verdictOf(anchor: Anchor, { path, print, blamed }: Sighting): Verdict {
  const cause = blamed?.cause ?? null;
  return {
    path,
    symbol: anchor.symbol,
    state: print === undefined ? "gone" : print === anchor.print ? "current" : "changed",
    movedFrom: path === anchor.path ? null : anchor.path,
    commit: cause === "uncommitted" ? null : cause,
    isUncommitted: cause === "uncommitted",
  };
}

export class Inspector {
  readonly code: Code;
  readonly #sightings: Sightings;
  readonly #onFault: InspectorOptions["onFault"];
  readonly #isBehindHead: (commit: string) => Promise<boolean>;

  constructor(project: Project, { reader, onFault, signal }: InspectorOptions) {
    this.code = new Code(project, reader, signal);
    this.#sightings = new Sightings(project);
    this.#onFault = onFault;
    this.#isBehindHead = once((commit) => isAncestor(this.code, commit, "HEAD"));
  }

  async check(notes: StoredNote[]): Promise<CheckedNote[]> {
    const sightings = await this.#sight(notes.flatMap(({ anchors }) => anchors));
    return notes.map((note) => {
      const anchors = note.anchors.map((anchor) =>
        verdictOf(anchor, sightings.get(anchorKey(anchor)) as Sighting),
      );
      const state = STATES.findLast((it) => anchors.some((anchor) => anchor.state === it)) ?? "current";
      return { ...note, state, anchors };
    });
  }

  async #sight(all: Anchor[]): Promise<Map<string, Sighting>> {
    const anchors = new Map(all.map((anchor) => [anchorKey(anchor), anchor]));
    const earlier = this.#sightings.of([...anchors.keys()]);
    const found = await this.#inPlace(anchors, earlier);
    const lost = [...anchors].filter(([key]) => !found.has(key));
    const follower = new Follower(
      this.code,
      lost.map(([, anchor]) => anchor),
    );
    for (const [key, anchor] of lost) {
      const last = earlier.get(key);
      const trace = await this.#despiteGit(() =>
        follower.follow(anchor, last?.print ? undefined : last?.path),
      );
      const { path, print } = trace ?? { path: anchor.path, print: undefined };
      found.set(key, { path, print, digest: this.code.file(path)?.digest });
    }
    for (const [key, anchor] of anchors) {
      const now = found.get(key) as Sighting;
      if (now.print !== anchor.print)
        now.blamed = await this.#despiteGit(() => this.#blame(anchor, now, earlier.get(key)));
    }
    this.#sightings.save(
      [...found].filter(([key, now]) => JSON.stringify(now) !== JSON.stringify(earlier.get(key))),
    );
    return found;
  }

  /** Those that are where they were last seen, or where they were pinned. */
  async #inPlace(
    anchors: Map<string, Anchor>,
    earlier: Map<string, Sighting>,
  ): Promise<Map<string, Sighting>> {
    const found = new Map<string, Sighting>();
    for (const [key, anchor] of anchors) {
      const last = earlier.get(key);
      // Back on another branch, its own file may have it again.
      const isSettled = last?.print && (last.path === anchor.path || last.print === anchor.print);
      if (isSettled && !isFolder(anchor) && last.digest === this.code.file(last.path)?.digest)
        found.set(key, { path: last.path, print: last.print, digest: last.digest });
    }
    const open = [...anchors].filter(([key]) => !found.has(key));
    for (const [path, group] of Map.groupBy(open, ([, anchor]) => anchor.path)) {
      this.code.expect(
        path,
        group.map(([, { symbol }]) => symbol),
      );
      for (const [key, { symbol, clue }] of group) {
        const last = earlier.get(key);
        // Git is likely to give that text again, as the one before the change.
        if (last?.print && last.digest)
          this.code.assume({ path: last.path, digest: last.digest }, symbol, { print: last.print, clue });
        for (const at of new Set([path, last?.print ? last.path : path])) {
          const print = found.has(key) ? undefined : await this.code.printAt({ path: at, symbol });
          if (print) found.set(key, { path: at, print: print.print, digest: this.code.file(at)?.digest });
        }
      }
    }
    return found;
  }

  async #blame(anchor: Anchor, now: Sighting, last: Sighting | undefined): Promise<Sighting["blamed"]> {
    const head = await this.code.head();
    const known = last?.blamed;
    if (known?.head === head) return known;
    const isSame = known?.head && known.cause && known.cause !== "uncommitted" && last?.print === now.print;
    if (isSame && (await this.#isBehindHead(known.head as string))) return { cause: known.cause, head };
    return { cause: await blame(this.code, anchor, now), head };
  }

  async #despiteGit<T>(work: () => Promise<T>): Promise<T | undefined> {
    try {
      return await work();
    } catch (error) {
      if (!this.#onFault || !isLorepinError(error, "GIT_FAILED")) throw error;
      this.#onFault(error);
      return undefined;
    }
  }
}

import type { TranscriptEntry } from "@lorepin/clients";
import { READER_VERSION } from "@lorepin/clients/internal";
import type { Store } from "@lorepin/core-store";
import { conditions } from "@lorepin/core-store/internal";
import { BranchHandoffBuilder, type BuilderState, isStateCurrent } from "../handoff/by-branch.ts";
import { addEntry, finishDraft, type HandoffDraft, newDraft } from "../handoff/draft.ts";
import { type Handoff, isWork, lastWorkTime } from "../handoff/handoff.ts";
import { findBookmark, saveBookmark } from "./bookmarks.ts";
import type { CheckoutState } from "./checkout-state.ts";
import { eachEntry, unfinishedCalls } from "./entries.ts";
import { FixFinder, type FixFinderState, saveFixes } from "./fixes.ts";
import { isRewoundSince } from "./links.ts";
import { type SessionIdentity, SessionRegistry } from "./registry.ts";
import { correctByFileTime } from "./times.ts";

const BOOKMARK = "handoffs";

/** A hand-off, with the worktree that its conversation began in and the state that it left the files in. */
export interface StoredHandoff {
  handoff: Handoff;
  worktree: string;
  /** Missing if the session had left the branch, or its worktree was gone, before one could be taken. */
  checkout?: CheckoutState;
}

/** Which hand-offs to list. Times are in milliseconds since 1970. */
export interface HandoffQuery {
  /** "" is no branch. */
  branch?: string;
  /** The worktree that the conversation began in. */
  worktree?: string;
  isWork: boolean;
  startedBefore?: number;
  /** Only hand-offs whose last work came after this time. */
  after?: number;
  limit: number;
}

type HandoffRow = { data: string; worktree: string; checkout: string | null };

const fromRow = ({ data, worktree, checkout }: HandoffRow): StoredHandoff => ({
  handoff: JSON.parse(data),
  worktree,
  checkout: checkout ? JSON.parse(checkout) : undefined,
});

/** Makes the paths that another clone's conversation quotes relative, since its folder is not this one. */
function withoutRoot(handoffs: Handoff[], root: string): Handoff[] {
  // A short folder such as /app is also the end of other paths.
  const start = new RegExp(`(?<![\\w./-])${root.replace(/\W/g, "\\$&")}[/\\\\]`, "g");
  const relative = (_name: string, value: unknown): unknown =>
    root && typeof value === "string" ? value.replace(start, "") : value;
  return JSON.parse(JSON.stringify(handoffs, relative));
}

/** The stored hand-offs: one for each session and branch. */
export class HandoffStore {
  readonly #store: Store;
  readonly #registry: SessionRegistry;

  constructor(store: Store) {
    this.#store = store;
    this.#registry = new SessionRegistry(store);
  }

  /** Rebuilds a session's hand-offs and fixes from its entries. Returns the hand-off of the branch that it ended on. */
  rebuild({ id, client, worktree, root }: SessionIdentity): StoredHandoff | undefined {
    return this.#store.transaction(() => {
      correctByFileTime(this.#store, id, this.#registry.files(id));
      const found = this.#readEntries(id, client);
      const handoffs = this.#registry.isFromOtherStore(id) ? withoutRoot(found, root) : found;
      const last = handoffs.at(-1);
      if (last) last.unfinished = this.#openCalls(id, last.branch);
      const branches = JSON.stringify(handoffs.map(({ branch }) => branch ?? ""));
      const sql =
        "DELETE FROM handoffs WHERE session_id = ? AND branch NOT IN (SELECT value FROM json_each(?))";
      this.#store.run(sql, id, branches);
      for (const handoff of handoffs) this.#save(handoff, worktree);
      const built =
        "UPDATE sessions SET stale = 0, revision = revision + (reader < ?1), reader = ?1 WHERE id = ?2";
      this.#store.run(built, READER_VERSION, id);
      return this.ofSession(id).find(({ handoff }) => handoff.branch === last?.branch);
    });
  }

  /** The hand-offs that a session's entries up to a time give today. They are not stored. */
  buildUntil({ id, client }: SessionIdentity, until: number): Handoff[] {
    const builder = new BranchHandoffBuilder({ sessionId: id, client }, this.#store);
    eachEntry(this.#store, id, (entry) => entry.at <= until && builder.add(entry));
    return builder.finish();
  }

  /** Whether what a session's stored hand-offs say may never have stood: it is read differently now, or was rewound. */
  mayBeWithdrawn(id: string): boolean {
    const sql = `SELECT reader, max(data ->> 'endedAt') AS endedAt FROM sessions JOIN handoffs ON session_id = id
      WHERE id = ? GROUP BY id`;
    const built = this.#store.get<{ reader: number; endedAt: number }>(sql, id);
    return !!built && (built.reader < READER_VERSION || isRewoundSince(this.#store, id, built.endedAt));
  }

  /** One hand-off for a whole conversation, across all its branches. It is not stored. */
  buildForSession({ id, client }: Pick<SessionIdentity, "id" | "client">): Handoff {
    let draft: HandoffDraft | undefined;
    const start = (at: number): HandoffDraft => newDraft({ sessionId: id, client, branch: null }, at);
    eachEntry(this.#store, id, (entry) => {
      draft ??= start(entry.at);
      if (!entry.bySubagent) draft.handoff.branch = entry.branch;
      addEntry(draft, entry);
    });
    const unfinished = unfinishedCalls(this.#registry.files(id), this.#registry.get(id)?.root);
    return { ...finishDraft(draft ?? start(0)), unfinished };
  }

  saveCheckout({ sessionId, branch }: Handoff, checkout: CheckoutState): void {
    const sql = "UPDATE handoffs SET checkout = ? WHERE session_id = ? AND branch = ?";
    this.#store.run(sql, JSON.stringify(checkout), sessionId, branch ?? "");
  }

  /** Newest first. */
  ofSession(sessionId: string): StoredHandoff[] {
    const sql = "SELECT data, worktree, checkout FROM handoffs WHERE session_id = ? ORDER BY moment DESC";
    return this.#store.all<HandoffRow>(sql, sessionId).map(fromRow);
  }

  /** Newest first. */
  list({ branch, worktree, isWork, startedBefore, after, limit }: HandoffQuery): StoredHandoff[] {
    const { sql, values } = conditions({
      "branch = ?": branch,
      "worktree = ?": worktree,
      "is_work = ?": Number(isWork),
      "started_at < ?": startedBefore,
      "moment > ?": after,
    });
    const query = `SELECT data, worktree, checkout FROM handoffs WHERE ${sql} ORDER BY moment DESC LIMIT ?`;
    return this.#store.all<HandoffRow>(query, ...values, limit).map(fromRow);
  }

  /** The hand-offs of all branches whose conversations went on after a time, oldest first. */
  endedAfter(at: number): StoredHandoff[] {
    const sql =
      "SELECT data, worktree, checkout FROM handoffs WHERE moment > ?1 OR data ->> 'endedAt' > ?1 ORDER BY moment";
    return this.#store.all<HandoffRow>(sql, at).map(fromRow);
  }

  /** The hand-offs that may have something open, in the order in which they began. */
  unfinished(): StoredHandoff[] {
    const sql = "SELECT data, worktree, checkout FROM handoffs WHERE is_finished = 0 ORDER BY started_at";
    return this.#store.all<HandoffRow>(sql).map(fromRow);
  }

  /** The mark lasts until a hand-off is made again. One that has grown since it was read is not marked. */
  markFinished(handoffs: Handoff[]): void {
    if (handoffs.length === 0) return;
    const sql =
      "UPDATE handoffs SET is_finished = 1 WHERE session_id = ? AND branch = ? AND data ->> 'endedAt' = ?";
    this.#store.transaction(() => {
      for (const { sessionId, branch, endedAt } of handoffs)
        this.#store.run(sql, sessionId, branch ?? "", endedAt);
    });
  }

  /** Returns the `lastWorkTime` of the newest hand-off, or 0. */
  latestWorkTime(): number {
    const latest = (isWork: number): string =>
      `ifnull((SELECT max(moment) FROM handoffs WHERE is_work = ${isWork}), 0)`;
    return (
      this.#store.get<{ moment: number }>(`SELECT max(${latest(0)}, ${latest(1)}) AS moment`)?.moment ?? 0
    );
  }

  /** Returns the hand-offs that a session's entries give, and saves its fixes. It goes on where it last stopped, if it can. */
  #readEntries(id: string, client: string): Handoff[] {
    const store = this.#store;
    const bookmark = findBookmark<{ builder: BuilderState; finder: FixFinderState }>(store, id, BOOKMARK);
    const { after, state } = bookmark && isStateCurrent(store, bookmark.state.builder) ? bookmark : {};
    const builder = new BranchHandoffBuilder({ sessionId: id, client }, store, state?.builder);
    const finder = new FixFinder(state?.finder);
    const add = (entry: TranscriptEntry): void => {
      builder.add(entry);
      finder.add(entry);
    };
    eachEntry(store, id, add, after);
    saveBookmark(store, id, BOOKMARK, { builder: builder.state, finder: finder.state });
    saveFixes(store, id, finder.fixes);
    return builder.finish();
  }

  /** Only a cursor knows the open calls, so a conversation from another store keeps those that it came with. */
  #openCalls(id: string, branch: string | null): string[] {
    const files = this.#registry.files(id);
    if (files.length > 0) return unfinishedCalls(files, this.#registry.get(id)?.root);
    return this.ofSession(id).find(({ handoff }) => handoff.branch === branch)?.handoff.unfinished ?? [];
  }

  #save(handoff: Handoff, worktree: string): void {
    this.#store.run(
      `INSERT INTO handoffs (session_id, branch, worktree, started_at, moment, is_work, data) VALUES (?, ?, ?, ?, ?, ?, ?)
       ON CONFLICT DO UPDATE SET started_at = excluded.started_at, moment = excluded.moment, is_work = excluded.is_work,
         data = excluded.data, is_finished = 0`,
      handoff.sessionId,
      handoff.branch ?? "",
      worktree,
      handoff.startedAt,
      lastWorkTime(handoff),
      Number(isWork(handoff)),
      JSON.stringify(handoff),
    );
  }
}

// How far each automation has got, and whether it is paused.

import type { Project, Store } from "@lorepin/core-store";
import { correctedTime, digest } from "@lorepin/core-store/internal";
import type { AutomationSetup, TrustedSince } from "./config/setup.ts";
import type { Automation } from "./config/shapes.ts";
import { type AutomationRun, outputGist, Runs } from "./runs.ts";
import { automationsSchema } from "./schema.ts";

const MAX_FAILURES = 3;

export interface State {
  /** A digest of what it does and when. */
  definition: string;
  /** In the activity log. */
  position: number;
  /** Its schedule counts from then, by what the clock said. */
  lookedAt: number;
  /** The true time of `lookedAt`. Its events and its files count from then. */
  since: number;
  /** Whether `automation_files` has its files as they were last seen. */
  hasFiles: number;
  failures: number;
  paused: string | null;
}

export const definitionOf = ({ enabled, trigger, action, timeout_seconds }: Automation): string =>
  digest(JSON.stringify([enabled, trigger, action, timeout_seconds]));

export class States {
  readonly #store: Store;
  readonly #events: Project["events"];

  constructor({ store, events }: Project) {
    store.use(automationsSchema);
    this.#store = store;
    this.#events = events;
  }

  /** Call it just before trust is given. Events are dated in whole seconds, too coarsely to tell which came before. */
  mark(): void {
    this.#store.run(
      "INSERT OR REPLACE INTO automation_marks VALUES (?, ?)",
      Date.now(),
      this.#events.position(),
    );
  }

  get(id: string): State | undefined {
    const sql = `SELECT definition, position, looked_at AS lookedAt, has_files AS hasFiles, failures, paused
      FROM automations WHERE id = ?`;
    const state = this.#store.get<Omit<State, "since">>(sql, id);
    return state && { ...state, since: Math.min(correctedTime(this.#store, state.lookedAt), Date.now()) };
  }

  /** One that is new or changed starts from the moment that it was trusted. Writes nothing if none is. */
  arm({ automations }: AutomationSetup, since: TrustedSince): void {
    for (const automation of automations) {
      const [{ id }, definition] = [automation, definitionOf(automation)];
      if (this.get(id)?.definition === definition) continue;
      this.#store.transaction(() => {
        const before = this.get(id);
        if (before?.definition === definition) return;
        const { position = 0, since: started = 0 } = before ?? {};
        const trustedAt = since[`automations.${id}`] ?? Date.now();
        const sql = "SELECT at, position FROM automation_marks WHERE at <= ? ORDER BY at DESC";
        const mark = this.#store.get<{ at: number; position: number }>(sql, trustedAt) ?? {
          at: 0,
          position: 0,
        };
        // If the clock was ahead when it was trusted, the mark of that moment has been corrected.
        const at = trustedAt - (mark.at - correctedTime(this.#store, mark.at));
        // Never backwards: another worktree may have trusted it long ago.
        this.#startFrom(id, definition, {
          at: Math.max(Math.min(at, Date.now()), started),
          position: Math.max(mark.position, position),
        });
      });
    }
  }

  /**
   * The others start afresh if they come back. Only the user's trust decides that: an automation that is merely missing
   * from the config, as on an older branch, keeps its place.
   */
  keepOnly(ids: string[]): void {
    const sql =
      "SELECT id FROM automations WHERE definition != '' AND id NOT IN (SELECT value FROM json_each(?))";
    this.#store.transaction(() => {
      for (const { id } of this.#store.all<{ id: string }>(sql, JSON.stringify(ids)))
        this.#startFrom(id, "", { at: Date.now(), position: this.#events.position() });
    });
  }

  advance(id: string, { position, lookedAt }: Partial<State>): void {
    const sql =
      "UPDATE automations SET position = coalesce(?, position), looked_at = coalesce(?, looked_at) WHERE id = ?";
    this.#store.run(sql, position ?? null, lookedAt ?? null, id);
  }

  /** Counts a run's end towards a pause. A success ends one. */
  note({ automation: id, outcome, output }: AutomationRun): void {
    const state = this.get(id);
    if (outcome === "ok" && state?.paused) this.resume(id);
    else if (outcome === "ok" && state?.failures)
      this.#store.run("UPDATE automations SET failures = 0 WHERE id = ?", id);
    if (!state || state.paused || (outcome !== "failed" && outcome !== "timed_out")) return;
    const isDue = state.failures + 1 >= MAX_FAILURES;
    const reason = isDue ? `It failed ${MAX_FAILURES} times in a row: ${outputGist(output, 200)}` : null;
    this.#store.run("UPDATE automations SET failures = failures + 1, paused = ? WHERE id = ?", reason, id);
    if (!reason) return;
    new Runs(this.#store).dropQueued(id);
    this.#events.append({
      type: "automation_paused",
      message: `${id}: ${reason}`,
      branch: null,
      source: "automation",
      data: { automation: id },
    });
  }

  /** What happened during the pause is passed over. False if it was not paused. */
  resume(id: string): boolean {
    return this.#store.transaction(() => {
      const state = this.get(id);
      if (state?.paused)
        this.#startFrom(id, state.definition, { at: Date.now(), position: this.#events.position() });
      return Boolean(state?.paused);
    });
  }

  #startFrom(id: string, definition: string, { at, position }: { at: number; position: number }): void {
    const sql =
      "INSERT OR REPLACE INTO automations (id, definition, position, looked_at) VALUES (?, ?, ?, ?)";
    this.#store.run(sql, id, definition, position, at);
    this.#store.run("DELETE FROM automation_files WHERE automation = ?", id);
    new Runs(this.#store).dropQueued(id);
  }
}

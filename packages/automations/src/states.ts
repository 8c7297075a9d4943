// Stores how far each automation has got, and whether it is paused.

import type { Project, Store } from "@lorepin/core-store";
import { correctedTime, digest } from "@lorepin/core-store/internal";
import type { AutomationSetup, TrustedSince } from "./config/setup.ts";
import type { Automation } from "./config/shapes.ts";
import { type AutomationRun, outputGist, RunQueue } from "./runs.ts";
import { automationsSchema } from "./schema.ts";

const MAX_FAILURES = 3;
const NO_MARK = { at: 0, position: 0 };

export interface AutomationState {
  /** A digest of the automation's trigger and action. */
  definition: string;
  /** The position of the last event that it has seen in the activity log. */
  position: number;
  /** When its schedule was last checked, by what the clock said then. */
  lookedAt: number;
  /** `lookedAt`, corrected for a wrong clock. Earlier events and file changes are ignored. */
  since: number;
  /** Whether `automation_files` has its files as they were last seen. */
  hasFiles: number;
  failures: number;
  paused: string | null;
}

/** An automation whose definition changes starts afresh. The others catch up on what they missed while untrusted. */
export const definitionOf = ({ enabled, trigger, action, timeout_seconds }: Automation): string =>
  digest(JSON.stringify([enabled, trigger, action, timeout_seconds]));

export class AutomationStates {
  readonly #store: Store;
  readonly #events: Project["events"];

  constructor({ store, events }: Project) {
    store.use(automationsSchema);
    this.#store = store;
    this.#events = events;
  }

  /** Saves the log's position, just before trust is given. Event times are too coarse to tell which events came later. */
  markTrust(): void {
    const sql = "INSERT OR REPLACE INTO automation_marks VALUES (?, ?)";
    this.#store.run(sql, Date.now(), this.#events.position());
  }

  get(id: string): AutomationState | undefined {
    const sql = `SELECT definition, position, looked_at AS lookedAt, has_files AS hasFiles, failures, paused
      FROM automations WHERE id = ?`;
    const state = this.#store.get<Omit<AutomationState, "since">>(sql, id);
    return state && { ...state, since: Math.min(correctedTime(this.#store, state.lookedAt), Date.now()) };
  }

  /** Starts each new or changed automation from the moment that it was trusted. It writes nothing if there is none. */
  activate({ automations }: AutomationSetup, since: TrustedSince): void {
    for (const automation of automations) {
      const [{ id }, definition] = [automation, definitionOf(automation)];
      if (this.get(id)?.definition === definition) continue;
      this.#store.transaction(() => {
        const before = this.get(id);
        if (before?.definition === definition) return;
        const { position = 0, since: started = 0 } = before ?? {};
        const trustedAt = since[`automations.${id}`] ?? Date.now();
        const sql = "SELECT at, position FROM automation_marks WHERE at <= ? ORDER BY at DESC";
        const mark = this.#store.get<{ at: number; position: number }>(sql, trustedAt) ?? NO_MARK;
        // If the clock was ahead when it was trusted, the mark of that moment has been corrected.
        const at = trustedAt - (mark.at - correctedTime(this.#store, mark.at));
        // Never move backwards, since another worktree may have trusted this definition long ago.
        this.#startFrom(
          id,
          definition,
          Math.max(Math.min(at, Date.now()), started),
          Math.max(mark.position, position),
        );
      });
    }
  }

  /**
   * Resets all other automations, so that they start afresh if they come back. Only the `trust` command calls this: an
   * automation that is just missing from the config, as on an older branch, keeps its position.
   */
  keepOnly(ids: string[]): void {
    const sql =
      "SELECT id FROM automations WHERE definition != '' AND id NOT IN (SELECT value FROM json_each(?))";
    this.#store.transaction(() => {
      for (const { id } of this.#store.all<{ id: string }>(sql, JSON.stringify(ids))) this.#startFrom(id, "");
    });
  }

  advance(id: string, { position, lookedAt }: Partial<AutomationState>): void {
    const sql =
      "UPDATE automations SET position = coalesce(?, position), looked_at = coalesce(?, looked_at) WHERE id = ?";
    this.#store.run(sql, position ?? null, lookedAt ?? null, id);
  }

  /** Pauses an automation that keeps failing. A successful run resumes it. */
  recordOutcome({ automation: id, outcome, output }: AutomationRun): void {
    const state = this.get(id);
    if (outcome === "ok" && state?.paused) this.resume(id);
    else if (outcome === "ok" && state?.failures)
      this.#store.run("UPDATE automations SET failures = 0 WHERE id = ?", id);
    if (!state || state.paused || (outcome !== "failed" && outcome !== "timed_out")) return;
    const isDue = state.failures + 1 >= MAX_FAILURES;
    const reason = isDue ? `It failed ${MAX_FAILURES} times in a row: ${outputGist(output, 200)}` : null;
    this.#store.run("UPDATE automations SET failures = failures + 1, paused = ? WHERE id = ?", reason, id);
    if (!reason) return;
    new RunQueue(this.#store).dropQueued(id);
    this.#events.append({
      type: "automation_paused",
      message: `${id}: ${reason}`,
      branch: null,
      source: "automation",
      data: { automation: id },
    });
  }

  /** Resumes an automation from now on, skipping what happened in the pause. Returns false if it was not paused. */
  resume(id: string): boolean {
    return this.#store.transaction(() => {
      const state = this.get(id);
      if (state?.paused) this.#startFrom(id, state.definition);
      return Boolean(state?.paused);
    });
  }

  #startFrom(id: string, definition: string, at = Date.now(), position = this.#events.position()): void {
    const sql =
      "INSERT OR REPLACE INTO automations (id, definition, position, looked_at) VALUES (?, ?, ?, ?)";
    this.#store.run(sql, id, definition, position, at);
    this.#store.run("DELETE FROM automation_files WHERE automation = ?", id);
    new RunQueue(this.#store).dropQueued(id);
  }
}

// How far each automation has got, and whether it is paused.
import { clipMiddle, oneLine, type Project, type Store } from "@lorepin/core-store";
import type { Setup, TrustedSince } from "./config/setup.ts";
import { type Run, Runs } from "./runs.ts";
import { automationsSchema } from "./schema.ts";

const MAX_FAILURES = 3;

export interface State {
  trustedAt: number;
  /** In the activity log. */
  position: number;
  /** Its schedule and its files count from then. */
  lookedAt: number;
  /** Whether `automation_files` has its files as they were last seen. */
  hasFiles: number;
  failures: number;
  paused: string | null;
}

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
    const sql = `SELECT trusted_at AS trustedAt, position, looked_at AS lookedAt, has_files AS hasFiles, failures, paused
      FROM automations WHERE id = ?`;
    return this.#store.get(sql, id);
  }

  /** One that is new or changed starts from the moment that it was trusted. Writes nothing if none is. */
  arm({ automations }: Setup, since: TrustedSince): void {
    for (const { id } of automations) {
      const at = since[`automations.${id}`] ?? Date.now();
      if (this.get(id)?.trustedAt === at) continue;
      this.#store.transaction(() => {
        if (this.get(id)?.trustedAt === at) return;
        const mark = this.#store.get<{ position: number }>(
          "SELECT position FROM automation_marks WHERE at <= ? ORDER BY at DESC",
          at,
        );
        this.#startFrom(id, at, { at, position: mark?.position ?? 0 });
      });
    }
  }

  advance(id: string, { position, lookedAt }: Partial<State>): void {
    const sql =
      "UPDATE automations SET position = coalesce(?, position), looked_at = coalesce(?, looked_at) WHERE id = ?";
    this.#store.run(sql, position ?? null, lookedAt ?? null, id);
  }

  /** Counts a run's end towards a pause. A success ends one. */
  note({ automation: id, outcome, output }: Run): void {
    const state = this.get(id);
    if (outcome === "ok" && state?.paused) this.resume(id);
    else if (outcome === "ok" && state?.failures)
      this.#store.run("UPDATE automations SET failures = 0 WHERE id = ?", id);
    if (!state || state.paused || (outcome !== "failed" && outcome !== "timed_out")) return;
    const isDue = state.failures + 1 >= MAX_FAILURES;
    const reason = isDue
      ? `It failed ${MAX_FAILURES} times in a row: ${clipMiddle(oneLine(output), 200)}`
      : null;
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
        this.#startFrom(id, state.trustedAt, { at: Date.now(), position: this.#events.position() });
      return Boolean(state?.paused);
    });
  }

  #startFrom(id: string, trustedAt: number, { at, position }: { at: number; position: number }): void {
    this.#store.run(
      "INSERT OR REPLACE INTO automations (id, trusted_at, position, looked_at) VALUES (?, ?, ?, ?)",
      id,
      trustedAt,
      position,
      at,
    );
    this.#store.run("DELETE FROM automation_files WHERE automation = ?", id);
    new Runs(this.#store).dropQueued(id);
  }
}

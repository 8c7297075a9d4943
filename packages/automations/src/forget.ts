import { EventLog, type Store } from "@lorepin/core-store";
import { automationsSchema } from "./schema.ts";

/** Runs hold copies of events, and `scrub` takes forgotten words out of them. Call it in the transaction that deletes events. */
export function forgetInAutomations(store: Store, scrub: (text: string) => string): void {
  store.use(automationsSchema);
  store.transaction(() => {
    for (const { id, event, output } of store.all<{ id: number; event: string; output: string }>(
      "SELECT id, event, output FROM automation_runs",
    )) {
      const scrubbed = JSON.stringify(JSON.parse(event), (_key, it) =>
        typeof it === "string" ? scrub(it) : it,
      );
      store.run("UPDATE automation_runs SET event = ?, output = ? WHERE id = ?", scrubbed, scrub(output), id);
    }
    // SQLite gives the numbers of the newest events out again, and the next ones would count as seen.
    for (const table of ["automations", "automation_marks"])
      store.run(`UPDATE ${table} SET position = min(position, ?)`, new EventLog(store).position());
  });
}

/** The runs that a conversation set off, and the events that they wrote, tell what it was about. */
export function forgetRunsOf(store: Store, session: string): void {
  store.use(automationsSchema);
  store.run("DELETE FROM automation_runs WHERE event ->> '$.data.session' = ?", session);
  new EventLog(store).erase("automation", "session", session);
}

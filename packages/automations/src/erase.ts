import { type Eraser, EventLog } from "@lorepin/core-store";
import { rewriteColumn, scrubbedJson } from "@lorepin/core-store/internal";

export const eraser: Eraser = {
  /** Runs hold copies of events, so a run that a conversation triggered shows what it was about. */
  scrub(store, scrub, { sessions }) {
    for (const session of sessions) {
      store.run("DELETE FROM automation_runs WHERE event ->> '$.data.session' = ?", session);
      new EventLog(store).erase("automation", "session", session);
    }
    const inText = (text: string): string => scrub(text, "message");
    rewriteColumn(store, { table: "automation_runs", column: "event" }, (json) =>
      scrubbedJson(JSON.parse(json), inText),
    );
    rewriteColumn(store, { table: "automation_runs", column: "output" }, inText);
    // SQLite reuses the numbers of deleted events, so the next events would otherwise count as seen.
    for (const table of ["automations", "automation_marks"])
      store.run(`UPDATE ${table} SET position = min(position, ?)`, new EventLog(store).position());
  },
};

import type { Store } from "@lorepin/core-store";
import { dispatchSchema } from "../schema.ts";

const BLANKED = "[taken out when something was forgotten]";

/**
 * Briefs and recalled texts are cut from memory in too many ways to be searched for one thing, so all of them go.
 * `scrub` takes the forgotten words out of what the agents said themselves.
 */
export function forgetInRuns(store: Store, scrub: (text: string) => string): void {
  store.use(dispatchSchema);
  const rewrite = (select: string, update: string): void => {
    const changed: [string, number][] = [];
    store.each<{ row: number; text: string }>(select, [], ({ row, text }) => {
      const now = scrub(text);
      if (now !== text) changed.push([now, row]);
    });
    for (const values of changed) store.run(update, ...values);
  };
  store.transaction(() => {
    store.run(
      "UPDATE dispatch_steps SET text = ? WHERE kind = 'brief' OR (kind = 'result' AND tool = 'recall')",
      BLANKED,
    );
    store.run("UPDATE ablations SET brief = NULL");
    rewrite(
      "SELECT seq AS row, text FROM dispatch_steps",
      "UPDATE dispatch_steps SET text = ? WHERE seq = ?",
    );
    rewrite(
      "SELECT rowid AS row, report ->> 'answer' AS text FROM dispatch_runs",
      "UPDATE dispatch_runs SET report = json_set(report, '$.answer', ?) WHERE rowid = ?",
    );
  });
}

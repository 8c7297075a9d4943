import { clipMiddle, redact, type Store } from "@lorepin/core-store";

const MAX_STEP = 100_000;

export interface Step {
  /** "call" is a tool's input, and "result" or "error" what came of it. */
  kind: "system" | "brief" | "task" | "text" | "call" | "result" | "error";
  tool?: string | null;
  text: string;
}

export function addStep(store: Store, run: string, { kind, tool, text }: Step): void {
  const sql =
    "INSERT INTO dispatch_steps (run, at, kind, tool, text) SELECT id, ?, ?, ?, ? FROM dispatch_runs WHERE id = ?";
  store.run(sql, Date.now(), kind, tool ? redact(tool) : null, clipMiddle(redact(text), MAX_STEP), run);
}

export function stepsOf(store: Store, run: string): (Step & { at: string })[] {
  const sql = "SELECT at, kind, tool, text FROM dispatch_steps WHERE run = ? ORDER BY seq";
  return store
    .all<Step & { at: number }>(sql, run)
    .map((step) => ({ ...step, at: new Date(step.at).toISOString() }));
}

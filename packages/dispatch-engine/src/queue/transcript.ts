import { posix } from "node:path";
import { type Exclusions, redact, type Store } from "@lorepin/core-store";
import { clipMiddle } from "@lorepin/core-store/internal";

const MAX_STEP = 100_000;

export interface RunStep {
  /** "call" is a tool's input, and "result" or "error" what came of it. */
  kind: "system" | "brief" | "task" | "text" | "call" | "result" | "error";
  tool?: string | null;
  text: string;
}

export function addStep(store: Store, run: string, { kind, tool, text }: RunStep): void {
  const sql =
    "INSERT INTO dispatch_steps (run, at, kind, tool, text) SELECT id, ?, ?, ?, ? FROM dispatch_runs WHERE id = ?";
  store.run(sql, Date.now(), kind, tool ? redact(tool) : null, clipMiddle(redact(text), MAX_STEP), run);
}

export function stepsOf(store: Store, run: string): (RunStep & { at: string })[] {
  const sql = "SELECT at, kind, tool, text FROM dispatch_steps WHERE run = ? ORDER BY seq";
  return store
    .all<RunStep & { at: number }>(sql, run)
    .map((step) => ({ ...step, at: new Date(step.at).toISOString() }));
}

/** A file may have been excluded since the run. Its tool calls and their results are then not shown to an agent. */
export function withoutExcludedFiles(steps: RunStep[], exclusions: Exclusions | undefined): RunStep[] {
  const namesExcluded = (step: RunStep | undefined): boolean => {
    // A long call is stored clipped, and is then no longer JSON.
    const path = step?.kind === "call" && step.text.match(/"(?:file_)?path":("(?:[^"\\]|\\.)*")/)?.[1];
    return Boolean(path && exclusions?.(posix.normalize(JSON.parse(path))));
  };
  return steps.map((step, index) =>
    namesExcluded(step.kind === "result" ? steps[index - 1] : step)
      ? { ...step, text: "[withheld: the file is excluded from agents]" }
      : step,
  );
}

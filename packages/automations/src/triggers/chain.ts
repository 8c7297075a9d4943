// A trigger's chain is the number of automations in a row that led to it. A cap on it ends loops.
import type { ProjectEvent, Store } from "@lorepin/core-store";

export const MAX_CHAIN = 5;

/** A commit or an edit made while a command ran may be the user's and not the command's, so it counts as half a link. */
const GUESSED_LINK = 0.5;

/** File systems date a change a little early, and more so on a busy machine. */
const SLACK_MS = 100;

/** Guesses the chain of a commit or an edit that was made between these times. */
export function guessedChain(store: Store, from: number, to = from): number {
  const sql = `SELECT max(chain) AS chain FROM (
    SELECT chain, started_at FROM automation_runs WHERE action = 'run_command' AND ended_at >= ?1 AND outcome != 'capped'
    UNION ALL SELECT chain, started_at FROM automation_runs WHERE action = 'run_command' AND ended_at ISNULL) WHERE started_at <= ?2`;
  // A run's end is rounded down to a millisecond, so a file's finer time has to be too.
  const chain = store.get<{ chain: number | null }>(sql, Math.floor(from), to + SLACK_MS)?.chain ?? null;
  return chain === null ? 0 : chain + GUESSED_LINK;
}

export function chainOf(store: Store, { source, at, data }: ProjectEvent): number {
  if (source === "git") return guessedChain(store, Date.parse(at), Date.parse(at) + 999);
  const sql = "SELECT chain + 1 AS chain FROM automation_runs WHERE dispatch = ?";
  const queuer = data.dispatch ? store.get<{ chain: number }>(sql, data.dispatch) : undefined;
  return Math.max(Number(data.chain) || 0, queuer?.chain ?? 0);
}

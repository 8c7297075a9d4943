// Reads the rules. Every hook loads this, so it knows nothing of how rules are recognized.
import type { Store } from "@lorepin/core-store";
import type { StoredRule } from "./rule.ts";
import { rulesSchema } from "./schema.ts";

/** Raise this with any change to what is recognized. All conversations are then read again. */
const VERSION = 2;
/** A session's stamp in `rule_reads`, as SQL. */
export const STAMP = `'${VERSION} ' || revision`;
/** The key of a row of `rule_reads` which says that `rules` is out of date. */
export const NEEDS_REFRESH = "";

/** A rule as this store knows it. */
export interface KnownRule extends StoredRule {
  /** When this store learned that it began or ended. */
  changedAt: number;
  /** The user did not make that change by a command, and may not have been told of it. */
  needsNotice: boolean;
}

function select(store: Store, where: string): KnownRule[] {
  store.use(rulesSchema);
  const sql = `SELECT changed_at AS changedAt, needs_notice AS needsNotice, data FROM rules WHERE ${where}`;
  return store
    .all<{ changedAt: number; needsNotice: number; data: string }>(sql)
    .map(
      (row): KnownRule => ({
        ...JSON.parse(row.data),
        changedAt: row.changedAt,
        needsNotice: row.needsNotice > 0,
      }),
    )
    .sort(
      (a, b) =>
        Number(a.source === "repeated") - Number(b.source === "repeated") ||
        Date.parse(b.at) - Date.parse(a.at),
    );
}

/** The rules in force, newest first. Those that come from repetition are last. */
export const activeRules = (store: Store): KnownRule[] => select(store, "is_active");

/** All rules, with those that have ended. */
export const allRules = (store: Store): KnownRule[] => select(store, "true");

/** Has the rules worked out again when they are next needed. */
export const requestRefresh = (store: Store): void =>
  void store.run("INSERT OR IGNORE INTO rule_reads VALUES (?, '', 0, '')", NEEDS_REFRESH);

/** Which conversations to look at. */
export interface ReadScope {
  /** Only this many of the latest. */
  limit?: number;
  /** A conversation that grows at every turn. It only counts if a rewind could take a rule of it back. */
  live?: string;
  /** Conversations that are left at this time are read the next time. */
  deadline?: number;
}

/** Returns the conversations that have changed since they were read for rules, the latest first. */
export function unreadSessions(store: Store, { limit = -1, live = "" }: ReadScope): string[] {
  store.use(rulesSchema);
  const sql = `SELECT session_id AS id FROM rule_reads WHERE session_id = '${NEEDS_REFRESH}' UNION ALL
    SELECT id FROM (SELECT id, revision FROM sessions ORDER BY seen_at DESC LIMIT ?1)
    WHERE revision > 0 AND ${STAMP} IS NOT (SELECT stamp FROM rule_reads WHERE session_id = id)
      AND (id != ?2 OR EXISTS (SELECT 1 FROM rule_statements WHERE session_id = ?2 AND kind IN ('rule', 'release')))`;
  return store.all<{ id: string }>(sql, limit, live).map(({ id }) => id);
}

// The rules' part in `forget`.
import type { ForgetTarget, Store } from "@lorepin/core-store";
import { addTombstone, forgetWords, type Scrub } from "@lorepin/core-store/internal";
import { isForgottenSql, pickUpRules } from "./pick-up.ts";
import { allRules, type KnownRule, requestRefresh, unreadSessions } from "./store.ts";

const OF_FORGOTTEN_SESSION = "session_id IN (SELECT key FROM forgotten WHERE kind = 'session')";

function ruleTarget(rule: KnownRule, all: KnownRule[]): ForgetTarget {
  const { id, text, source, keys } = rule;
  const replaced = all.filter(({ ended }) => ended?.replacedBy === id).map((it) => it.id);
  return {
    kind: "rule",
    id,
    text,
    // A request such as "update the changelog" will be made again, and those messages must stay whole.
    keepsQuotations: source === "repeated",
    addTombstones(store) {
      const sql =
        "SELECT at, text FROM rule_statements WHERE key = ?1 UNION SELECT at, text FROM rule_changes WHERE key = ?1";
      for (const key of keys) {
        const said = store.all<{ at: number; text: string | null }>(sql, key);
        addTombstone(store, "rule", `${key} ${Math.max(Date.now(), ...said.map(({ at }) => at))}`);
        if (source !== "repeated") for (const it of said) forgetWords(store, it.text ?? "");
      }
      return undefined;
    },
    remarks:
      replaced.length > 0
        ? [`What it replaced is in force again, unless you drop it: ${replaced.join(", ")}.`]
        : [],
  };
}

/** Returns the rules whose id starts with `prefix`, also those that have ended. */
export function ruleTargets(store: Store, prefix: string): ForgetTarget[] {
  const all = allRules(store);
  return all.filter(({ id }) => id.startsWith(prefix)).map((rule) => ruleTarget(rule, all));
}

/** Deletes the added rules that are forgotten, or whose conversation is. Returns the texts to erase where they are quoted. */
export function dropForgottenRules(store: Store): string[] {
  store.run(`DELETE FROM rule_changes WHERE kind = 'add' AND ${OF_FORGOTTEN_SESSION}`);
  return [
    `DELETE FROM rule_changes WHERE ${isForgottenSql("rule_changes")} RETURNING text`,
    `DELETE FROM rule_statements WHERE kind = 'rule' AND ${isForgottenSql("rule_statements")} RETURNING text`,
  ].flatMap((sql) => store.all<{ text: string | null }>(sql).flatMap(({ text }) => text ?? []));
}

/** Picks the rules up again from the conversations, which have been scrubbed by now. `sessions` have lost messages. */
export function scrubRules(store: Store, scrub: Scrub, sessions: string[]): void {
  const sql = `DELETE FROM rule_statements
    WHERE message NOTNULL OR ${OF_FORGOTTEN_SESSION} OR session_id IN (SELECT value FROM json_each(?))`;
  store.run(sql, JSON.stringify(sessions));
  for (const { text } of store.all<{ text: string }>("SELECT text FROM rule_statements"))
    if (scrub(text, "text") !== text) store.run("DELETE FROM rule_statements WHERE text = ?", text);
  store.run("DELETE FROM rule_reads");
  requestRefresh(store);
  pickUpRules(store, unreadSessions(store, {}));
}

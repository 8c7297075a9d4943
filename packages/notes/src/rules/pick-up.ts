// Reads the user's new messages for statements, and writes the rules that follow from them.
import { redact, type Store } from "@lorepin/core-store";
import { digest, isForgotten, scrubber } from "@lorepin/core-store/internal";
import {
  findBookmark,
  saveBookmark,
  type TypedMessage,
  userMessagesOf,
} from "@lorepin/session-memory/internal";
import { type RuleEvent, rulesFrom } from "./history.ts";
import { statementsIn } from "./language/statements.ts";
import type { Statement, StoredRule } from "./rule.ts";
import { allRules, NEEDS_REFRESH, STAMP } from "./store.ts";

/** People do not type a longer message twice in the same words, so its repetitions come from a template. */
const TEMPLATE_LENGTH = 120;
const BOOKMARK = "rules";

/** The key of a rule's tombstone is its key and a time. What was said after that time is not forgotten. */
export const isForgottenSql = (
  table: string,
): string => `EXISTS (SELECT 1 FROM forgotten WHERE forgotten.kind = 'rule'
  AND substr(forgotten.key, 1, 8) = ${table}.key AND CAST(substr(forgotten.key, 10) AS INTEGER) >= ${table}.at)`;

const EVENTS = `SELECT kind, at, key, text, author, session, message FROM (
    SELECT 0 AS part, rowid AS row, kind, at, key, text, 'user' AS author, session_id AS session, message FROM rule_statements
    UNION ALL SELECT 1, id, kind, at, key, ifnull(text, ''), author, session_id, NULL FROM rule_changes
  ) AS event WHERE NOT ${isForgottenSql("event")} ORDER BY at, part, session, row`;

/** The user knows what they did by a command, which also says what it replaces. */
function isNews({ source, ended }: StoredRule, wasActive: boolean, all: StoredRule[]): boolean {
  if (!ended) return source !== "added";
  const successor = all.find(({ id }) => id === ended.replacedBy);
  return wasActive && ended.by !== "user" && successor?.source !== "added";
}

/** Works out the rules again. Call it in a transaction. */
export function refreshRules(store: Store): void {
  const known = new Map(allRules(store).map((rule) => [rule.id, rule]));
  store.run("DELETE FROM rules");
  store.run("DELETE FROM rule_reads WHERE session_id = ?", NEEDS_REFRESH);
  const rules = rulesFrom(store.all<RuleEvent>(EVENTS));
  for (const rule of rules) {
    const old = known.get(rule.id);
    // No agent was told a rule that had ended before this store knew it.
    const changed = {
      changedAt: rule.ended && !old ? 0 : Date.now(),
      needsNotice: isNews(rule, Boolean(old), rules),
    };
    const { changedAt, needsNotice } = old && !old.ended === !rule.ended ? old : changed;
    const values = [rule.id, Number(!rule.ended), changedAt, Number(needsNotice), JSON.stringify(rule)];
    store.run("INSERT INTO rules VALUES (?, ?, ?, ?, ?)", ...values);
  }
}

function saveStatements(
  store: Store,
  session: string,
  at: number,
  message: string | null,
  found: Statement[],
): number {
  const sql = "INSERT OR REPLACE INTO rule_statements VALUES (?, ?, ?, ?, ?, ?)";
  for (const { kind, key, text } of found) store.run(sql, session, at, kind, key, text, message);
  return found.length;
}

/** The digest of some messages, which goes on from the digest of those before them. */
const digestOf = (messages: TypedMessage[], before = ""): string =>
  messages.reduce((sum, { at, text }) => digest(`${sum} ${at} ${text}`), before);

/** How many of a conversation's messages have been read, and their digest. */
interface ReadMessages {
  count: number;
  digest: string;
}

const NONE_READ: ReadMessages = { count: 0, digest: "" };

/** Returns the messages after those that were `read`, or all of them if an earlier one has changed, with what came before. */
function unreadMessages(store: Store, session: string, read: ReadMessages): [TypedMessage[], ReadMessages] {
  const bookmark = findBookmark<string>(store, session, BOOKMARK);
  if (bookmark?.state === read.digest) return [userMessagesOf(store, session, bookmark.after), read];
  const all = userMessagesOf(store, session);
  return read.digest === digestOf(all.slice(0, read.count))
    ? [all.slice(read.count), read]
    : [all, NONE_READ];
}

/** What a prompt hook saved goes once the transcript has that prompt, or has gone past it. The transcript knows who spoke. */
const OVERTAKEN = `DELETE FROM rule_statements WHERE session_id = ?1 AND message ISNULL AND EXISTS (
  SELECT 1 FROM entries WHERE session_id = ?1 AND entries.at > rule_statements.at - 60000 AND (
    entries.at > rule_statements.at OR entries.kind = 'prompt' AND instr(data ->> 'text', rule_statements.text)))`;

/** Reads a conversation's new messages, or all of them if an earlier one has changed. Returns whether that changed anything. */
function readSession(store: Store, session: string): boolean {
  const stamp = store.get<{ stamp: string }>(
    `SELECT ${STAMP} AS stamp FROM sessions WHERE id = ?`,
    session,
  )?.stamp;
  if (!stamp) return false;
  const read = store.get<ReadMessages & { stamp: string }>(
    "SELECT * FROM rule_reads WHERE session_id = ?",
    session,
  );
  const isSameVersion = read?.stamp.split(" ")[0] === stamp.split(" ")[0];
  const [messages, before] = unreadMessages(store, session, read && isSameVersion ? read : NONE_READ);
  let changes = store.run(OVERTAKEN, session);
  if (before.count === 0)
    changes += store.run("DELETE FROM rule_statements WHERE session_id = ? AND message NOTNULL", session);
  for (const { at, text } of messages) {
    const message = digest(text.length > TEMPLATE_LENGTH ? text : `${at} ${text}`);
    changes += saveStatements(store, session, at, message, statementsIn(text));
  }
  const [count, sum] = [before.count + messages.length, digestOf(messages, before.digest)];
  store.run("INSERT OR REPLACE INTO rule_reads VALUES (?, ?, ?, ?)", session, stamp, count, sum);
  saveBookmark(store, session, BOOKMARK, sum);
  return changes > 0;
}

/** Reads these conversations, and at least the first one whatever the deadline. */
export function pickUpRules(store: Store, sessions: string[], deadline = Number.POSITIVE_INFINITY): void {
  using _derived = store.allowThrowawayWrites();
  store.transaction(() => {
    let isChanged = sessions.includes(NEEDS_REFRESH);
    for (const [index, session] of sessions.entries())
      if ((index === 0 || Date.now() < deadline) && readSession(store, session)) isChanged = true;
    if (isChanged) refreshRules(store);
  });
}

/** Takes the rules from a prompt that no transcript has yet. Requests are counted later, from the transcript. */
export function pickUpFromPrompt(store: Store, session: string, prompt: string): void {
  const instructionsIn = (text: string): Statement[] =>
    statementsIn(text).filter(({ kind }) => kind === "rule" || kind === "release");
  // Redaction is the slow step, so it only runs for the few prompts that have a rule.
  if (instructionsIn(prompt).length === 0 || isForgotten(store, "session", session)) return;
  const redacted = redact(prompt);
  const found = instructionsIn(scrubber(store)?.(redacted, "text") ?? redacted);
  store.transaction(() => saveStatements(store, session, Date.now(), null, found) > 0 && refreshRules(store));
}

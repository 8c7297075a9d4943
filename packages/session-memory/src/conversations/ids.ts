// The ids of a conversation and of its parts, and what each one opens.

import { shortSessionId } from "@lorepin/clients/internal";
import { type Context, LorepinError, refusal, type Store } from "@lorepin/core-store";
import { clip, digest, loadParts, oneLine } from "@lorepin/core-store/internal";
import { SessionRegistry, type SessionRow } from "../sessions/registry.ts";

/** A shorter start of another kind's id would match by chance. */
const SHORTEST_OTHER_ID = 4;
/** Recall knows a commit or an event by this much of its id. */
const RECALL_ID_CHARACTERS = 10;
const MAX_CANDIDATES = 6;
const COMMIT_ID = /^[0-9a-f]{7,64}$/;

/** The commands that open the kinds which have one of their own. Recall opens the rest. */
const SHOW_COMMANDS: Record<string, string> = {
  note: "notes show <id>",
  record: "sessions <id>",
  task: "dispatch show <id>",
  protocol: "protocol get <id>",
  rule: "rules --all",
};
/** Recall has these kinds too, which matters to an agent, since it has only the tools. */
const RECALLED_KINDS = ["note", "record"];

/** The id that recall shows for a conversation's hand-off on a branch. */
export const handoffId = (session: string, branch: string | null): string =>
  `h${digest(`${session} ${branch}`).slice(0, 7)}`;

/** What an id stands for: a conversation, one of its messages or commits, or its hand-off on a branch. */
export interface ConversationTarget {
  id: string;
  session: string;
  kind: "conversation" | "message" | "commit" | "handoff";
  branch?: string | null;
}

/** A message's id is a number, so only a whole one counts. Of any other id the start is enough. */
export function conversationTargets(store: Store, given: string): ConversationTarget[] {
  const messages = /^m[1-9]\d{0,14}$/.test(given)
    ? store.all<{ session: string }>(
        "SELECT session_id AS session FROM entries WHERE id = ? AND kind IN ('prompt', 'reply', 'plan')",
        Number(given.slice(1)),
      )
    : [];
  const handoffs = given.startsWith("h")
    ? store.all<{ session: string; branch: string | null }>(
        "SELECT session_id AS session, nullif(branch, '') AS branch FROM handoffs",
      )
    : [];
  const sessions = store.all<{ id: string }>("SELECT id FROM sessions WHERE instr(id, ?) = 1", given);
  const targets: ConversationTarget[] = [
    ...messages.map(({ session }) => ({ kind: "message" as const, id: given, session })),
    ...handoffs.map((it) => ({ kind: "handoff" as const, id: handoffId(it.session, it.branch), ...it })),
    ...sessions.map(({ id }) => ({ kind: "conversation" as const, id, session: id })),
  ];
  const exact = targets.filter(({ id }) => id === given);
  return exact.length > 0 ? exact : targets.filter(({ id }) => id.startsWith(given));
}

/** A commit opens the conversation that made it, even once an amend or a rebase has replaced it in git. */
export function commitTargets(store: Store, given: string): ConversationTarget[] {
  if (!COMMIT_ID.test(given)) return [];
  const sql = `SELECT data ->> 'sha' AS id, session_id AS session FROM entries JOIN sessions ON sessions.id = session_id
    WHERE kind = 'commit' AND (instr(data ->> 'sha', ?1) = 1 OR instr(?1, data ->> 'sha') = 1) ORDER BY seen_at LIMIT 1`;
  return store.all<{ id: string; session: string }>(sql, given).map((it) => ({ kind: "commit", ...it }));
}

/** Returns a test for many hashes, which gives a hash back if `commitTargets` would find a conversation for it. */
export function conversationsByCommit(store: Store): (sha: string) => string | undefined {
  const sql = "SELECT data ->> 'sha' AS sha FROM entries WHERE kind = 'commit' AND sha NOTNULL";
  let made: { sha: string }[] | undefined;
  return (given) => {
    if (!COMMIT_ID.test(given)) return undefined;
    made ??= store.all<{ sha: string }>(sql);
    return made.some(({ sha }) => given.startsWith(sha) || sha.startsWith(given)) ? given : undefined;
  };
}

/** The whole ids of the conversations that a text names by their short ones. */
export const conversationsNamedIn = (store: Store, text: string): string[] =>
  store
    .all<{ id: string }>("SELECT id FROM sessions")
    .flatMap(({ id }) => (text.includes(shortSessionId(id)) ? id : []));

/** A conversation's short id, or its whole id if the short one starts another one too. */
export const uniqueShortId = (store: Store, id: string): string =>
  conversationTargets(store, shortSessionId(id)).length > 1 ? oneLine(id) : shortSessionId(id);

/**
 * Says what kind of thing an id names, and how to open it. Every feature can look up its own ids for `forget`, which
 * serves here too.
 */
export async function describeId(
  context: Context,
  given: string,
): Promise<{ noun: string; isRecalled: boolean; hint: string } | undefined> {
  const shown = clip(oneLine(given), 70);
  const forgetters = await loadParts(context.features, (it) => it.forget);
  for (const forgetter of given.length < SHORTEST_OTHER_ID ? [] : forgetters) {
    const [{ kind, noun = kind } = { kind: "" }] = (await forgetter.find?.(context, given)) ?? [];
    if (!kind) continue;
    const own = SHOW_COMMANDS[kind]?.replace("<id>", () => shown);
    const command = own ?? `recall --around ${shown.slice(0, RECALL_ID_CHARACTERS)}`;
    const isRecalled = !own || RECALLED_KINDS.includes(kind);
    const hint =
      context.isToolCall && isRecalled ? "Pass its id as around." : `Open it with \`lorepin ${command}\`.`;
    return { noun, isRecalled, hint };
  }
  return undefined;
}

async function unknownIdError(context: Context, given: string): Promise<LorepinError> {
  const shown = clip(oneLine(given), 70);
  const other = await describeId(context, given);
  if (other)
    return new LorepinError("NOT_FOUND", `The ${other.noun} ${shown} is not a conversation.`, {
      hint: other.hint,
    });
  return new LorepinError("NOT_FOUND", `No conversation, message or hand-off has the id ${shown}.`, {
    hint: context.isToolCall
      ? "Search, and take the id from a hit."
      : "List them with `lorepin conversations`. For another project's id, add -C <its folder>.",
  });
}

/** Finds the one conversation that an id stands for, or throws. */
export async function findConversation(
  context: Context,
  given: string,
): Promise<{ target: ConversationTarget; session: SessionRow }> {
  const { store } = context.project();
  const registry = new SessionRegistry(store);
  const targets = conversationTargets(store, given);
  if (targets.length > 1) {
    const ids = targets.slice(0, MAX_CANDIDATES).map(({ id }) => oneLine(id));
    const problem = `Several ids start with ${clip(oneLine(given), 70)}, such as ${ids.join(", ")}.`;
    throw refusal(problem, "Give more of the id.");
  }
  const target = targets[0] ?? commitTargets(store, given)[0];
  const session = target && registry.get(target.session);
  if (target && session) return { target, session };
  throw await unknownIdError(context, given);
}

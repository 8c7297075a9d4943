// Finds the edits that conversations made to a file, and the request that led to one.
import type { EntryOf } from "@lorepin/clients/internal";
import type { Store } from "@lorepin/core-store";
import { condenseProposal, condenseReport, goalAndReport, planOutline } from "../handoff/condense.ts";
import { addEntry, newDraft } from "../handoff/draft.ts";
import type { Handoff, UserRequest } from "../handoff/handoff.ts";
import { isFiller, isSubstantial } from "../handoff/requests.ts";
import { eachEntryWhere } from "./entries.ts";
import { sessionsSchema } from "./schema.ts";

/** An entry with its row id and its conversation. */
export type RecordedAction<Kind> = EntryOf<Kind> & { session: string; client: string; id: number };

/** The edits of some paths, and the commits of the conversations that made them. Both are oldest first. */
export function editHistoryOf(
  store: Store,
  paths: string[],
): { edits: RecordedAction<"edit">[]; commits: RecordedAction<"commit">[] } {
  store.use(sessionsSchema);
  const sql = `SELECT session_id AS session, client, json_group_array(entries.id) AS ids
    FROM entries JOIN sessions ON sessions.id = session_id
    WHERE kind = 'edit' AND data ->> 'path' IN (SELECT value FROM json_each(?)) GROUP BY session_id ORDER BY seen_at`;
  const rows = store.all<{ session: string; client: string; ids: string }>(sql, JSON.stringify(paths));
  const [edits, commits]: [RecordedAction<"edit">[], RecordedAction<"commit">[]] = [[], []];
  // A resumed conversation may repeat its parent's entries. The one that ended first made them.
  const seen = new Set<string>();
  for (const { session, client, ids } of rows)
    eachEntryWhere(store, session, `kind = 'commit' OR id IN (${ids.slice(1, -1)})`, (entry, id) => {
      if (entry.kind === "commit") commits.push({ ...entry, session, client, id });
      if (entry.kind !== "edit" || entry.isCopy) return;
      const key = `${entry.at} ${entry.path} ${entry.marks}`;
      if (!seen.has(key)) edits.push({ ...entry, session, client, id });
      seen.add(key);
    });
  return { edits: edits.sort((a, b) => a.at - b.at), commits: commits.sort((a, b) => a.at - b.at) };
}

/** What the user wanted when an edit was made. */
export interface RequestBehind {
  /** The user's last words before the edit that stand on their own. Null if there are none, or they were rewound. */
  request: string | null;
  /** The id of the message with that request, which opens the conversation there. */
  message?: string;
  /** What the conversation set out to do, if that was an earlier request. */
  goal?: string;
  /** The plan or proposal of the agent's that the user then agreed to. */
  agreedTo?: string;
}

function summarizePlan(plan: string, size: number): string {
  const outline = planOutline(plan, size / 2);
  return outline ? [outline.title, outline.purpose].filter(Boolean).join(": ") : condenseReport(plan, size);
}

function requestBehind(handoff: Handoff, size: number, messages: Map<UserRequest, string>): RequestBehind {
  const { requests, plan } = handoff;
  const asked =
    requests.findLast((it) => isSubstantial(it) && !it.about) ??
    requests.findLast((it) => !it.about && !isFiller(it));
  const request = asked ? goalAndReport({ ...handoff, requests: [asked] }, size).goal : null;
  const { goal } = goalAndReport(handoff, size);
  // A single word, such as a choice from a menu, explains nothing.
  const isGoalTold = request && goal?.includes(" ") && goal !== request;
  // "Go on" after a progress report agrees to nothing, so only a question counts as a proposal.
  const proposal = requests
    .slice(asked ? requests.indexOf(asked) + 1 : 0)
    .findLast((it) => it.about?.includes("?") && it.via !== "answer" && !isFiller(it));
  const agreedTo = plan
    ? summarizePlan(plan, size)
    : proposal?.about && condenseProposal(proposal.about, size);
  const message = asked && messages.get(asked);
  return {
    request,
    ...(message && { message }),
    ...(goal && isGoalTold && { goal }),
    ...(agreedTo && { agreedTo }),
  };
}

/** Says what led to each of a conversation's edits, by their ids, with texts of about `size` characters. */
export function requestsBehind(
  store: Store,
  sessionId: string,
  editIds: number[],
  size: number,
): Map<number, RequestBehind> {
  const found = new Map<number, RequestBehind>();
  const draft = newDraft({ sessionId, client: "", branch: null }, 0);
  const { handoff } = draft;
  const messages = new Map<UserRequest, string>();
  eachEntryWhere(store, sessionId, "kind != 'command'", (entry, id, isRewound) => {
    addEntry(draft, entry);
    // A plan explains the edits up to the next request.
    const latest = entry.kind === "prompt" && !entry.bySubagent && handoff.requests.at(-1);
    if (latest) messages.set(latest, `m${id}`);
    if (latest && isSubstantial(latest) && !latest.about) handoff.plan = undefined;
    if (editIds.includes(id))
      found.set(id, isRewound ? { request: null } : requestBehind(handoff, size, messages));
  });
  return found;
}

import type { NewEvent } from "@lorepin/core-store";
import { isPush, type ReflogEntry, switchOf } from "./reflog.ts";

/** An event whose id is made from its content, so that one action is one event however many reflogs have it. */
export type GitEvent = NewEvent & { id: string; at: number; stamp: number; data: Record<string, string> };

type EventFields = Pick<GitEvent, "id" | "type" | "message"> & { data?: Record<string, string> };
type CommitSummary = Pick<ReflogEntry, "sha" | "subject" | "author">;

const REBASE_END = /^(?:(?:rebase|pull).*?\(finish\)|rebase finished):/;

const shortenIfSha = (name: string): string => name.replace(/^([0-9a-f]{7})[0-9a-f]{33,57}$/, "$1");

export const commitFields = (type: string, { sha, subject, author }: CommitSummary): EventFields => ({
  id: `commit:${sha}`,
  type,
  message: subject,
  data: { author },
});

function fastForward({ action, branch, sha }: ReflogEntry): EventFields | undefined {
  const [, verb, source] = action.match(/^(merge|pull)(.*?): Fast-forward/) ?? [];
  if (!verb) return undefined;
  const what = verb === "pull" ? "Pulled" : `Merged${source}`;
  return {
    id: `merge:${branch}:${sha}`,
    type: "merge",
    message: `${what}, fast-forward to ${shortenIfSha(sha)}`,
  };
}

function push({ ref, sha, stamp }: ReflogEntry): EventFields {
  const target = ref.replace("refs/remotes/", "");
  const data = { remote: target.split("/")[0] ?? "" };
  const id = `push:${target}:${sha}:${stamp}`;
  return { id, type: "push", message: `Pushed ${shortenIfSha(sha)} to ${target}`, data };
}

function branchSwitch(entry: ReflogEntry): EventFields | undefined {
  const move = switchOf(entry);
  if (!move || move.from === move.to) return undefined;
  const id = `switch:${entry.ref}:${entry.stamp}:${move.from}:${move.to}`;
  const message = `Switched from ${shortenIfSha(move.from)} to ${shortenIfSha(move.to)}`;
  return { id, type: "branch_switch", message, data: move };
}

function fieldsOf(entry: ReflogEntry): EventFields | undefined {
  const { action, branch, sha } = entry;
  if (isPush(entry)) return push(entry);
  if (entry.ref.startsWith("refs/remotes/")) return undefined;
  if (action.startsWith("commit (amend):")) return commitFields("amend", entry);
  if (/^(?:commit \(merge\):|(?:merge|pull).*?: Merge made by)/.test(action))
    return commitFields("merge", entry);
  if (/^(?:commit(?: \([\w-]+\))?|cherry-pick|revert|am):/.test(action)) return commitFields("commit", entry);
  if (!REBASE_END.test(action)) return fastForward(entry) ?? branchSwitch(entry);
  const message = `Rebased ${branch ?? "HEAD"}, now at ${shortenIfSha(sha)}`;
  return { id: `rebase:${sha}`, type: "rebase", message };
}

export const toEvent = (
  fields: EventFields,
  { sha, at, stamp, branch }: Pick<ReflogEntry, "sha" | "at" | "stamp" | "branch">,
): GitEvent => ({ ...fields, at, stamp, branch, source: "git", data: { sha, ...fields.data } });

/**
 * Turns entries into events. Pass the HEAD logs first, since only they show the order within a second. An entry of a
 * branch's own log then replaces the event, since it knows the branch for certain.
 */
export function reflogEvents(entries: ReflogEntry[]): GitEvent[] {
  const events = new Map<string, GitEvent>();
  for (const entry of entries) {
    const fields = fieldsOf(entry);
    if (!fields) continue;
    // A script can make the very same switch twice within a second.
    while (fields.type === "branch_switch" && events.has(fields.id)) fields.id += "+";
    events.set(fields.id, toEvent(fields, entry));
  }
  return [...events.values()];
}

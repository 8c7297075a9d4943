import type { NewEvent } from "@lorepin/core-store";
import { isPush, isRebaseEnd, type ReflogEntry, switchOf } from "./reflog.ts";

/** Its id comes from its content, so the same action is one event in however many reflogs it stands. */
export type GitEvent = NewEvent & { id: string; at: number; stamp: number; data: Record<string, string> };

type Meaning = Pick<GitEvent, "id" | "type" | "message"> & { data?: Record<string, string> };
type Commit = Pick<ReflogEntry, "sha" | "subject" | "author">;

const short = (name: string): string => name.replace(/^([0-9a-f]{7})[0-9a-f]{33,57}$/, "$1");

export const commitMeaning = (type: string, { sha, subject, author }: Commit): Meaning => ({
  id: `commit:${sha}`,
  type,
  message: subject,
  data: { author },
});

function fastForward({ action, branch, sha }: ReflogEntry): Meaning | undefined {
  const [, verb, source] = action.match(/^(merge|pull)(.*?): Fast-forward/) ?? [];
  if (!verb) return undefined;
  const what = verb === "pull" ? "Pulled" : `Merged${source}`;
  return { id: `merge:${branch}:${sha}`, type: "merge", message: `${what}, fast-forward to ${short(sha)}` };
}

function push({ ref, sha, stamp }: ReflogEntry): Meaning {
  const target = ref.replace("refs/remotes/", "");
  const data = { remote: target.split("/")[0] ?? "" };
  return {
    id: `push:${target}:${sha}:${stamp}`,
    type: "push",
    message: `Pushed ${short(sha)} to ${target}`,
    data,
  };
}

function branchSwitch(entry: ReflogEntry): Meaning | undefined {
  const move = switchOf(entry);
  if (!move || move.from === move.to) return undefined;
  const id = `switch:${entry.ref}:${entry.stamp}:${move.from}:${move.to}`;
  return {
    id,
    type: "branch_switch",
    message: `Switched from ${short(move.from)} to ${short(move.to)}`,
    data: move,
  };
}

function meaningOf(entry: ReflogEntry): Meaning | undefined {
  const { action, branch, sha } = entry;
  if (isPush(entry)) return push(entry);
  if (entry.ref.startsWith("refs/remotes/")) return undefined;
  if (action.startsWith("commit (amend):")) return commitMeaning("amend", entry);
  if (/^(?:commit \(merge\):|(?:merge|pull).*?: Merge made by)/.test(action))
    return commitMeaning("merge", entry);
  if (/^(?:commit(?: \([\w-]+\))?|cherry-pick|revert|am):/.test(action))
    return commitMeaning("commit", entry);
  if (isRebaseEnd(entry)) {
    return {
      id: `rebase:${sha}`,
      type: "rebase",
      message: `Rebased ${branch ?? "HEAD"}, now at ${short(sha)}`,
    };
  }
  return fastForward(entry) ?? branchSwitch(entry);
}

export const toEvent = (
  meaning: Meaning,
  { sha, at, stamp, branch }: Pick<ReflogEntry, "sha" | "at" | "stamp" | "branch">,
): GitEvent => ({ ...meaning, at, stamp, branch, source: "git", data: { sha, ...meaning.data } });

/**
 * Give the HEAD logs first: within one second only they show the order. A branch's own log then replaces the
 * event, since it knows the branch for certain.
 */
export function reflogEvents(entries: ReflogEntry[]): GitEvent[] {
  const events = new Map<string, GitEvent>();
  for (const entry of entries) {
    const meaning = meaningOf(entry);
    if (!meaning) continue;
    // A script can make the very same switch twice within a second.
    while (meaning.type === "branch_switch" && events.has(meaning.id)) meaning.id += "+";
    events.set(meaning.id, toEvent(meaning, entry));
  }
  return [...events.values()];
}

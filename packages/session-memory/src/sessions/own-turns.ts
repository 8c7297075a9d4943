// What was said in order to change another repository is not this one's hand-off.

import type { TranscriptEntry } from "@lorepin/clients";
import {
  type EntryOf,
  type OpenCall,
  parseShellSteps,
  resolveShellPath,
  shellPathWithin,
  stepFolder,
} from "@lorepin/clients/internal";
import { isSubstantial } from "../handoff/requests.ts";

/** Whether an open call is about the checkout at `root`. All are, unless the conversation began above it. */
export function isOwnCall(
  { command, dir = "", facts = [] }: OpenCall,
  startedIn: string,
  root: string,
): boolean {
  const [start, own] = [resolveShellPath(startedIn, ""), resolveShellPath(root, "")];
  if (!shellPathWithin(start, own)) return true;
  const last = parseShellSteps(command ?? "", resolveShellPath(dir, "")).at(-1);
  const paths = last ? [stepFolder(last)] : facts.flatMap((it) => (it.kind === "edit" ? it.path : []));
  return paths.some((path) => shellPathWithin(own, path) !== undefined);
}

const isWords = ({ kind }: TranscriptEntry): boolean =>
  kind === "prompt" || kind === "reply" || kind === "plan";

/**
 * Passes a session's entries on, without the words of the turns that changed only other repositories. Talk counts with
 * the change that follows it, or at the end with the last one.
 */
export class OwnTurnFilter {
  readonly #visit: (entry: TranscriptEntry) => void;
  /** The entries since the last turn that changed something. */
  #pending: TranscriptEntry[] = [];
  #changed: "own" | "other" | undefined;
  /** The last requests that were left out. They are this repository's too, if the user then only says "continue". */
  #skipped: TranscriptEntry[] | undefined;
  /** Each task's last status, and the requests of the turn that set it if that turn was left out. */
  readonly #tasks = new Map<string, { status: string; skippedWith?: TranscriptEntry[] }>();
  #hasOwnTasks = false;

  constructor(visit: (entry: TranscriptEntry) => void) {
    this.#visit = visit;
  }

  /** What a rewound turn changed says nothing about whose the words around it are. */
  add(entry: TranscriptEntry, isRewound: boolean): void {
    const startsTurn =
      entry.kind === "prompt" && !entry.bySubagent && entry.via !== "answer" && entry.via !== "rejection";
    if (startsTurn && this.#changed) this.flush();
    if (entry.kind !== "other-repository") this.#pending.push(entry);
    if (isRewound) return;
    if (entry.kind === "edit" || entry.kind === "commit") this.#changed = "own";
    if (entry.kind === "other-repository") this.#changed ??= "other";
  }

  /** Call this after the last entry. */
  flush(): void {
    const pending = this.#pending;
    const isOwn = this.#changed ? this.#changed === "own" : !this.#skipped;
    const requests = pending.filter((it) => it.kind === "prompt" && isSubstantial(it));
    const carried = isOwn && requests.length === 0 ? (this.#skipped ?? []) : [];
    const branch = pending[0]?.branch ?? null;
    for (const entry of carried) this.#visit({ ...entry, branch });
    for (const task of this.#tasks.values()) if (task.skippedWith === carried) task.skippedWith = undefined;
    if (isOwn) this.#skipped = undefined;
    else if (requests.length > 0 || !this.#skipped) this.#skipped = requests;
    for (const entry of pending)
      if (entry.kind === "tasks") this.#visitOwnTasks(entry);
      else if (isOwn || !isWords(entry)) this.#visit(entry);
    this.#pending = [];
    this.#changed = undefined;
  }

  /** A list repeats the tasks of earlier turns. Each belongs to the turn that added it or last changed its status. */
  #visitOwnTasks(entry: EntryOf<"tasks">): void {
    for (const { text, status } of entry.tasks)
      if (this.#tasks.get(text)?.status !== status)
        this.#tasks.set(text, { status, skippedWith: this.#skipped });
    const tasks = entry.tasks.filter(({ text }) => !this.#tasks.get(text)?.skippedWith);
    this.#hasOwnTasks ||= !this.#skipped;
    if (this.#hasOwnTasks) this.#visit({ ...entry, tasks });
  }
}

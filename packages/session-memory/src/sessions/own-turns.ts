// What was said in order to change another repository is not this one's hand-off.

import type { TranscriptEntry } from "@lorepin/clients";
import { type OpenCall, parseShellSteps, resolveShellPath, stepFolder } from "@lorepin/clients/internal";
import { coversPath } from "@lorepin/core-store/internal";
import { isSubstantial } from "../handoff/requests.ts";

/** Whether an open call is about the checkout at `root`. All are, unless the conversation began above it. */
export function isOwnCall(
  { command, dir = "", facts = [] }: OpenCall,
  startedIn: string,
  root: string,
): boolean {
  const [start, own] = [resolveShellPath(startedIn, ""), resolveShellPath(root, "")];
  if (start === own || !coversPath(start, own)) return true;
  const last = parseShellSteps(command ?? "", resolveShellPath(dir, "")).at(-1);
  const paths = last ? [stepFolder(last)] : facts.flatMap((it) => (it.kind === "edit" ? it.path : []));
  return paths.some((path) => coversPath(own, path));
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

  constructor(visit: (entry: TranscriptEntry) => void) {
    this.#visit = visit;
  }

  add(entry: TranscriptEntry): void {
    const startsTurn =
      entry.kind === "prompt" && !entry.bySubagent && entry.via !== "answer" && entry.via !== "rejection";
    if (startsTurn && this.#changed) this.flush();
    if (entry.kind === "edit" || entry.kind === "commit") this.#changed = "own";
    if (entry.kind === "other-repository") this.#changed ??= "other";
    else this.#pending.push(entry);
  }

  /** Call this after the last entry. */
  flush(): void {
    const pending = this.#pending;
    const isOwn = this.#changed ? this.#changed === "own" : !this.#skipped;
    const requests = pending.filter((it) => it.kind === "prompt" && isSubstantial(it));
    const carried = isOwn && requests.length === 0 ? (this.#skipped ?? []) : [];
    const branch = pending[0]?.branch ?? null;
    for (const entry of carried) this.#visit({ ...entry, branch });
    for (const entry of pending) if (isOwn || !isWords(entry)) this.#visit(entry);
    if (isOwn) this.#skipped = undefined;
    else if (requests.length > 0 || !this.#skipped) this.#skipped = requests;
    this.#pending = [];
    this.#changed = undefined;
  }
}

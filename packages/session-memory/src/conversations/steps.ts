// Turns a conversation's stored entries into the steps that a reader sees.

import type { TranscriptEntry } from "@lorepin/clients";
import {
  checkOf,
  type EntryOf,
  isAbsoluteShellPath,
  parseShellSteps,
  storedOutcomes,
} from "@lorepin/clients/internal";
import type { Store } from "@lorepin/core-store";
import { clip, clipMiddle, oneLine, printable } from "@lorepin/core-store/internal";
import { eachEntryWhere } from "../sessions/entries.ts";

const MAX_LINE = 300;

/** "parent" is an agent that delegated work, and "subagent" the one that reported on it. */
export type Speaker = "user" | "script" | "parent" | "agent" | "subagent";

export interface MessageStep {
  kind: "message";
  /** The id that recall shows. */
  id: string;
  speaker: Speaker;
  text: string;
  /** Set unless it is a plain prompt or reply. */
  form?: "plan" | "interruption" | "rejection" | "answer";
  /** The agent's question that it answers. */
  question?: string;
  /** It is the rest of a message that began on an earlier page. */
  isContinued?: boolean;
}

type StepContent =
  | MessageStep
  | { kind: "edit"; path: string; change: "created" | "edited" | "deleted" }
  | {
      kind: "check";
      command: string;
      outcome: "passed" | "failed" | "unknown";
      excerpt?: string;
      outside?: string;
    }
  | { kind: "commit"; subject: string; sha?: string; outside?: string }
  | { kind: "pull-request"; url: string }
  /** It stands for the messages of one or more turns that the user took back. */
  | { kind: "rewound" };

/**
 * One thing that was said or done. Its texts are safe to print, and its time is in ISO 8601. A check or a commit that
 * ran outside the project has the folder in `outside`.
 */
export type ConversationStep = StepContent & {
  at: string;
  branch: string | null;
  bySubagent?: boolean;
  /** It was done in a turn that the user took back. */
  isRewound?: boolean;
};

const line = (text: string): string => clipMiddle(oneLine(text), MAX_LINE);

/** A folder of the project is stored as a path from its root. */
const ifOutside = (dir: string): string | undefined =>
  isAbsoluteShellPath(dir) || /^\.\.(?:\/|$)/.test(dir) ? line(dir) : undefined;

function promptOf({ text, via, question, bySubagent }: EntryOf<"prompt">, id: string): MessageStep {
  const isForm = via === "interruption" || via === "rejection" || via === "answer";
  return {
    kind: "message",
    id,
    speaker: bySubagent || via === "parent" ? "parent" : via === "script" ? "script" : "user",
    text: printable(text),
    ...(isForm && { form: via }),
    ...(question && { question: line(question) }),
  };
}

/** A command line may hold several checks. If one failed and nothing says which, they are told together. */
function checksOf(entry: EntryOf<"command">): StepContent[] {
  const steps = parseShellSteps(entry.command, entry.dir);
  const outcomes = storedOutcomes(steps, entry);
  const checks = steps
    .flatMap((step) => checkOf(step) ?? [])
    .map((check, index) => ({ ...check, outcome: outcomes[index] ?? "unknown" }))
    // A push or a merge is followed as a check is, but only its failure is news.
    .filter(({ kind, outcome }) => kind !== "git" || outcome === "failed" || outcome === "suspect");
  return Array.from(
    Map.groupBy(checks, ({ outcome, dir }) => `${outcome} ${ifOutside(dir)}`).values(),
    (group) => {
      const { outcome: stored, dir } = group[0] as (typeof checks)[number];
      const outcome = stored === "suspect" ? "failed" : stored;
      const command = line(group.map(({ words }) => words).join("; "));
      const excerpt = outcome === "failed" && entry.excerpt && clip(oneLine(entry.excerpt), MAX_LINE);
      return { kind: "check", command, outcome, ...(excerpt && { excerpt }), outside: ifOutside(dir) };
    },
  );
}

function contentOf(entry: TranscriptEntry, id: string): StepContent[] {
  switch (entry.kind) {
    case "prompt":
      return [promptOf(entry, id)];
    case "reply":
    case "plan": {
      const speaker = entry.bySubagent ? "subagent" : "agent";
      const form = entry.kind === "plan" && { form: entry.kind };
      return [{ kind: "message", id, speaker, text: printable(entry.text), ...form }];
    }
    case "edit": {
      const change = entry.deleted ? "deleted" : entry.created ? "created" : "edited";
      return [{ kind: "edit", path: line(entry.path), change }];
    }
    case "command":
      return checksOf(entry);
    case "commit": {
      const { subject, sha, dir } = entry;
      return [{ kind: "commit", subject: line(subject), sha: sha && line(sha), outside: ifOutside(dir) }];
    }
    case "pull-request":
      return [{ kind: "pull-request", url: line(entry.url) }];
    default:
      return [];
  }
}

/** Whether a step would only say again what the one before it said. */
function repeats(step: StepContent, previous: StepContent | undefined): boolean {
  if (step.kind !== "edit") return false;
  const isSameFile = previous?.kind === "edit" && previous.path === step.path;
  return isSameFile && step.change === "edited" && previous.change !== "deleted";
}

/** The steps of a whole conversation, or of the entries that match the SQL `where`. */
export function stepsOf(store: Store, sessionId: string, where = "TRUE"): ConversationStep[] {
  const steps: ConversationStep[] = [];
  eachEntryWhere(store, sessionId, `kind != 'tasks' AND ${where}`, (entry, row, isRewound) => {
    const { at, branch, elsewhere, bySubagent } = entry;
    const common = { at: new Date(at).toISOString(), branch: elsewhere?.branch ?? branch, bySubagent };
    const add = (content: StepContent): unknown =>
      steps.push({ ...content, ...common, ...(isRewound && { isRewound }) });
    if (isRewound && !steps.at(-1)?.isRewound) add({ kind: "rewound" });
    for (const content of contentOf(entry, `m${row}`)) {
      // A rewound check may have failed on code that was taken back with it.
      const isVoid = isRewound && content.kind === "check" && content.outcome !== "passed";
      if (!isVoid && !repeats(content, steps.at(-1))) add(content);
    }
  });
  return steps;
}

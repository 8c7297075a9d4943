import type { Project } from "@lorepin/core-store";
import { type Handoff, HandoffStore } from "@lorepin/session-memory";
import type { CheckRun } from "@lorepin/session-memory/internal";

const LOOK_BACK = 10;

export const RUN_KINDS = ["build", "test", "push", "deploy"] as const;

export interface LastRun {
  at: string;
  /** The command, or the event's message. */
  text: string;
  /** Null for an event from the log or from git, whose message says how it went. */
  passed: boolean | null;
  branch: string | null;
}

export type LastRuns = Record<(typeof RUN_KINDS)[number], LastRun | null>;

/** Up to `limit` hand-offs of conversations that did work, and as many of those that did none. */
const latestHandoffs = ({ store }: Project, limit: number): Handoff[] =>
  [true, false].flatMap((isWork) => new HandoffStore(store).list({ isWork, limit })).map((it) => it.handoff);

/** The last run of each kind: by an agent, from its transcript, or by anyone, from git and the log. */
export function lastRuns(project: Project): LastRuns {
  const handoffs = latestHandoffs(project, LOOK_BACK);
  const latest = (kind: string): LastRun | null => {
    const ran = handoffs.flatMap(({ failures, passes, branch }) => {
      const lastRunsOf = (runs: CheckRun[], passed: boolean): LastRun[] =>
        runs.flatMap(({ at, checks }) => {
          // A successful push is an event from git. Only a transcript records a failed one.
          const check = checks.find((it) => it.kind === kind || (!passed && it.tool === `git ${kind}`));
          return check ? [{ at: new Date(at).toISOString(), text: check.words, passed, branch }] : [];
        });
      return [...lastRunsOf(failures, false), ...lastRunsOf(passes, true)];
    });
    const logged = project.events
      .list({ types: [kind], limit: 1 })
      .map(({ at, message, branch }) => ({ at, text: message, passed: null, branch }));
    // Event times are whole seconds, and an event is usually logged after its run, so it wins a tie.
    const timeOf = ({ at, passed }: LastRun): number => Date.parse(at) + (passed === null ? 999 : 0);
    return [...ran, ...logged].sort((a, b) => timeOf(b) - timeOf(a))[0] ?? null;
  };
  return Object.fromEntries(RUN_KINDS.map((kind) => [kind, latest(kind)])) as LastRuns;
}

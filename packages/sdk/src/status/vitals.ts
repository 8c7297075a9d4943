import type { Project } from "@lorepin/core-store";
import { HandoffStore } from "@lorepin/session-memory";
import type { CheckRun } from "@lorepin/session-memory/internal";

const LOOK_BACK = 10;

export const VITALS = ["build", "test", "push", "deploy"] as const;

export interface Vital {
  at: string;
  /** The command, or the event's message. */
  text: string;
  /** Null for what was logged or came from git: its words say how it went. */
  passed: boolean | null;
  branch: string | null;
}

export type Vitals = Record<(typeof VITALS)[number], Vital | null>;

/** The last run of each kind: by an agent, from its transcript, or by anyone, from git and the log. */
export function lastRuns({ store, events }: Project): Vitals {
  const handoffs = [true, false].flatMap((isWork) =>
    new HandoffStore(store).list({ isWork, limit: LOOK_BACK }),
  );
  const latest = (kind: string): Vital | null => {
    const ran = handoffs.flatMap(({ handoff: { failures, passes, branch } }) => {
      const vitalsOf = (runs: CheckRun[], passed: boolean): Vital[] =>
        runs.flatMap(({ at, checks }) => {
          // Git has a push that went through, and only a transcript has one that did not.
          const check = checks.find((it) => it.kind === kind || (!passed && it.tool === `git ${kind}`));
          return check ? [{ at: new Date(at).toISOString(), text: check.words, passed, branch }] : [];
        });
      return [...vitalsOf(failures, false), ...vitalsOf(passes, true)];
    });
    const logged = events
      .list({ types: [kind], limit: 1 })
      .map(({ at, message, branch }) => ({ at, text: message, passed: null, branch }));
    // Events count in seconds, and are mostly written after the run that they tell of.
    const timeOf = ({ at, passed }: Vital): number => Date.parse(at) + (passed === null ? 999 : 0);
    return [...ran, ...logged].sort((a, b) => timeOf(b) - timeOf(a))[0] ?? null;
  };
  return Object.fromEntries(VITALS.map((kind) => [kind, latest(kind)])) as Vitals;
}

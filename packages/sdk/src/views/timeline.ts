import { clientName } from "@lorepin/clients/internal";
import { defineOperation, type EventQuery, type Project, type ProjectEvent } from "@lorepin/core-store";
import { localTime, oneLine } from "@lorepin/core-store/internal";
import { type Handoff, HandoffStore } from "@lorepin/session-memory";
import { gistOf, lastWorkTime, projectFiles } from "@lorepin/session-memory/internal";
import * as z from "zod";

/** What one conversation did on one branch. */
export interface Conversation {
  kind: "conversation";
  id: string;
  /** When it last did any work. */
  at: string;
  startedAt: string;
  client: string;
  branch: string | null;
  goal: string | null;
  report: string | null;
  files: string[];
  commits: string[];
  failing: string[];
}

export type Moment = Conversation | (ProjectEvent & { kind: "event" });

const KINDS = ["all", "sessions", "git", "other"] as const;

/** A hook's events only say that a conversation began or ended. */
const EVENTS: Partial<Record<(typeof KINDS)[number], Partial<EventQuery>>> = {
  all: { notFrom: ["hook"] },
  git: { source: "git" },
  other: { notFrom: ["hook", "git"] },
};

const conversationOf = (handoff: Handoff): Conversation => ({
  kind: "conversation",
  id: `${handoff.sessionId} ${handoff.branch ?? ""}`,
  at: new Date(lastWorkTime(handoff)).toISOString(),
  startedAt: new Date(handoff.startedAt).toISOString(),
  client: clientName(handoff.client),
  branch: handoff.branch,
  ...gistOf(handoff, 400),
  files: projectFiles(handoff).map(({ path }) => path),
  commits: handoff.commits.map(({ subject }) => subject),
  failing: handoff.failures.flatMap(({ checks }) => checks.map(({ words }) => words)),
});

function conversations({ store }: Project, limit: number): Conversation[] {
  return [true, false]
    .flatMap((isWork) => new HandoffStore(store).list({ isWork, limit }))
    .map(({ handoff }) => conversationOf(handoff));
}

export const timeline = defineOperation({
  name: "timeline",
  summary: "List conversations, git activity and other events together, newest first",
  effect: "read",
  catchUp: "conversations",
  input: z.object({
    kind: z.enum(KINDS).default("all").describe("Only these"),
    limit: z.int().min(1).max(5000).default(50).describe("How many"),
  }),
  async run(context, { kind, limit }): Promise<Moment[]> {
    const project = context.project();
    const events = EVENTS[kind] ? project.events.list({ ...EVENTS[kind], limit }) : [];
    return [
      ...events.map((event) => ({ kind: "event" as const, ...event })),
      ...(kind === "all" || kind === "sessions" ? conversations(project, limit) : []),
    ]
      .sort((a, b) => Date.parse(b.at) - Date.parse(a.at))
      .slice(0, limit);
  },
  render: (moments) =>
    moments
      .map(
        (it) =>
          `${localTime(Date.parse(it.at))}  ${oneLine(it.kind === "event" ? `${it.type}: ${it.message}` : `${it.client}: ${it.goal ?? ""}`)}`,
      )
      .join("\n"),
});

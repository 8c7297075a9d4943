import { clientName } from "@lorepin/clients/internal";
import { defineOperation, type EventQuery, type ProjectEvent, usageError } from "@lorepin/core-store";
import { localTime, oneLine } from "@lorepin/core-store/internal";
import {
  conversationsByCommit,
  type DayOfWork,
  daysOfWork,
  goalAndReport,
  lastWorkTime,
  projectFiles,
} from "@lorepin/session-memory/internal";
import * as z from "zod";

/** What one conversation did on one branch on one day. */
export interface TimelineConversation {
  kind: "conversation";
  id: string;
  /** The id that opens the conversation where this work began: a message's, or else its own. */
  opens: string;
  /** The conversation began on an earlier day. */
  isResumed: boolean;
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

/** A commit that a conversation made has the id that `opens` the conversation there. */
export type TimelineItem = TimelineConversation | (ProjectEvent & { kind: "event"; opens?: string });

const KINDS = ["all", "sessions", "git", "other"] as const;

/** Hook events are left out, since they only say that a conversation began or ended. */
const EVENTS: Partial<Record<(typeof KINDS)[number], Partial<EventQuery>>> = {
  all: { notFrom: ["hook"] },
  git: { source: "git" },
  other: { notFrom: ["hook", "git"] },
};

const conversationOf = ({ handoff, day, opens, isResumed }: DayOfWork): TimelineConversation => ({
  kind: "conversation",
  id: `${handoff.sessionId} ${handoff.branch ?? ""} ${day}`,
  opens,
  isResumed,
  at: new Date(lastWorkTime(handoff)).toISOString(),
  startedAt: new Date(handoff.startedAt).toISOString(),
  client: clientName(handoff.client),
  branch: handoff.branch,
  ...goalAndReport(handoff, 400),
  files: projectFiles(handoff).map(({ path }) => path),
  commits: handoff.commits.map(({ subject }) => subject),
  failing: handoff.failures.flatMap(({ checks }) => checks.map(({ words }) => words)),
});

function dayFormat(timeZone: string | undefined): Intl.DateTimeFormat {
  try {
    return new Intl.DateTimeFormat("sv", { timeZone });
  } catch {
    throw usageError("timeline", `${oneLine(timeZone ?? "")} is not a time zone.`);
  }
}

export const timeline = defineOperation({
  name: "timeline",
  summary: "List conversations, git activity and other events together, newest first",
  effect: "read",
  catchUp: "conversations",
  input: z.object({
    kind: z.enum(KINDS).default("all").describe("Only these"),
    limit: z.int().min(1).max(5000).default(50).describe("How many"),
    timeZone: z.string().max(100).optional().describe("Whose days to go by, such as Europe/Paris"),
  }),
  async run(context, { kind, limit, timeZone }): Promise<TimelineItem[]> {
    const project = context.project();
    const events = EVENTS[kind] ? project.events.list({ ...EVENTS[kind], limit }) : [];
    const dayOf = dayFormat(timeZone).format;
    const days = kind === "all" || kind === "sessions" ? daysOfWork(project.store, dayOf, limit) : [];
    const commitOf = conversationsByCommit(project.store);
    const eventOf = (event: ProjectEvent): TimelineItem => ({
      kind: "event",
      ...event,
      opens: event.source === "git" && event.type === "commit" ? commitOf(event.data.sha ?? "") : undefined,
    });
    return [...events.map(eventOf), ...days.map(conversationOf)]
      .sort((a, b) => Date.parse(b.at) - Date.parse(a.at))
      .slice(0, limit);
  },
  render: (items) =>
    items
      .map(
        (it) =>
          `${localTime(Date.parse(it.at))}  ${oneLine(it.kind === "event" ? `${it.type}: ${it.message}` : `${it.client}: ${it.goal ?? ""}`)}`,
      )
      .join("\n"),
});

import { clientName } from "@lorepin/clients/internal";
import { defineOperation, type EventQuery, type ProjectEvent } from "@lorepin/core-store";
import { localTime, oneLine } from "@lorepin/core-store/internal";
import type { Handoff } from "@lorepin/session-memory";
import { goalAndReport, lastWorkTime, projectFiles } from "@lorepin/session-memory/internal";
import * as z from "zod";
import { latestHandoffs } from "../status/last-runs.ts";

/** What one conversation did on one branch. */
export interface TimelineConversation {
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

export type TimelineItem = TimelineConversation | (ProjectEvent & { kind: "event" });

const KINDS = ["all", "sessions", "git", "other"] as const;

/** Hook events are left out, since they only say that a conversation began or ended. */
const EVENTS: Partial<Record<(typeof KINDS)[number], Partial<EventQuery>>> = {
  all: { notFrom: ["hook"] },
  git: { source: "git" },
  other: { notFrom: ["hook", "git"] },
};

const conversationOf = (handoff: Handoff): TimelineConversation => ({
  kind: "conversation",
  id: `${handoff.sessionId} ${handoff.branch ?? ""}`,
  at: new Date(lastWorkTime(handoff)).toISOString(),
  startedAt: new Date(handoff.startedAt).toISOString(),
  client: clientName(handoff.client),
  branch: handoff.branch,
  ...goalAndReport(handoff, 400),
  files: projectFiles(handoff).map(({ path }) => path),
  commits: handoff.commits.map(({ subject }) => subject),
  failing: handoff.failures.flatMap(({ checks }) => checks.map(({ words }) => words)),
});

export const timeline = defineOperation({
  name: "timeline",
  summary: "List conversations, git activity and other events together, newest first",
  effect: "read",
  catchUp: "conversations",
  input: z.object({
    kind: z.enum(KINDS).default("all").describe("Only these"),
    limit: z.int().min(1).max(5000).default(50).describe("How many"),
  }),
  async run(context, { kind, limit }): Promise<TimelineItem[]> {
    const project = context.project();
    const events = EVENTS[kind] ? project.events.list({ ...EVENTS[kind], limit }) : [];
    const handoffs = kind === "all" || kind === "sessions" ? latestHandoffs(project, limit) : [];
    return [...events.map((event) => ({ kind: "event" as const, ...event })), ...handoffs.map(conversationOf)]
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

// What the user and the agents say in a Codex rollout, without what the client wraps around it.

import { hashText } from "@lorepin/core-store/internal";
import { asObject, asText, contentText, type JsonObject, parseObject } from "../json.ts";
import type { Fact } from "../transcripts/entry.ts";
import {
  approvePlan,
  dropForegroundCalls,
  promptFacts,
  replyFacts,
  reportFacts,
} from "../transcripts/reader.ts";
import { redactAndClip } from "../transcripts/redact.ts";
import { startTurn } from "../transcripts/turns.ts";
import { unwrapped } from "./prompt.ts";
import type { CodexState } from "./transcript-tools.ts";

const APPROVAL = /^(?:please )?implement (?:the|this|that|your) plan\b/i;
/** The desktop app repeats the plan when the user approves it, and so does the terminal when it clears the context. */
const APPROVAL_WITH_PLAN = /^(?:PLEASE IMPLEMENT THIS PLAN:|A previous agent produced the plan below\b.*)/;

export function readPrompt(raw: string, state: CodexState): Fact[] {
  dropForegroundCalls(state);
  if (state.speaker === "review") return [{ kind: "notice" }];
  startTurn(state);
  const text = unwrapped(raw);
  if (APPROVAL_WITH_PLAN.test(text)) {
    const plan = text.replace(APPROVAL_WITH_PLAN, "").trim();
    // In a new conversation the plan is all that says what the user wants.
    const request = state.plan ? "Implement the plan." : `Implement the following plan:\n\n${plan}`;
    state.plan = redactAndClip(plan);
    return [...promptFacts(state, request), ...approvePlan(state)];
  }
  return [
    ...promptFacts(state, text),
    ...(APPROVAL.test(text) && !state.isPlanning ? approvePlan(state) : []),
  ];
}

/** The event comes again whenever the goal's status or its count of tokens changes. */
export function readGoal({ goal }: JsonObject, state: CodexState): Fact[] {
  const { objective, createdAt } = asObject(goal);
  const hash = hashText(JSON.stringify([objective, createdAt]));
  if (!asText(objective) || hash === state.goal) return [];
  const isInherited = state.goal === undefined && (Number(createdAt) + 1) * 1000 < (state.continuedAt ?? 0);
  state.goal = hash;
  // The agent can set itself a goal with a tool, directly or from a script.
  const isAgents = state.calls.some(({ tool }) => tool === "create_goal");
  return isAgents || isInherited ? [] : promptFacts(state, `/goal ${objective}`);
}

/** The desktop app ends replies with directives to itself. */
export const readReply = (text: string): Fact[] => replyFacts(text.replace(/^::[\w-]+\{.*\}$/gm, ""));

/** A subagent's report comes to its parent as a message in the user's name, which no event repeats. */
export function readNotification({ role, content }: JsonObject): Fact[] {
  const text = role === "user" ? contentText(content).trim() : "";
  if (!text.startsWith("<subagent_notification>")) return [];
  const { status } = parseObject(text.replace(/^<\w+>|<\/\w+>$/g, "")) ?? {};
  return reportFacts(asText(asObject(status).completed));
}

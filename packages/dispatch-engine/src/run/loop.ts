import { plural } from "@lorepin/core-store/internal";
import type { ChatMessage } from "@lorepin/llm";
import type { ChatTurn, ContentBlock } from "@lorepin/llm/internal";
import type { Agent } from "../agents.ts";
import { redactedJson } from "../json-text.ts";
import type { Step } from "../queue/transcript.ts";
import type { Workplace } from "../tools/tool.ts";
import { callTool } from "../tools/toolbox.ts";
import type { Meter } from "./meter.ts";
import { type Report, timed } from "./report.ts";
import { Stop } from "./stop.ts";

export interface Conversation {
  agent: Agent;
  prefix: Pick<ChatTurn, "tools" | "system" | "isCached">;
  /** The first message, in parts. */
  opening: string[];
  meter: Meter;
  place: Workplace;
  report: Report;
  /** Also the moment to find out whether the run may go on: it may abort the place's signal. */
  record(step: Step): void;
}

type Call = Extract<ContentBlock, { type: "tool_use" }>;

/** One after another, since a later call may need what an earlier one wrote. */
async function runToolCalls(calls: Call[], { agent, place, record }: Conversation): Promise<ContentBlock[]> {
  const results: ContentBlock[] = [];
  for (const call of calls) {
    record({ kind: "call", tool: call.name, text: redactedJson(call.input) });
    place.signal.throwIfAborted();
    const { text, isError } = await callTool(call, agent.tools, place);
    record({ kind: isError ? "error" : "result", tool: call.name, text });
    results.push({
      type: "tool_result",
      tool_use_id: call.id,
      content: text,
      ...(isError && { is_error: true }),
    });
  }
  return results;
}

/** Returns when the model has ended its turn of its own accord. Any other end is thrown as a `Stop`. */
export async function converse(conversation: Conversation): Promise<void> {
  const { agent, prefix, opening, meter, place, report, record } = conversation;
  const messages: ChatMessage[] = [
    { role: "user", content: opening.map((text) => ({ type: "text", text: text.toWellFormed() })) },
  ];
  for (let turn = 1; ; turn++) {
    place.signal.throwIfAborted();
    const { content, stop } = await meter.reply({ ...prefix, messages, maxTokens: agent.limits.replyTokens });
    const said = content
      .flatMap((block) => (block.type === "text" ? block.text : []))
      .join("\n")
      .trim();
    const calls = content.filter((block) => block.type === "tool_use");
    report.answer = said || report.answer;
    if (said) record({ kind: "text", text: said });
    if (stop) throw stop;
    if (calls.length === 0) return;
    const results = await timed(report, "tools", () => runToolCalls(calls, conversation));
    if (turn === agent.limits.turns)
      throw new Stop("limit", `It reached its limit of ${plural(turn, "turn")}.`);
    // Thinking goes back as it came. The API refuses an empty text, though it may send one.
    const kept = content.filter((block) => block.type !== "text" || block.text.trim());
    messages.push({ role: "assistant", content: kept }, { role: "user", content: results });
  }
}

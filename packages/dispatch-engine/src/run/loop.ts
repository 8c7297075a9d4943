// The SDK's tool runner is not used: each call must first fit a budget and a lease, and a cut-off reply must run no tool.
import { plural } from "@lorepin/core-store/internal";
import type { ChatMessage } from "@lorepin/llm";
import type { ContentBlock } from "@lorepin/llm/internal";
import { redactedJson } from "../json-text.ts";
import { timed } from "../queue/report.ts";
import { callTool } from "../tools/registry.ts";
import type { ToolContext } from "../tools/tool.ts";
import type { ActiveAttempt } from "./job.ts";
import { MeteredChat } from "./metered-chat.ts";
import { prefixOf } from "./plan.ts";
import { RunStopped } from "./stop.ts";

type ToolUseBlock = Extract<ContentBlock, { type: "tool_use" }>;

/** The calls run one after another, since a later one may need what an earlier one wrote. */
async function runToolCalls(
  { job, record }: ActiveAttempt,
  toolContext: ToolContext,
  calls: ToolUseBlock[],
): Promise<ContentBlock[]> {
  const results: ContentBlock[] = [];
  for (const call of calls) {
    record({ kind: "call", tool: call.name, text: redactedJson(call.input) });
    toolContext.signal.throwIfAborted();
    const { text, isError } = await callTool(call, job.plan.agent.tools, toolContext);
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

/** Returns when the model has ended its turn of its own accord. Any other end is thrown as a `RunStopped`. */
export async function runAgentLoop(
  attempt: ActiveAttempt,
  toolContext: ToolContext,
  { brief, task }: { brief: string; task: string },
): Promise<void> {
  const { job, report, record } = attempt;
  const { agent, isCached } = job.plan;
  const { tools, system } = prefixOf(job.plan);
  const prefix = { tools, system: job.marks ? [job.marks.system, ...system] : system, isCached };
  const opening = [job.marks?.message ?? "", brief, task].filter(Boolean);
  const chat = new MeteredChat(attempt, toolContext.signal);
  const messages: ChatMessage[] = [
    { role: "user", content: opening.map((text) => ({ type: "text", text: text.toWellFormed() })) },
  ];
  for (let turn = 1; ; turn++) {
    toolContext.signal.throwIfAborted();
    const { content, stop } = await chat.reply({ ...prefix, messages, maxTokens: agent.limits.replyTokens });
    const said = content
      .flatMap((block) => (block.type === "text" ? block.text : []))
      .join("\n")
      .trim();
    const calls = content.filter((block) => block.type === "tool_use");
    report.answer = said || report.answer;
    if (said) record({ kind: "text", text: said });
    if (stop) throw stop;
    if (calls.length === 0) return;
    const results = await timed(report, "tools", () => runToolCalls(attempt, toolContext, calls));
    if (turn === agent.limits.turns)
      throw new RunStopped("limit", `It reached its limit of ${plural(turn, "turn")}.`);
    // Thinking blocks are sent back unchanged. Empty texts are dropped: the API may send one, but refuses to receive it.
    const kept = content.filter((block) => block.type !== "text" || block.text.trim());
    messages.push({ role: "assistant", content: kept }, { role: "user", content: results });
  }
}

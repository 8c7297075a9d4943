// The editor calls each part of a conversation a bubble: a prompt, a reply, or a tool's call with its result.

import { asObject, asText, asTime, type JsonObject, parseObject } from "../json.ts";
import type { Step } from "../transcripts/steps.ts";
import { promptStep } from "./prompt.ts";
import { callSteps, isCommandTool } from "./tools.ts";

const [USER, AGENT] = [1, 2];

/** An edit whose file's text, before and after, is in rows of its own. */
export type StoredEdit = Step & { contentKeys?: [before: string, after: string] };

const parsed = (value: unknown): JsonObject =>
  typeof value === "string" ? (parseObject(value) ?? {}) : asObject(value);

/** An exit code of 0 is left out, so it is assumed only if the command ended by itself and is shown as a success. */
function commandResult(result: JsonObject, shownAs: unknown): { output?: string; exitCode?: number } {
  const code = result.exitCodeV2 ?? result.exitCode ?? (result.notInterrupted && shownAs === "success" && 0);
  const hasEnded = !result.isRunningInBackground && !result.poppedOutIntoBackground;
  const output = typeof result.output === "string" ? result.output : undefined;
  return hasEnded ? { output, exitCode: typeof code === "number" ? code : undefined } : {};
}

function toolSteps(tool: JsonObject): StoredEdit[] {
  const { name, status, rawArgs, params, userDecision } = tool;
  if (status === "loading" || status === "running") return [{ type: "pending" }];
  const [result, shownAs] = [parsed(tool.result), asObject(tool.additionalData).status];
  if (status !== "completed" || userDecision === "rejected" || result.rejected) return [];
  // A patch is given as it is, and a list of tasks is complete only in the result.
  const isPatch = asText(rawArgs).startsWith("*** ");
  const tasks = result.finalTodos ? { todos: result.finalTodos, merge: false } : {};
  const steps = callSteps(name, isPatch ? rawArgs : { ...parsed(rawArgs), ...parsed(params), ...tasks });
  if (isCommandTool(name)) return steps.map((it) => ({ ...it, ...commandResult(result, shownAs) }));
  if (result.applyFailed) return [];
  if (!result.afterContentId) return steps;
  const contentKeys: StoredEdit["contentKeys"] = [
    asText(result.beforeContentId),
    asText(result.afterContentId),
  ];
  return steps.map((it) => ({ ...it, contentKeys }));
}

function ownSteps({ type, text, isSimulatedMsg, toolFormerData }: JsonObject): Step[] {
  if (type === USER) {
    const step = promptStep(asText(text));
    return [isSimulatedMsg && step.type === "prompt" ? { type: "notice" } : step];
  }
  if (type !== AGENT) return [{ type: "unknown", name: `bubble/${type}` }];
  const said: Step[] = text ? [{ type: "reply", text: asText(text) }] : [];
  return [...said, ...toolSteps(asObject(toolFormerData))];
}

/** A prompt's bubble names the model of its turn. */
export function bubbleSteps(bubbles: JsonObject[]): Step[] {
  let model: unknown;
  return bubbles.flatMap((bubble) => {
    const { inputTokens: input, outputTokens: output } = asObject(bubble.tokenCount);
    model = asObject(bubble.modelInfo).modelName ?? model;
    const key = asText(bubble.bubbleId);
    const tokens: Step[] = input || output ? [{ type: "tokens", key, model, input, output }] : [];
    return [...ownSteps(bubble), ...tokens].map((step) => ({ ...step, at: asTime(bubble.createdAt) }));
  });
}

// What `dispatch run --dry-run` shows. It claims nothing and calls no model.

import { explain } from "@lorepin/core-store";
import { clipMiddle, formatCount, nameBranch, oneLine, shortSha } from "@lorepin/core-store/internal";
import { cacheMinimum, modelId } from "@lorepin/llm/internal";
import { estimateTokenCount } from "tokenx";
import type { AgentConfig } from "../agents.ts";
import type { ConnectedClient } from "../clients/client.ts";
import { type NamedFormat, writeTask } from "../prompt/formats.ts";
import type { Task } from "../queue/task.ts";
import type { DispatchEngine, StartPoint } from "../run/engine.ts";
import { prefixOf, type RunOverrides, type RunPlan } from "../run/plan.ts";
import { FORMATS } from "../settings.ts";
import { limitsLine, rows, shortId, taskLine } from "./render.ts";

/** These counts are estimates, since Claude's own tokenizer is not public. */
interface TokenEstimate {
  /** The tools, the system text and the protocols. */
  prefix: number;
  brief: number;
  task: number;
  /** The task in each format. */
  formats: Record<NamedFormat, number>;
  /** The fewest that the model caches, if that is known. */
  cacheMinimum: number | null;
}

interface PlanPreview extends Pick<RunPlan, "runner" | "format" | "check" | "isCached" | "isTidied"> {
  start: StartPoint;
  /** The user's coding agent that would run it, and what would pay for that. */
  client: string | null;
  model: string;
  tools: string[];
  limits: AgentConfig["limits"];
  protocols: string[];
  tokens: TokenEstimate;
  /** The task as the model would get it, before any clarity pass. */
  text: string;
}

export type DryRunResult = Task & {
  plan: PlanPreview | null;
  /** Why it would stay queued. */
  obstacle: string | null;
};

function previewOf(plan: RunPlan, start: StartPoint, brief: string, client?: ConnectedClient): PlanPreview {
  const { task, agent, runner, protocols, format, check, isCached, isTidied } = plan;
  const { tools, system } = prefixOf(plan);
  const model = client ? (client.modelFor(agent) ?? "Codex's own model") : modelId("anthropic", agent.model);
  const formats = Object.fromEntries(
    FORMATS.filter((it) => it !== "auto").map((it) => [it, estimateTokenCount(writeTask(task, it))]),
  ) as TokenEstimate["formats"];
  return {
    runner,
    client: client?.description ?? null,
    format,
    check,
    isCached,
    isTidied,
    start,
    model,
    tools: client?.toolsFor(agent) ?? agent.tools,
    limits: agent.limits,
    protocols: protocols.map(({ id }) => id),
    tokens: {
      prefix: estimateTokenCount((client ? "" : JSON.stringify(tools)) + system.join("")),
      brief: estimateTokenCount(brief),
      task: formats[format],
      formats,
      cacheMinimum: cacheMinimum(model),
    },
    text: writeTask(task, format),
  };
}

export async function dryRunTask(
  engine: DispatchEngine,
  task: Task,
  overrides: RunOverrides,
  brief: string,
): Promise<DryRunResult> {
  let preview: PlanPreview | null = null;
  try {
    const plan = engine.plan(task, overrides);
    // An untrusted config does not get to start a client.
    if (plan.obstacle && plan.runner !== "api") throw plan.obstacle;
    preview = previewOf(plan, await engine.startOf(plan, task.branch), brief, await engine.clientOf(plan));
    await engine.requireRunnable(plan);
    return { ...task, plan: preview, obstacle: null };
  } catch (error) {
    return { ...task, plan: preview, obstacle: explain(error) };
  }
}

function cacheLine({ isCached, model, tokens: { prefix, cacheMinimum } }: PlanPreview): string {
  if (!isCached) return "Off.";
  if (cacheMinimum === null)
    return `On. The least that ${model} caches is not known; the result will say what it did.`;
  return prefix >= cacheMinimum
    ? `On. The prefix is over the ${formatCount(cacheMinimum)} tokens that ${model} needs.`
    : `The prefix is under the ${formatCount(cacheMinimum)} tokens that ${model} needs. Only a longer conversation is cached.`;
}

function formatLine({ format, tokens: { formats } }: PlanPreview): string {
  const difference = (size: number): string =>
    `${size >= formats.natural_language ? "+" : ""}${formatCount(size - formats.natural_language)}`;
  const others = Object.entries(formats).filter(([name]) => name !== "natural_language");
  return `${format}\nTokens against natural_language: ${others.map(([name, size]) => `${name} ${difference(size)}`).join(", ")}`;
}

function planRows(plan: PlanPreview): string[] {
  const { client, model, tools, limits, tokens, protocols, start } = plan;
  return rows({
    Runner: client,
    Model: limitsLine(model, limits),
    Tools: tools.join(", ") || "None",
    "Works in": start.base
      ? `A worktree of its own, from ${shortSha(start.base)} on ${nameBranch(start.branch)}`
      : "Your checkout, which it only reads",
    Check: plan.check && oneLine(plan.check),
    Protocols: protocols.map(shortId).join(", "),
    Clarity: plan.isTidied && "A local model would tidy the body first.",
    Format: formatLine(plan),
    Tokens:
      `Estimated: prefix ${formatCount(tokens.prefix)}, brief ${formatCount(tokens.brief)}, ` +
      `task ${formatCount(tokens.task)}${client ? ", besides the client's own prompt" : ""}`,
    Cache: !client && cacheLine(plan),
    Task: clipMiddle(plan.text, 1500),
  });
}

export const renderDryRun = ({ plan, obstacle, ...task }: DryRunResult): string =>
  [taskLine(task), ...(plan ? planRows(plan) : []), ...rows({ Blocked: obstacle })].join("\n");
